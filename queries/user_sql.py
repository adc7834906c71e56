"""Users' own SQL."""

import re
from collections.abc import Mapping, Sequence

import duckdb
import polars as pl

from comsat.queries.errors import QueryError
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike, connect
from comsat.warehouse.storage.parquet import public_columns

Parameters = Mapping[str, object] | Sequence[object] | None

_FOREIGN_TO_POLARS = (
    *("INTERVAL", "UUID", "UNION", "BIT", "BIGNUM", "TIME WITH", "NULL", "VARIANT", "UHUGEINT"),
)
# DuckDB has dates before year 1, after 9999 and at infinity, and a midnight that ends the day.
_FOREIGN_TIME = r"infinity|\(BC\)|\d{5}-\d\d-|24:00:00"
_EXPLAIN = re.compile(r"\s*explain\b\s*(analy[sz]e\b|\((?!\s*(select|from|with)\b)[^()]*\))?", re.I)


def sql(
    db: PathLike, query: str, parameters: Parameters = None, *, may_open_files: bool = True
) -> pl.DataFrame:
    """The answer to one read-only query, in DuckDB's dialect.

    `parameters` are values for its `$name`s, or a list for its `?`s. Without `may_open_files`, it
    reads only the warehouse, and so does any other query that runs meanwhile in this program.
    A column of values that Python lacks, such as an infinite date, comes as text.
    """
    with connect(db) as connection:
        try:
            if not may_open_files:
                connection.execute("SET enable_external_access = false")
            explain = _EXPLAIN.match(query)
            reading = _read_only(connection, query[explain.end() :] if explain else query)
            if not explain:
                return _rows(connection, reading, parameters)
            plans = connection.execute(f"{explain[0]} {reading}", parameters).fetchall()
            lines = [line for *_, plan in plans for line in plan.splitlines()]
            return pl.DataFrame({"plan": lines})
        except duckdb.Error as error:
            raise QueryError(" ".join(str(error).split("\n\nLINE ")[0].split())) from error


def tables(db: PathLike, table: str | None = None) -> pl.DataFrame:
    """The public tables with what they hold, or the columns of one."""
    with read_session(db) as connection:
        public = public_columns(connection)
        if table is None:
            return run(connection, "catalogue/tables", tables=list(public))
        if table not in public:
            raise QueryError(f"The tables are {', '.join(public)}.")
        return run(connection, "catalogue/columns", table=table, columns=public[table])


def _read_only(connection: Connection, query: str) -> str:
    kinds = [statement.type.name for statement in connection.extract_statements(query)]
    if kinds == ["MULTI"]:  # a PIVOT, or else a write, which cannot be a subquery
        return f"FROM ({query.rstrip().rstrip(';')}\n)"
    if kinds != ["SELECT"]:
        raise QueryError("Give one query that only reads, such as: SELECT * FROM games")
    return query


def _rows(connection: Connection, query: str, parameters: Parameters) -> pl.DataFrame:
    answer = connection.sql(query, params=parameters)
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
