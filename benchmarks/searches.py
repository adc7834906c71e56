"""The two searches that Portfolio Online Evolution is held against. They score plans as it does."""

import numpy as np

from comsat.analytics.combat.evolution import (
    PLAN_STEPS,
    free_units,
    give_scripts,
    score_plan,
    scratch_copy,
)
from comsat.analytics.combat.records import Field
from comsat.parsers.kernel import kernel

_MOST_CHILDREN = 20
_EXPLORATION = 1.6


@kernel
def greedy_step(field: Field, side: int, scripts: int, evaluations: int, seed: int) -> None:
    """Portfolio Greedy Search (Churchill and Buro, 2013).

    It starts from the best single script, and improves one unit's at a time, in random order.
    """
    np.random.seed(seed)
    trial, is_free = scratch_copy(field), free_units(field, side)
    plan, best, best_script = np.zeros((PLAN_STEPS, len(is_free)), np.int8), -np.inf, 0
    for script in range(scripts):
        plan[:] = script
        score = score_plan(field, trial, side, plan)
        if score > best:
            best, best_script = score, script
    plan[:] = best_script
    units, left, turn = np.flatnonzero(is_free), evaluations - scripts, 0
    np.random.shuffle(units)
    while left > 0 and len(units):
        unit, turn = units[turn % len(units)], turn + 1
        first = kept = plan[0, unit]
        for script in range(scripts):
            if script != first and left > 0:
                plan[:, unit], left = script, left - 1
                score = score_plan(field, trial, side, plan)
                if score > best:
                    best, kept = score, np.int8(script)
        plan[:, unit] = kept
    give_scripts(field, side, plan[0])


@kernel
def tree_step(field: Field, side: int, scripts: int, evaluations: int, seed: int) -> None:
    """Script-based UCT (Justesen and others, 2014).

    A node's first children give all units one script, and the rest give each a random one.
    """
    np.random.seed(seed)
    trial, units, nodes = scratch_copy(field), len(free_units(field, side)), evaluations + 1
    moves, children = np.zeros((nodes, units), np.int8), np.zeros((nodes, _MOST_CHILDREN), np.int64)
    child_counts, visits, totals = np.zeros(nodes, np.int64), np.zeros(nodes), np.zeros(nodes)
    plan, path = np.zeros((PLAN_STEPS, units), np.int8), np.zeros(PLAN_STEPS + 1, np.int64)
    count, lowest, highest = 1, np.inf, -np.inf
    for _ in range(evaluations):
        plan[:] = 0
        node = depth = 0
        while depth < PLAN_STEPS and (depth == 0 or visits[node] > 0):
            if child_counts[node] < _MOST_CHILDREN:
                child, count = count, count + 1
                for unit in range(units):
                    drawn = int(scripts * np.random.random())
                    moves[child, unit] = (
                        child_counts[node] if child_counts[node] < scripts else drawn
                    )
                children[node, child_counts[node]] = child
                child_counts[node] += 1
            else:
                child, most = 0, -np.inf
                for other in children[node]:
                    mean = (totals[other] / visits[other] - lowest) / max(highest - lowest, 1.0)
                    bound = mean + _EXPLORATION * np.sqrt(np.log(visits[node]) / visits[other])
                    if bound > most:
                        child, most = other, bound
            for unit in range(units):
                plan[depth, unit] = moves[child, unit]
            node, depth = child, depth + 1
            path[depth] = node
        score = score_plan(field, trial, side, plan)
        lowest, highest = min(lowest, score), max(highest, score)
        for passed in path[: depth + 1]:
            visits[passed] += 1
            totals[passed] += score
    best = children[0, 0]
    for other in children[0, : child_counts[0]]:
        if totals[other] / visits[other] > totals[best] / visits[best]:
            best = other
    give_scripts(field, side, moves[best])
