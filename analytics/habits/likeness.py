"""How alike two players' habits are. `tools.learn_habits` fits the model.

Habits are taken as differences from the usual ones of that race. What varies from game to game,
and what whole crowds share, such as being slow, is played down. Likeness is the cosine of the rest.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Booleans, Floats, Integers, Singles
from comsat.analytics.habits.packing import (
    BIN_COUNT,
    Packed,
    commands_behind,
    seems_a_bot,
    uses_no_keys,
)
from comsat.broodwar import Race

RACES = (*Race, None)
MOST_GAMES = 20  # of a profile. More would add little, and habits drift
DIRECTION_UNIT = 1000  # the file has directions as whole numbers
_HALF_WEIGHT_COMMANDS = 300
_PROFILES_AT_A_TIME = 256  # which stay in the processor's cache


class Metric(NamedTuple):
    centres: Singles  # the usual habits of each of `RACES`
    scales: Singles
    directions: Singles  # those that are played down, each as long as it is by how much


class Model(NamedTuple):
    metric: Metric
    weights: Floats  # of `chances.TERMS`


class Profiles(NamedTuple):
    """Each row is one player's habits with one race, over one game or several."""

    vectors: Singles  # of length 1
    races: Integers  # places in `RACES`
    games: Integers
    weights: Singles  # their sum. A whole game has nearly 1
    keyless: Booleans
    bots: Booleans

    def take(self, rows: slice | NDArray[Any]) -> "Profiles":
        return Profiles._make(column[rows] for column in self)


@cache
def fitted_model() -> Model:
    stored = json.loads((files("comsat.analytics.habits") / "model.json").read_bytes())
    centres, scales, directions = (np.array(stored[name], np.float32) for name in Metric._fields)
    metric = Metric(centres, scales, directions / np.float32(DIRECTION_UNIT))
    return Model(metric, np.array(list(stored["weights"].values())))


def race_numbers(races: Sequence[str | None]) -> Integers:
    numbers: dict[str | None, int] = {race: number for number, race in enumerate(RACES)}
    return np.array([numbers[race] for race in races], np.int32)


def with_bots_apart(habits: Packed, places: Integers) -> tuple[Integers, Integers]:
    """`places` with a row for each game of a bot, and the row that each came from.

    A bot repeats itself until its author changes it, so an average would be like no version.
    """
    is_bot = seems_a_bot(habits[places[:, 0]])
    counts = np.where(is_bot, (places >= 0).sum(axis=1), 1)
    origins = np.arange(len(places), dtype=np.int32).repeat(counts)
    apart, are_bots = places[origins], is_bot[origins]
    apart[are_bots] = -1
    apart[are_bots, 0] = places[is_bot][places[is_bot] >= 0]
    return apart, origins


def profiles_of(metric: Metric, habits: Packed, places: Integers, races: Integers) -> Profiles:
    """`places` has a row for each profile: its rows of `habits`, filled up with -1."""
    commands = commands_behind(habits)
    weights = np.append(commands / (commands + _HALF_WEIGHT_COMMANDS), np.float32(0))[places]
    totals, games = weights.sum(axis=1), (places >= 0).sum(axis=1, dtype=np.int32)
    vectors = np.empty((len(places), BIN_COUNT), np.float32)
    keyless, bots = np.empty((2, len(places)), bool)
    order = np.argsort(games, kind="stable")  # so that few are filled up
    for start in range(0, len(order), _PROFILES_AT_A_TIME):
        some = order[start : start + _PROFILES_AT_A_TIME]
        most = games[some[-1]]
        parts = weights[some, :most] / totals[some, None]
        shares = np.einsum("pg,pgb->pb", parts, habits[places[some, :most], :BIN_COUNT])
        keyless[some], bots[some] = uses_no_keys(shares), seems_a_bot(shares)
        shares -= metric.centres[races[some]]
        shares *= metric.scales
        shares -= shares @ metric.directions.T @ metric.directions
        shares /= np.sqrt(np.einsum("pb,pb->p", shares, shares))[:, None]
        vectors[some] = shares
    return Profiles(vectors, races, games, totals, keyless, bots)


def likeness(some: Profiles, others: Profiles) -> Singles:
    """A row for each of `some`. 1 is the very same habits, and two strangers have about 0."""
    return some.vectors @ others.vectors.T
