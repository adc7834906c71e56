"""Build orders as Polars frames, with the columns of the warehouse's tables."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from comsat.analytics.builds.build_order import BuildOrder
from comsat.analytics.builds.orders import ORDER
from comsat.analytics.builds.steps import ABSENT, STEP
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.maps.places import PLACE_WORDS
from comsat.broodwar import ITEMS
from comsat.parsers.replay.commands import Rows

_ITEMS = pl.DataFrame(
    [(item.kind.value, item.name, item.level) for item in ITEMS],
    schema=["kind", "name", "level"],
    orient="row",
)
_VERDICTS = pl.DataFrame(
    [(v.words, v.reason) for v in Verdict], ["verdict", "reason"], orient="row"
)


def columns_of(rows: Rows) -> pl.DataFrame:
    """A structured array as a frame."""
    return pl.DataFrame({name: np.ascontiguousarray(rows[name]) for name in rows.dtype.names or ()})


def step_table(builds: Sequence[BuildOrder], owners: pl.DataFrame) -> pl.DataFrame:
    """The steps of all the builds. `owners` has a row for each build, to lead each of its steps."""
    owned, steps = _stacked([build._step_rows for build in builds], STEP, owners, "step")
    details = (
        steps.drop("item")
        .rename({"confidence_percent": "confidence"})
        .with_columns(
            pl.col("complete_frame", "cancel_frame", "tile_x", "tile_y").replace(ABSENT, None),
            confidence=(pl.col("confidence") / 100).round(2),
            place=pl.Series(PLACE_WORDS).gather(steps["place"]),
        )
    )
    return owned.hstack(details)


def order_table(builds: Sequence[BuildOrder], owners: pl.DataFrame) -> pl.DataFrame:
    """The same for their orders."""
    owned, orders = _stacked([build._order_rows for build in builds], ORDER, owners, "sequence")
    return owned.with_columns(
        orders["frame"],
        *_VERDICTS[orders["verdict"]],
        orders["started_count"],
        orders["start_frame"].replace(ABSENT, None),
    )


def _stacked(
    arrays: list[Rows], dtype: np.dtype[np.void], owners: pl.DataFrame, counter: str
) -> tuple[pl.DataFrame, pl.DataFrame]:
    rows = columns_of(np.concatenate([np.empty(0, dtype), *arrays], dtype=dtype))
    lengths = np.array([len(array) for array in arrays], np.int64)
    numbers = np.arange(1, rows.height + 1) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    owned = owners[np.repeat(np.arange(len(arrays)), lengths)]
    return owned.with_columns(pl.Series(counter, numbers, pl.Int32), *_ITEMS[rows["item"]]), rows
