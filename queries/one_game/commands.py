"""A replay's commands as a frame, in words."""

import polars as pl

from comsat.analytics.tracking.ordered_items import items_ordered
from comsat.broodwar import ITEMS, Kind
from comsat.parsers import Replay
from comsat.warehouse.ingesting.rows.command_rows import command_table

_NAMES = pl.Series([item.name for item in ITEMS] + [None])
_UNITS = {item.id: item.name for item in ITEMS if item.kind in (Kind.UNIT, Kind.BUILDING)}


def replay_commands(replay: Replay) -> pl.DataFrame:
    """The columns of the table `commands`, with no warehouse.

    `item` is what a command orders to be made, and `unit` the kind that it makes or is aimed at.
    """
    people = [person for person in replay.participants if person.player_id is not None]
    slots = {person.player_id or 0: person.slot for person in people}
    names = {person.slot: person.name for person in people}
    return command_table("", replay.commands, slots).select(
        *("sequence", "frame"),
        pl.col("slot").replace_strict(names, default=None, return_dtype=pl.String).alias("player"),
        *("slot", "command"),
        _NAMES.gather(items_ordered(replay.commands.rows)).alias("item"),
        pl.col("unit_type").replace_strict(_UNITS, default=None).alias("unit"),
        *("x", "y", "target_tag", "unit_type", "value", "modifier", "tags"),
    )
