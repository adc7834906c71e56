"""Users' own SQL."""

import re

import duckdb
import polars as pl

from comsat.queries.errors import QueryError
from comsat.warehouse.storage.database import Connection, PathLike, connect

_FOREIGN_TO_POLARS = (
    *("INTERVAL", "UUID", "UNION", "BIT", "BIGNUM", "TIME WITH", "NULL", "VARIANT", "UHUGEINT"),
)
# DuckDB has dates before year 1, after 9999 and at infinity, and a midnight that ends the day.
_FOREIGN_TIME = r"infinity|\(BC\)|\d{5}-\d\d-|24:00:00"
_EXPLAIN = re.compile(r"\s*explain\b\s*(analy[sz]e\b|\((?!\s*(select|from|with)\b)[^()]*\))?", re.I)


def sql(db: PathLike, query: str) -> pl.DataFrame:
    """The answer to one read-only query, in DuckDB's dialect.

    A column of values that Python lacks, such as an infinite date, comes as text.
    """
    with connect(db) as connection:
        try:
            explain = _EXPLAIN.match(query)
            reading = _read_only(connection, query[explain.end() :] if explain else query)
            if not explain:
                return _rows(connection, reading)
            plans = connection.execute(f"{explain[0]} {reading}").fetchall()
            lines = [line for *_, plan in plans for line in plan.splitlines()]
            return pl.DataFrame({"plan": lines})
        except duckdb.Error as error:
            raise QueryError(" ".join(str(error).split("\n\nLINE ")[0].split())) from error


def _read_only(connection: Connection, query: str) -> str:
    kinds = [statement.type.name for statement in connection.extract_statements(query)]
    if kinds == ["MULTI"]:  # a PIVOT, or else a write, which cannot be a subquery
        return f"FROM ({query.rstrip().rstrip(';')}\n)"
    if kinds != ["SELECT"]:
        raise QueryError("Give one query that only reads, such as: SELECT * FROM games")
    return query


def _rows(connection: Connection, query: str) -> pl.DataFrame:
    answer = connection.sql(query)
    kinds = {f"c{place}": str(kind) for place, kind in enumerate(answer.types, 1)}
    kept = (
        f"#{place}{'::VARCHAR' * any(word in kind for word in _FOREIGN_TO_POLARS)} AS {column}"
        for place, (column, kind) in enumerate(kinds.items(), 1)
    )
    shown = answer.project(", ".join(kept))
    if times := [column for column, kind in kinds.items() if "DATE" in kind or "TIME" in kind]:
        connection.register("_answer", shown)
        connection.execute("CREATE TEMP TABLE _rows AS FROM _answer")
        foreign = [column for column in times if _has_foreign_time(connection, column)]
        columns = (f"{column}::VARCHAR" if column in foreign else column for column in kinds)
        shown = connection.sql(f"SELECT {', '.join(columns)} FROM _rows")
    rows = pl.DataFrame(shown)
    return rows.rename(dict(zip(rows.columns, _unique(answer.columns), strict=True)))


def _has_foreign_time(connection: Connection, column: str) -> bool:
    search = f"SELECT 1 FROM _rows WHERE regexp_matches({column}::VARCHAR, ?) LIMIT 1"
    return bool(connection.execute(search, [_FOREIGN_TIME]).fetchall())


def _unique(names: list[str]) -> list[str]:
    unique: list[str] = []
    for name in names:
        unique.append(f"{name}_{len(unique) + 1}" if name in unique else name)
    return unique
