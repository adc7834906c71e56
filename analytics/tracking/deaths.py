"""Deaths, which a replay does not record.

A tag is a place in the engine's table of units and a count of that place's uses. A new tag for the
same place proves that the old unit is gone. One that was last sent far from home, and never heard
of again, probably is too.
"""

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.maps.geometry import Points, is_near_any
from comsat.analytics.tracking.records import Task
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_FAR_PIXELS = 900
_SILENCE_FRAMES = 1500
_LAST_ORDER_TO_DEATH_FRAMES = 20
_DEATH_TO_REPLACEMENT_FRAMES = 600  # a place is soon used again, but the new unit is seen later


def place_bits_of(unit_limit: int) -> int:
    return 11 if unit_limit <= 1700 else 13


def find_replacements(units: Rows, unit_limit: int) -> None:
    """Fill in each unit's `replaced_frame`."""
    places = units["tag"] & (1 << place_bits_of(unit_limit)) - 1
    order = np.argsort(places, kind="stable")
    older, newer = order[:-1], order[1:]
    follows = (places[older] == places[newer]) & (
        units["last_seen_frame"][older] < units["first_seen_frame"][newer]
    )
    units["replaced_frame"] = NEVER
    units["replaced_frame"][older[follows]] = units["first_seen_frame"][newer[follows]]


@kernel
def death_frames(units: Rows, depots: Points, end_frame: int) -> Integers:
    """When each unit died, or NEVER, if it was of the army that had these depots."""
    frames = np.full(len(units), NEVER, np.int32)
    for row, unit in enumerate(units):
        destination, replaced_frame = complex(unit["to_x"], unit["to_y"]), unit["replaced_frame"]
        heard_frame = max(unit["last_seen_frame"], unit["last_task_frame"])
        is_far = unit["last_task"] == Task.MOVE and not is_near_any(
            destination, depots, _FAR_PIXELS
        )
        is_silent = len(depots) > 0 and heard_frame < end_frame - _SILENCE_FRAMES
        soon_after = min(heard_frame + _LAST_ORDER_TO_DEATH_FRAMES, replaced_frame)
        if is_far and (is_silent or replaced_frame < NEVER):
            frames[row] = soon_after
        elif replaced_frame < NEVER:
            frames[row] = max(soon_after, replaced_frame - _DEATH_TO_REPLACEMENT_FRAMES)
    return frames
