"""When each unit died, as chances, since a replay records no death.

After a unit was last heard of, it either lived on without being picked, or died. Each tick has a
chance of the one and of the other, by what was going on around it. A death also frees the unit's
place in the engine's table, where a new tag tends to show soon. `tools.learn_fates` learns all
three from replays alone.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import Paths, Sides
from comsat.analytics.tracking.lives.surroundings import Singles
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

# The wait from a death until a new tag is seen in that place, in bands that begin at these frames.
WAIT_BANDS = np.array([0, 150, 400, 800, 1600, 3200, 6400, 12800])
# It is the longer, the more places are free. So it goes also by how the number of units alive has
# changed since the death, in bands that end at these changes.
GROWTH_BANDS = np.array([-30, -15, -6, -2, 2, 8, 20])
STEP_TICKS = 4  # waits are counted in these

_SHORT_FADE_FRAMES, _LONG_FADE_FRAMES = 400, 3000


class FateModel(NamedTuple):
    """The weights are by role and feature, and give the log odds for one tick. The last is the bias."""

    death_weights: Floats
    pick_weights: Floats
    reuse_rates: Floats  # for a step, by band of wait and of growth


@cache
def fate_models() -> list[FateModel]:
    """One for each round. A later round knows of the deaths that the one before found nearby."""
    text = files("comsat.analytics.tracking.lives").joinpath("fates.json").read_text("utf-8")
    return [FateModel(*map(np.array, model.values())) for model in json.loads(text)["rounds"]]


@kernel
def guess_fates(lives: Rows, paths: Paths) -> Rows:
    """Fill in `alive` from silence alone. Gives which moments are in doubt."""
    in_doubt = np.zeros(len(paths.moments), np.bool_)
    for tick in range(len(paths.tick_starts) - 1):
        for row in range(paths.tick_starts[tick], paths.tick_starts[tick + 1]):
            moment = paths.moments[row]
            life = lives[moment["life"]]
            silent_frames = tick * paths.tick_frames - life["heard_frame"]
            in_doubt[row] = silent_frames > -paths.tick_frames and life["until_frame"] == NEVER
            moment["alive"], moment["dies"] = 1.0, 0.0
            if silent_frames > 0 and life["gone_frame"] < NEVER:
                moment["alive"] = 1 / (1 + silent_frames / _SHORT_FADE_FRAMES) ** 2
            elif silent_frames > 0 and KINDS[life["item"]]["role"] == Role.FIGHTER:
                moment["alive"] = 1 / (1 + silent_frames / _LONG_FADE_FRAMES) ** 2
    return in_doubt


@kernel
def weigh_fates(
    lives: Rows, sides: Sides, paths: Paths, in_doubt: Rows, features: Singles, model: FateModel
) -> None:
    """Fill in each moment's `alive` and `dies`, and each life's death."""
    moments, tick_starts, tick_frames = paths.moments, paths.tick_starts, paths.tick_frames
    survivals, totals = np.ones(len(lives)), np.zeros(len(lives))
    weights, count = np.empty(len(features)), 0
    reuses = _reuse_chances(model.reuse_rates, reuse_bands(paths))
    for tick in range(len(tick_starts) - 1):
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            if not in_doubt[row]:
                continue
            which = moments[row]["life"]
            life, frame = lives[which], tick * tick_frames
            role = KINDS[life["item"]]["role"]
            if frame > life["heard_frame"] and (life["unit"] >= 0 or role != Role.BUILDING):
                survivals[which] *= 1 - _chance(model.pick_weights[role], features[count])
            hazard = _chance(model.death_weights[role], features[count])
            weights[count] = survivals[which] * hazard
            if life["gone_frame"] < NEVER:
                step = min(life["gone_frame"] // tick_frames // STEP_TICKS, len(reuses) - 1)
                weights[count] *= reuses[tick // STEP_TICKS, step]
            elif life["unit"] >= 0 and not KINDS[life["item"]]["is_refinery"]:
                weights[count] *= reuses[tick // STEP_TICKS, -1]
            totals[which] += weights[count]
            survivals[which] *= 1 - hazard
            count += 1
    for row, life in enumerate(lives):
        if life["gone_frame"] > sides.end_frames[life["army"]]:
            # It may have lived until its player left.
            totals[row] += survivals[row] * (1 if life["gone_frame"] == NEVER else 1e-3)
        life["death_chance"], life["death_frame"] = 0.0, NEVER
    count = 0
    for tick in range(len(tick_starts) - 1):
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            if in_doubt[row]:
                moment = moments[row]
                life = lives[moment["life"]]
                moment["alive"] = max(1 - life["death_chance"], 0)
                moment["dies"] = weights[count] / max(totals[moment["life"]], 1e-300)
                life["death_chance"] += moment["dies"]
                if life["death_chance"] > 0.5 and life["death_frame"] == NEVER:
                    life["death_frame"] = max(
                        tick * tick_frames + tick_frames // 2, life["heard_frame"]
                    )
                count += 1


def _chance(weights: Floats, features: Singles) -> float:
    log_odds = weights[-1]
    for place in range(len(features)):
        log_odds += weights[place] * features[place]
    return float(1 / (1 + np.exp(-log_odds)))


def reuse_bands(paths: Paths) -> Rows:
    """By the step of a death and a later step: the row of the reuse rates that holds then."""
    steps = (len(paths.tick_starts) - 2) // STEP_TICKS + 1
    population, bands = np.zeros(steps), np.zeros((steps, steps), np.uint8)
    for step in range(steps):
        tick = step * STEP_TICKS
        for moment in paths.moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]:
            population[step] += moment["alive"]
    step_frames = STEP_TICKS * paths.tick_frames
    for death in range(steps):
        wait_band = 0
        for step in range(death, steps):
            while wait_band + 1 < len(WAIT_BANDS) and (
                WAIT_BANDS[wait_band + 1] <= (step - death) * step_frames
            ):
                wait_band += 1
            growth, growth_band = population[step] - population[death], 0
            for edge in GROWTH_BANDS:
                growth_band += growth > edge
            bands[death, step] = wait_band * (len(GROWTH_BANDS) + 1) + growth_band
    return bands


def _reuse_chances(rates: Floats, bands: Rows) -> Floats:
    """By the step of a death: that a new tag shows in its place at each step, or lastly at none."""
    chances = np.zeros((len(bands), len(bands) + 1))
    for death in range(len(bands)):
        not_yet = 1.0
        for step in range(death, len(bands)):
            chances[death, step] = not_yet * rates[bands[death, step]]
            not_yet -= chances[death, step]
        chances[death, -1] = not_yet
    return chances
