"""Deaths, which a replay does not record.

A tag is a place in the engine's table of units and a count of that place's uses. A new tag for the
same place proves that the old unit is gone. One that was last sent far from home, and never heard
of again, probably is too.
"""

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.depots import is_near_a_base
from comsat.analytics.builds.movements import GO
from comsat.analytics.builds.selections import Trace
from comsat.analytics.economy.state import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_FAR_PIXELS = 900
_SILENCE_FRAMES = 1500
_LAST_ORDER_TO_DEATH_FRAMES = 20
_DEATH_TO_SUCCESSOR_FRAMES = 600  # a place is soon used again, but the new unit is seen only later


def successor_frames(trace: Trace, unit_limit: int) -> NDArray[np.int32]:
    """When the next unit in each unit's place was first seen."""
    units = trace.units
    places = units["tag"] & (0x7FF if unit_limit <= 1700 else 0x1FFF)
    order = np.argsort(places, kind="stable")
    frames = np.full(len(units), NEVER, np.int32)
    older, newer = order[:-1], order[1:]
    follows = (places[older] == places[newer]) & (
        units["last_seen"][older] < units["first_seen"][newer]
    )
    frames[older[follows]] = units["first_seen"][newer[follows]]
    return frames


@kernel
def death_frames(
    units: Rows, lives: Rows, successors: NDArray[np.int32], bases: Rows, end_frame: int
) -> NDArray[np.int32]:
    """When each unit died, or NEVER. `bases` are its owner's depots."""
    frames = np.empty(len(units), np.int32)
    for unit in range(len(units)):
        life, successor = lives[unit], successors[unit]
        heard_of = max(units[unit]["last_seen"], life["last_order"])
        far = life["last_errand"] == GO and not is_near_a_base(
            life["to_x"], life["to_y"], bases, _FAR_PIXELS
        )
        silent = len(bases) > 0 and heard_of < end_frame - _SILENCE_FRAMES
        soon_after = min(heard_of + _LAST_ORDER_TO_DEATH_FRAMES, successor)
        if far and (silent or successor < NEVER):
            frames[unit] = soon_after
        elif successor < NEVER:
            frames[unit] = max(soon_after, successor - _DEATH_TO_SUCCESSOR_FRAMES)
        else:
            frames[unit] = NEVER
    return frames
