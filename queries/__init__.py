"""Named questions to a warehouse. Each takes its path and returns a Polars frame."""

from comsat.queries.arrival_times import timings
from comsat.queries.book_folder import write_book
from comsat.queries.books import BookEntry, book
from comsat.queries.builds import build_order, orders, replay_build_order
from comsat.queries.enemy_plans import plan_games, plan_predictions, plans
from comsat.queries.filters import Filters
from comsat.queries.free_sql import sql
from comsat.queries.game_search import chat, game, game_players, game_sources, games
from comsat.queries.gas_use import gas, gas_games, gas_steals
from comsat.queries.prediction import Prediction, predict_plan
from comsat.queries.records import opponents, standings
from comsat.queries.runner import QueryError
from comsat.queries.sources import aliases, conflicts

__all__ = [
    "BookEntry",
    "Filters",
    "Prediction",
    "QueryError",
    "aliases",
    "book",
    "build_order",
    "chat",
    "conflicts",
    "game",
    "game_players",
    "game_sources",
    "games",
    "gas",
    "gas_games",
    "gas_steals",
    "opponents",
    "orders",
    "plan_games",
    "plan_predictions",
    "plans",
    "predict_plan",
    "replay_build_order",
    "sql",
    "standings",
    "timings",
    "write_book",
]
