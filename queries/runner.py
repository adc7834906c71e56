"""Running the SQL files."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import Context, ContextVar
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import polars as pl

from comsat.broodwar import ComsatError
from comsat.warehouse.database import Connection, PathLike, connect
from comsat.warehouse.frames import as_table

T = TypeVar("T")


_MOST_THREADS = 4


class Ask(Protocol):
    def __call__(self, question: Callable[[], T]) -> Future[T]: ...


class _Reading(NamedTuple):
    db: str
    connection: Connection
    answers: dict[object, Any]
    locks: dict[object, threading.Lock]


_reading: ContextVar[_Reading | None] = ContextVar("reading", default=None)


class QueryError(ComsatError):
    """The question names something that is not there, or is not valid SQL."""


def run(
    connection: Connection, query: str, met: pl.DataFrame | None = None, /, **parameters: object
) -> pl.DataFrame:
    """The answer to `sql/QUERY.sql`, which may read the columns that it names of a table `met`.

    Users' values travel as parameters, never as SQL.
    """
    text = _without_idle_parts(sql_text(query), parameters)
    if met is not None:
        words = set(re.findall(r"\w+", text))
        met = met[[name for name in met.columns if name in words]]

    def ask() -> pl.DataFrame:
        with nullcontext() if met is None else as_table(connection, "met", met):
            used = {name: parameters[name] for name in re.findall(r"\$(\w+)", text)}
            return pl.DataFrame(connection.sql(text, params=used))

    rows = None if met is None else met.with_row_index().hash_rows().sum()
    return remembered((query, repr(sorted(parameters.items())), rows), ask).clone()


@contextmanager
def steady(db: PathLike) -> Iterator[Connection]:
    """A connection that the questions within share. Writers wait, so each is answered only once."""
    reading = _reading.get()
    if reading and reading.db == os.fspath(db):
        yield reading.connection
        return
    with connect(db) as connection:
        token = _reading.set(_Reading(os.fspath(db), connection, {}, {}))
        try:
            yield connection
        finally:
            _reading.reset(token)


@contextmanager
def in_parallel(db: PathLike) -> Iterator[Ask]:
    """A function that starts a question on another core, and returns the future of its answer."""

    def answer(reading: _Reading, question: Callable[[], T]) -> T:
        with reading.connection:
            _reading.set(reading)
            return question()

    with steady(db) as connection, ThreadPoolExecutor(_MOST_THREADS) as threads:
        reading = _reading.get()
        assert reading

        def ask(question: Callable[[], T]) -> Future[T]:
            own = reading._replace(connection=connection.cursor())
            return threads.submit(Context().run, answer, own, question)

        yield ask


def remembered(key: object, ask: Callable[[], T]) -> T:
    if (reading := _reading.get()) is None:
        return ask()
    with reading.locks.setdefault(key, threading.Lock()):  # another thread may be at it
        if key not in reading.answers:
            reading.answers[key] = ask()
    return cast("T", reading.answers[key])


@cache
def sql_text(query: str) -> str:
    """`-- include NAME` stands for that file."""
    text = files("comsat.queries").joinpath(f"sql/{query}.sql").read_text(encoding="utf-8")
    return re.sub(r"-- include (\w+)", lambda match: sql_text(match[1]), text)


def _without_idle_parts(text: str, parameters: dict[str, object]) -> str:
    """From `-- if NAMES` to `-- end` counts only if one of those is given.

    DuckDB would run a subquery even where a parameter makes its answer irrelevant.
    """

    def part(match: re.Match[str]) -> str:
        return match[2] if any(parameters[name] is not None for name in match[1].split()) else ""

    return re.sub(r"-- if ([\w ]+)\n(.*?)-- end\n", part, text, flags=re.S)
