"""Portfolio Online Evolution (Wang, Chen, Li, Holmgård and Togelius, AIIDE 2016).

At each step it evolves a plan, which is a script for each unit in each of the next few steps, and
plays the first of those steps. A plan is scored by simulating it against the plain script.
"""

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Booleans
from comsat.analytics.combat.fighting import advance, restore
from comsat.analytics.combat.records import Field, Role, Script, rows_of_side
from comsat.parsers.kernel import kernel

Plan = NDArray[np.int8]  # by step, and then by the side's unit

STEP_FRAMES = 16
PLAN_STEPS = 3
_PLAYOUT_FRAMES = 64  # of the plain script, after the plan
_KEPT_PLANS, _CHILDREN = 4, 3
_MUTATION_CHANCE = 0.2


@kernel
def evolve_step(field: Field, side: int, scripts: int, evaluations: int, seed: int) -> None:
    """Give each unit of a side one of the first `scripts`, after trying that many plans."""
    np.random.seed(seed)
    trial, is_free = scratch_copy(field), free_units(field, side)
    plans = np.zeros((_KEPT_PLANS * (1 + _CHILDREN), PLAN_STEPS, len(is_free)), np.int8)
    scores = np.full(len(plans), -np.inf)
    starts = _first_plans(field, side, scripts, plans)
    for row in range(starts):
        scores[row] = score_plan(field, trial, side, plans[row])
    _keep_the_best(plans, scores)
    for number in range(evaluations - starts):
        child = number % (_KEPT_PLANS * _CHILDREN)
        row = _KEPT_PLANS + child
        _mutate(plans[child % _KEPT_PLANS], plans[row], is_free, scripts)
        scores[row] = score_plan(field, trial, side, plans[row])
        if row == len(plans) - 1 or number == evaluations - starts - 1:
            _keep_the_best(plans, scores)
    give_scripts(field, side, plans[0, 0])


def _first_plans(field: Field, side: int, scripts: int, plans: Plan) -> int:
    """Each script for all units, and then the scripts that they have now. Gives how many.

    The authors start from the plain script alone, which takes many more evaluations.
    """
    first, _ = rows_of_side(field, side)
    for at in range(plans.shape[2]):
        for step in range(PLAN_STEPS):
            for script in range(scripts):
                plans[script, step, at] = script
            plans[scripts, step, at] = field.units[first + at]["script"]
    return scripts + 1


def scratch_copy(field: Field) -> Field:
    return Field(field.units.copy(), field.weapons, field.progress.copy())


def free_units(field: Field, side: int) -> Booleans:
    """Those of a side to whom a script makes a difference."""
    first, end = rows_of_side(field, side)
    is_free = np.zeros(end - first, np.bool_)
    for row in range(first, end):
        unit = field.units[row]
        is_mobile = unit["role"] <= Role.ARTILLERY.value and unit["speed"] > 0
        is_free[row - first] = unit["is_alive"] and is_mobile
    return is_free


def give_scripts(field: Field, side: int, scripts: Plan) -> None:
    first, _ = rows_of_side(field, side)
    for at in range(len(scripts)):
        _give(field, first + at, scripts[at])


def _give(field: Field, row: int, script: int) -> None:
    unit = field.units[row]
    if unit["script"] != script and unit["is_alive"]:
        unit["script"] = script
        unit["wake_frame"] = max(unit["busy_frame"], field.progress[0]["frame"])


def score_plan(field: Field, trial: Field, side: int, plan: Plan) -> float:
    """The side's hit points and shields less the enemy's, after the plan is played in `trial`."""
    restore(trial, field)
    frame = field.progress[0]["frame"]
    first, end = rows_of_side(field, 1 - side)
    for row in range(first, end):
        _give(trial, row, Script.ATTACK.value)
    for step in range(len(plan)):
        give_scripts(trial, side, plan[step])
        advance(trial, frame + (step + 1) * STEP_FRAMES)
    for row in range(len(trial.units)):
        _give(trial, row, Script.ATTACK.value)
    advance(trial, frame + len(plan) * STEP_FRAMES + _PLAYOUT_FRAMES)
    score = 0.0
    for unit in trial.units:
        if unit["hit_points"] > 0:
            score += (unit["hit_points"] + unit["shields"]) * (1 if unit["side"] == side else -1)
    return score


def _mutate(parent: Plan, child: Plan, is_free: Booleans, scripts: int) -> None:
    for step in range(PLAN_STEPS):
        for at in range(len(is_free)):
            child[step, at] = parent[step, at]
            if is_free[at] and np.random.random() < _MUTATION_CHANCE:
                child[step, at] = int(scripts * np.random.random())


def _keep_the_best(plans: Plan, scores: NDArray[np.float64]) -> None:
    """They move to the front, the very best first. Of equals, the older stays."""
    for place in range(_KEPT_PLANS):
        best = place
        for row in range(place + 1, len(plans)):
            best = row if scores[row] > scores[best] else best
        scores[place], scores[best] = scores[best], scores[place]
        for step in range(PLAN_STEPS):
            for at in range(plans.shape[2]):
                script = plans[place, step, at]
                plans[place, step, at], plans[best, step, at] = plans[best, step, at], script
