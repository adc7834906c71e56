"""Stories as Polars frames, with the columns that the warehouse stores.

Each function takes many stories by id, and leads each row with that id as `report_id`.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import polars as pl

from comsat.analytics.build_tables import columns_of
from comsat.analytics.story.records import Event, Fight, Fighter, Story
from comsat.broodwar import ITEMS
from comsat.parsers.replay.commands import Rows

Stories = Mapping[str, Story]

_ABSENT = -1
_NAMES = pl.Series([item.name for item in ITEMS])
_TEXTS = ("report_id", "kind", "place", "detail", "army")
_SLOTS = ("slot", "target_slot")


def fight_table(stories: Stories) -> pl.DataFrame:
    """A row for each player of each fight."""
    rows = [
        (report_id, number, *fight[:-1], *fighter)
        for report_id, story in stories.items()
        for number, fight in enumerate(story.fights, 1)
        for fighter in fight.fighters
    ]
    return _typed(rows, "report_id", "fight", *Fight._fields[:-1], *Fighter._fields)


def event_table(stories: Stories) -> pl.DataFrame:
    rows = [
        (report_id, number, *event)
        for report_id, story in stories.items()
        for number, event in enumerate(story.events, 1)
    ]
    return _typed(rows, "report_id", "event", *Event._fields)


def state_table(stories: Stories) -> pl.DataFrame:
    rows = _stacked(stories, lambda story: story._states)
    return rows.with_columns(_or_null("win_percent"), tech=_names(rows, "tech"))


def building_table(stories: Stories) -> pl.DataFrame:
    rows = _stacked(stories, lambda story: story._buildings)
    return rows.drop("item").with_columns(
        _or_null("complete_frame"), _or_null("end_frame"), name=_names(rows, "item")
    )


def _typed(rows: Sequence[tuple[object, ...]], *columns: str) -> pl.DataFrame:
    schema = {
        name: pl.String if name in _TEXTS else pl.Int8 if name in _SLOTS else pl.Int32
        for name in columns
    }
    return pl.DataFrame(rows, schema, orient="row")


def _stacked(stories: Stories, rows_of: Callable[[Story], Rows]) -> pl.DataFrame:
    arrays = [rows_of(story) for story in stories.values()]
    owners = np.repeat(np.arange(len(arrays)), [len(array) for array in arrays])
    rows = columns_of(np.concatenate(arrays, dtype=arrays[0].dtype))
    return rows.insert_column(0, pl.Series("report_id", list(stories)).gather(owners))


def _or_null(column: str) -> pl.Expr:
    return pl.when(pl.col(column) != _ABSENT).then(column)


def _names(rows: pl.DataFrame, column: str) -> pl.Series:
    return _NAMES.gather(rows.select(_or_null(column)).to_series())
