"""How often a method would pick each opening, after the games so far."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comsat.analytics.metagame.methods import UNSEEN, Method
from comsat.analytics.metagame.table import WinTable

DEFAULT_METHOD = "thompson"
_RUNS, _ROUNDS = 100, 10  # of draws


class WeightedGame(NamedTuple):
    """A game, or with a `weight` other than 1, part of one or several. `won` runs from 0 to 1."""

    opening: str
    their_plan: str | None
    won: float
    weight: float = 1.0


def opening_weights(games: Sequence[WeightedGame], method: type[Method]) -> dict[str, float]:
    """`games` are oldest first. The same games give the same weights."""
    openings = sorted({game.opening for game in games})
    plans = sorted({game.their_plan for game in games if game.their_plan})
    chart = WinTable.from_counts(
        openings,
        plans or [""],
        ((opening, plan or "", won * weight, weight) for opening, plan, won, weight in games),
    )
    chooser = method(chart.rates, _RUNS, np.random.default_rng(0))
    chooser.learn_history(
        np.array([openings.index(game.opening) for game in games]),
        np.array([plans.index(plan) if plan else UNSEEN for _, plan, _, _ in games]),
        np.array([game.won for game in games], float),
        np.array([game.weight for game in games], float),
    )
    picks = np.concatenate([chooser.choose() for _ in range(_ROUNDS)])
    shares = np.bincount(picks, minlength=len(openings)) / len(picks)
    return dict(zip(openings, shares.tolist(), strict=True))
