"""What the Tournament Manager's files have in common."""

import json
import re
from datetime import UTC, datetime
from typing import Any, NamedTuple

from comsat.parsers.records import model
from comsat.parsers.records.fields import frame_of
from comsat.parsers.records.model import GameRecord, Side
from comsat.parsers.records.source import TextFile

FORMAT = "Tournament Manager"
FRAMES_A_SECOND = 24
BOTH_STUCK = "GAME_STATE_NOT_UPDATED_60S_BOTH_BOTS"

_UNREFEREED = "The limits on slow frames are unknown, so a time-out would not show."
_TIME = re.compile(r"\d{8}_\d{6}|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?")


class Verdict(NamedTuple):
    """How a game ended. `winner`, `crashed` and `timed_out` are indexes into `names`.

    `counted` is false where the Manager's summary drops the game. `rounded` says that the file has
    only whole seconds. `unrefereed` says that a bot had slow frames whose limit is unknown.
    `inference` says in words what no file states.
    """

    line: int
    number: int
    names: tuple[str, str]
    scores: tuple[int, int]
    map: str
    last_frame: int
    start: datetime | None
    winner: int | None
    crashed: int | None = None
    timed_out: int | None = None
    counted: bool = True
    one_sided: bool = False
    rounded: bool = False
    at_frame_limit: bool = False
    unrefereed: bool = False
    inference: str | None = None


def game_of(verdict: Verdict) -> GameRecord:
    started = verdict.last_frame > 0
    # A game that never started has frame -1 or 0, and the script has 00:00:00 for both.
    seconds = verdict.last_frame // FRAMES_A_SECOND if started else -1
    # Ids start at 0 in every tournament, and two tournaments can run side by side.
    mark = verdict.start.isoformat() if verdict.start else max(verdict.scores)
    first = verdict.winner or 0
    details: dict[str, Any] = {}
    if verdict.one_sided:
        details["one_sided"] = True
    if verdict.rounded:
        details["rounded_length"] = True
    if verdict.unrefereed:
        details |= {"unrefereed": True, model.INFERENCE: _UNREFEREED}
    if verdict.inference:
        details[model.INFERENCE] = verdict.inference
    return GameRecord(
        verdict.line,
        f"{verdict.number}|{seconds} {mark}",
        (_side(verdict, first), _side(verdict, 1 - first)),
        0 if started and verdict.counted and verdict.winner is not None else None,
        _ending(verdict),
        verdict.map,
        frame_of(seconds * FRAMES_A_SECOND if verdict.rounded else verdict.last_frame),
        verdict.start,
        link=f"number {verdict.number}",
        details=details or None,
    )


def _side(verdict: Verdict, side: int) -> Side:
    score = verdict.scores[side]
    return Side(
        verdict.names[side],
        crashed=verdict.counted and verdict.crashed == side,
        timed_out=verdict.counted and verdict.timed_out == side,
        score=score if 0 < score < 1 << 31 else None,
    )


def _ending(verdict: Verdict) -> str:
    if verdict.last_frame <= 0:
        return model.NEVER_STARTED
    if not verdict.counted:
        return model.NO_REPORT
    if verdict.winner is None:
        return model.UNKNOWN
    if verdict.timed_out is not None:
        return model.TIME_OUT
    if verdict.crashed is not None:
        return model.CRASH
    return model.FRAME_LIMIT if verdict.at_frame_limit else model.PLAYED_OUT


def time_of(text: str | None) -> datetime | None:
    """20160910_170244 by the machine's clock, or ISO 8601 in UTC since May 2019."""
    if not text or text == "unknown":
        return None
    if not _TIME.fullmatch(text):
        raise ValueError(f"'{text}' is not a time")
    time = datetime.fromisoformat(text.replace("_", "T"))
    return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time


def json_object(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        raise ValueError("it is cut off or damaged") from None


def cut_line(file: TextFile) -> int | None:
    """The number of the last line, if it is a line of columns that is still being written.

    The Manager ends every line. One that an editor left open is whole if it ends with its finish
    time, or, from before there were times, if it is laid out like the line above.
    """
    *above, last = file.text.rsplit("\n", 2)
    words = last.split()
    if not words or last.rstrip().endswith("}"):
        return None
    if len(words) > 1 and all(word == "unknown" or _TIME.fullmatch(word) for word in words[-2:]):
        is_whole = "T" not in words[-1] or words[-1].endswith("Z") == words[-2].endswith("Z")
    else:
        before = above[-1] if above else ""
        is_whole = (
            len(words) == len(before.split())
            and words[-1].lstrip("-").isdigit()
            and not _TIME.search(before)
            and _last_width(last) >= _last_width(before)
        )
    return None if is_whole else file.text.count("\n") + 1


def _last_width(line: str) -> int:
    """Of the last column, with the spaces that pad it."""
    return len(line.rstrip()) - len(line.rsplit(None, 1)[0])
