"""A round robin of ways to choose a strategy (Tavares and others, 2016)."""

import zlib
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.metagame.methods import Method
from comsat.analytics.rates import t_95


class Duel(NamedTuple):
    """`low` and `high` are a 95% interval of the mean over the repetitions."""

    method: str
    opponent: str
    win_rate: float
    low: float | None
    high: float | None


def play(
    us: Method, them: Method, truth: Floats, matches: int, random: np.random.Generator
) -> Floats:
    """Our win rate in each run, when `truth` has the real chances of each pairing."""
    wins = np.zeros(len(us.runs))
    for _ in range(matches):
        ours, theirs = us.choose(), them.choose()
        won = (random.random(len(wins)) < truth[ours, theirs]).astype(float)
        us.learn(ours, theirs, won)
        them.learn(theirs, ours, 1 - won)
        wins += won
    return wins / matches


def round_robin(
    methods: Mapping[str, type[Method]],
    chart: Floats,
    truth: Floats,
    *,
    matches: int = 1000,
    repetitions: int = 30,
    seed: int = 0,
) -> list[Duel]:
    """Two rows for each pair. The methods know the `chart`, and `truth` decides the matches."""
    duels, reach = {}, t_95(repetitions) / repetitions**0.5 if repetitions > 1 else None
    for one, other in combinations(sorted(methods), 2):
        # A pair's result does not depend on who else takes part.
        random = np.random.default_rng([seed, zlib.crc32(f"{one} {other}".encode())])
        us, them = (methods[name](chart, repetitions, random) for name in (one, other))
        rates = play(us, them, truth, matches, random)
        margin = None if reach is None else float(reach * rates.std(ddof=1))
        for pair, mean in (((one, other), rates.mean()), ((other, one), 1 - rates.mean())):
            rate = float(mean)
            low = None if margin is None else max(0.0, rate - margin)
            high = None if margin is None else min(1.0, rate + margin)
            duels[pair] = Duel(*pair, rate, low, high)
    return [duels[one, other] for one in methods for other in methods if one != other]
