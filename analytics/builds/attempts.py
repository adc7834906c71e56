"""An attempt is one order's try at making one thing. A morph order makes a try for each larva."""

from math import inf
from typing import Any

import numpy as np

from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import RULES
from comsat.analytics.economy.state import NEVER
from comsat.parsers.replay.commands import Rows

# A player's screen lags the game, so clicks go on for a moment after one has taken effect.
LATENCY_FRAMES = 10

PROVEN, DISPROVEN = inf, -inf

ATTEMPT = np.dtype(
    [
        ("action", "i4"),
        ("item", "i4"),
        ("unit", "i4"),
        ("frame", "i4"),  # when the cost would be taken
        ("odds", "f8"),  # the log odds that it took effect, money and supply aside
        ("doubt", "i4"),  # the verdict if it did not, and money and supply are not to blame
        ("cancel_frame", "i4"),
    ]
)


def join_rows(parts: list[Rows]) -> Rows:
    """Like `np.concatenate`, which is slow to compare the fields of structured arrays."""
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), parts[0].dtype)


def begin_attempt(attempt: Any, action: int, item: int, unit: int, frame: int) -> None:
    """Fill in a row for an order of which nothing more is known."""
    attempt["action"], attempt["item"], attempt["unit"] = action, item, unit
    attempt["frame"], attempt["cancel_frame"] = frame, NEVER
    attempt["odds"], attempt["doubt"] = 0.0, Verdict.NO_MINERALS.value


def disprove(attempt: Any, verdict: Verdict) -> None:
    attempt["odds"], attempt["doubt"] = DISPROVEN, verdict.value


def is_likely(attempt: Any, method: int) -> bool:
    """Whether it probably took effect, and in this way."""
    return bool(attempt["odds"] > 0 and RULES[attempt["item"]]["method"] == method)
