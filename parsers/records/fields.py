"""One field of a record. A value that cannot be read raises ValueError, with the cause."""

import math
import re
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from comsat.broodwar import Race

_MAX_FRAME = 10_000_000
_RACES = {spelling.lower(): race for race in Race for spelling in (race.value, race.value[0])}


def race_of(word: object) -> Race | None:
    return _RACES.get(str(word).strip().lower())


def whole(word: Any) -> int:
    try:
        number = int(word)
    except ValueError:
        raise ValueError(f"'{word}' is not a whole number") from None
    if abs(number) >= 1 << 62:
        raise ValueError(f"{number} is too large")
    return number


def frame_of(word: Any) -> int | None:
    """Formats write 0, -1 or 2147483647 for never."""
    frame = 0 if word is None else whole(word)
    return frame if 0 < frame < _MAX_FRAME else None


def flag(word: object) -> bool:
    if (text := str(word).strip().lower()) not in ("0", "1", "true", "false"):
        raise ValueError(f"'{word}' is neither true nor false")
    return text in ("1", "true")


def name_of(word: object) -> str:
    if not isinstance(word, str) or not word.strip():
        raise ValueError("a player has no name")
    return word.strip().encode(errors="replace").decode()  # JSON allows half a character


def from_unix(seconds: float) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=seconds)


def known(word: object) -> str | None:
    """A plan's or an opening's name, unless it says that there is none."""
    text = "" if word is None else str(word).strip()
    return None if text.lower() in ("", "unknown", "none", "error", "randomunknown") else text


def clock_frame(time: str, frames_per_100_seconds: int) -> int | None:
    """The first frame at which a bot's clock shows this `m:ss`."""
    if not (match := re.fullmatch(r"(\d{1,4}):([0-5]\d)", time)):
        raise ValueError(f"'{time}' is not minutes and seconds, as in 12:05")
    seconds = int(match[1]) * 60 + int(match[2])
    return frame_of(math.ceil(seconds * frames_per_100_seconds / 100))


def uncut(word: str, names: Collection[str]) -> str:
    """A line's last word, unless it is only the start of one of `names`. Forks add their own."""
    written = word.rstrip("\0")
    if written != word or (word not in names and any(name.startswith(word) for name in names)):
        raise ValueError(f"it is cut off at '{written}'")
    return word
