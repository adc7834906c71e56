"""Looking up who was where, in the paths of a game's units."""

from typing import Any

from comsat.analytics.tracking.lives.records import Paths
from comsat.analytics.tracking.records import point_of
from comsat.parsers.replay.commands import Rows


def moments_at(paths: Paths, frame: int) -> Rows:
    tick = min(max(frame, 0) // paths.tick_frames, len(paths.tick_starts) - 2)
    return paths.moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]


def actor_point(lives: Rows, paths: Paths, action: Any, last_goal: complex) -> complex:
    """Where the leader of an action was. One with no path is taken to have reached its last goal."""
    for moment in moments_at(paths, action["frame"]):
        if lives[moment["life"]]["unit"] == action["unit"]:
            return point_of(moment)
    return last_goal
