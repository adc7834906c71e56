"""Named questions to a warehouse. Each takes its path and returns a Polars frame."""

from comsat.queries.builds import build_order, orders, replay_build_order
from comsat.queries.free_sql import sql
from comsat.queries.game_search import chat, game, game_players, game_sources, games
from comsat.queries.records import opponents, standings
from comsat.queries.runner import QueryError

__all__ = [
    "QueryError",
    "build_order",
    "chat",
    "game",
    "game_players",
    "game_sources",
    "games",
    "opponents",
    "orders",
    "replay_build_order",
    "sql",
    "standings",
]
