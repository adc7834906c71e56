"""Learn when units die, from replays alone: python -m tools.learn_fates FOLDER

No death is known exactly, but a reused place bounds many. So this alternates between finding the
fates by the model and fitting the model to those fates. A game's record from the engine is never
used, and `--without FOLDER` leaves out the games that have one, so that they stay a fair test.
"""

import argparse
import json
import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics import OpeningRules, summarize
from comsat.analytics.arrays import Floats, Integers, Singles
from comsat.analytics.builds.build_order import infer_game
from comsat.analytics.tracking.lives.fates import (
    FateModel,
    Round,
    chances_of,
    guess_fates,
    weigh_fates,
)
from comsat.analytics.tracking.lives.following import TICK_FRAMES
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.picking import PICK_FEATURES, describe_picking
from comsat.analytics.tracking.lives.place_reuse import BANDS_SHAPE, STEP_TICKS, reuse_bands
from comsat.analytics.tracking.lives.records import Lives
from comsat.analytics.tracking.lives.surroundings import DANGER_FEATURES, describe_dangers
from comsat.broodwar import parse_time
from comsat.parsers import Replay, ReplayError, read_replay
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows
from tools.logistic import fit_logistic

MODEL = Path(__file__).parents[1] / "analytics/tracking/lives/fates.json"
ITERATIONS = (7, 3)  # of each round

_SHORTEST_FRAMES = parse_time("5:00")
_SAMPLED_SHARE = 0.04  # of the moments in which nothing happens
_BANDS = int(np.prod(BANDS_SHAPE))

_bands_of = kernel(reuse_bands)


class Sample(NamedTuple):
    """Moments of units that were alive. A weight makes up for those that were left out."""

    features: Singles
    roles: Rows
    weights: Floats
    outcomes: Floats


class Game:
    """Its moments' chances are those of the last `weigh`."""

    def __init__(self, actions: Rows, lives: Lives) -> None:
        self._actions, self._lives, self._moments = actions, lives, lives.paths.moments
        self._doubts, self._random = guess_fates(actions, lives)[0], np.random.default_rng(0)
        self._roles = KINDS["role"][lives.rows["item"]][self._moments["life"]]
        is_tagged = lives.rows["unit"][self._moments["life"]] >= 0
        self._is_telling = is_tagged | (self._roles != Role.BUILDING)
        self._all = np.arange(len(self._moments), dtype=np.int32)
        self._near = self._all[self._moments["is_exposed"]]
        self._picking = describe_picking(lives, self._all)

    def begin_round(self) -> None:
        self._dangers = describe_dangers(self._actions, self._lives, self._near)
        self._alive, self._bands = self._moments["alive"].copy(), _bands_of(self._lives.paths)

    def weigh(self, model: FateModel) -> None:
        """By the model's last round."""
        rows, roles, last = self._doubts, self._roles, model.rounds[-1]
        picks = chances_of(self._picking[rows], roles[rows], model.pick_weights)
        deaths = last.calm_rates[roles]
        deaths[self._near] = chances_of(self._dangers, roles[self._near], last.danger_weights)
        self._moments["alive"] = self._alive
        weigh_fates(self._lives, rows, picks, deaths[rows], last.reuse_rates)

    def sample_picks(self) -> Sample:
        return self._sample(self._all, self._picking, self._moments["is_picked"], _SAMPLED_SHARE)

    def sample_deaths(self) -> Sample:
        near = self._moments[self._near]
        deaths = np.minimum(near["dies"] / np.maximum(near["alive"], 1e-9), 1)
        shares = _SAMPLED_SHARE + 8 * deaths
        return self._sample(self._near, self._dangers, deaths, shares)

    def _sample(
        self, rows: Integers, features: Singles, outcomes: Rows, shares: Floats | float
    ) -> Sample:
        alive = self._moments["alive"][rows]
        chances = np.minimum(alive * shares, 1) * self._is_telling[rows]
        kept = np.flatnonzero(self._random.random(len(rows)) < chances)
        weights = alive[kept] / chances[kept]
        return Sample(features[kept], self._roles[rows[kept]], weights, outcomes[kept])

    def count_calm_deaths(self) -> Floats:
        """By role: the deaths with no enemy near, and the moments that were lived so."""
        counts = self._is_telling & ~self._moments["is_exposed"]
        return np.array(
            [
                np.bincount(self._roles, self._moments[name] * counts, len(Role))
                for name in ("dies", "alive")
            ]
        )

    def count_reuses(self) -> Floats:
        """By band: the new tags that showed, and the steps that were waited for them."""
        moments, lives, steps = self._moments, self._lives.rows, len(self._bands)
        death_steps = moments["tick"].astype(int) // STEP_TICKS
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


def first_guess() -> FateModel:
    """Units die near enemies, and seldom elsewhere."""
    picks, dangers = (
        np.zeros((len(names), len(Role)), np.float32) for names in (PICK_FEATURES, DANGER_FEATURES)
    )
    picks[-1], dangers[-1], dangers[DANGER_FEATURES.index("threat")] = -3, (-6.5, -6.5, -8.5), 0.8
    calm_rates = np.array((1e-3, 1e-3, 2e-4), np.float32)
    by_wait = np.geomspace(0.15, 0.01, BANDS_SHAPE[1])[:, None]
    return FateModel(picks, [Round(dangers, calm_rates, (by_wait * np.ones(BANDS_SHAPE)).ravel())])


def refit_weights(weights: Singles, samples: Iterable[Sample]) -> None:
    sample = Sample(*map(np.concatenate, zip(*samples, strict=True)))
    for role in Role:
        features, _, shares, outcomes = (column[sample.roles == role] for column in sample)
        start = weights[:, role].astype(float)
        weights[:, role] = fit_logistic(features.astype(float), outcomes, shares, 1.0, start)


def refit(games: list[Game], model: FateModel) -> None:
    """The picks are learnt in the first round, and then stay."""
    if len(model.rounds) == 1:
        refit_weights(model.pick_weights, (game.sample_picks() for game in games))
    danger_weights, calm_rates, reuse_rates = model.rounds[-1]
    refit_weights(danger_weights, (game.sample_deaths() for game in games))
    deaths, moments = np.sum([game.count_calm_deaths() for game in games], axis=0)
    calm_rates[:] = (deaths + 0.01) / (moments + 10)
    shown, waited = np.sum([game.count_reuses() for game in games], axis=0)
    reuse_rates[:] = (shown + 0.5) / (waited + 5)


def learn(games: list[Game]) -> FateModel:
    model = first_guess()
    for number, iterations in enumerate(ITERATIONS):
        if number:
            model.rounds.append(deepcopy(model.rounds[-1]))
        for game in games:
            game.begin_round()
            game.weigh(model)
        for _ in range(iterations):
            refit(games, model)
            for game in games:
                game.weigh(model)
    return model


def as_json(model: FateModel) -> str:
    def by_name(names: Iterable[str], table: Singles) -> dict[str, list[float]]:
        return dict(zip(names, table.astype(float).round(2).tolist(), strict=True))

    rounds = [
        {
            "danger_weights": by_name(DANGER_FEATURES, danger_weights),
            "calm_rates": calm_rates.astype(float).round(5).tolist(),
            "reuse_rates": reuse_rates.reshape(BANDS_SHAPE).round(4).tolist(),
        }
        for danger_weights, calm_rates, reuse_rates in model.rounds
    ]
    pick_weights = by_name(PICK_FEATURES, model.pick_weights)
    text = json.dumps({"pick_weights": pick_weights, "rounds": rounds}, indent=2)
    return (
        re.sub(r"\[[-\de\s.,]+\]", lambda numbers: json.dumps(json.loads(numbers[0])), text) + "\n"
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
    MODEL.write_text(as_json(learn(games)), encoding="utf-8")
    print(f"Learnt from {len(games)} games.")


if __name__ == "__main__":
    main()
