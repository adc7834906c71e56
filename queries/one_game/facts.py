"""The facts of one game."""

import polars as pl

from comsat.queries.names import find_game
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import PathLike


def game(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's one row of the `games` table. Four letters of any game id will do, if unique."""
    return query_game(db, "one_game/game", game_id)


def game_players(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of the `players` table, by team."""
    return query_game(db, "one_game/game_players", game_id)


def game_sources(db: PathLike, game_id: str) -> pl.DataFrame:
    """The `path`, `status` and `message` of each file that tells of a game."""
    with read_session(db) as connection:
        found, traced = find_game(connection, game_id), run(connection, "traces/any").item()
        return run(connection, "one_game/game_sources", game_id=found, traced=traced or None)


def chat(db: PathLike, game_id: str) -> pl.DataFrame:
    """The `frame`, `player` and `text` of everything said in a game."""
    return query_game(db, "one_game/chat", game_id)


def minute_actions(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of `minute_actions`: each player's APM over time."""
    return query_game(db, "one_game/minute_actions", game_id)


def query_game(db: PathLike, query: str, game_id: str) -> pl.DataFrame:
    with read_session(db) as connection:
        return run(connection, query, game_id=find_game(connection, game_id))


def game_map(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's row of `maps`, if a replay shows one."""
    return query_game(db, "one_game/game_map", game_id)
