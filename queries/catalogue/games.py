"""Listing games."""

from typing import Literal, Unpack, get_args

import polars as pl

from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import resolve_names
from comsat.queries.session import ask, read_session, run
from comsat.warehouse.storage.database import PathLike

GameOrder = Literal["played_at", "map", "frames"]


def games(
    db: PathLike,
    *,
    player: str | None = None,
    opponent: str | None = None,
    limit: int | None = None,
    offset: int = 0,
    order_by: GameOrder = "played_at",
    descending: bool = True,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Games, by default newest first. `result` is the `player`'s."""
    if limit is not None and limit < 0:
        raise QueryError("The limit cannot be negative.")
    if offset < 0:
        raise QueryError("The offset cannot be negative.")
    if order_by not in get_args(GameOrder):
        raise QueryError(f"Games sort by {', '.join(get_args(GameOrder))}.")
    with read_session(db) as connection:
        return run(
            connection,
            "catalogue/games",
            **resolve_names(connection, player, opponent),
            limit=limit,
            offset=offset,
            paged=limit is not None or offset > 0 or None,
            order="-" * descending + order_by,
            **parameters(filters),
        )


def game_count(db: PathLike, filters: Filters) -> int:
    counted = ask(db, "catalogue/game_count", player=None, opponent=None, **parameters(filters))
    return int(counted.item())
