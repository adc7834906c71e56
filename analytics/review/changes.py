"""When a run of games changed: in its results, or in what one side played."""

from itertools import pairwise
from math import exp, lgamma

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.review.patterns import surprise

_FEWEST_GAMES = 4  # on each side of a change
_MOST_PLACES = 40
_MOST_VALUES = 6
_MOST_CHANGES = 3


def find_changes(values: NDArray[np.integer], false_alarms: float) -> list[int]:
    """The games at which the mix of values is first different, in order.

    Each value is a small number, such as 1 for a win. A run in random order gets a change at
    most `false_alarms` of the time.
    """
    found: list[int] = []
    while len(found) < _MOST_CHANGES:
        ends = [0, *found, len(values)]
        tried = (
            (chance, start + at)
            for start, end in pairwise(ends)
            for chance, at in [_likeliest_change(values[start:end])]
        )
        chance, at = min(tried)
        if chance * (len(ends) - 1) > false_alarms:
            break
        found = sorted([*found, at])
    # A first cut that fell a little off is followed by a second, after which it parts nothing.
    for at in list(found):
        ends = [0, *found, len(values)]
        start, end = ends[ends.index(at) - 1], ends[ends.index(at) + 1]
        if (
            len(found) > 1
            and _likeliest_change(values[start:end])[0] > false_alarms / _MOST_CHANGES
        ):
            found.remove(at)
    return found


def _likeliest_change(values: NDArray[np.integer]) -> tuple[float, int]:
    """Its chance by luck, allowing for all the places and values that were tried; and its game."""
    count, totals = len(values), np.bincount(values)
    common = [value for value in np.argsort(-totals)[:_MOST_VALUES] if totals[value]]
    if count < 2 * _FEWEST_GAMES or len(common) < 2:
        return 1.0, 0
    common = common[:1] if len(common) == 2 else common  # either tells all
    places = np.arange(_FEWEST_GAMES, count - _FEWEST_GAMES + 1)
    hits = (values == np.array(common)[:, None]).cumsum(axis=1)[:, places - 1]
    surprises = surprise(hits, places, totals[common, None], np.array(count))
    tested = np.unique(np.linspace(0, len(places) - 1, _MOST_PLACES).round().astype(int))
    row, column = divmod(int(surprises[:, tested].argmax()), len(tested))
    at = tested[column]
    chance = exact_chance(int(hits[row, at]), int(places[at]), int(totals[common[row]]), count)
    return chance * len(tested) * len(common), int(places[surprises[row].argmax()])


def exact_chance(hits: int, size: int, all_hits: int, all_size: int) -> float:
    """Fisher's test: twice the chance of a part so far from its share of the hits."""

    def log_ways(total: int, chosen: int) -> float:
        return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)

    fewest, most = max(0, size + all_hits - all_size), min(size, all_hits)
    tail = range(hits, most + 1) if hits * all_size > size * all_hits else range(fewest, hits + 1)
    ways = log_ways(all_size, size)
    terms = (log_ways(all_hits, k) + log_ways(all_size - all_hits, size - k) - ways for k in tail)
    return min(1.0, 2 * sum(map(exp, terms)))
