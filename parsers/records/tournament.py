"""What the Tournament Manager's files have in common."""

from datetime import datetime
from typing import NamedTuple

from comsat.parsers.records import model
from comsat.parsers.records.fields import frame_of
from comsat.parsers.records.model import GameRecord, Side

FORMAT = "Tournament Manager"
FRAME_LIMIT = 85_714
# A bot forfeits on reaching this many frames that took so long.
SLOW_FRAME_LIMITS, SLOW_FRAME_MS = (320, 10, 1), (55, 1000, 10_000)
BOTH_STUCK = "GAME_STATE_NOT_UPDATED_60S_BOTH_BOTS"


class Verdict(NamedTuple):
    """`crashed` and `timed_out` are names. `reported` is false where the summary drops the game."""

    number: int
    winner: str
    loser: str
    crashed: str | None
    timed_out: str | None
    map: str
    last_frame: int
    scores: tuple[int, int]
    start: str | None
    reported: bool = True


def game_of(line: int, verdict: Verdict, one_sided: bool = False) -> GameRecord:
    number, winner, loser, crashed, timed_out, map_name, last_frame, scores, start, reported = (
        verdict
    )
    if last_frame <= 0:
        ending = model.NEVER_STARTED
    elif not reported:
        ending = model.NO_REPORT
    elif timed_out or crashed:
        ending = model.TIME_OUT if timed_out else model.CRASH
    else:
        ending = model.FRAME_LIMIT if last_frame >= FRAME_LIMIT else model.PLAYED_OUT
    played_at = _time(start)
    # Ids start at 0 in every tournament, and two tournaments can run side by side.
    mark = f"{last_frame // 24} {played_at.isoformat() if played_at else max(scores)}"
    return GameRecord(
        line,
        f"{number}|{mark}",
        (
            Side(winner, None, False, crashed == winner, timed_out == winner, _score(scores[0])),
            Side(loser, None, False, crashed == loser, timed_out == loser, _score(scores[1])),
        ),
        0 if last_frame > 0 and reported else None,
        ending,
        map_name,
        frame_of(last_frame),
        played_at,
        link=f"number {number}",
        details={"one_sided": True} if one_sided else None,
    )


def _score(score: int) -> int | None:
    return score if 0 < score < 1 << 31 else None


def _time(text: str | None) -> datetime | None:
    """20160910_170244, or ISO 8601 since May 2019."""
    if not text or text == "unknown":
        return None
    try:
        return datetime.fromisoformat(text.replace("_", "T")).replace(tzinfo=None)
    except ValueError:
        raise ValueError(f"'{text}' is not a time") from None
