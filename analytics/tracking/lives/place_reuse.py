"""How soon a new tag shows in the place of a unit that has died.

The place that was freed last is used first. So the wait is the longer, the more have died since, and
it ends about when as many units are alive again as there were then.
"""

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.tracking.lives.records import Paths
from comsat.parsers.replay.commands import Rows

STEP_TICKS = 2  # waits are counted in these
# A band of the wait so far, and one of the growth in units since, ends at each of these.
_WAIT_FRAMES = np.array([150, 400, 800, 1600, 3200, 6400, 12800])
_GROWTHS = np.array([-30, -15, -6, -2, 2, 8, 20])
BANDS_SHAPE = len(_WAIT_FRAMES) + 1, len(_GROWTHS) + 1


def reuse_bands(paths: Paths) -> Rows:
    """By the step of a death and a later step: which of the flattened bands holds then."""
    steps = (len(paths.tick_starts) - 2) // STEP_TICKS + 1
    population, bands = np.zeros(steps), np.zeros((steps, steps), np.uint8)
    for step in range(steps):
        tick = step * STEP_TICKS
        for row in range(paths.tick_starts[tick], paths.tick_starts[tick + 1]):
            population[step] += paths.moments[row]["alive"]
    for death in range(steps):
        for step in range(death, steps):
            wait = _band(_WAIT_FRAMES, (step - death) * STEP_TICKS * paths.tick_frames)
            growth = _band(_GROWTHS, population[step] - population[death])
            bands[death, step] = wait * BANDS_SHAPE[1] + growth
    return bands


def _band(ends: Rows, amount: float) -> int:
    band = 0
    for at in range(len(ends)):
        band += amount > ends[at]
    return band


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
