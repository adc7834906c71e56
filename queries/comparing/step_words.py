"""A row of a comparison's `steps` in words, the same for the command and the page."""

from collections.abc import Mapping
from typing import Any

from comsat.analytics.books.comparing import gap_words, seconds_between
from comsat.broodwar import FRAME_MS, format_time

LEGEND = (
    "Times are starts, inferred from commands. Early and late are outside their quartiles. "
    "A count in brackets is of further games that ended before the step was due."
)


def made_words(row: Mapping[str, Any], whose: str) -> str:
    """`whose` is empty, or `their_`."""
    made, games, too_short = (row[whose + key] for key in ("made", "games", "too_short"))
    return f"{made} of {games}" + f" (+{too_short})" * bool(too_short)


def quartile_words(row: Mapping[str, Any]) -> str | None:
    first, last = row["their_q1_frame"], row["their_q3_frame"]
    return None if first is None else f"{format_time(first)}-{format_time(last)}"


def verdict_words(row: Mapping[str, Any]) -> str:
    if row["verdict"] not in ("early", "late"):
        return str(row["verdict"])
    return gap_words(seconds_between(row["their_median_frame"], row["frame"]))


def trend_words(row: Mapping[str, Any]) -> str | None:
    """None unless the change is clear."""
    if row["trend"] not in ("earlier", "later"):
        return None
    return f"{round(abs(row['change_frames']) * FRAME_MS / 1000)} s {row['trend']}"
