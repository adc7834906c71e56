"""Build orders as Polars frames, with the columns of the warehouse's tables."""

import numpy as np
import polars as pl

from comsat.broodwar import ITEMS
from comsat.parsers.replay.commands import Rows

_ITEMS = pl.DataFrame(
    [(item.kind.value, item.name, item.level) for item in ITEMS],
    schema=["kind", "name", "level"],
    orient="row",
)


def columns_of(rows: Rows) -> pl.DataFrame:
    """A structured array as a frame."""
    return pl.DataFrame({name: np.ascontiguousarray(rows[name]) for name in rows.dtype.names or ()})


def step_table(rows: Rows) -> pl.DataFrame:
    steps = columns_of(rows)
    return _ITEMS[steps["item"]].hstack(steps.drop("item"))
