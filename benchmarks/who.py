"""How often `who` is right, and whether its chances come true.

python -m benchmarks.who FOLDER. Two players are always compared by a metric that was fitted on
neither, and a player's chances come from weights that were fitted on questions about others.
"""

import sys
from collections.abc import Sequence
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Booleans, Floats
from comsat.analytics.habits.chances import chance_of_alias, chances_of_profiles, evidence
from comsat.analytics.habits.counting import LAST_FRAME
from comsat.broodwar import format_time
from tools.habit_trials import (
    CUTS,
    FOLDS,
    Corpus,
    Metrics,
    Trials,
    held_out_metrics,
    held_out_terms,
    read_corpus,
    seats_by_profile,
    trials_of,
    warehouses_of,
)
from tools.learn_habits import SIZES, fit_metric, fit_weights, training_cases

BOT_FOLDERS = ("mcrave-iron", "starterbot-vs-computer", "torchcraftai")
_BANDS = (0, 0.2, 0.5, 0.8, 0.95, 1.001)


class Answers(NamedTuple):
    """Of each question, about the likeliest name."""

    chances: Floats
    is_right: Booleans
    beats_nobody: Booleans


def answers_of(corpus: Corpus, trials: Trials, columns: Booleans, weights: Floats) -> Answers:
    """`weights` has a row for each fold."""
    answers = []
    for at, allowed in enumerate(columns):
        row = np.flatnonzero(allowed)[np.argsort(trials.names[allowed])]
        names = np.unique(trials.names[row], return_inverse=True)[1].astype(np.int32)
        [found] = evidence(
            weights[corpus.folds[trials.asked[at]]], trials.terms[None, at, row], names
        )
        chances = np.bincount(names, chances_of_profiles(found, trials.games[row]))
        is_right = trials.right[at, row][names == chances.argmax()].any()
        answers.append((chances.max(), is_right, chances.max() > 1 - chances.sum()))
    return Answers(*map(np.array, zip(*answers, strict=True)))


def _share(hits: Booleans) -> str:
    return f"{hits.mean():7.1%} of {len(hits):<4}" if len(hits) else f"{'-':^15}"


def print_rates(
    label: str, trials: Trials, known: Answers, strangers: Answers, chosen: Booleans
) -> None:
    named, games = known.is_right & known.beats_nobody, trials.race_games
    other_race = (games == 0) & trials.right.any(axis=1)
    shares = [named[chosen & kind] for kind in (games > 1, games == 1, other_race)]
    shares += [known.is_right[chosen & (games > 1)], ~strangers.beats_nobody[chosen]]
    print(f"{label:30}", *map(_share, shares))


def print_calibration(
    label: str, own: Floats, trials: Trials, known: Answers, strangers: Answers
) -> None:
    """With as many known players as strangers, and nobody counted for more than six games."""
    parts = own * trials.right.any(axis=1), own
    weights = np.concatenate([part / part.sum() for part in parts])
    chances = np.concatenate([known.chances, strangers.chances])
    right = np.concatenate([known.is_right, strangers.is_right])
    cells = []
    for low, high in pairwise(_BANDS):
        band = weights * ((low <= chances) & (chances < high))
        said, true = (np.average(values, weights=band + 1e-12) for values in (chances, right))
        cells.append(f"{said:5.0%} {true:4.0%} ({np.count_nonzero(band):4})")
    print(f"{label:30}", *cells)


def print_aliases(corpus: Corpus, metrics: Metrics, weights: Floats) -> None:
    """Among the tournament's names that stood for one person each, where the truth is known."""
    people: dict[str, set[str | None]] = {}
    for seat, person in zip(corpus.seats, corpus.people, strict=True):
        people.setdefault(seat.name, set()).add(person)
    told = {name for name, of in people.items() if len(of) == 1 and str(*of).startswith("WCG ")}
    groups = seats_by_profile(
        corpus, [s.name if s.name in told else None for s in corpus.seats], LAST_FRAME
    )
    terms = held_out_terms(corpus, metrics, groups, groups)
    found = np.exp(np.einsum("abt,at->ab", terms, weights[[corpus.folds[g[0]] for g in groups]]))
    chances = chance_of_alias(found, len(told))
    names = np.array([corpus.seats[group[0]].name for group in groups])
    pairs = [
        (chances[np.ix_(names == one, names == other)].max() >= 0.5, people[one] == people[other])
        for one, other in combinations(sorted(told), 2)
    ]
    suggested, true = np.array(pairs).T
    print(f"\nAliases among {len(told)} names")
    print(f"suggested pairs that are true {_share(true[suggested])}")
    print(f"true pairs that are suggested {_share(suggested[true])}")


def main(folder: Path) -> None:
    corpus = read_corpus(folder)
    metrics = held_out_metrics(corpus, fit_metric)
    cases = training_cases(corpus, metrics)
    start = fit_weights(cases)
    weights = np.array([fit_weights(cases, fold, start) for fold in range(FOLDS)])
    folders = np.array([seat.file.relative_to(folder).parts[0] for seat in corpus.seats])
    is_bot = np.isin(folders, BOT_FOLDERS)
    print(f"{len(corpus.seats)} seats, {len(set(corpus.people) - {None})} people")
    headings = ("2+ games", "1 game", "other race", "first name, 2+", "strangers")
    print(f"{'':30}", *(f"{heading:^15}" for heading in headings))
    calibrations = []

    def measure(label: str, trials: Trials, size: int | None = None, parts: bool = False) -> None:
        known, strangers = (
            answers_of(corpus, trials, columns, weights)
            for columns in warehouses_of(corpus, trials, size)
        )
        groups = {label: ~is_bot}
        if parts:
            groups |= {f"  {name}": folders == name for name in ("wcg2003", "screpdb")}
            groups |= {"  bots": is_bot, "  with bots": is_bot | True}
        for words, chosen in groups.items():
            print_rates(words, trials, known, strangers, chosen[trials.asked])
        for words, chosen in (label, folders != ""), ("  wcg2003", folders == "wcg2003"):
            own = (corpus.weights * chosen)[trials.asked]
            calibrations.append((words, own, trials, known, strangers))

    names: Sequence[str | None] = [seat.name for seat in corpus.seats]
    measure("by seat names", trials_of(corpus, metrics, names), parts=True)
    whole = trials_of(corpus, metrics, corpus.people)
    measure("by people", whole, parts=True)
    for size in SIZES[:-1]:
        measure(f"among {size} names", whole, size, parts=size == SIZES[0])
    for cut in CUTS[1:]:
        trials = trials_of(corpus, metrics, corpus.people, (cut, LAST_FRAME))
        measure(f"cut at {format_time(cut)}", trials)
    measure("all cut at 2:00", trials_of(corpus, metrics, corpus.people, (CUTS[2], CUTS[2])))
    print("\nThe first name's chance, how often it was right, and the number of questions")
    for calibration in calibrations[2:]:
        print_calibration(*calibration)
    print_aliases(corpus, metrics, weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
