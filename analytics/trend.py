"""Whether a figure rises or falls over time, by the test of Mann (1945) and Kendall."""

from math import erfc, sqrt
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats

FEWEST_GAMES = 6  # five in perfect order come about by chance once in 60 times


class Trend(NamedTuple):
    """The medians of the older and the newer half, and the chance of so steady a change by luck."""

    games: int
    older: float
    newer: float
    p_value: float
    rises: bool

    def direction(self, level: float, least_change: float) -> int:
        """1 or -1 if the test at this level and the two halves agree, and otherwise 0."""
        sign = 1 if self.rises else -1
        is_clear = self.p_value < level and sign * (self.newer - self.older) >= least_change
        return sign if is_clear else 0


def trend_of(values: Floats) -> Trend | None:
    """Of values in the order of time, without those that are NaN. None if there are too few."""
    values = values[~np.isnan(values)]
    if (count := len(values)) < FEWEST_GAMES:
        return None
    later_is_more = np.count_nonzero(np.triu(values[None, :] > values[:, None]))
    ties = np.unique(values, return_counts=True)[1]
    unequal_pairs = (count * (count - 1) - int(ties @ (ties - 1))) // 2
    score = 2 * int(later_is_more) - unequal_pairs
    tied = int((ties * (ties - 1) * (2 * ties + 5)).sum())
    variance = (count * (count - 1) * (2 * count + 5) - tied) / 18
    p_value = erfc((abs(score) - 1) / sqrt(2 * variance)) if score else 1.0
    older, newer = (
        float(np.median(half)) for half in (values[: count // 2], values[-(count // 2) :])
    )
    return Trend(count, older, newer, p_value, score > 0)
