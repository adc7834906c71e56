"""Running the SQL files."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

import polars as pl

from comsat.broodwar import ComsatError
from comsat.warehouse.database import Connection, PathLike, connect

_answers: ContextVar[dict[object, pl.DataFrame] | None] = ContextVar("answers", default=None)


class QueryError(ComsatError):
    """The question names something that is not there, or is not valid SQL."""


def run(connection: Connection, query: str, /, **parameters: object) -> pl.DataFrame:
    """The answer to `sql/QUERY.sql`. Users' values travel as parameters, never as SQL."""
    key = query, repr(sorted(parameters.items()))
    return remembered(key, lambda: pl.DataFrame(connection.sql(sql_text(query), params=parameters)))


@contextmanager
def steady(db: PathLike) -> Iterator[None]:
    """Keep writers out of one warehouse, so that a question that is asked twice is run once."""
    with connect(db):
        answers = _answers.get()
        token = _answers.set({} if answers is None else answers)
        try:
            yield
        finally:
            _answers.reset(token)


def remembered(key: object, ask: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    if (answers := _answers.get()) is None:
        return ask()
    if key not in answers:
        answers[key] = ask()
    return answers[key].clone()


@cache
def sql_text(query: str) -> str:
    """A line `-- include NAME` stands for that file."""
    text = files("comsat.queries").joinpath(f"sql/{query}.sql").read_text(encoding="utf-8")
    return re.sub(r"-- include (\w+)", lambda match: sql_text(match[1]), text)
