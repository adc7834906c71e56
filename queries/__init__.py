"""Named questions to a warehouse. Each takes its path and returns a Polars frame."""

from comsat.queries.book_folder import write_book
from comsat.queries.books import BookEntry, book
from comsat.queries.builds import build_order, orders, replay_build_order
from comsat.queries.free_sql import sql
from comsat.queries.game_search import chat, game, game_players, game_sources, games
from comsat.queries.records import opponents, standings
from comsat.queries.runner import QueryError
from comsat.queries.sources import aliases, conflicts

__all__ = [
    "BookEntry",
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
    "opponents",
    "orders",
    "replay_build_order",
    "sql",
    "standings",
    "write_book",
]
