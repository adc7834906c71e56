"""How a value reads in a table."""

import re
from collections.abc import Callable
from typing import Any

from comsat.broodwar import format_time
from comsat.broodwar.serialising import as_text, percent

# Control codes and the marks that reorder text could make a terminal lie.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_RATES = frozenset(
    {"low", "high", "share", "gasless", "chance", "probability", "support", "weight"}
    | {"false_alarm", "first_wins", "held", "idle_share", "hotkey_share"}
)
NUMBER = re.compile(r"[-~+<>]?[\d.:]+(,\d{3})*%?|\d+/\d+|-|")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def heading_of(column: str) -> str:
    return {"frames": "length", "frame": "time"}.get(column, re.sub("_frames?$", "", column))


def words_for(column: str) -> Callable[[Any], str]:
    if column in _RATES or column.startswith("win_rate"):  # `gasless` may be of one game
        return lambda rate: _in_words(rate) if isinstance(rate, bool) else percent(rate)
    if column in ("frame", "frames") or column.endswith(("_frame", "_frames")):
        return lambda frame: ("-" if frame < 0 else "") + format_time(abs(frame))
    if column == "played_at":
        return lambda moment: moment.isoformat(" ")[:16]
    return _in_words if column else as_text


def _in_words(value: object) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else as_text(value)
