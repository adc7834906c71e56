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

from comsat.analytics.arrays import Floats, Integers, Singles
from comsat.analytics.tracking.lives.exposure import mark_exposed
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.picking import describe_picking
from comsat.analytics.tracking.lives.place_reuse import STEP_TICKS, reuse_bands, reuse_chances
from comsat.analytics.tracking.lives.records import Lives
from comsat.analytics.tracking.lives.surroundings import describe_dangers
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

# After so long a silence, a quarter are still alive: of those that are replaced, and of soldiers.
_REPLACED_FRAMES, _SOLDIER_FRAMES = 400, 3000
_OUTLIVES_PLAYER = 1e-3  # for a unit that was replaced only after its player had left


class Round(NamedTuple):
    """Chances are for one tick, and weights for their log odds, by feature and role."""

    danger_weights: Singles  # of a death near an enemy
    calm_rates: Singles  # of one elsewhere, by role
    reuse_rates: Floats  # for one step, by band


class FateModel(NamedTuple):
    pick_weights: Singles
    rounds: list[Round]  # a later one knows of the deaths that the one before found nearby


@cache
def fate_model() -> FateModel:
    def table(by_feature: dict[str, list[float]]) -> Singles:
        return np.array(list(by_feature.values()), np.float32)

    text = files("comsat.analytics.tracking.lives").joinpath("fates.json").read_text("utf-8")
    model = json.loads(text)
    rounds = [
        Round(
            table(one["danger_weights"]),
            np.array(one["calm_rates"], np.float32),
            np.ravel(one["reuse_rates"]),
        )
        for one in model["rounds"]
    ]
    return FateModel(table(model["pick_weights"]), rounds)


def find_fates(actions: Rows, lives: Lives) -> None:
    """Fill in each moment's `alive` and `dies`, and each life's death."""
    model, (doubts, roles) = fate_model(), guess_fates(actions, lives)
    picks = chances_of(describe_picking(lives, doubts), roles, model.pick_weights)
    exposed = np.flatnonzero(lives.paths.moments["is_exposed"][doubts])
    for danger_weights, calm_rates, reuse_rates in model.rounds:
        deaths, dangers = calm_rates[roles], describe_dangers(actions, lives, doubts[exposed])
        deaths[exposed] = chances_of(dangers, roles[exposed], danger_weights)
        weigh_fates(lives, doubts, picks, deaths, reuse_rates)


def chances_of(features: Singles, roles: Rows, weights: Singles) -> Singles:
    return np.asarray(1 / (1 + np.exp(-_log_odds(features, roles, weights))))


@kernel
def _log_odds(features: Singles, roles: Rows, weights: Singles) -> Singles:
    odds = np.empty(len(roles), np.float32)
    for row, role in enumerate(roles):
        total = np.float32(0)
        for at in range(len(weights)):
            total += features[row, at] * weights[at, role]
        odds[row] = total
    return odds


@kernel
def guess_fates(actions: Rows, lives: Lives) -> tuple[Integers, Rows]:
    """Fill in `alive` from silence alone. Gives the moments that are in doubt, and their roles."""
    roster, (tick_frames, moments, _) = lives.rows, lives.paths
    rows, roles, count = np.empty(len(moments), np.int32), np.empty(len(moments), np.uint8), 0
    for row, moment in enumerate(moments):
        life = roster[moment["life"]]
        silent_frames = moment["tick"] * tick_frames - life["heard_frame"]
        moment["alive"], moment["dies"] = _lasts(life, silent_frames), 0
        if silent_frames > -tick_frames and life["until_frame"] == NEVER:
            rows[count], roles[count], count = row, KINDS[life["item"]]["role"], count + 1
            if life["gone_frame"] < NEVER:
                moment["dies"] = moment["alive"] - _lasts(life, silent_frames + tick_frames)
    mark_exposed(actions, lives)
    return rows[:count], roles[:count]


def _lasts(life: Any, silent_frames: int) -> float:
    if silent_frames <= 0:
        return 1.0
    if life["gone_frame"] < NEVER:
        return 1 / (1 + silent_frames / _REPLACED_FRAMES) ** 2
    is_soldier = KINDS[life["item"]]["role"] == Role.FIGHTER
    return 1 / (1 + silent_frames / _SOLDIER_FRAMES) ** 2 if is_soldier else 1.0


@kernel
def weigh_fates(
    lives: Lives, doubts: Integers, picks: Singles, deaths: Singles, reuse_rates: Floats
) -> None:
    """`picks` and `deaths` are the chances of a living unit, at each moment that is in doubt."""
    rows, (tick_frames, moments, _) = lives.rows, lives.paths
    reuses = reuse_chances(reuse_rates, reuse_bands(lives.paths))
    reuse_steps = np.empty(len(rows), np.int32)
    for which, life in enumerate(rows):
        step = min(life["gone_frame"] // (tick_frames * STEP_TICKS), len(reuses))
        reuse_steps[which] = step if shows_reuse(life) else -1
    # For each life: that it has lived on unseen so far, and the sum over all its possible ends.
    unseen, totals = np.ones(len(rows)), np.zeros(len(rows))
    likelihoods = np.empty(len(doubts))  # of a death in each moment
    for at, row in enumerate(doubts):
        which, tick = moments[row]["life"], moments[row]["tick"]
        if tick * tick_frames > rows[which]["heard_frame"] and is_ever_picked(rows[which]):
            unseen[which] *= 1 - picks[at]
        likelihood = unseen[which] * deaths[at]
        unseen[which] -= likelihood
        if reuse_steps[which] >= 0:
            likelihood *= reuses[tick // STEP_TICKS, reuse_steps[which]]
        likelihoods[at] = likelihood
        totals[which] += likelihood
    for which, life in enumerate(rows):
        if life["gone_frame"] > lives.sides.end_frames[life["army"]]:
            totals[which] += unseen[which] * (
                1 if life["gone_frame"] == NEVER else _OUTLIVES_PLAYER
            )
    _share_out(lives, doubts, likelihoods, totals)


def is_ever_picked(life: Any) -> bool:
    """Nobody need ever pick a Pylon, so its silence says nothing."""
    return bool(life["unit"] >= 0 or KINDS[life["item"]]["role"] != Role.BUILDING)


def shows_reuse(life: Any) -> bool:
    """A refinery turns back into its geyser, which keeps the tag."""
    return bool(life["unit"] >= 0 and not KINDS[life["item"]]["is_refinery"])


def _share_out(lives: Lives, doubts: Integers, likelihoods: Floats, totals: Floats) -> None:
    rows, (tick_frames, moments, _) = lives.rows, lives.paths
    for life in rows:
        life["death_chance"], life["death_frame"] = 0.0, NEVER
    for at, row in enumerate(doubts):
        moment = moments[row]
        life = rows[moment["life"]]
        moment["alive"] = max(1 - life["death_chance"], 0)
        moment["dies"] = likelihoods[at] / max(totals[moment["life"]], 1e-300)
        life["death_chance"] += moment["dies"]
        if life["death_chance"] > 0.5 and life["death_frame"] == NEVER:
            middle_frame = moment["tick"] * tick_frames + tick_frames // 2
            life["death_frame"] = max(middle_frame, life["heard_frame"])
