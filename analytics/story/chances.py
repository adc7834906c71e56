"""Who is ahead: each team's chance to win, by what it has. `tools.learn_chances` fits the weights.

Neither the result nor anyone's leaving is among the inputs. A player who has left counts as they
last stood, until their whole team has gone and two others play on.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.builds.build_order import InferredArmy
from comsat.analytics.story.records import STATE_SECONDS
from comsat.broodwar import Race
from comsat.parsers.replay.commands import Rows

# Each is taken as a logarithm, after adding an amount that is too little to matter.
_FLOORS = {
    "workers": 5,
    "army_value": 600,
    "supply": 10,
    "supply_limit": 10,
    "bases": 1,
    "mineral_income": 300,
    "gas_income": 150,
    "tech_value": 600,
    "lost_value": 1000,
}
_LATELY_STATES = 60 // STATE_SECONDS
# A worker, and an army of some price, are worth more to one race than to another.
_RACES = Race.ZERG, Race.TERRAN
_BY_RACE = [f"{race} {name}" for race in _RACES for name in ("workers", "army_value")]
FEATURES = (*_FLOORS, "lost lately", "workers lately", *_BY_RACE)


def team_features(states: Sequence[Rows], races: Sequence[Race], count: int) -> Floats:
    """A row of FEATURES for each of the first `count` times, from the states of one team."""
    totals = np.zeros((len(_FLOORS), count))
    for rows in states:
        for total, name in zip(totals, _FLOORS, strict=True):
            total += rows[name].take(np.arange(count), mode="clip")
    floors = len(states) * np.array(list(_FLOORS.values()))[:, None]
    before = totals.take(np.arange(count) - _LATELY_STATES, axis=1, mode="clip")
    logs = np.log(totals + floors)
    lost = np.log(totals[-1] - before[-1] + floors[-1] / 2)
    grown = logs[:2] - logs[:2, :1]
    by_race = (grown * races.count(race) / len(races) for race in _RACES)
    return np.vstack([logs, lost, logs[0] - np.log(before[0] + floors[0]), *by_race]).T


@cache
def _weights() -> Floats:
    text = files("comsat.analytics.story").joinpath("chances.json").read_text("utf-8")
    return np.array([json.loads(text)[name] for name in FEATURES])


def fill_in_chances(states: Sequence[Rows], armies: Sequence[InferredArmy]) -> None:
    """Each player's `win_percent`, which is their team's. It is never 0 or 100."""
    teams: dict[int | None, tuple[list[Rows], list[Race]]] = defaultdict(lambda: ([], []))
    for rows, army in zip(states, armies, strict=True):
        members, races = teams[army.build.player.team]
        members.append(rows)
        races.append(army.race)
    if len(teams) < 2:
        return
    count = max(map(len, states))
    scores = np.array([team_features(*team, count) @ _weights() for team in teams.values()])
    lengths = [max(map(len, members)) for members, _ in teams.values()]
    for score, length in zip(scores, lengths, strict=True):
        if length < sorted(lengths)[-2]:  # the last leaving would give the result away
            score[length:] = -np.inf
    odds = np.exp(scores - scores.max(axis=0))
    percents = np.clip((100 * odds / odds.sum(axis=0)).round(), 1, 99)
    for (members, _), percent in zip(teams.values(), percents, strict=True):
        for rows in members:
            rows["win_percent"] = percent[: len(rows)]
