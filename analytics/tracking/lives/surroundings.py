"""What was going on around each unit at each moment, as the inputs of the models of its fate."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import Paths, Sides
from comsat.analytics.tracking.records import Task
from comsat.broodwar.spells import SPELLS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

Singles = NDArray[np.float32]


class Nearby(IntEnum):
    """What is summed for each team around a place."""

    STRENGTH = 0  # the value of what can shoot, in hundreds
    PICKS = 1  # the units that were picked in this tick
    ORDERS = 2  # these and the rest fade over a few ticks
    ATTACKS = 3  # clicks on enemies, and spells
    DEATHS = 4


FEATURES = (
    *(f"{whose} {what.name.lower()}" for whose in ("own", "enemy") for what in Nearby),
    *("targeted", "ordered", "attacking", "health", "armed", "flies"),
    *("unseen for", "seen lately", "army picks", "never seen"),
)

_CELL_PIXELS = 256
_NEARBY = len(Nearby)
_FEATURE_COUNT = len(FEATURES)
_FADE = 0.6  # a tick
_MOST_A_TICK = 3.0  # a bot's thousand clicks say no more than a person's few
_WORKER_STRENGTH = 0.1
_IS_HOSTILE_SPELL = np.array([order in SPELLS and SPELLS[order].is_hostile for order in range(256)])
_MEMORY = np.dtype(
    [(name, "f4") for name in ("targeted", "ordered", "deaths", "unseen_ticks", "seen", "is_seen")]
)


@kernel
def describe_moments(
    actions: Rows, is_at_enemy: Rows, lives: Rows, sides: Sides, paths: Paths, is_wanted: Rows
) -> Singles:
    """A row of FEATURES for each wanted moment. None tells whether that unit is seen just then."""
    moments, tick_starts = paths.moments, paths.tick_starts
    features, count = np.empty((is_wanted.sum(), _FEATURE_COUNT), np.float32), 0
    side = 2 + max(moments["x"].max(), moments["y"].max()) // _CELL_PIXELS if len(moments) else 2
    grid = np.zeros((side, side, sides.teams.max() + 1, _NEARBY), np.float32)
    memories, around = np.zeros(len(lives), _MEMORY), np.empty(2 * _NEARBY, np.float32)
    army_picks, army_sizes = np.zeros(len(sides.teams)), np.zeros(len(sides.teams))
    action = 0
    for tick in range(len(tick_starts) - 1):
        _fade(grid)
        army_picks *= 0.98
        army_sizes *= 0.98
        # A click of the next tick counts too, since a player reacts to a fight.
        while action < len(actions) and actions[action]["frame"] < (tick + 2) * paths.tick_frames:
            _add_action(grid, actions[action], is_at_enemy[action], sides.teams)
            action += 1
        for moment in moments[tick_starts[tick] : tick_starts[tick + 1]]:
            life, memory = lives[moment["life"]], memories[moment["life"]]
            _add_moment(grid, moment, life, sides.teams[life["army"]])
            memory["deaths"] = _FADE * memory["deaths"] + moment["dies"]
            memory["targeted"] = max(_FADE * memory["targeted"], 0)
            army_picks[life["army"]] += moment["is_picked"]
            army_sizes[life["army"]] += moment["alive"]
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            moment = moments[row]
            life, memory = lives[moment["life"]], memories[moment["life"]]
            if is_wanted[row]:
                _look_around(grid, moment, life, memory, sides.teams[life["army"]], around)
                pick_rate = (army_picks[life["army"]] + 0.1) / (army_sizes[life["army"]] + 1)
                _describe(features[count], around, moment, life, memory, pick_rate)
                count += 1
            memory["targeted"] += moment["is_targeted"]
            memory["ordered"] = _FADE * memory["ordered"] + moment["is_ordered"]
            memory["seen"] = 0.95 * memory["seen"] + moment["is_picked"]
            memory["is_seen"] = max(memory["is_seen"], moment["is_picked"])
            memory["unseen_ticks"] = 0 if moment["is_picked"] else memory["unseen_ticks"] + 1
    return features


def _fade(grid: Singles) -> None:
    for sums in grid.reshape(-1, _NEARBY):
        sums[Nearby.STRENGTH.value] = sums[Nearby.PICKS.value] = 0
        for what in range(Nearby.ORDERS.value, _NEARBY):
            sums[what] = sums[what] * _FADE if sums[what] > 1e-4 else 0


def _add(grid: Singles, x: int, y: int, team: int, what: int, amount: float) -> None:
    """Shared among the four corners of its cell."""
    left, top = x // _CELL_PIXELS, y // _CELL_PIXELS
    if max(left, top) + 1 < len(grid):
        right, down = x % _CELL_PIXELS / _CELL_PIXELS, y % _CELL_PIXELS / _CELL_PIXELS
        grid[top, left, team, what] += amount * (1 - right) * (1 - down)
        grid[top, left + 1, team, what] += amount * right * (1 - down)
        grid[top + 1, left, team, what] += amount * (1 - right) * down
        grid[top + 1, left + 1, team, what] += amount * right * down


def _add_action(grid: Singles, action: Any, is_at_enemy: bool, teams: Rows) -> None:
    team, x, y = teams[action["army"]], action["x"], action["y"]
    if action["task"] != Task.MOVE or team < 0:
        return
    _add(grid, x, y, team, Nearby.ORDERS.value, 1.0)
    if is_at_enemy or (
        action["opcode"] == op.TARGETED_ORDER and _IS_HOSTILE_SPELL[action["order"]]
    ):
        _add(grid, x, y, team, Nearby.ATTACKS.value, 1.0)


def _strength(moment: Any, life: Any) -> float:
    kind = KINDS[life["item"]]
    if kind["role"] == Role.WORKER:
        return float(_WORKER_STRENGTH * moment["alive"])
    return float(kind["is_armed"] * kind["value"] / 100 * moment["alive"])


def _add_moment(grid: Singles, moment: Any, life: Any, team: int) -> None:
    x, y, strength = moment["x"], moment["y"], _strength(moment, life)
    if strength > 1e-3:
        _add(grid, x, y, team, Nearby.STRENGTH.value, strength)
    if moment["is_picked"]:
        _add(grid, x, y, team, Nearby.PICKS.value, 1.0)
    if moment["dies"] > 1e-3:
        _add(grid, x, y, team, Nearby.DEATHS.value, moment["dies"])


def _look_around(
    grid: Singles, moment: Any, life: Any, memory: Any, team: int, sums: Singles
) -> None:
    """Its own team's sums, without itself, and then the enemies'."""
    left, top = moment["x"] // _CELL_PIXELS, moment["y"] // _CELL_PIXELS
    right, down = (
        moment["x"] % _CELL_PIXELS / _CELL_PIXELS,
        moment["y"] % _CELL_PIXELS / _CELL_PIXELS,
    )
    sums[:] = 0
    own_share = 0.0
    for y in range(2):
        for x in range(2):
            share = (right if x else 1 - right) * (down if y else 1 - down)
            own_share += share * share
            for other in range(grid.shape[2]):
                for what in range(_NEARBY):
                    sums[what + _NEARBY * (other != team)] += (
                        share * grid[top + y, left + x, other, what]
                    )
    sums[Nearby.STRENGTH.value] -= own_share * _strength(moment, life)
    sums[Nearby.PICKS.value] -= own_share * moment["is_picked"]
    sums[Nearby.DEATHS.value] -= own_share * memory["deaths"]


def _describe(
    row: Singles, around: Singles, moment: Any, life: Any, memory: Any, pick_rate: float
) -> None:
    for what, amount in enumerate(around):
        if Nearby.ORDERS.value <= what % _NEARBY <= Nearby.ATTACKS.value:
            amount = min(amount, _MOST_A_TICK / (1 - _FADE))
        row[what] = np.log1p(10 * amount) if amount > 1e-3 else 0.0
    kind, rest = KINDS[life["item"]], row[2 * _NEARBY :]
    rest[0], rest[1] = min(memory["targeted"], 1), min(memory["ordered"], 1)
    rest[2], rest[3] = moment["is_attacking"], np.log(kind["health"] / 100)
    rest[4], rest[5] = kind["is_armed"], kind["flies"]
    rest[6], rest[7] = np.log1p(memory["unseen_ticks"]), np.log1p(memory["seen"])
    rest[8], rest[9] = np.log(pick_rate), 1 - memory["is_seen"]
