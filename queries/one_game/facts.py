"""The facts of one game."""

from collections.abc import Iterable

import polars as pl

from comsat.queries.names import find_game
from comsat.queries.session import once_per_session, read_session, run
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
        traced = run(connection, "traces/any").item() or None
        return query_game(db, "one_game/game_sources", game_id, traced=traced)


def chat(db: PathLike, game_id: str) -> pl.DataFrame:
    """The `frame`, `player` and `text` of everything said in a game."""
    return query_game(db, "one_game/chat", game_id)


def minute_actions(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of `minute_actions`: each player's APM over time."""
    return query_game(db, "one_game/minute_actions", game_id)


def ask_together(game_ids: Iterable[str]) -> None:
    """Within a session: a question about any of these games is then run once for them all."""
    _together().update(dict.fromkeys(game_ids))


def _together() -> dict[str, None]:
    return once_per_session("games asked together", dict)


def query_game(db: PathLike, query: str, game_id: str, **given: object) -> pl.DataFrame:
    """The query includes `these_games`, and says in `of_game` which game each row is of."""
    with read_session(db) as connection:
        if game_id not in (together := _together()):
            found = find_game(connection, game_id)
            return run(connection, query, game_id=found, game_ids=None, **given).drop("of_game")

        def for_each() -> tuple[dict[tuple[object, ...], pl.DataFrame], pl.DataFrame]:
            rows = run(connection, query, game_id=None, game_ids=list(together), **given)
            parts = rows.partition_by("of_game", as_dict=True, include_key=False)
            return parts, rows.clear().drop("of_game")

        parts, nothing = once_per_session((query, len(together)), for_each)
        return parts.get((game_id,), nothing).clone()


def game_map(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's row of `maps`, if a replay shows one."""
    return query_game(db, "one_game/game_map", game_id)
