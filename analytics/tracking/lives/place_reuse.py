"""How soon a new tag shows in the place of a unit that has died.

The place that was freed last is used first. So the wait is the longer, the more have died since,
and it ends about when as many units are alive again as there were then.
"""

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.tracking.lives.records import Paths
from comsat.broodwar import parse_time
from comsat.parsers.replay.commands import Rows

STEP_TICKS = 2  # waits are counted in these
# A band of the wait so far, and one of the growth in units since, ends at each of these.
_WAIT_FRAMES = np.array([150, 400, 800, 1600, 3200, 6400, 12800])
_GROWTHS = np.array([-30, -15, -6, -2, 2, 8, 20])
_GROWTH_BANDS = _GROWTHS.searchsorted(np.arange(_GROWTHS[0], _GROWTHS[-1] + 2))
OPENING_FRAMES = parse_time("5:00")  # until then nearly every new unit is picked at once
BANDS_SHAPE = 2, len(_WAIT_FRAMES) + 1, len(_GROWTHS) + 1


def reuse_bands(paths: Paths) -> Rows:
    """By the step of a death and a later step: which of the flattened bands holds then."""
    steps = (len(paths.tick_starts) - 2) // STEP_TICKS + 1
    population, bands = np.zeros(steps), np.zeros((steps, steps), np.uint8)
    for step in range(steps):
        tick = step * STEP_TICKS
        for row in range(paths.tick_starts[tick], paths.tick_starts[tick + 1]):
            population[step] += paths.moments[row]["alive"]
    step_frames = STEP_TICKS * paths.tick_frames
    for death in range(steps):
        is_late, wait = death * step_frames > OPENING_FRAMES, 0
        for step in range(death, steps):
            while wait < len(_WAIT_FRAMES) and (step - death) * step_frames > _WAIT_FRAMES[wait]:
                wait += 1
            more = int(population[step] - population[death] - _GROWTHS[0] + 1)
            growth = _GROWTH_BANDS[min(max(more, 0), len(_GROWTH_BANDS) - 1)]
            bands[death, step] = (is_late * BANDS_SHAPE[1] + wait) * BANDS_SHAPE[2] + growth
    return bands


def reuse_chances(rates: Floats, bands: Rows) -> Floats:
    """By the step of a death: that a new tag shows at each step, and lastly that none does."""
    chances = np.zeros((len(bands), len(bands) + 1))
    for death in range(len(bands)):
        not_yet = 1.0
        for step in range(death, len(bands)):
            chances[death, step] = not_yet * rates[bands[death, step]]
            not_yet -= chances[death, step]
        chances[death, -1] = not_yet
    return chances
