"""What every format is read into."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import Any, NamedTuple

from comsat.broodwar import ComsatError, Item, Race
from comsat.broodwar.reprs import short_repr

PLAYED_OUT, CRASH, TIME_OUT, FRAME_LIMIT = "played out", "crash", "time-out", "frame limit"
NEVER_STARTED, NO_REPORT, UNKNOWN = "never started", "no report", "unknown"
# In a game's details, a sentence on what was inferred of its result, or could not be.
INFERENCE = "inference"


class RecordsError(ComsatError):
    """A file is of a known format, but cannot be read as a whole."""


class Authority(IntEnum):
    """Whose word a result is. The greater outranks the lesser, and any outranks a replay."""

    OWN = 30
    TABLE = 40
    OFFICIAL = 50


class Side(NamedTuple):
    """One of the two players. `loose` marks a name as a file name has it: `Iron_bot`, `ironbot`.

    `opening` is the player's own name for it. The plans are the other side's view.
    """

    name: str
    race: Race | None = None
    loose: bool = False
    crashed: bool = False
    timed_out: bool = False
    score: int | None = None
    opening: str | None = None
    plan: str | None = None
    predicted_plan: str | None = None


class Timing(NamedTuple):
    """When something of one side happened, or, if `seen`, when the other side first noticed."""

    side: int
    event: str
    frame: int
    seen: bool
    name: str | None = None


class LoggedStart(NamedTuple):
    side: int
    item: Item
    frame: int
    supply: int | None
    complete_frame: int | None
    cancel_frame: int | None


class GameRecord(NamedTuple):
    """One game as one file tells it.

    `key` is the same wherever the format tells of this game; games with equal keys in one file are
    different games. `winner` is an index into `sides`. `link` is a name for the game that other
    sources may share. `played_at` is the start, unless the format has only the end.
    """

    line: int
    key: str
    sides: tuple[Side, Side]
    winner: int | None
    ending: str = PLAYED_OUT
    map: str | None = None
    frames: int | None = None
    played_at: datetime | None = None
    draw: bool = False
    link: str | None = None
    timings: tuple[Timing, ...] = ()
    starts: tuple[LoggedStart, ...] = ()
    details: Mapping[str, Any] | None = None


class Tally(NamedTuple):
    """A running total, from the player's side. `strategy` is empty in a total of all games."""

    player: str
    opponent: str
    strategy: str
    wins: int
    losses: int


@short_repr
@dataclass(slots=True)
class Records:
    """All that one file holds.

    `writer` is the bot whose file it is. `context` is what the reading depended on besides the
    content. `rolling` says that the file keeps only its newest games, in order and without dates.
    """

    format: str
    authority: Authority
    writer: str | None = None
    context: str = ""
    rolling: bool = False
    games: list[GameRecord] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)

    @contextmanager
    def record_at(self, line: int) -> Iterator[None]:
        """Whatever is wrong inside costs only this record."""
        try:
            yield
        except (IndexError, StopIteration):
            self.problems.append((line, "it ends too soon"))
        except KeyError as error:
            self.problems.append((line, f"it lacks {error}"))
        except (ValueError, TypeError, AttributeError, OverflowError, ComsatError) as error:
            self.problems.append((line, str(error).rstrip(".")[:120]))
