"""Fits the model by which players are told apart, and writes analytics/habits/model.json.

python -m tools.learn_habits FOLDER, with real replays. `benchmarks.who` measures it.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Booleans, Floats, Integers, Singles
from comsat.analytics.habits.chances import TERMS
from comsat.analytics.habits.counting import LAST_FRAME
from comsat.analytics.habits.likeness import DIRECTION_UNIT, RACES, Metric
from comsat.analytics.habits.packing import BIN_COUNT, BINS, STARTS
from tools.habit_trials import (
    CUTS,
    Corpus,
    Metrics,
    Trials,
    held_out_metrics,
    read_corpus,
    seats_by_profile,
    trials_of,
    warehouses_of,
)

MODEL = Path(__file__).parents[1] / "analytics/habits/model.json"
SIZES = (5, 20, 100, None)  # of the warehouses tried, in names

_DIRECTIONS = 30
_PAIR_PAUSE_SCALE = 0.35  # there are many of these habits, and they say much the same
_CROWD_WEIGHT = 3  # of what players share, against what varies within one
_CUT_WEIGHT = 0.3  # of what changes when a game is cut short
_SHRINKAGE = 3
_PENALTY = 1e-5  # on the weights. No bot is ever a person, so one would grow without end
# Where nothing tells who is behind the names, some strangers are known under another.
_UNTOLD_ALIASES = 0.1


class Cases(NamedTuple):
    """Questions as lists of candidates, which stand one list after another."""

    terms: Singles
    right: Booleans
    starts: Integers
    priors: Floats
    may_be_right: Floats  # the chance that a candidate is the player after all
    weights: Floats
    folds: Integers


def fit_metric(corpus: Corpus, chosen: Booleans) -> Metric:
    names = [person if use else None for person, use in zip(corpus.people, chosen, strict=True)]
    groups = seats_by_profile(corpus, names, LAST_FRAME)
    weights = corpus.weights * [name is not None for name in names]
    whole = corpus.habits[LAST_FRAME][:, :BIN_COUNT].astype(np.float32)
    usual = np.average(whole, 0, weights)
    by_race = [np.average(whole, 0, weights * (corpus.races == n)) for n in range(len(RACES) - 1)]
    centres = np.array([*by_race, usual], np.float32)

    # Each habit begins with the same say. Then a bin counts less, the more it varies in one player.
    spreads = np.add.reduceat(np.average((whole - usual) ** 2, 0, weights), list(STARTS.values()))
    says = [_PAIR_PAUSE_SCALE if name.startswith("pauses of") else 1 for name in BINS]
    scales = np.repeat(says / np.sqrt(spreads), list(BINS.values()))
    within = np.vstack(
        [
            (whole[g] - whole[g].mean(0)) * np.sqrt(weights[g, None] * len(g) / (len(g) - 1))
            for g in groups
            if len(g) > 1
        ]
    )
    variances = ((within * scales) ** 2).mean(0)
    scales /= np.sqrt(variances + variances.mean())

    means = np.array([whole[g].mean(0) - centres[corpus.races[g[0]]] for g in groups]) * scales
    firsts = [group[0] for group in groups]
    shortened = np.vstack([corpus.habits[cut][firsts] for cut in CUTS[1:]])[:, :BIN_COUNT]
    lost = (shortened - np.tile(whole[firsts], (len(CUTS) - 1, 1)))[shortened.any(axis=1)]
    parts = (
        (1, within * scales),
        (_CROWD_WEIGHT, means / np.linalg.norm(means, axis=1, keepdims=True)),
        (_CUT_WEIGHT, lost * scales),
    )
    spread = sum(weight * part.T @ part / (part**2).sum() for weight, part in parts)
    sizes, directions = np.linalg.eigh(spread)
    floor = _SHRINKAGE * sizes.mean()
    removed = 1 - np.sqrt(floor / (floor + sizes[-_DIRECTIONS:]))
    directions = (directions[:, -_DIRECTIONS:] * np.sqrt(removed)).T
    return Metric(centres, scales.astype(np.float32), directions.astype(np.float32))


def training_cases(corpus: Corpus, metrics: Metrics) -> list[Cases]:
    """Whole games, several at once, and short ones, each in warehouses of several sizes."""
    kinds = [
        (1.0, trials_of(corpus, metrics, corpus.people)),
        (0.2, trials_of(corpus, metrics, corpus.people, halves=True)),
        *((0.1, trials_of(corpus, metrics, corpus.people, (cut, LAST_FRAME))) for cut in CUTS[2:]),
        (0.1, trials_of(corpus, metrics, corpus.people, (CUTS[2], CUTS[2]))),
    ]
    return [cases for weight, trials in kinds for cases in _cases(corpus, trials, weight)]


def _cases(corpus: Corpus, trials: Trials, weight: float) -> Iterator[Cases]:
    """Known players weigh as much in all as strangers do."""
    is_only_a_name = [corpus.people[at] == corpus.seats[at].name for at in trials.asked]
    are_people = 1 - sum(trials.terms[..., TERMS.index(t)] for t in ("both bots", "one bot"))
    untold = _UNTOLD_ALIASES * np.array(is_only_a_name)[:, None] * are_people
    for size in SIZES:
        known, strangers = warehouses_of(corpus, trials, size)
        for columns in (known & trials.right.any(axis=1, keepdims=True), strangers):
            rows = np.flatnonzero(columns.any(axis=1))
            weights = corpus.weights[trials.asked[rows]]
            yield Cases(
                trials.terms[columns],
                trials.right[columns],
                (np.cumsum(columns.sum(axis=1)) - columns.sum(axis=1))[rows],
                (trials.games / np.maximum(1, columns @ trials.games)[:, None])[columns],
                np.where(trials.right, 1, untold)[columns],
                weight * weights / weights.sum(),
                corpus.folds[trials.asked[rows]],
            )


def fit_weights(
    all_cases: list[Cases], without_fold: int | None = None, start: Floats | None = None
) -> Floats:
    """Those that make the true answers likeliest, by Newton's method."""
    fitted = np.zeros(len(TERMS)) if start is None else start.copy()
    for _ in range(30):
        slope, curve = np.zeros(len(TERMS)), _PENALTY * np.eye(len(TERMS))
        for cases in all_cases:
            lengths = np.diff(cases.starts, append=len(cases.right))
            weights = cases.weights * (cases.folds != without_fold)
            odds = np.exp(cases.terms @ fitted) * cases.priors
            chances = odds / (1 + np.add.reduceat(odds, cases.starts)).repeat(lengths)
            is_stranger = ~np.logical_or.reduceat(cases.right, cases.starts)
            own = odds * cases.may_be_right
            own /= (is_stranger + np.add.reduceat(own, cases.starts)).repeat(lengths)
            each = weights.repeat(lengths)
            expected = np.add.reduceat(cases.terms * chances[:, None], cases.starts)
            slope += (each * (own - chances)) @ cases.terms
            curve += (cases.terms.T * each * chances) @ cases.terms
            curve -= (expected.T * weights) @ expected
        step = np.linalg.solve(curve, slope - _PENALTY * fitted)
        fitted += step / max(1, abs(step).max() / 8)
        if abs(step).max() < 0.05:
            break
    return fitted


def main(folder: Path) -> None:
    corpus = read_corpus(folder)
    weights = fit_weights(training_cases(corpus, held_out_metrics(corpus, fit_metric)))
    metric = fit_metric(corpus, np.ones(len(corpus.seats), bool))
    stored = {
        "weights": dict(zip(TERMS, weights.round(2).tolist(), strict=True)),
        "centres": np.rint(metric.centres).astype(int).tolist(),
        "scales": np.rint(metric.scales / metric.scales.max() * 1000).astype(int).tolist(),
        "directions": np.rint(metric.directions * DIRECTION_UNIT).astype(int).tolist(),
    }
    lines = (f'"{k}":{json.dumps(v, separators=(",", ":"))}' for k, v in stored.items())
    MODEL.write_bytes(("{\n" + ",\n".join(lines).replace("],[", "],\n[") + "\n}\n").encode())
    print(stored["weights"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
