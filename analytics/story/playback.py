"""What stood and moved where, for a map that plays the game back."""

import numpy as np

from comsat.analytics.story.records import BUILDING, SQUAD
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import Paths
from comsat.broodwar.clock import NEVER
from comsat.broodwar.limits import SLOTS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_SQUAD_TICKS = 2
_SQUAD_PIXELS = 256
_MOST_SQUADS = 8  # of an army. The rest join the nearest
_ROUNDED_PIXELS = 16  # which is finer than they are known, and packs better
_LANDING_PIXELS = 64
_GROUP = np.dtype([("point", "c16"), ("units", "f8"), ("value", "f8")])


@kernel
def play_back(lives: Rows, paths: Paths) -> tuple[Rows, Rows]:
    """Rows of BUILDING and of SQUAD, with start slots for slots."""
    return _buildings(lives, paths), _squads(lives, paths)


def _buildings(lives: Rows, paths: Paths) -> Rows:
    stays, count = np.empty(2 * len(lives), BUILDING), 0
    latest = np.full(len(lives), -1)
    for tick in range(len(paths.tick_starts) - 1):
        for moment in paths.moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]:
            row, frame = moment["life"], tick * paths.tick_frames
            life = lives[row]
            if KINDS[life["item"]]["role"] != Role.BUILDING or count == len(stays):
                continue
            if latest[row] >= 0:
                stay = stays[latest[row]]
                moved = abs(stay["x"] - moment["x"]) + abs(stay["y"] - moment["y"])
                if moved < _LANDING_PIXELS or frame >= life["death_frame"]:
                    continue
                stay["end_frame"], stay["is_destroyed"] = frame, False
            stay, end_frame = stays[count], min(life["until_frame"], life["death_frame"])
            stay["slot"], stay["item"] = life["army"], life["item"]
            stay["x"], stay["y"] = moment["x"], moment["y"]
            stay["frame"] = frame if latest[row] >= 0 else max(life["start_frame"], 0)
            stay["complete_frame"] = life["ready_frame"] if life["ready_frame"] < end_frame else -1
            stay["end_frame"] = end_frame if end_frame < NEVER else -1
            stay["is_destroyed"] = life["death_frame"] < NEVER
            latest[row], count = count, count + 1
    return stays[:count]


def _squads(lives: Rows, paths: Paths) -> Rows:
    ticks = len(paths.tick_starts) - 1
    squads, count = np.empty(min(len(paths.moments), ticks * SLOTS * _MOST_SQUADS), SQUAD), 0
    groups, counts = np.zeros((SLOTS, _MOST_SQUADS), _GROUP), np.zeros(SLOTS, np.int64)
    by_item = np.zeros((SLOTS, _MOST_SQUADS, len(KINDS)), np.float32)
    for tick in range(0, ticks, _SQUAD_TICKS):
        counts[:] = 0
        for moment in paths.moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]:
            life, point = lives[moment["life"]], complex(moment["x"], moment["y"])
            army, value = life["army"], KINDS[life["item"]]["army_value"]
            if value and tick * paths.tick_frames < life["death_frame"]:
                at = _nearest(groups[army], counts[army], point)
                group = groups[army, at]
                if at == counts[army]:
                    counts[army] += 1
                    group["point"], group["units"], group["value"] = point, 0, 0
                    by_item[army, at] = 0
                group["units"] += 1
                group["value"] += value
                group["point"] += (point - group["point"]) * (value / group["value"])
                by_item[army, at, life["item"]] += value
        for army in range(SLOTS):
            for at in range(counts[army]):
                squad, group = squads[count], groups[army, at]
                squad["slot"], squad["frame"] = army, tick * paths.tick_frames
                squad["x"] = group["point"].real // _ROUNDED_PIXELS * _ROUNDED_PIXELS
                squad["y"] = group["point"].imag // _ROUNDED_PIXELS * _ROUNDED_PIXELS
                squad["units"], squad["value"] = group["units"], min(group["value"], 32_000)
                squad["item"] = by_item[army, at].argmax()
                count += 1
    return squads[:count]


def _nearest(groups: Rows, count: int, point: complex) -> int:
    """The group that a unit joins, or `count` for a new one."""
    best, least = count, _SQUAD_PIXELS**2 if count < _MOST_SQUADS else np.inf
    for at in range(count):
        gap = groups[at]["point"] - point
        if gap.real * gap.real + gap.imag * gap.imag < least:
            best, least = at, gap.real * gap.real + gap.imag * gap.imag
    return best
