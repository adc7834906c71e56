"""Named questions to a warehouse. Each takes its path and returns a Polars frame."""

from comsat.queries.advice import Advice, advise, enemy_specific_strategy
from comsat.queries.arrival_times import timings
from comsat.queries.book_folder import write_book
from comsat.queries.books import BookEntry, book
from comsat.queries.builds import build_order, orders, replay_build_order
from comsat.queries.enemy_plans import plan_games, plan_predictions, plans
from comsat.queries.filters import Filters
from comsat.queries.free_sql import sql
from comsat.queries.game_search import chat, game, game_map, game_players, game_sources, games
from comsat.queries.gas_use import gas, gas_games, gas_steals
from comsat.queries.meetings import matches
from comsat.queries.metagame import mixture_table, read_win_table, tournament, win_table
from comsat.queries.next_opening import NextOpening, next_openings
from comsat.queries.overview import Overview, overview
from comsat.queries.prediction import Prediction, predict_plan
from comsat.queries.ratings import progress
from comsat.queries.records import opponents, race_balance, standings
from comsat.queries.runner import QueryError
from comsat.queries.sources import aliases, conflicts, source_counts, sources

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
    "mixture_table",
    "next_openings",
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
    "timings",
    "tournament",
    "win_table",
    "write_book",
]
