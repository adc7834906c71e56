"""All that there is to know of one player in a game that is played forward.

It has every field of an economy, so `state` works on it too. The rules read it only by subscript.
A kernel gives them a NumPy record. Python gives them a dict, which it reads faster than a record,
and which has no limit on its rows.
"""

from collections import defaultdict
from typing import Any, TypeAlias

import numpy as np

from comsat.analytics.economy.needs import NOTHING
from comsat.analytics.economy.state import ECONOMY

Game: TypeAlias = Any  # a record of GAME, or a dict with its fields

MOST_ROWS = 320  # of a record: things owned, workers' absences or bases

_ITEMS = "worker", "supply_provider", "depot", "refinery"
_OWNED = (
    "next_row",  # of the same name, and older. 0 ends the list
    "serial",  # the row of what it was first, as a Lair was a Hatchery
    "ready_frame",
    # These stand in the row of the serial.
    *("item", "start_frame", "busy_until", "researching_until", "addon", "larvae"),
    "next_larva_frame",  # NEVER while it has three
)
GAME = np.dtype(
    [
        *((name, ECONOMY[name]) for name in ECONOMY.names or ()),
        ("frame", "i8"),
        *((name, "i8") for name in ("race", *_ITEMS)),
        ("worker_count", "i8"),  # those under way too
        # Holdings
        ("row_count", "i8"),
        ("first_row", "i8", NOTHING + 1),  # by name
        ("owned_count", "i8", NOTHING + 1),
        *((name, "i8", MOST_ROWS) for name in _OWNED),
        # Miners
        ("gas_limit", "f8"),  # stop once this much more has been gathered
        ("mining_factor", "f8"),
        ("kept_on_minerals", "i8"),  # before any goes to gas
        *((name, "i8") for name in ("main_patches", "expansion_patches")),
        *((name, "i8") for name in ("base_count", "absence_count")),
        ("base_frame", "i8", MOST_ROWS),  # at which its depot completes
        *((name, "i8", MOST_ROWS) for name in ("away_from", "away_until", "away_workers")),
    ],
    align=True,
)
_IS_LIST = {name: bool(GAME[name].shape) for name in GAME.names or ()}


def blank_game() -> Game:
    """As a dict."""
    return {name: defaultdict(int) if is_list else 0 for name, is_list in _IS_LIST.items()}
