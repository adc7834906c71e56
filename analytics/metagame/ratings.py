"""Bradley-Terry ratings on the Elo scale: 400 points are odds of ten to one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Floats
from comsat.analytics.rates import Z_95

AVERAGE = 1500
_POINTS = 400 / np.log(10)
_PRIOR = (_POINTS / 350) ** 2  # players differ by about 350 points, which keeps the unbeaten finite
_MOST_EXACT = 1500  # players whose errors are worked out jointly

Players = NDArray[np.int64]


@dataclass(frozen=True, slots=True, eq=False)
class Ratings:
    """By player number. `margins` reach to the ends of the 95% intervals.

    Players who are linked by games share a number in `groups`, and each group averages 1500.
    """

    ratings: Floats
    margins: Floats
    groups: Players
    _hessian: "_Hessian"

    def gap(self, one: int, other: int) -> tuple[float, float]:
        """How much better the first is, and the margin of that."""
        contrast = np.zeros(len(self.ratings))
        contrast[[one, other]] = 1, -1
        variance = contrast @ self._hessian.solve(contrast)
        return float(contrast @ self.ratings), float(Z_95 * _POINTS * variance**0.5)


class _Hessian:
    """The negative Hessian of the log posterior, kept as a list of pairs."""

    def __init__(self, ones: Players, others: Players, weights: Floats, count: int) -> None:
        self.ones, self.others, self.weights, self.count = ones, others, weights, count
        self.diagonal = _PRIOR + sum(np.bincount(side, weights, count) for side in (ones, others))

    def times(self, vector: Floats) -> Floats:
        flows = self.weights * (vector[self.ones] - vector[self.others])
        return np.asarray(_PRIOR * vector + _net(self.ones, self.others, flows, self.count))

    def solve(self, vector: Floats) -> Floats:
        """By conjugate gradients, since SciPy's would double the time of `standings`."""
        answer, residual = np.zeros(self.count), vector.copy()
        direction = residual / self.diagonal
        size = residual @ direction
        for _ in range(500):
            if size < 1e-16:
                break
            product = self.times(direction)
            step = size / (direction @ product)
            answer += step * direction
            residual -= step * product
            size, before = residual @ (residual / self.diagonal), size
            direction = residual / self.diagonal + size / before * direction
        return answer

    def variances(self, groups: Players) -> Floats:
        """Of each rating less its group's average."""
        if self.count > _MOST_EXACT:
            return np.asarray(1 / self.diagonal)
        matrix = np.diag(self.diagonal)
        np.subtract.at(matrix, (self.ones, self.others), self.weights)
        np.subtract.at(matrix, (self.others, self.ones), self.weights)
        return np.asarray(
            np.linalg.inv(matrix).diagonal() - 1 / (_PRIOR * np.bincount(groups)[groups])
        )


def rate(ones: Players, others: Players, wins: Floats, games: Floats, count: int) -> Ratings:
    """From records between two different players, who are numbered below `count`."""
    strengths = np.zeros(count)
    for _ in range(100):
        chances = 1 / (1 + np.exp(strengths[others] - strengths[ones]))
        hessian = _Hessian(ones, others, games * chances * (1 - chances), count)
        slope = _net(ones, others, wins - games * chances, count) - _PRIOR * strengths
        step = hessian.solve(slope)
        longest = abs(step).max(initial=0)
        strengths += step / max(1, longest)  # Newton's method can overshoot
        if longest < 1e-5:
            break
    groups = _groups(ones, others, count)
    margins = Z_95 * _POINTS * np.sqrt(np.maximum(hessian.variances(groups), 0))
    return Ratings(AVERAGE + _POINTS * strengths, margins, groups, hessian)


def _groups(ones: Players, others: Players, count: int) -> Players:
    """Numbered from 1, the largest first."""
    lowest = np.arange(count)
    while (lowest[ones] != lowest[others]).any():
        np.minimum.at(lowest, lowest[ones], lowest[others])
        np.minimum.at(lowest, lowest[others], lowest[ones])
        while (lowest != lowest[lowest]).any():
            lowest = lowest[lowest]
    _, groups, sizes = np.unique(lowest, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[groups] + 1


def _net(ones: Players, others: Players, flows: Floats, count: int) -> Floats:
    return np.asarray(np.bincount(ones, flows, count) - np.bincount(others, flows, count), float)
