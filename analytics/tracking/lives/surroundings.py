"""What was going on around each unit at each moment, as the inputs of the model of its fate."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.tracking.lives import nearby
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.lives.nearby import CELL_PIXELS, FADE, NEARBY, corners_of
from comsat.analytics.tracking.lives.records import SLOTS, Lives
from comsat.analytics.tracking.records import Task
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

Singles = NDArray[np.float32]

DANGER_FEATURES = (
    *("threat", "threat's edge", "enemy crowd", "enemy orders", "enemy attacks", "enemy spells"),
    *("enemy deaths", "support", "own orders", "own attacks", "own deaths", "targeted"),
    *("attacking", "army deaths", "armed", "health", "death bias"),
)
PICK_FEATURES = (
    *(
        "picked nearby",
        "just seen",
        "unseen for",
        "seen lately",
        "never seen",
        "army picks",
        "ordered",
    ),
    *("size", "pick bias"),
)
FEATURES = (*DANGER_FEATURES, *PICK_FEATURES)

_ROW = np.dtype([(name, "f4") for name in FEATURES])
_MOST_CLICKS = 10.0  # a bot's thousand say no more than a person's few
_ARMY_FADE, _SEEN_FADE = 0.96, 0.9
_MEMORY = np.dtype(
    [(name, "f4") for name in ("targeted", "ordered", "deaths", "unseen_ticks", "seen", "is_seen")]
)
_ARMY = np.dtype([("picks", "f8"), ("size", "f8"), ("log_pick_rate", "f8"), ("deaths", "f8")])


def describe_moments(actions: Rows, lives: Lives, is_wanted: Rows) -> Singles:
    """A row of FEATURES for each wanted moment. None tells whether that unit is seen just then."""
    rows = np.empty(np.count_nonzero(is_wanted), _ROW)
    _describe_all(actions, lives, is_wanted, rows)
    return rows.view(np.float32).reshape(-1, len(FEATURES))


@kernel
def _describe_all(actions: Rows, lives: Lives, is_wanted: Rows, rows: Rows) -> None:
    roster, sides, (tick_frames, moments, tick_starts), is_at_enemy = lives
    teams, side = sides.teams, sides.map_pixels // CELL_PIXELS + 2
    grid, around = np.zeros((side * side, teams.max() + 1), NEARBY), np.zeros(2, NEARBY)
    memories, armies = np.zeros(len(roster), _MEMORY), np.zeros(SLOTS, _ARMY)
    count = at = 0
    for tick in range(len(tick_starts) - 1):
        nearby.begin_tick(grid)
        # The clicks just after it count too, since a player reacts to a fight.
        while at < len(actions) and actions[at]["frame"] < (tick + 1.5) * tick_frames:
            action = actions[at]
            if action["task"] == Task.MOVE:
                for row, share in corners_of(action, side):
                    sums = grid[row, teams[action["army"]]]
                    nearby.add_order(sums, action, is_at_enemy[at], share)
            at += 1
        first, end = tick_starts[tick], tick_starts[tick + 1]
        _add_units(grid, side, armies, moments[first:end], roster, teams)
        for place in range(first, end):
            moment = moments[place]
            life, memory = roster[moment["life"]], memories[moment["life"]]
            memory["deaths"] = _faded(memory["deaths"], FADE) + moment["dies"]
            if is_wanted[place]:
                own, enemy, army, own_share = around[0], around[1], armies[life["army"]], 0.0
                nearby.clear(own)
                nearby.clear(enemy)
                for row, share in corners_of(moment, side):
                    own_share += share * share
                    for team in range(grid.shape[1]):
                        sums = own if team == teams[life["army"]] else enemy
                        nearby.add_sums(sums, grid[row, team], share)
                nearby.add_unit(own, moment, life["item"], -own_share)  # it is not its own company
                own["deaths"] -= own_share * memory["deaths"]
                moment["is_near_enemy"] = enemy["crowd"] + enemy["orders"] > 0.1
                _describe_danger(rows[count], own, enemy, moment, life, memory, army)
                _describe_picking(rows[count], own, life, memory, army)
                count += 1
            _remember(memory, moment)


def _add_units(grid: Rows, side: int, armies: Rows, now: Rows, lives: Rows, teams: Rows) -> None:
    for army in armies:
        army["picks"] *= _ARMY_FADE
        army["size"] *= _ARMY_FADE
        army["deaths"] = _faded(army["deaths"], FADE)
    for moment in now:
        if moment["alive"] > 1e-3:
            life = lives[moment["life"]]
            army, team = armies[life["army"]], teams[life["army"]]
            for row, share in corners_of(moment, side):
                nearby.add_unit(grid[row, team], moment, life["item"], share)
                grid[row, team]["deaths"] += share * moment["dies"]
            army["picks"] += moment["is_picked"]
            army["size"] += moment["alive"]
            army["deaths"] += moment["dies"]
    for army in armies:
        army["log_pick_rate"] = np.log((army["picks"] + 0.1) / (army["size"] + 1))


def _remember(memory: Any, moment: Any) -> None:
    memory["targeted"] = 1 if moment["is_targeted"] else _faded(memory["targeted"], FADE)
    memory["ordered"] = 1 if moment["is_ordered"] else _faded(memory["ordered"], FADE)
    memory["seen"] = _faded(memory["seen"], _SEEN_FADE) + moment["is_picked"]
    memory["is_seen"] = max(memory["is_seen"], moment["is_picked"])
    memory["unseen_ticks"] = 0 if moment["is_picked"] else memory["unseen_ticks"] + 1


def _faded(amount: float, share: float) -> float:
    return amount * share if amount > 1e-3 else 0.0


def _level(amount: float) -> float:
    """From 0 for none, by ever smaller steps."""
    return float(np.log(np.float32(1 + 10 * amount))) if amount > 1e-2 else 0.0


def _describe_danger(
    row: Any, own: Any, enemy: Any, moment: Any, life: Any, memory: Any, army: Any
) -> None:
    kind = KINDS[life["item"]]
    threat = enemy["anti_air"] if kind["flies"] else enemy["anti_ground"]
    row["threat"], row["threat's edge"] = _level(threat), threat / (threat + 0.1)
    row["enemy crowd"], row["enemy deaths"] = _level(enemy["crowd"]), _level(enemy["deaths"])
    row["enemy orders"] = _level(min(enemy["orders"], _MOST_CLICKS))
    row["enemy attacks"] = _level(min(enemy["attacks"], _MOST_CLICKS))
    row["enemy spells"] = _level(min(enemy["spells"], _MOST_CLICKS))
    is_calm = enemy["crowd"] + enemy["orders"] < 1e-2
    row["support"] = 0 if is_calm else _level(own["anti_ground"])
    row["own orders"] = 0 if is_calm else _level(min(own["orders"], _MOST_CLICKS))
    row["own attacks"] = _level(min(own["attacks"], _MOST_CLICKS))
    row["own deaths"] = _level(own["deaths"])
    row["army deaths"] = _level(army["deaths"] - memory["deaths"])
    row["targeted"] = 1 if moment["is_targeted"] else memory["targeted"]
    row["attacking"], row["armed"] = moment["is_attacking"], kind["anti_ground"] > 0
    row["health"], row["death bias"] = kind["log_health"], 1


def _describe_picking(row: Any, own: Any, life: Any, memory: Any, army: Any) -> None:
    row["picked nearby"] = _level(3 * own["picks"] / (max(own["crowd"], 0) + 0.5))
    root = np.sqrt(1 + memory["unseen_ticks"])
    row["just seen"], row["unseen for"] = 1 / root, root / 10
    row["seen lately"], row["never seen"] = np.sqrt(memory["seen"]), 1 - memory["is_seen"]
    row["army picks"], row["ordered"] = army["log_pick_rate"], memory["ordered"]
    row["size"], row["pick bias"] = KINDS[life["item"]]["log_health"], 1
