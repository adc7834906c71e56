"""What workers were told to do in an enemy's base: attack it, or take its geyser."""

from collections.abc import Sequence

import numpy as np

from comsat.analytics.arrays import Points
from comsat.analytics.builds.movements import BUILD, GO
from comsat.analytics.builds.orders import Orders
from comsat.analytics.economy.rules import RULES
from comsat.analytics.economy.state import NEVER
from comsat.analytics.places import distance_to_nearest
from comsat.analytics.scouting.gas import LAST_STEAL_FRAME, is_in_main
from comsat.broodwar import format_time
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_RUSH_WORKERS = 3
_RUSH_PIXELS = 1000  # from the enemy's start
_TOGETHER_FRAMES = 240  # one scout that follows another is no rush
_COMMITTED_FRAMES = 480  # nor is a stray click, or a drill by way of far-off minerals
_IS_REFINERY = RULES["refinery"] == 1


def first_steal_frame(orders: Orders, enemy_mains: Sequence[complex]) -> int | None:
    """When a refinery was first ordered in an enemy's main."""
    is_refinery = _IS_REFINERY.take(orders.items.take(orders.production))
    for index in orders.production[is_refinery].tolist():
        frame, site = int(orders.actions[index]["frame"]), orders.errands[index]
        if frame > LAST_STEAL_FRAME:
            break
        if is_in_main(complex(site["x"], site["y"]), enemy_mains):
            return frame
    return None


def worker_rush(
    orders: Orders, lives: Rows, main: complex, enemy_mains: Sequence[complex], until_frame: int
) -> str | None:
    """The evidence, if three workers were sent together before `until_frame`."""
    theirs = np.array(enemy_mains, np.complex128)
    workers, frame = _first_rush(
        orders.actions, orders.errands, orders.members, lives, main, theirs, until_frame
    )
    return f"{workers} workers in the enemy's base at {format_time(frame)}" if workers else None


@kernel
def _first_rush(
    actions: Rows,
    errands: Rows,
    members: Rows,
    lives: Rows,
    main: complex,
    enemy_mains: Points,
    until_frame: int,
) -> tuple[int, int]:
    """How many workers, or 0, and when."""
    sent_frames, there_frames = np.empty(len(lives), np.int32), np.empty(len(lives), np.int32)
    sent_frames[:], there_frames[:] = NEVER, -NEVER
    for index in range(len(actions)):
        action, errand = actions[index], errands[index]
        frame, place = action["frame"], complex(errand["x"], errand["y"])
        if frame >= until_frame:
            break
        # Workers are often sent by a click on the enemy's minerals, which lets them pass any wall.
        if not GO <= errand["kind"] <= BUILD:
            continue
        is_away = distance_to_nearest(place, enemy_mains) < min(_RUSH_PIXELS, abs(place - main))
        arrives = False
        for unit in members[action["first"] : action["first"] + action["count"]]:
            if not is_away:
                sent_frames[unit] = NEVER
            # A larva is clicked along with the Overlord, and is a worker only later.
            elif lives[unit]["worker"] and lives[unit]["first_order"] <= frame:
                sent_frames[unit] = min(sent_frames[unit], frame)
                if frame - sent_frames[unit] >= _COMMITTED_FRAMES:
                    there_frames[unit], arrives = frame, True
        if arrives:
            together = 0
            for there_frame in there_frames:
                together += int(frame - there_frame <= _TOGETHER_FRAMES)
            if together >= _RUSH_WORKERS:
                return together, int(frame)
    return 0, 0
