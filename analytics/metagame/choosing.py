"""How often a method would pick each opening, after the games so far."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comsat.analytics.metagame.methods import UNSEEN, Method
from comsat.analytics.metagame.table import WinTable

DEFAULT_METHOD = "thompson"
_DRAWS = 1000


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
    chooser = method(chart.rates, 1, np.random.default_rng(0))
    for opening, plan, won, weight in lessons:
        theirs = plans.index(plan) if plan else UNSEEN
        chooser.learn(
            np.array([openings.index(opening)]), np.array([theirs]), np.array([won]), weight
        )
    picks = Counter(int(chooser.choose()[0]) for _ in range(_DRAWS))
    return {opening: picks[at] / _DRAWS for at, opening in enumerate(openings)}
