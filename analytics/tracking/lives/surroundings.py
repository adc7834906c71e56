"""What was going on around a unit near the enemy, as the inputs of the model of its death."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers, Singles
from comsat.analytics.tracking.lives import nearby
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.lives.nearby import (
    CELL_PIXELS,
    FADE,
    NEARBY,
    corners_of,
    faded,
    level,
)
from comsat.analytics.tracking.lives.records import Lives
from comsat.analytics.tracking.records import Task
from comsat.broodwar.limits import SLOTS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

DANGER_FEATURES = (
    *("threat", "threat's edge", "enemy crowd", "enemy orders", "enemy attacks", "enemy spells"),
    *("enemy deaths", "support", "own orders", "own attacks", "own deaths", "targeted"),
    *("attacking", "army deaths", "armed", "health", "bias"),
)

_ROW = np.dtype([(name, "f4") for name in DANGER_FEATURES])
_MOST_CLICKS = 10.0  # a bot's thousand say no more than a person's few
_MEMORY_TICKS = 3  # of a place that has been left
_MEMORY = np.dtype([("targeted", "f4"), ("deaths", "f4")])


def describe_dangers(actions: Rows, lives: Lives, wanted: Integers) -> Singles:
    """A row of DANGER_FEATURES for each wanted moment, all of which are exposed."""
    rows = np.empty(len(wanted), _ROW)
    _describe_dangers(actions, lives, wanted, rows)
    return rows.view(np.float32).reshape(-1, len(DANGER_FEATURES))


@kernel
def _describe_dangers(actions: Rows, lives: Lives, wanted: Integers, rows: Rows) -> None:
    roster, sides, (tick_frames, moments, tick_starts), is_at_enemy = lives
    teams, side = sides.teams, sides.map_pixels // CELL_PIXELS + 2
    grid, around = np.zeros((side * side, teams.max() + 1), NEARBY), np.zeros(2, NEARBY)
    memories, army_deaths = np.zeros(len(roster), _MEMORY), np.zeros(SLOTS)
    own, enemy, count, at = around[0], around[1], 0, 0
    for tick in range(len(tick_starts) - 1):
        # The clicks just after it count too, since a player reacts to a fight.
        while at < len(actions) and actions[at]["frame"] < (tick + 1.5) * tick_frames:
            action = actions[at]
            if action["task"] == Task.MOVE:
                for row, share in corners_of(action, side):
                    sums = grid[row, teams[action["army"]]]
                    nearby.catch_up(sums, tick)
                    nearby.add_order(sums, action, is_at_enemy[at], share)
            at += 1
        army_deaths *= FADE
        for moment in moments[tick_starts[tick] : tick_starts[tick + 1]]:
            if moment["is_exposed"] and moment["alive"] > 1e-3:
                life, memory = roster[moment["life"]], memories[moment["life"]]
                for row, share in corners_of(moment, side):
                    sums = grid[row, teams[life["army"]]]
                    nearby.catch_up(sums, tick)
                    nearby.add_unit(sums, moment, life["item"], share)
                    sums["deaths"] += share * moment["dies"]
                army_deaths[life["army"]] += moment["dies"]
                memory["deaths"] = faded(memory["deaths"], FADE) + moment["dies"]
                memory["targeted"] = max(faded(memory["targeted"], FADE), moment["is_targeted"])
        while count < len(wanted) and wanted[count] < tick_starts[tick + 1]:
            moment = moments[wanted[count]]
            life, memory, own_share = (
                roster[moment["life"]],
                memories[moment["life"]],
                0.0,
            )
            nearby.clear(own)
            nearby.clear(enemy)
            for row, share in corners_of(moment, side):
                own_share += share * share
                for team in range(grid.shape[1]):
                    sums = grid[row, team]
                    if sums["tick"] >= tick - _MEMORY_TICKS:
                        nearby.catch_up(sums, tick)
                        nearby.add_sums(own if team == teams[life["army"]] else enemy, sums, share)
            nearby.add_unit(own, moment, life["item"], -own_share)  # it is not its own company
            own["deaths"] -= own_share * memory["deaths"]
            moment["is_near_enemy"] = enemy["crowd"] + enemy["orders"] > 0.1
            _describe(rows[count], own, enemy, moment, life, memory, army_deaths[life["army"]])
            count += 1


def _describe(
    row: Any, own: Any, enemy: Any, moment: Any, life: Any, memory: Any, army_deaths: float
) -> None:
    kind = KINDS[life["item"]]
    threat = enemy["anti_air"] if kind["flies"] else enemy["anti_ground"]
    row["threat"], row["threat's edge"] = level(threat), threat / (threat + 0.1)
    row["enemy crowd"], row["enemy deaths"] = level(enemy["crowd"]), level(enemy["deaths"])
    row["enemy orders"] = level(min(enemy["orders"], _MOST_CLICKS))
    row["enemy attacks"] = level(min(enemy["attacks"], _MOST_CLICKS))
    row["enemy spells"] = level(min(enemy["spells"], _MOST_CLICKS))
    row["support"] = level(own["anti_ground"])
    row["own orders"] = level(min(own["orders"], _MOST_CLICKS))
    row["own attacks"] = level(min(own["attacks"], _MOST_CLICKS))
    row["own deaths"] = level(own["deaths"])
    row["army deaths"] = level(army_deaths - memory["deaths"])
    row["targeted"], row["attacking"] = memory["targeted"], moment["is_attacking"]
    row["armed"], row["health"], row["bias"] = kind["anti_ground"] > 0, kind["log_health"], 1
