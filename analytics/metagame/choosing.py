"""How often a method would pick each opening, after the games so far."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comsat.analytics.metagame.methods import UNSEEN, Method
from comsat.analytics.metagame.table import WinTable

DEFAULT_METHOD = "thompson"
_RUNS, _ROUNDS = 100, 10  # of draws


class Lesson(NamedTuple):
    """A game, or with a `weight` other than 1, part of one or several. `won` runs from 0 to 1."""

    opening: str
    their_plan: str | None
    won: float
    weight: float = 1.0


def opening_weights(lessons: Sequence[Lesson], method: type[Method]) -> dict[str, float]:
    """`lessons` are oldest first. The same lessons give the same weights."""
    openings = sorted({lesson.opening for lesson in lessons})
    plans = sorted({lesson.their_plan for lesson in lessons if lesson.their_plan})
    chart = WinTable.from_counts(
        openings,
        plans or [""],
        ((opening, plan or "", won * weight, weight) for opening, plan, won, weight in lessons),
    )
    chooser = method(chart.rates, _RUNS, np.random.default_rng(0))
    chooser.learn_history(
        np.array([openings.index(lesson.opening) for lesson in lessons]),
        np.array([plans.index(plan) if plan else UNSEEN for _, plan, _, _ in lessons]),
        np.array([lesson.won for lesson in lessons], float),
        np.array([lesson.weight for lesson in lessons], float),
    )
    picks = np.concatenate([chooser.choose() for _ in range(_ROUNDS)])
    shares = np.bincount(picks, minlength=len(openings)) / len(picks)
    return dict(zip(openings, shares.tolist(), strict=True))
