"""Which past games are like the one being played, given windows for when things started.

This is a forest of lazy decision trees (Friedman, Kohavi and Yun, 1996). A tree is grown only
along the facts that are known of this game, so one glimpse and a whole build are the same problem.
"""

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Floats

Facts = NDArray[np.bool_]

_TREES = 24
_MOST_SPLITS = 10
_SHARE_OF_FACTS = 0.4  # that one split may choose from
_SLACKS = (0.04, 0.15)  # no build is played twice to the frame
_FAILED_FACT_WEIGHT = 0.01  # what a game keeps of its weight when it fails a fact
_FEWEST_GAMES = 3.0  # that a split may leave
_LEAST_GAIN = 1.5  # in nats, over all the games that it splits
_STRICTNESS = 25.0  # a start that is a fifth too late leaves a hundredth of the weight
_WORST_MISS = 0.5
_SEPARATE_WINDOWS = 6  # more than these mostly say the same thing again


def weigh_games(
    starts: Floats, labels: NDArray[np.int64], prior: Floats, earliest: Floats, latest: Floats
) -> Floats:
    """The chance that this game goes as each past one did.

    `starts` has a row for each past game and a column for each thing, with infinity for never.
    In this game each thing started between `earliest` (or 0) and `latest` (or infinity).
    """
    timely, ordered = _time_facts(starts, earliest, latest), _order_facts(starts, earliest, latest)
    if not timely.size:
        return np.asarray(prior / prior.sum())
    facts = np.hstack([timely, ordered])
    # The trees heed only what tells labels apart. The rest still bears on what comes next.
    weights = _grow_trees(facts, labels, prior) * _fit(starts, earliest, latest)
    posterior: Floats = (weights / weights.sum(axis=1, keepdims=True)).mean(axis=0)
    return posterior


def _fit(starts: Floats, earliest: Floats, latest: Floats) -> Floats:
    nearest = np.clip(starts, earliest, latest)
    outside = nearest != starts
    misses = np.zeros(starts.shape)
    misses[outside] = abs(np.log((starts[outside] + 1) / (nearest[outside] + 1)))
    total = np.minimum(misses, _WORST_MISS).sum(axis=1)
    strictness = _STRICTNESS * min(1, _SEPARATE_WINDOWS / len(latest)) ** 2
    return np.asarray(np.exp(-strictness * (total - total.min())))


def _time_facts(starts: Floats, earliest: Floats, latest: Floats) -> Facts:
    begun, awaited = np.isfinite(latest), earliest > 0
    return np.hstack(
        [starts[:, begun] <= latest[begun] * (1 + slack) for slack in _SLACKS]
        + [starts[:, awaited] >= earliest[awaited] * (1 - slack) for slack in _SLACKS]
    )


def _order_facts(starts: Floats, earliest: Floats, latest: Floats) -> Facts:
    first, second = np.nonzero(latest[:, None] < earliest)
    facts: Facts = starts[:, first] < starts[:, second]
    return facts[:, ~facts.all(axis=0)]


def _grow_trees(facts: Facts, labels: NDArray[np.int64], prior: Floats) -> Floats:
    """Each tree's weights, after the facts that say most about the label."""
    random = np.random.default_rng(0)
    weights = np.tile(prior / prior.mean(), (_TREES, 1))
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    of_group = [facts[group].astype(np.float32) for group in groups]
    for _ in range(_MOST_SPLITS):
        parts = [weights[:, group].astype(np.float32) for group in groups]
        passing = np.stack([part @ held for part, held in zip(parts, of_group, strict=True)])
        total = np.stack([part.sum(axis=1, keepdims=True) for part in parts])
        gain = _entropy(total) - _entropy(passing) - _entropy(total - passing)
        gain *= passing.sum(axis=0) >= _FEWEST_GAMES
        gain *= random.random(gain.shape) < _SHARE_OF_FACTS
        splitting = gain.max(axis=1) > _LEAST_GAIN
        if not splitting.any():
            break
        weights[splitting] *= np.where(
            facts[:, gain.argmax(axis=1)[splitting]].T, 1, _FAILED_FACT_WEIGHT
        )
    return weights


def _entropy(counts: NDArray[np.float32]) -> NDArray[np.float32]:
    """The entropy of the labels on the first axis, times their number."""
    counts = np.maximum(counts, 1e-9)
    total = counts.sum(axis=0)
    nats: NDArray[np.float32] = total * np.log(total) - (counts * np.log(counts)).sum(axis=0)
    return nats
