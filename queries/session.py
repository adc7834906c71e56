"""Running the SQL files, on a connection that the questions of one page or command share."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar, cast

import polars as pl

from comsat.queries.which_game import game_of
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection, PathLike, connect

T = TypeVar("T")


class _Session(NamedTuple):
    db: str
    connection: Connection
    answers: dict[object, Any]
    by_game: dict[str, "_Session"]


_session: ContextVar[_Session | None] = ContextVar("session", default=None)


def run(
    connection: Connection, query: str, met: pl.DataFrame | None = None, /, **parameters: object
) -> pl.DataFrame:
    """The answer to a query: `books/book_steps` is `books/sql/book_steps.sql`.

    It may read `met`, some meetings, as a table. Users' values travel as parameters, never as SQL.
    """
    text = _without_unused_parts(_sql_text(query), parameters)
    if met is not None:
        words = set(re.findall(r"\w+", text))
        met = met[[name for name in met.columns if name in words]]

    def answer() -> pl.DataFrame:
        with nullcontext() if met is None else as_table(connection, "met", met):
            used = {name: parameters[name] for name in re.findall(r"\$(\w+)", text)}
            return pl.DataFrame(connection.sql(text, params=used))

    rows = None if met is None else met.with_row_index().hash_rows().sum()
    return once_per_session((query, repr(sorted(parameters.items())), rows), answer).clone()


def ask(db: PathLike, query: str, /, **parameters: object) -> pl.DataFrame:
    """`run`, for a question of only one query."""
    with read_session(db) as connection:
        return run(connection, query, **parameters)


@contextmanager
def read_session(db: PathLike) -> Iterator[Connection]:
    """A connection that the questions within share. Writers wait, so each is answered only once."""
    path, game, outer = os.fspath(db), game_of(db), _session.get()
    by_game = outer.by_game if outer and outer.db == path else {}
    with ExitStack() as stack:
        if not by_game:
            by_game["broodwar"] = _Session(path, stack.enter_context(connect(path)), {}, by_game)
            stack.callback(by_game.clear)
        if game not in by_game:  # a cursor has temporary tables of its own
            cursor = by_game["broodwar"].connection.cursor()
            cursor.execute(_sql_text("planetwars/as_brood_war"))
            by_game[game] = _Session(path, cursor, {}, by_game)
        stack.callback(_session.reset, _session.set(by_game[game]))
        yield by_game[game].connection


def use_one_thread(db: PathLike) -> None:
    """Within a session, for as long as this process keeps the warehouse open."""
    with read_session(db) as connection:
        connection.execute("SET threads = 1")


def once_per_session(key: object, answer: Callable[[], T]) -> T:
    if (session := _session.get()) is None:
        return answer()
    if key not in session.answers:
        session.answers[key] = answer()
    return cast("T", session.answers[key])


@cache
def _sql_text(query: str) -> str:
    """`-- include NAME` stands for that file."""
    subject, _, name = query.rpartition("/")
    file = files("comsat.queries") / subject / "sql" / f"{name}.sql"
    return re.sub(
        r"-- include ([\w/]+)", lambda match: _sql_text(match[1]), file.read_text("utf-8")
    )


def _without_unused_parts(text: str, parameters: dict[str, object]) -> str:
    """From `-- if NAMES` to `-- end` counts only if one of those is given.

    DuckDB would run a subquery even where a parameter makes its answer irrelevant.
    """

    def part(match: re.Match[str]) -> str:
        return match[2] if any(parameters[name] is not None for name in match[1].split()) else ""

    return re.sub(r"-- if ([\w ]+)\n(.*?)-- end\n", part, text, flags=re.S)
