"""What workers were told to do in an enemy's base: attack it, or take its geyser."""

from collections.abc import Sequence

import numpy as np

from comsat.analytics.economy.rules import RULES
from comsat.analytics.maps.geometry import Points, distance_to_nearest
from comsat.analytics.scouting.gas import LAST_STEAL_FRAME, is_in_main
from comsat.analytics.tracking.records import Task, Tracking, point_of, selected_units
from comsat.broodwar import format_time
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_RUSH_WORKERS = 3
_RUSH_PIXELS = 1000  # from the enemy's start
_TOGETHER_FRAMES = 240  # one scout that follows another is no rush
_COMMITTED_FRAMES = 480  # nor is a stray click, or a drill by way of far-off minerals


def first_steal_frame(actions: Rows, enemy_mains: Sequence[complex]) -> int | None:
    """When a refinery was first ordered in an enemy's main."""
    early = actions[: actions["frame"].searchsorted(LAST_STEAL_FRAME, "right")]
    for row in np.flatnonzero((early["item"] >= 0) & (RULES["is_refinery"][early["item"]] == 1)):
        if is_in_main(point_of(early[row]), enemy_mains):
            return int(early[row]["frame"])
    return None


def worker_rush(
    tracking: Tracking, main: complex, enemy_mains: Sequence[complex], until_frame: int
) -> str | None:
    """The evidence, if three workers were sent together before `until_frame`."""
    workers, frame = _first_rush(tracking, main, np.array(enemy_mains, np.complex128), until_frame)
    return f"{workers} workers in the enemy's base at {format_time(frame)}" if workers else None


@kernel
def _first_rush(
    tracking: Tracking, main: complex, enemy_mains: Points, until_frame: int
) -> tuple[int, int]:
    """How many workers, or 0, and when."""
    units = tracking.units
    sent_frames, there_frames = np.full(len(units), NEVER), np.full(len(units), -NEVER)
    for action in tracking.actions:
        frame, place = action["frame"], point_of(action)
        if frame >= until_frame:
            break
        # Workers are often sent by a click on the enemy's minerals, which lets them pass any wall.
        if action["task"] in (Task.NONE, Task.RETURN_CARGO, Task.STOP):
            continue
        is_away = distance_to_nearest(place, enemy_mains) < min(_RUSH_PIXELS, abs(place - main))
        arrives = False
        for unit in selected_units(tracking, action):
            if not is_away:
                sent_frames[unit] = NEVER
            # A larva is clicked along with the Overlord, and is a worker only later.
            elif units[unit]["is_worker"] and units[unit]["first_task_frame"] <= frame:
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
