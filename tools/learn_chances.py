"""Fit the chance to win, and print how well it does: python -m tools.learn_chances FOLDER

Each decided duel in the folder gives a row for each full minute. `--write` keeps the weights.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics import summarize, tell_story
from comsat.analytics.arrays import Booleans, Floats
from comsat.analytics.story.chances import FEATURES, team_features
from comsat.analytics.story.records import STATE_SECONDS
from comsat.parsers import ReplayError, read_replay
from tools.logistic import fit_logistic

WEIGHTS = Path(__file__).parents[1] / "analytics/story/chances.json"
FOLDS = 10
PENALTY = 10.0

_A_MINUTE = 60 // STATE_SECONDS


class Duel(NamedTuple):
    leads: Floats  # for each minute, the winner's features less the loser's
    is_late: Booleans  # whether that minute is in the last quarter


def duels(folder: Path) -> Iterator[Duel]:
    seen = set()
    for path in sorted(folder.rglob("*.rep")):
        try:
            replay = read_replay(path)
        except ReplayError:
            continue
        summary = summarize(replay)
        players = {str(p.result): p for p in summary.players if not (p.observer or p.computer)}
        is_duel = sum(not player.observer for player in summary.players) == 2
        game = replay.seed, *(player.name for player in summary.players)
        if not is_duel or players.keys() != {"win", "loss"} or game in seen:
            continue
        seen.add(game)
        states = tell_story(replay, summary)._states
        sides = [
            ([states[states["slot"] == player.slot]], [player.race])
            for player in (players["win"], players["loss"])
            if player.race
        ]
        count = min((len(rows) for [rows], _ in sides), default=0)
        if len(sides) == 2 and count > _A_MINUTE:
            leads = team_features(*sides[0], count) - team_features(*sides[1], count)
            minutes = np.arange(_A_MINUTE, count, _A_MINUTE)
            yield Duel(leads[minutes], minutes >= 0.75 * count)


def fit(games: list[Duel]) -> Floats:
    leads = np.concatenate([game.leads for game in games])
    return fit_logistic(leads, np.ones(len(leads)), np.ones(len(leads)), PENALTY)


def cross_validate(games: list[Duel]) -> Floats:
    """The winner's chance in each minute, by weights that were fitted without that game."""
    folds = [fit([g for n, g in enumerate(games) if n % FOLDS != fold]) for fold in range(FOLDS)]
    scores = np.concatenate([game.leads @ folds[n % FOLDS] for n, game in enumerate(games)])
    return np.asarray(1 / (1 + np.exp(-scores)))


def report(games: list[Duel]) -> None:
    chances, is_late = cross_validate(games), np.concatenate([game.is_late for game in games])
    right = (chances > 0.5) + 0.5 * (chances == 0.5)  # a dead heat is a toss of a coin
    print(f"{len(games)} duels, {len(chances)} minutes, log loss {-np.log(chances).mean():.3f}")
    print(f"names the winner: {right.mean():.1%}, and {right[is_late].mean():.1%} late")
    print("favourite's chance   minutes   won")
    favourites = np.maximum(chances, 1 - chances)
    for low in (0.5, 0.6, 0.7, 0.8, 0.9):
        band = (low <= favourites) & (favourites < low + 0.1)
        if band.any():
            print(f"{favourites[band].mean():18.0%}{band.sum():10}{right[band].mean():6.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    games = list(duels(arguments.folder))
    report(games)
    weights = dict(zip(FEATURES, fit(games).round(3).tolist(), strict=True))
    print(weights)
    if arguments.write:
        WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
