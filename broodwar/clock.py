"""Frames and the time that players read."""

import re

from comsat.broodwar.errors import ComsatError

# Build times are fixed in frames, so times are shown at Fastest whatever the lobby was set to.
FRAME_MS = 42
FRAMES_PER_MINUTE = 60_000 / FRAME_MS
NEVER = 1 << 30  # later than any frame

_TIME = re.compile(r"(?:(\d{1,3}):(?=\d\d:))?(\d{1,4}):([0-5]\d)")


def format_time(frame: int) -> str:
    """The frame as `m:ss`, rounded down like the game's clock."""
    minutes, seconds = divmod(frame * FRAME_MS // 1000, 60)
    return f"{minutes}:{seconds:02}"


def parse_time(text: str) -> int:
    """The frame meant by `m:ss`, `h:mm:ss` or a frame number: the first that shows that time."""
    text = text.strip()
    if re.fullmatch(r"\d{1,9}", text):
        return int(text)
    if not (match := _TIME.fullmatch(text)):
        raise ComsatError(f"'{text}' is not a time. Write m:ss (5:30) or a frame number (7857).")
    hours, minutes, seconds = (int(part or 0) for part in match.groups())
    return -(-((hours * 60 + minutes) * 60 + seconds) * 1000 // FRAME_MS)
