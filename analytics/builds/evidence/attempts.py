"""An attempt is one order's try at making one thing. A morph order makes a try for each larva."""

from math import inf
from typing import Any

import numpy as np

from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import RULES
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production

# A player's screen lags the game, so clicks go on for a moment after one has taken effect.
LATENCY_FRAMES = 10

PROVEN, DISPROVEN = inf, -inf

ATTEMPT = np.dtype(
    [
        ("action", "i4"),  # its row among the army's actions
        ("item", "i4"),
        ("unit", "i4"),  # the maker, or -1 if nothing was selected
        ("ordered_frame", "i4"),
        ("frame", "i4"),  # when the cost would be taken
        ("cancel_frame", "i4"),
        ("log_odds", "f8"),  # that it took effect, money and supply aside
        ("failure", "i4"),  # the Verdict if it did not, and money and supply are not to blame
    ],
    align=True,
)


def begin_attempt(attempt: Any, action_row: int, action: Any) -> None:
    """Fill in a row for an order of which nothing more is known."""
    attempt["action"], attempt["item"], attempt["unit"] = action_row, action["item"], action["unit"]
    attempt["ordered_frame"] = attempt["frame"] = action["frame"]
    attempt["cancel_frame"], attempt["log_odds"] = NEVER, 0.0
    attempt["failure"] = Verdict.NO_MINERALS


def disprove(attempt: Any, verdict: Verdict) -> None:
    attempt["log_odds"], attempt["failure"] = DISPROVEN, verdict


def is_made_by(order: Any, production: Production) -> bool:
    """For anything that has an `item`, which may be -1."""
    return bool(order["item"] >= 0 and RULES[order["item"]]["production"] == production)


def is_likely(attempt: Any, production: Production) -> bool:
    """Whether it probably took effect, and in this way."""
    return bool(attempt["log_odds"] > 0) and is_made_by(attempt, production)


def builds_nothing(attempt: Any) -> bool:
    """A landing and a Nydus exit are ordered just as a new building is."""
    return bool(attempt["failure"] == Verdict.LANDING or attempt["failure"] == Verdict.NYDUS_EXIT)
