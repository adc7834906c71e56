"""What workers were told to do in an enemy's base: attack it, or take its geyser."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import Orders
from comsat.analytics.builds.movements import BUILD, GO
from comsat.analytics.economy.rules import RULES
from comsat.analytics.places import BASE_PIXELS, distance_to_nearest
from comsat.analytics.scouting.gas import LAST_STEAL_FRAME
from comsat.broodwar import format_time
from comsat.parsers.replay.commands import Rows

_RUSH_WORKERS = 3
_RUSH_PIXELS = 1000  # from the enemy's start
_TOGETHER_FRAMES = 240  # one scout that follows another is no rush
_COMMITTED_FRAMES = 480  # nor is a stray click, or a drill by way of far-off minerals


def first_steal_frame(orders: Orders, enemy_mains: Sequence[complex]) -> int | None:
    """When a refinery was first ordered in an enemy's main."""
    frames = orders.actions["frame"]
    made = orders.production[RULES["refinery"][orders.items[orders.production]] == 1]
    made = made[frames[made] <= LAST_STEAL_FRAME]
    steals = made[_pixels_to(orders.errands[made], enemy_mains) < BASE_PIXELS]
    return int(frames[steals[0]]) if len(steals) else None


def worker_rush(
    orders: Orders, lives: Rows, main: complex, enemy_mains: Sequence[complex], until_frame: int
) -> str | None:
    """The evidence, if three workers were sent together before `until_frame`."""
    early = np.searchsorted(orders.actions["frame"], until_frame)
    actions, errands = orders.actions[:early], orders.errands[:early]
    to_enemy = _pixels_to(errands, enemy_mains)
    # Workers are often sent by a click on the enemy's minerals, which lets them pass any wall.
    has_place = (errands["kind"] >= GO) & (errands["kind"] <= BUILD)
    away = has_place & (to_enemy < np.minimum(_RUSH_PIXELS, _pixels_to(errands, [main])))
    _, gone = orders.each_member(np.flatnonzero(away))
    if lives["worker"][list(set(gone.tolist()))].sum() < _RUSH_WORKERS:
        return None
    sent: dict[int, int] = {}
    arrived: dict[int, int] = {}
    since = np.flatnonzero(has_place & (np.cumsum(away) > 0))
    for (frame, first, count), is_away in zip(
        actions[["frame", "first", "count"]][since].tolist(), away[since].tolist(), strict=True
    ):
        for unit in orders.members[first : first + count].tolist():
            if not is_away:
                sent.pop(unit, None)
            # A larva is clicked along with the Overlord, and is a worker only later.
            elif lives["worker"][unit] and lives["first_order"][unit] <= frame:
                sent.setdefault(unit, frame)
                if frame - sent[unit] >= _COMMITTED_FRAMES:
                    arrived[unit] = frame
        if is_away and len(arrived) >= _RUSH_WORKERS:
            together = sum(frame - at <= _TOGETHER_FRAMES for at in arrived.values())
            if together >= _RUSH_WORKERS:
                return f"{together} workers in the enemy's base at {format_time(frame)}"
    return None


def _pixels_to(errands: Rows, places: Sequence[complex]) -> NDArray[np.float64]:
    return distance_to_nearest(errands["x"] + 1j * errands["y"], places)
