"""Handing Polars frames to DuckDB through Arrow's C interface, which spares users PyArrow."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl

from comsat.warehouse.storage.database import Connection


class _ArrowStream:
    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame.cast({pl.Null: pl.String})  # DuckDB rejects Arrow's null type

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__()


@contextmanager
def as_table(connection: Connection, name: str, frame: pl.DataFrame) -> Iterator[None]:
    """Make a frame readable in SQL under `name`, which must be one of our own."""
    connection.register("_incoming", _ArrowStream(frame))
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {name} AS FROM _incoming")
    connection.unregister("_incoming")
    yield
    connection.execute(f"DROP TABLE {name}")


def append(
    connection: Connection, table: str, frame: pl.DataFrame, through: str = "query_table"
) -> None:
    """`through` is a table macro to pass the rows through. The default leaves them as they are."""
    if frame.height:
        connection.register("_incoming", _ArrowStream(frame))
        connection.execute(f"INSERT INTO {table} BY NAME FROM {through}('_incoming')")
        connection.unregister("_incoming")


def frame_of_rows(rows: Iterable[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), infer_schema_length=None)
