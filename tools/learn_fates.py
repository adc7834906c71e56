"""Learn when units die, from replays alone: python -m tools.learn_fates FOLDER

No death is known exactly, but a reused place bounds many. So this alternates between finding the
fates by the model and fitting the model to those fates. A game's record from the engine is never
used, and `--without FOLDER` leaves out the games that have one, so that they stay a fair test.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics import OpeningRules, summarize
from comsat.analytics.arrays import Floats
from comsat.analytics.builds.build_order import infer_game
from comsat.analytics.tracking.lives.fates import FateModel, guess_fates, weigh_fates
from comsat.analytics.tracking.lives.following import TICK_FRAMES
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.place_reuse import BANDS_SHAPE, STEP_TICKS, reuse_bands
from comsat.analytics.tracking.lives.records import Lives
from comsat.analytics.tracking.lives.surroundings import DANGER_FEATURES, FEATURES, describe_moments
from comsat.broodwar import parse_time
from comsat.parsers import Replay, ReplayError, read_replay
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows
from tools.logistic import fit_logistic

MODELS = Path(__file__).parents[1] / "analytics/tracking/lives/fates.json"
ITERATIONS = (7, 3)  # of each round

_SHORTEST_FRAMES = parse_time("5:00")
_SAMPLED_SHARE = 0.04  # of the moments in which nothing happens
_BANDS = int(np.prod(BANDS_SHAPE))
_DANGERS = len(DANGER_FEATURES)


class Sample(NamedTuple):
    """Moments of units that were alive. A weight makes up for those that were left out."""

    features: Rows
    roles: Rows
    weights: Floats
    deaths: Floats
    picks: Floats


class Game:
    def __init__(self, actions: Rows, lives: Lives) -> None:
        self._actions, self._lives = actions, lives
        self._in_doubt = guess_fates(lives)
        self._random = np.random.default_rng(0)

    def begin_round(self) -> None:
        moments = self._lives.paths.moments
        self._features = describe_moments(self._actions, self._lives, np.ones(len(moments), bool))
        self._alive, self._bands = moments["alive"].copy(), _bands_of(self._lives.paths)

    def weigh(self, model: FateModel) -> None:
        self._lives.paths.moments["alive"] = self._alive
        weigh_fates(self._lives, self._in_doubt, self._features[self._in_doubt], model)

    def sample(self) -> Sample:
        moments, lives = self._lives.paths.moments, self._lives.rows
        roles = KINDS["role"][lives["item"]]
        is_telling = (lives["unit"] >= 0) | (roles != Role.BUILDING)
        chances = np.minimum(_SAMPLED_SHARE * moments["alive"] + 8 * moments["dies"], 1)
        rows = np.flatnonzero(
            self._random.random(len(moments)) < chances * is_telling[moments["life"]]
        )
        alive, which = moments["alive"][rows], moments["life"][rows]
        deaths = np.minimum(moments["dies"][rows] / np.maximum(alive, 1e-9), 1)
        weights = alive / chances[rows]
        return Sample(
            self._features[rows], roles[which], weights, deaths, moments["is_picked"][rows]
        )

    def count_reuses(self) -> Floats:
        """By band: the new tags that showed, and the steps that were waited for them."""
        (_, moments, tick_starts), lives, steps = (
            self._lives.paths,
            self._lives.rows,
            len(self._bands),
        )
        death_steps = np.arange(len(tick_starts) - 1).repeat(np.diff(tick_starts)) // STEP_TICKS
        reuse_steps = np.minimum(lives["gone_frame"] // (TICK_FRAMES * STEP_TICKS), steps)
        shows = (lives["unit"] >= 0) & ~KINDS["is_refinery"][lives["item"]]
        pairs = np.bincount(
            death_steps * (steps + 1) + reuse_steps[moments["life"]],
            moments["dies"] * shows[moments["life"]],
            steps * (steps + 1),
        ).reshape(steps, -1)
        waiting = np.triu(pairs[:, ::-1].cumsum(axis=1)[:, ::-1])
        return np.array(
            [np.bincount(self._bands.ravel(), n[:, :-1].ravel(), _BANDS) for n in (pairs, waiting)]
        )


_bands_of = kernel(reuse_bands)


def first_guess() -> FateModel:
    """Units die near enemies, and seldom elsewhere."""
    weights = np.zeros((len(Role), len(FEATURES)))
    for name, weight in (("threat", 0.8), ("death bias", (-6.5, -6.5, -8.5)), ("pick bias", -3)):
        weights[:, FEATURES.index(name)] = weight
    by_wait = np.geomspace(0.15, 0.01, BANDS_SHAPE[1])[:, None]
    return FateModel(weights, (by_wait * np.ones(BANDS_SHAPE)).ravel())


def refit(games: list[Game], model: FateModel) -> FateModel:
    sample = Sample(*map(np.concatenate, zip(*(game.sample() for game in games), strict=True)))
    weights = model.weights.copy()
    for role in Role:
        features, _, shares, deaths, picks = (column[sample.roles == role] for column in sample)
        for part, outcomes in ((slice(_DANGERS), deaths), (slice(_DANGERS, None), picks)):
            inputs = features[:, part].astype(float)
            weights[role, part] = fit_logistic(inputs, outcomes, shares, 1.0, weights[role, part])
    shown, waited = np.sum([game.count_reuses() for game in games], axis=0)
    return FateModel(weights, (shown + 0.5) / (waited + 5))


def learn(games: list[Game]) -> list[FateModel]:
    models, model = [], first_guess()
    for iterations in ITERATIONS:
        for game in games:
            game.begin_round()
            game.weigh(model)
        for _ in range(iterations):
            model = refit(games, model)
            for game in games:
                game.weigh(model)
        models.append(model)
    return models


def as_json(models: list[FateModel]) -> str:
    rounds = [
        {
            "weights": dict(zip(FEATURES, model.weights.T.round(2).tolist(), strict=True)),
            "reuse_rates": model.reuse_rates.reshape(BANDS_SHAPE).round(4).tolist(),
        }
        for model in models
    ]
    text = json.dumps(rounds, indent=2)
    return (
        re.sub(r"\[[-\d\s.,]+\]", lambda numbers: json.dumps(json.loads(numbers[0])), text) + "\n"
    )


def replays_in(folder: Path) -> Iterator[Replay]:
    for path in sorted(folder.rglob("*.rep")):
        try:
            yield read_replay(path)
        except ReplayError:
            continue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--without", type=Path)
    arguments = parser.parse_args()
    left_out = (
        {replay.seed for replay in replays_in(arguments.without)} if arguments.without else ()
    )
    games = []
    for replay in replays_in(arguments.folder):
        if replay.seed in left_out or replay.game_type == "Use Map Settings":
            continue
        game = infer_game(replay, summarize(replay), OpeningRules())
        sides, tick_frames = game.lives.sides, game.lives.paths.tick_frames
        if (
            sides.teams.max() > 0
            and replay.frames > _SHORTEST_FRAMES
            and tick_frames == TICK_FRAMES
        ):
            games.append(Game(game.tracking.actions, game.lives))
    MODELS.write_text(as_json(learn(games)), encoding="utf-8")
    print(f"Learnt from {len(games)} games.")


if __name__ == "__main__":
    main()
