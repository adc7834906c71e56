"""What a trace is read into."""

from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from comsat.broodwar import Race
from comsat.broodwar.reprs import short_repr

ENTRY_COLUMNS = pl.Schema(
    {
        "frame": pl.Int32(),
        "kind": pl.String(),
        "module": pl.String(),
        "key": pl.String(),
        "value": pl.String(),
        "unit": pl.Int32(),
        "decision": pl.Int32(),
    }
)
DECISION_COLUMNS = pl.Schema(
    {
        "decision": pl.Int32(),
        "parent": pl.Int32(),
        "frame": pl.Int32(),
        "module": pl.String(),
        "description": pl.String(),
    }
)
BUILD_KEYS = ("buildorder", "strategy")  # on CherryPi's blackboard, and on Stardust's


class Entry(NamedTuple):
    """`unit` is the bot's id of a unit, and `decision` the id of a node of its tree."""

    frame: int
    kind: str
    module: str | None
    key: str | None
    value: str | None
    unit: int | None = None
    decision: int | None = None


class FirstSeen(NamedTuple):
    """A unit that is not known to be the bot's own. In a mirror, it may be `is_doubtful`."""

    frame: int
    name: str
    x: int
    y: int
    unit: int
    is_doubtful: bool


class Tracer(NamedTuple):
    """The bot that wrote a trace, as its first units show it."""

    race: Race | None = None
    start_x: int | None = None
    start_y: int | None = None


@short_repr
@dataclass(frozen=True, slots=True)
class Trace:
    """`sightings` is None if the trace does not tell all that the bot saw."""

    entries: pl.DataFrame
    decisions: pl.DataFrame
    sightings: list[FirstSeen] | None
    tracer: Tracer
    problems: list[str]

    @property
    def last_frame(self) -> int:
        return int(self.entries.select(pl.col("frame").max()).item() or 0)
