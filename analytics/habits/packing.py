"""A player's habits in one game, as the bytes that the warehouse keeps.

Each habit is a small histogram. A byte holds the square root of a bin's share, so that rare bins
are as steady as common ones. The last two bytes say how many commands it all rests on.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Integers, Singles
from comsat.broodwar.limits import CONTROL_GROUPS

Packed = NDArray[np.uint8]  # a row of `HABIT_BYTES` for each player of each game

KEYS = CONTROL_GROUPS
KINDS, OPENING_KINDS, GROUPS, STEPS = 14, 8, 6, 10
TIMED_PAIRS, FIRST_COMMANDS, RUN_STEPS = 22, 8, 6

# The bins of each habit. `counting.py` says what goes into them.
BINS = {
    "keys set": KEYS * 2,
    "keys used": KEYS,
    "keys set early": KEYS,
    "key after key": KEYS * KEYS,
    "kind after kind": KINDS * KINDS,
    "kind after kind early": OPENING_KINDS * OPENING_KINDS,
    "threes": GROUPS**3,
    "runs": GROUPS * RUN_STEPS,
    "first commands": FIRST_COMMANDS * GROUPS,
    "selection sizes": 13,
    "click distances": STEPS,
    "rare commands": 19,
    "pauses": STEPS,
    "pauses early": 4 * STEPS,
    **{f"pauses of pair {pair}": STEPS for pair in range(TIMED_PAIRS)},
}
STARTS = dict(zip(BINS, accumulate(BINS.values(), initial=0), strict=False))
BIN_COUNT = sum(BINS.values())
HABIT_BYTES = BIN_COUNT + 2

_STARTS, _WIDTHS = np.array(list(STARTS.values())), np.array(list(BINS.values()))
_UNSEEN_COUNT = 5  # added to each total, so that one command does not make a habit


def pack(counts: Integers, commands: Integers) -> Packed:
    totals = np.add.reduceat(counts, _STARTS, axis=1).repeat(_WIDTHS, axis=1)
    shares = np.rint(255 * np.sqrt(counts / (totals + _UNSEEN_COUNT))).astype(np.uint8)
    return np.hstack([shares, commands.astype("<u2")[:, None].view(np.uint8)])


def commands_behind(habits: Packed) -> Singles:
    return habits[:, -2] + habits[:, -1].astype(np.float32) * 256


def uses_no_keys(shares: Singles | Packed) -> NDArray[np.bool_]:
    """As bots and beginners do, which leaves far less to tell them apart by."""
    start = STARTS["keys used"]
    return np.asarray(np.square(shares[:, start : start + KEYS] / 255).sum(axis=1) < 0.5)


def seems_a_bot(shares: Singles | Packed) -> NDArray[np.bool_]:
    """No hand gives half of its commands in the same frame as the one before."""
    return np.asarray(uses_no_keys(shares) & (np.square(shares[:, STARTS["pauses"]] / 255) > 0.45))
