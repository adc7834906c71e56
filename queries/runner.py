"""Running the SQL files."""

from functools import cache
from importlib.resources import files

import polars as pl

from comsat.broodwar import ComsatError
from comsat.warehouse.database import Connection


class QueryError(ComsatError):
    """The question names something that is not there, or is not valid SQL."""


def run(connection: Connection, query: str, /, **parameters: object) -> pl.DataFrame:
    """The answer to `sql/QUERY.sql`. Users' values travel as parameters, never as SQL."""
    return pl.DataFrame(connection.sql(_text(query), params=parameters))


@cache
def _text(query: str) -> str:
    return files("comsat.queries").joinpath(f"sql/{query}.sql").read_text(encoding="utf-8")
