"""Finding games, and the facts of one."""

from typing import Unpack

import polars as pl

from comsat.queries.filters import Filters, parameters
from comsat.queries.names import find_game, find_player
from comsat.queries.runner import QueryError, run
from comsat.warehouse.database import PathLike, connect


def games(
    db: PathLike,
    *,
    player: str | None = None,
    opponent: str | None = None,
    limit: int | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Games, newest first. `result` is the `player`'s."""
    if limit is not None and limit < 0:
        raise QueryError("The limit cannot be negative.")
    with connect(db) as connection:
        return run(
            connection,
            "games",
            player=None if player is None else find_player(connection, player),
            opponent=None if opponent is None else find_player(connection, opponent),
            limit=limit,
            **parameters(filters),
        )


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


def about_game(db: PathLike, query: str, game_id: str) -> pl.DataFrame:
    with connect(db) as connection:
        return run(connection, query, game_id=find_game(connection, game_id))


def game_map(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's row of `maps`, if a replay shows one."""
    return about_game(db, "game_map", game_id)
