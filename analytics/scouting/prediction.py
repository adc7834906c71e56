"""Predicting a game in progress from the past games that fit what has been seen of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Floats
from comsat.analytics.scouting.deduction import MOST_COUNTED, Implied
from comsat.analytics.scouting.plans import PLANS, RUSH_FRAMES
from comsat.analytics.scouting.sightings import Sighting
from comsat.analytics.scouting.similar_games import weigh_games
from comsat.broodwar import Item, Kind
from comsat.broodwar.production import duration_frames
from comsat.broodwar.tech_tree import is_given

Thing = tuple[Item, int]  # the first Gateway, the second Nexus

_SLACK = 0.1
_OWN_MEMORY = 0.9
_OTHERS_WEIGH_GAMES = 1.5  # all together, beside the opponent's own
_RUSHES = PLANS[: PLANS.index("Fast rush") + 1]


class PastGame(NamedTuple):
    """`own` is whether the opponent played it. `starts` has the frame of each thing."""

    plan: str
    own: bool
    starts: Mapping[Thing, int]


class LivePrediction(NamedTuple):
    plans: dict[str, float]
    weights: Floats  # of the past games, summing to 1
    fitting: int  # how many of them nearly agree with every sighting


def predict_from_sightings(
    games: Sequence[PastGame],
    prior: Mapping[str, float],
    sightings: Sequence[Sighting],
    implied: Sequence[Implied],
) -> LivePrediction:
    """`games` are oldest first, and `prior` is each plan's chance before the game."""
    windows = _windows(sightings, implied)
    earliest, latest = np.array(list(windows.values()), float).reshape(-1, 2).T
    starts = np.array(
        [[game.starts.get(thing, np.inf) for thing in windows] for game in games], float
    ).reshape(len(games), len(windows))
    names = sorted({game.plan for game in games})
    labels = np.array([names.index(game.plan) for game in games], np.int64)
    plans, weights = dict(prior), np.zeros(0)
    if games:
        chances = np.array([prior[name] for name in names])
        before = _prior_weights(games, labels, chances)
        weights = weigh_games(starts, labels, before, earliest, latest)
        odds = chances * np.bincount(labels, weights) / np.bincount(labels, before)
        # A plan known only from records has no build to judge it by, and keeps its chance.
        plans |= zip(names, (odds / odds.sum() * chances.sum()).tolist(), strict=True)
    if _proves_rush(implied):
        plans = {name: chance for name, chance in plans.items() if name in _RUSHES}
        plans["Fast rush"] = plans.get("Fast rush", 0.0) + 1 - sum(plans.values())
    fitting = (
        ((starts >= earliest * (1 - _SLACK)) & (starts <= latest * (1 + _SLACK))).all(axis=1).sum()
    )
    return LivePrediction(
        dict(sorted(plans.items(), key=lambda plan: -plan[1])), weights, int(fitting)
    )


def _windows(sightings: Iterable[Sighting], implied: Iterable[Implied]) -> dict[Thing, list[float]]:
    windows: dict[Thing, list[float]] = defaultdict(lambda: [0, np.inf])
    for item, number, frame, _ in implied:
        windows[item, number][1] = frame
    for seen in sightings:
        if seen.absent:
            window = windows[seen.item, min(seen.number, MOST_COUNTED)]
            window[0] = max(window[0], seen.frame)
    return windows


def _prior_weights(games: Sequence[PastGame], labels: NDArray[np.int64], chances: Floats) -> Floats:
    """Each plan's chance, shared among its games: most to the opponent's latest."""
    own = np.array([game.own for game in games])
    age = own.sum() - np.cumsum(own)
    weights = np.where(own, _OWN_MEMORY**age + 0.02, _OTHERS_WEIGH_GAMES / max(1, (~own).sum()))
    shared: Floats = weights * (chances / np.bincount(labels, weights))[labels]
    # What is left belongs to plans without builds, and says nothing about these games.
    shared += max(0, 1 - chances.sum()) * weights / weights.sum()
    return shared


def _proves_rush(implied: Iterable[Implied]) -> bool:
    return any(
        frame + duration_frames(item) < limit
        for item, number, frame, _ in implied
        for limit in RUSH_FRAMES.get(item.name, ())[number - 1 : number]
    )


def number_things(steps: Iterable[tuple[Item, int]]) -> dict[Thing, int]:
    """A build's first of each unit and research, and its first few of each building."""
    starts: dict[Thing, int] = {}
    counts: dict[Item, int] = {}
    for item, frame in steps:
        counts[item] = counts.get(item, is_given(item)) + 1
        if counts[item] <= (MOST_COUNTED if item.kind is Kind.BUILDING else 1):
            starts[item, counts[item]] = frame
    return starts
