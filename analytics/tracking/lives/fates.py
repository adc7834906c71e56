"""When each unit died, as chances, since a replay records no death.

After a unit was last heard of, it either lived on without being picked, or died. Each tick has a
chance of a pick and one of a death, by what was going on around it. A death also frees the unit's
place in the engine's table, where a new tag tends to show. `tools.learn_fates` learns all three
from replays alone.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.place_reuse import STEP_TICKS, reuse_bands, reuse_chances
from comsat.analytics.tracking.lives.records import Lives
from comsat.analytics.tracking.lives.surroundings import (
    DANGER_FEATURES,
    FEATURES,
    Singles,
    describe_moments,
)
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_DANGERS, _FEATURES = len(DANGER_FEATURES), len(FEATURES)
# After so long a silence, a quarter are still alive: of those that are replaced, and of soldiers.
_REPLACED_FRAMES, _SOLDIER_FRAMES = 400, 3000
_OUTLIVES_PLAYER = 1e-3  # for a unit that was replaced only after its player had left


class FateModel(NamedTuple):
    weights: Floats  # by role and feature, for the log odds of a death and of a pick in one tick
    reuse_rates: Floats  # for one step, by band


@cache
def fate_models() -> list[FateModel]:
    """One for each round. A later round knows of the deaths that the one before found nearby."""
    text = files("comsat.analytics.tracking.lives").joinpath("fates.json").read_text("utf-8")
    return [
        FateModel(
            np.array([model["weights"][name] for name in FEATURES]).T.copy(),
            np.array(model["reuse_rates"]).ravel(),
        )
        for model in json.loads(text)
    ]


def find_fates(actions: Rows, lives: Lives) -> None:
    """Fill in each moment's `alive` and `dies`, and each life's death."""
    in_doubt = guess_fates(lives)
    for model in fate_models():
        weigh_fates(lives, in_doubt, describe_moments(actions, lives, in_doubt), model)


@kernel
def guess_fates(lives: Lives) -> Rows:
    """Fill in `alive` from silence alone. Gives which moments are in doubt."""
    rows, (tick_frames, moments, tick_starts) = lives.rows, lives.paths
    in_doubt = np.zeros(len(moments), np.bool_)
    for tick in range(len(tick_starts) - 1):
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            moment = moments[row]
            life = rows[moment["life"]]
            silent_frames = tick * tick_frames - life["heard_frame"]
            in_doubt[row] = silent_frames > -tick_frames and life["until_frame"] == NEVER
            moment["alive"] = _lasts(life, silent_frames)
            moment["dies"] = 0
            if in_doubt[row] and life["gone_frame"] < NEVER:
                moment["dies"] = moment["alive"] - _lasts(life, silent_frames + tick_frames)
    return in_doubt


def _lasts(life: Any, silent_frames: int) -> float:
    if silent_frames <= 0:
        return 1.0
    if life["gone_frame"] < NEVER:
        return 1 / (1 + silent_frames / _REPLACED_FRAMES) ** 2
    is_soldier = KINDS[life["item"]]["role"] == Role.FIGHTER
    return 1 / (1 + silent_frames / _SOLDIER_FRAMES) ** 2 if is_soldier else 1.0


@kernel
def weigh_fates(lives: Lives, in_doubt: Rows, features: Singles, model: FateModel) -> None:
    """`features` has a row for each moment that is in doubt."""
    rows, (tick_frames, moments, tick_starts) = lives.rows, lives.paths
    weights, reuses = model.weights, reuse_chances(model.reuse_rates, reuse_bands(lives.paths))
    # For each life: that it has lived on unseen so far, and the sum over all its possible ends.
    unseen, totals = np.ones(len(rows)), np.zeros(len(rows))
    likelihoods, count = np.empty(len(features)), 0  # of a death in each moment
    for tick in range(len(tick_starts) - 1):
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            if not in_doubt[row]:
                continue
            which = moments[row]["life"]
            life, role = rows[which], KINDS[rows[which]["item"]]["role"]
            death_odds = pick_odds = 0.0
            for at in range(_DANGERS):
                death_odds += weights[role, at] * features[count, at]
            for at in range(_DANGERS, _FEATURES):
                pick_odds += weights[role, at] * features[count, at]
            if tick * tick_frames > life["heard_frame"] and is_ever_picked(life):
                unseen[which] /= 1 + np.exp(pick_odds)
            likelihood = unseen[which] / (1 + np.exp(-death_odds))
            unseen[which] -= likelihood
            if shows_reuse(life):
                step = min(life["gone_frame"] // (tick_frames * STEP_TICKS), len(reuses))
                likelihood *= reuses[tick // STEP_TICKS, step]
            likelihoods[count], count = likelihood, count + 1
            totals[which] += likelihood
    for which, life in enumerate(rows):
        if life["gone_frame"] > lives.sides.end_frames[life["army"]]:
            totals[which] += unseen[which] * (
                1 if life["gone_frame"] == NEVER else _OUTLIVES_PLAYER
            )
    _share_out(lives, in_doubt, likelihoods, totals)


def is_ever_picked(life: Any) -> bool:
    """Nobody need ever pick a Pylon, so its silence says nothing."""
    return bool(life["unit"] >= 0 or KINDS[life["item"]]["role"] != Role.BUILDING)


def shows_reuse(life: Any) -> bool:
    """A refinery turns back into its geyser, which keeps the tag."""
    return bool(life["unit"] >= 0 and not KINDS[life["item"]]["is_refinery"])


def _share_out(lives: Lives, in_doubt: Rows, likelihoods: Floats, totals: Floats) -> None:
    rows, (tick_frames, moments, tick_starts) = lives.rows, lives.paths
    for life in rows:
        life["death_chance"], life["death_frame"] = 0.0, NEVER
    count = 0
    for tick in range(len(tick_starts) - 1):
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            if in_doubt[row]:
                moment = moments[row]
                life = rows[moment["life"]]
                moment["alive"] = max(1 - life["death_chance"], 0)
                moment["dies"] = likelihoods[count] / max(totals[moment["life"]], 1e-300)
                life["death_chance"] += moment["dies"]
                if life["death_chance"] > 0.5 and life["death_frame"] == NEVER:
                    middle_frame = tick * tick_frames + tick_frames // 2
                    life["death_frame"] = max(middle_frame, life["heard_frame"])
                count += 1
