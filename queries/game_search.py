"""Finding games, and the facts of one."""

from typing import Literal, Unpack, get_args

import polars as pl

from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import whose
from comsat.queries.names import find_game
from comsat.queries.runner import QueryError, run, steady
from comsat.warehouse.database import PathLike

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
    with steady(db) as connection:
        return run(
            connection,
            "games",
            **whose(connection, player, opponent),
            limit=limit,
            offset=offset,
            paged=limit is not None or offset > 0 or None,
            order="-" * descending + order_by,
            **parameters(filters),
        )


def game_count(db: PathLike, filters: Filters) -> int:
    with steady(db) as connection:
        everyone = whose(connection, None, None)
        return int(run(connection, "game_count", **everyone, **parameters(filters)).item())


def game(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's one row of the `games` table. Four letters of any game id will do, if unique."""
    return about_game(db, "game", game_id)


def game_players(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of the `players` table, by team."""
    return about_game(db, "game_players", game_id)


def game_sources(db: PathLike, game_id: str) -> pl.DataFrame:
    """The `path`, `status` and `message` of each file that tells of a game."""
    return about_game(db, "game_sources", game_id)


def chat(db: PathLike, game_id: str) -> pl.DataFrame:
    """The `frame`, `player` and `text` of everything said in a game."""
    return about_game(db, "chat", game_id)


def minute_actions(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of `minute_actions`: each player's APM over time."""
    return about_game(db, "minute_actions", game_id)


def about_game(db: PathLike, query: str, game_id: str) -> pl.DataFrame:
    with steady(db) as connection:
        return run(connection, query, game_id=find_game(connection, game_id))


def game_map(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's row of `maps`, if a replay shows one."""
    return about_game(db, "game_map", game_id)
