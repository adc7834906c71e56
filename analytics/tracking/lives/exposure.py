"""Which moments may have been spent near an enemy. Most were not, and need no closer look.

The map is cut into cells, and each row of them is one number with a bit for each cell.
"""

from typing import Any

import numpy as np

from comsat.analytics.tracking.lives.records import Lives
from comsat.analytics.tracking.records import Task
from comsat.parsers.replay.commands import Rows

_CELL_PIXELS, _CELLS = 128, 64
_REACH_CELLS = 2
_LEAST_CHANCE = 0.05  # that a unit is alive, for it to be anyone's enemy
_ONE = np.uint64(1)


def mark_exposed(actions: Rows, lives: Lives) -> None:
    roster, teams, (tick_frames, moments, tick_starts) = lives.rows, lives.sides.teams, lives.paths
    present = np.zeros((teams.max() + 1, _CELLS), np.uint64)
    exposed, first_action = np.zeros_like(present), 0
    for tick in range(len(tick_starts) - 1):
        now = moments[tick_starts[tick] : tick_starts[tick + 1]]
        for moment in now:
            if moment["alive"] > _LEAST_CHANCE:
                row, bit = _cell_of(moment)
                present[teams[roster[moment["life"]]["army"]], row] |= bit
        for action in actions[first_action:]:
            if action["frame"] >= (tick + 1.5) * tick_frames:
                break
            if action["frame"] < (tick - 0.5) * tick_frames:
                first_action += 1
            elif action["task"] == Task.MOVE:
                row, bit = _cell_of(action)
                present[teams[action["army"]], row] |= bit
        _spread_to_enemies(present, exposed)
        for moment in now:
            team, (row, bit) = teams[roster[moment["life"]]["army"]], _cell_of(moment)
            moment["is_exposed"] = moment["is_targeted"] or exposed[team, row] & bit != 0


def _cell_of(place: Any) -> tuple[int, np.uint64]:
    """Its row, and its bit in that."""
    column = min(place["x"] // _CELL_PIXELS, _CELLS - 1)
    return min(place["y"] // _CELL_PIXELS, _CELLS - 1), _ONE << np.uint64(column)


def _spread_to_enemies(present: Rows, exposed: Rows) -> None:
    """Fills `exposed`, and empties `present`."""
    exposed[:] = 0
    for team in range(len(present)):
        for row in range(_CELLS):
            bits = present[team, row]
            if bits:
                present[team, row] = 0
                for _ in range(_REACH_CELLS):
                    bits |= bits << _ONE | bits >> _ONE
                for near in range(max(row - _REACH_CELLS, 0), min(row + _REACH_CELLS + 1, _CELLS)):
                    for other in range(len(present)):
                        if other != team:
                            exposed[other, near] |= bits
