"""A coarse grid of what each team has and does around each place, at one tick."""

from typing import Any

import numpy as np

from comsat.parsers.replay.commands import Rows

CELL_PIXELS = 256
FADE = 0.45  # what is left of an order or a death a tick later

NEARBY = np.dtype(
    [
        ("crowd", "f4"),  # the units and buildings alive
        ("picks", "f4"),  # those of them that were picked
        ("anti_ground", "f4"),  # the value of what can shoot, in hundreds
        ("anti_air", "f4"),
        ("orders", "f4"),  # these four fade
        ("attacks", "f4"),  # clicks on enemies
        ("spells", "f4"),
        ("deaths", "f4"),
    ]
)


def corners_of(place: Any, side: int) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """The rows of the four corners of its cell, in a grid of that side, and each one's share."""
    last = (side - 1) * CELL_PIXELS - 1
    x, y = min(place["x"], last), min(place["y"], last)
    first = y // CELL_PIXELS * side + x // CELL_PIXELS
    right, down = x % CELL_PIXELS / CELL_PIXELS, y % CELL_PIXELS / CELL_PIXELS
    shares = (1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down
    return (first, first + 1, first + side, first + side + 1), shares


def clear(sums: Any) -> None:
    sums["crowd"] = sums["picks"] = sums["anti_ground"] = sums["anti_air"] = 0
    sums["orders"] = sums["attacks"] = sums["spells"] = sums["deaths"] = 0


def add(sums: Any, other: Any, share: float) -> None:
    sums["crowd"] += share * other["crowd"]
    sums["picks"] += share * other["picks"]
    sums["anti_ground"] += share * other["anti_ground"]
    sums["anti_air"] += share * other["anti_air"]
    sums["orders"] += share * other["orders"]
    sums["attacks"] += share * other["attacks"]
    sums["spells"] += share * other["spells"]
    sums["deaths"] += share * other["deaths"]


def begin_tick(grid: Rows) -> None:
    for sums in grid.ravel():
        if sums["orders"] + sums["deaths"] < 1e-3:
            clear(sums)
            continue
        sums["crowd"] = sums["picks"] = sums["anti_ground"] = sums["anti_air"] = 0
        sums["orders"] *= FADE
        sums["attacks"] *= FADE
        sums["spells"] *= FADE
        sums["deaths"] *= FADE
