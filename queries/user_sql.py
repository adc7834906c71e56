"""Users' own SQL."""

import duckdb
import polars as pl

from comsat.queries.errors import QueryError
from comsat.warehouse.storage.database import PathLike, connect

_FOREIGN_TO_POLARS = ("INTERVAL", "UUID", "UNION", "BIT", "BIGNUM", "TIME WITH", "NULL", "VARIANT")


def sql(db: PathLike, query: str) -> pl.DataFrame:
    """The answer to one read-only query, in DuckDB's dialect."""
    with connect(db) as connection:
        try:
            kinds = [statement.type.name for statement in connection.extract_statements(query)]
            if kinds == ["MULTI"]:  # a PIVOT, or else a write, which cannot be a subquery
                query = f"FROM ({query.rstrip().rstrip(';')}\n)"
            elif kinds != ["SELECT"]:
                raise QueryError("Give one query that only reads, such as: SELECT * FROM games")
            answer = connection.sql(query)
            columns = [
                _column(place, name, str(kind))
                for place, (name, kind) in enumerate(
                    zip(_unique(answer.columns), answer.types, strict=True), 1
                )
            ]
            connection.register("_answer", answer)
            connection.execute(
                f"CREATE TEMP TABLE _rows AS SELECT {', '.join(columns)} FROM _answer"
            )
            return pl.DataFrame(connection.sql("FROM _rows"))
        except duckdb.Error as error:
            raise QueryError(" ".join(str(error).split("\n\nLINE ")[0].split())) from error


def _column(place: int, name: str, kind: str) -> str:
    cast = "::VARCHAR" if any(word in kind for word in _FOREIGN_TO_POLARS) else ""
    return f'#{place}{cast} AS "{name.replace(chr(34), 2 * chr(34))}"'


def _unique(names: list[str]) -> list[str]:
    unique: list[str] = []
    for name in names:
        unique.append(f"{name}_{len(unique) + 1}" if name in unique else name)
    return unique
