"""Predicting Weber and Mateas's strategy labels from the first minutes of a game.

python -m benchmarks.strategies FOLDER, where the folder holds their scm*.arff tables.
"""

import sys
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Floats
from comsat.analytics.scouting.similar_games import weigh_games
from comsat.broodwar import parse_time

FOLDS = 10
PUBLISHED = {"5:00": 0.69, "10:00": 0.91}  # the best of their four methods at each time


def read_table(path: Path) -> tuple[Floats, NDArray[np.int64]]:
    _, _, data = path.read_text("utf-8").partition("@data")
    rows = [line.split(",") for line in data.split()]
    starts = np.array([row[:-1] for row in rows], float)
    labels = np.unique([row[-1] for row in rows], return_inverse=True)[1]
    return np.where(starts < 0, np.inf, starts), labels


def hits(starts: Floats, labels: NDArray[np.int64], cut_frame: int, every: int = 1) -> list[bool]:
    """Whether each game's label was foretold, from the other folds and its start alone."""
    folds = np.random.default_rng(0).permutation(len(labels)) % FOLDS
    starts = np.where(starts <= cut_frame, starts, np.inf)  # in the past games too
    right = []
    for game in range(0, len(labels), every):
        past = folds != folds[game]
        latest = starts[game]
        earliest = np.minimum(latest, cut_frame)
        weights = weigh_games(starts[past], labels[past], np.ones(past.sum()), earliest, latest)
        right.append(bool(np.bincount(labels[past], weights).argmax() == labels[game]))
    return right


def main(folder: Path) -> None:
    print(f"{'table':14}{'games':>7}{'commonest':>11}" + "".join(f"{t:>8}" for t in PUBLISHED))
    scores = []
    for path in sorted(folder.glob("scm*.arff")):
        starts, labels = read_table(path)
        row = [fmean(hits(starts, labels, parse_time(time))) for time in PUBLISHED]
        scores.append([np.bincount(labels).max() / len(labels), *row])
        print(_line(path.stem[3:-4], f"{len(labels)}", scores[-1]), flush=True)
    print(_line("mean", "", np.mean(scores, axis=0).tolist()))
    print(f"{'published':32}" + "".join(f"{score:8.2f}" for score in PUBLISHED.values()))


def _line(name: str, games: str, scores: list[float]) -> str:
    return f"{name:14}{games:>7}   " + "".join(f"{score:8.3f}" for score in scores)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
