"""What sets losses apart from wins, by more than the luckiest of many tries would in noise."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Booleans, Floats

Counts = NDArray[Any]

_SHUFFLES = 399


def surprise(hits: Counts, size: Counts, all_hits: Counts, all_size: Counts) -> Floats:
    """The G statistic of `hits` among `size` games, which are part of `all_hits` in `all_size`."""

    def fit(count: Counts, total: Counts) -> Floats:
        rest, whole = total - count, np.maximum(total, 1)
        fitted: Floats = count * np.log(np.maximum(count, 1) / whole)
        fitted += rest * np.log(np.maximum(rest, 1) / whole)
        return fitted

    return 2 * (fit(hits, size) + fit(all_hits - hits, all_size - size) - fit(all_hits, all_size))


def chances_by_luck(lost: Booleans, has: Booleans, known: Booleans) -> tuple[Floats, Floats]:
    """For each trait, how often shuffled results give any trait as much surprise; and that.

    `has` and `known` have a row for each trait, and a column for each game. Since each is held
    against the best of them all, trying more traits finds no more in noise (Westfall and Young).
    """
    results = np.tile(lost.astype(np.float32), (_SHUFFLES + 1, 1))
    np.random.default_rng(0).permuted(results[1:], axis=1, out=results[1:])
    losses, all_losses = (
        (results @ games.T.astype(np.float32)).astype(float) for games in (has, known)
    )
    surprises = surprise(losses, has.sum(axis=1), all_losses, known.sum(axis=1)).round(6)
    luckiest = surprises.max(axis=1, initial=0)
    return (luckiest[:, None] >= surprises[0]).mean(axis=0), surprises[0]
