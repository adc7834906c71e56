"""Looking up who was where, in the paths of a game's units."""

from typing import Any

from comsat.analytics.maps.geometry import air_pixels
from comsat.analytics.tracking.lives.records import Paths
from comsat.analytics.tracking.records import Task, Tracking, point_of
from comsat.parsers.replay.commands import Rows

_FLYING_SPEED = 4.25  # pixels a frame: an Arbiter's 5, less its turning
_REMEMBERED_ACTIONS = 20_000


def moments_at(paths: Paths, frame: int) -> Rows:
    tick = min(max(frame, 0) // paths.tick_frames, len(paths.tick_starts) - 2)
    return paths.moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]


def leader_point(lives: Rows, paths: Paths, action: Any) -> complex:
    """Where the unit was that led an action, or 0 if it has no path."""
    for moment in moments_at(paths, action["frame"]):
        if action["unit"] >= 0 and lives[moment["life"]]["unit"] == action["unit"]:
            return point_of(moment)
    return 0j


def reckon_flight(tracking: Tracking, row: int) -> complex:
    """Where the leader of an action had got to by its orders alone, or 0 if it had none.

    One that was told to follow another unit goes wherever that is sent.
    """
    actions, selections = tracking.actions, tracking.selections
    unit, followed, point, goal, frame = actions[row]["unit"], -1, 0j, 0j, 0
    for action in actions[max(row - _REMEMBERED_ACTIONS, 0) : row + 1]:
        pixels, flown = air_pixels(point, goal), max(action["frame"] - frame, 0) * _FLYING_SPEED
        point = goal if pixels <= flown else point + (goal - point) * flown / pixels
        frame = action["frame"]
        if action["task"] == Task.MOVE and frame < actions[row]["frame"]:
            for at in range(action["selected_count"]):
                selected = selections[action["first_selected"] + at]
                if selected == unit:
                    followed = action["target"]
                elif selected != followed:
                    continue
                goal = point_of(action)
                point = point or goal
    return point
