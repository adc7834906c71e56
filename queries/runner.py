"""Running the SQL files."""

import re
from functools import cache
from importlib.resources import files

import polars as pl

from comsat.broodwar import ComsatError
from comsat.warehouse.database import Connection


class QueryError(ComsatError):
    """The question names something that is not there, or is not valid SQL."""


def run(connection: Connection, query: str, /, **parameters: object) -> pl.DataFrame:
    """The answer to `sql/QUERY.sql`. Users' values travel as parameters, never as SQL."""
    return pl.DataFrame(connection.sql(sql_text(query), params=parameters))


@cache
def sql_text(query: str) -> str:
    """A line `-- include NAME` stands for that file."""
    text = files("comsat.queries").joinpath(f"sql/{query}.sql").read_text(encoding="utf-8")
    return re.sub(r"-- include (\w+)", lambda match: sql_text(match[1]), text)
