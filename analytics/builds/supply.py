"""The supply at each step, once the deaths are known better than the search knew them."""

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.builds.steps import ABSENT
from comsat.analytics.economy.rules import MAX_SUPPLY_HALVES, RULES, missing_halves, starting_supply
from comsat.analytics.tracking.lives.place_reuse import OPENING_FRAMES
from comsat.broodwar import Race
from comsat.parsers.replay.commands import Rows

_SUPPLY_ERROR_FRAMES = 120  # the end of a Pylon, or the start of a unit, may be off by this much


def count_supply(steps: Rows, race: Race, census: Rows, tick_frames: int) -> Floats:
    """Correct the steps that may come after a death, by the army's census.

    Gives the halves lost by each tick, raised wherever a step could not otherwise have had room.
    """
    # In the opening a death is all but sure to be proven, and a mere chance would spoil a count.
    is_opening = np.arange(len(census)) * tick_frames <= OPENING_FRAMES + tick_frames
    lost_halves = np.where(is_opening, census["proven_halves"], census["lost_halves"])
    frames, needed = steps["frame"], RULES["used_halves"][steps["item"]]
    is_cancelled = steps["cancel_frame"] != ABSENT
    used_at_first, provided_at_first = starting_supply(race)
    returned = total_by(frames, steps["cancel_frame"][is_cancelled], needed[is_cancelled])
    made = used_at_first + needed.cumsum() - needed - returned
    provided = provided_at_first + total_by(
        frames + _SUPPLY_ERROR_FRAMES,
        steps["complete_frame"][~is_cancelled],
        RULES["provided_halves"][steps["item"][~is_cancelled]],
    )
    ticks = np.minimum(frames // tick_frames, len(lost_halves) - 1)
    least = np.zeros(len(lost_halves))
    lacking = map(missing_halves, needed.tolist(), made.tolist(), provided.tolist())
    np.maximum.at(least, ticks, np.fromiter(lacking, float))
    lost_halves = np.maximum(lost_halves, np.maximum.accumulate(least))
    lost = np.interp(frames / tick_frames, np.arange(len(lost_halves)), lost_halves)
    grain = 1 if race is Race.ZERG else 2  # only Zerglings and Scourge take half a supply
    used = np.clip(made - grain * np.round(lost / grain), 0, MAX_SUPPLY_HALVES)
    steps["supply"] = np.where(steps["supply_sure"], steps["supply"], (used + 1) // 2)
    return np.asarray(lost_halves, float)


def total_by(frames: Rows, change_frames: Rows, changes: Rows) -> Floats:
    """For each of the `frames`, the sum of the changes up to then."""
    order = change_frames.argsort()
    totals = np.append(0.0, changes[order]).cumsum()
    return np.asarray(totals[change_frames[order].searchsorted(frames, "right")])
