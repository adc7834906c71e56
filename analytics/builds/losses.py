"""Deaths, which a replay does not record.

A tag is a place in the engine's table of units and a count of that place's uses. A new tag for the
same place proves that the old unit is gone. One that was last sent far from home, and never heard
of again, probably is too.
"""

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.movements import GO
from comsat.analytics.builds.selections import Trace
from comsat.analytics.economy.state import NEVER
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


def death_frames(
    units: Rows, lives: Rows, successors: NDArray[np.int32], bases: Rows, end_frame: int
) -> NDArray[np.int32]:
    """When each unit died, or NEVER. `bases` are the centres of its owner's depots."""
    heard_of = np.maximum(units["last_seen"], lives["last_order"])
    far = lives["last_errand"] == GO
    across, down = lives["to_x"][far] - bases[:, :1], lives["to_y"][far] - bases[:, 1:2]
    far[far] = (across * across + down * down).min(axis=0, initial=NEVER) > _FAR_PIXELS**2
    soon_after = np.minimum(heard_of + _LAST_ORDER_TO_DEATH_FRAMES, successors)
    unnoticed = np.maximum(soon_after, successors - _DEATH_TO_SUCCESSOR_FRAMES)
    silent = far & (len(bases) > 0) & (heard_of < end_frame - _SILENCE_FRAMES)
    gone = successors < NEVER
    frames = np.where(silent | (gone & far), soon_after, np.where(gone, unnoticed, NEVER))
    return frames.astype(np.int32)
