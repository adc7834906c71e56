from .advice import Advice, advise, enemy_specific_strategy
from .arrival_times import timing_games, timings
from .book_folder import write_book
from .books import BookEntry, book
from .builds import build_order, orders, replay_build_order
from .contents import Overview, overview
from .enemy_plans import plan_games, plan_predictions, plans
from .filters import Filters
from .free_sql import sql
from .game_search import chat, game, game_map, game_players, game_sources, games, minute_actions
from .gas_use import gas, gas_games, gas_steals
from .meetings import matches
from .metagame import mixture_table, read_win_table, tournament, win_table
from .next_opening import NextOpening, next_openings
from .prediction import Prediction, predict_plan
from .provenance import aliases, conflicts, source_counts, sources
from .ratings import progress
from .records import openings, opponents, race_balance, standings
from .runner import QueryError

__all__ = [
    "Advice",
    "BookEntry",
    "Filters",
    "NextOpening",
    "Overview",
    "Prediction",
    "QueryError",
    "advise",
    "aliases",
    "book",
    "build_order",
    "chat",
    "conflicts",
    "enemy_specific_strategy",
    "game",
    "game_map",
    "game_players",
    "game_sources",
    "games",
    "gas",
    "gas_games",
    "gas_steals",
    "matches",
    "minute_actions",
    "mixture_table",
    "next_openings",
    "openings",
    "opponents",
    "orders",
    "overview",
    "plan_games",
    "plan_predictions",
    "plans",
    "predict_plan",
    "progress",
    "race_balance",
    "read_win_table",
    "replay_build_order",
    "source_counts",
    "sources",
    "sql",
    "standings",
    "timing_games",
    "timings",
    "tournament",
    "win_table",
    "write_book",
]
