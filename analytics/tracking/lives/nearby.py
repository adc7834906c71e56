"""A coarse grid of what each team has and does around each place, at one tick.

Whatever stands in a cell is shared among its four corners, and is read back from them.
"""

from typing import Any

import numpy as np

from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.broodwar.spells import SPELLS
from comsat.parsers.replay import opcodes as op

CELL_PIXELS = 256
FADE = 0.45  # what is left of an order or a death a tick later

NEARBY = np.dtype(
    [
        ("crowd", "f4"),  # the units and buildings alive
        ("anti_ground", "f4"),  # the value of what can shoot, in hundreds
        ("anti_air", "f4"),
        ("orders", "f4"),  # these four fade
        ("attacks", "f4"),  # clicks on enemies
        ("spells", "f4"),
        ("deaths", "f4"),
        ("tick", "i4"),  # that the sums are of
    ]
)
_SHARES = np.arange(CELL_PIXELS, dtype=np.float32) / CELL_PIXELS
_KEPT = np.append(FADE ** np.arange(8), 0).astype(np.float32)  # by the ticks gone by
_IS_HOSTILE_SPELL = np.array([order in SPELLS and SPELLS[order].is_hostile for order in range(256)])


def corners_of(place: Any, side: int) -> tuple[tuple[int, float], ...]:
    """The row and the share of each corner of its cell, in a grid with that many to a side."""
    last = (side - 1) * CELL_PIXELS - 1
    x, y = min(place["x"], last), min(place["y"], last)
    first = y // CELL_PIXELS * side + x // CELL_PIXELS
    right, down = _SHARES[x % CELL_PIXELS], _SHARES[y % CELL_PIXELS]
    left, up = np.float32(1) - right, np.float32(1) - down
    return (
        (first, left * up),
        (first + 1, right * up),
        (first + side, left * down),
        (first + side + 1, right * down),
    )


def add_unit(sums: Any, moment: Any, item: int, share: float) -> None:
    alive = share * moment["alive"]
    sums["crowd"] += alive
    sums["anti_ground"] += alive * KINDS[item]["anti_ground"]
    sums["anti_air"] += alive * KINDS[item]["anti_air"]


def add_order(sums: Any, action: Any, is_at_enemy: bool, share: float) -> None:
    is_spell = action["opcode"] == op.TARGETED_ORDER and _IS_HOSTILE_SPELL[action["order"]]
    sums["orders"] += share
    sums["attacks"] += share * np.float32(is_at_enemy)
    sums["spells"] += share * np.float32(is_spell)


def add_sums(sums: Any, other: Any, share: float) -> None:
    sums["crowd"] += share * other["crowd"]
    sums["anti_ground"] += share * other["anti_ground"]
    sums["anti_air"] += share * other["anti_air"]
    sums["orders"] += share * other["orders"]
    sums["attacks"] += share * other["attacks"]
    sums["spells"] += share * other["spells"]
    sums["deaths"] += share * other["deaths"]


def clear(sums: Any) -> None:
    sums["crowd"] = sums["anti_ground"] = sums["anti_air"] = 0
    sums["orders"] = sums["attacks"] = sums["spells"] = sums["deaths"] = 0


def catch_up(sums: Any, tick: int) -> None:
    """The units of an earlier tick are gone, and its orders and deaths have faded."""
    if sums["tick"] != tick:
        kept = _KEPT[min(tick - sums["tick"], len(_KEPT) - 1)]
        sums["tick"], sums["crowd"], sums["anti_ground"], sums["anti_air"] = tick, 0, 0, 0
        sums["orders"] *= kept
        sums["attacks"] *= kept
        sums["spells"] *= kept
        sums["deaths"] *= kept


def faded(amount: float, share: float) -> float:
    return amount * share if amount > 1e-3 else 0.0


def level(amount: float) -> float:
    """From 0 for none, by ever smaller steps."""
    return float(np.log(np.float32(1 + 10 * amount))) if amount > 1e-2 else 0.0
