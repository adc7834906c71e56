"""What was going on around each unit at each moment, as the inputs of the model of its fate."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.tracking.lives import nearby
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.lives.nearby import CELL_PIXELS, FADE, NEARBY, corners_of
from comsat.analytics.tracking.lives.records import SLOTS, Lives
from comsat.analytics.tracking.records import Task
from comsat.broodwar.spells import SPELLS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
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
_IS_HOSTILE_SPELL = np.array([order in SPELLS and SPELLS[order].is_hostile for order in range(256)])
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
    roster, is_at_enemy = lives.rows, lives.is_at_enemy
    (tick_frames, moments, tick_starts), teams = lives.paths, lives.sides.teams
    side, team_count = lives.sides.map_pixels // CELL_PIXELS + 2, teams.max() + 1
    grid, scratch = np.zeros((side * side, team_count), NEARBY), np.zeros(3, NEARBY)
    memories, armies = np.zeros(len(lives.rows), _MEMORY), np.zeros(SLOTS, _ARMY)
    count = action = 0
    for tick in range(len(tick_starts) - 1):
        nearby.begin_tick(grid)
        for army in armies:
            army["deaths"] = _faded(army["deaths"], FADE)
        # The clicks just after it count too, since a player reacts to a fight.
        while action < len(actions) and actions[action]["frame"] < (tick + 1.5) * tick_frames:
            team = teams[actions[action]["army"]]
            if actions[action]["task"] == Task.MOVE:
                _set_to_action(scratch[0], actions[action], is_at_enemy[action])
                corners, shares = corners_of(actions[action], side)
                for at in range(4):
                    nearby.add(grid[corners[at], team], scratch[0], shares[at])
            action += 1
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            moment = moments[row]
            life = roster[moment["life"]]
            if moment["alive"] > 1e-3:
                _set_to_moment(scratch[0], moment, life)
                corners, shares = corners_of(moment, side)
                for at in range(4):
                    nearby.add(grid[corners[at], teams[life["army"]]], scratch[0], shares[at])
                armies[life["army"]]["picks"] += moment["is_picked"]
                armies[life["army"]]["size"] += moment["alive"]
                armies[life["army"]]["deaths"] += moment["dies"]
        for army in armies:
            army["log_pick_rate"] = np.log((army["picks"] + 0.1) / (army["size"] + 1))
            army["picks"] *= _ARMY_FADE
            army["size"] *= _ARMY_FADE
        for row in range(tick_starts[tick], tick_starts[tick + 1]):
            moment = moments[row]
            life, memory = roster[moment["life"]], memories[moment["life"]]
            memory["deaths"] = FADE * memory["deaths"] + moment["dies"]
            if is_wanted[row]:
                itself, own, enemy = scratch[0], scratch[1], scratch[2]
                nearby.clear(own)
                nearby.clear(enemy)
                _set_to_moment(itself, moment, life)
                itself["deaths"] = memory["deaths"]
                corners, shares = corners_of(moment, side)
                for at in range(4):
                    for team in range(team_count):
                        sums = own if team == teams[life["army"]] else enemy
                        nearby.add(sums, grid[corners[at], team], shares[at])
                nearby.add(
                    own,
                    itself,
                    -(shares[0] ** 2 + shares[1] ** 2 + shares[2] ** 2 + shares[3] ** 2),
                )
                _describe_danger(rows[count], own, enemy, moment, life, memory)
                _describe_picking(rows[count], own, life, memory, armies[life["army"]])
                rows[count]["army deaths"] = _level(
                    armies[life["army"]]["deaths"] - memory["deaths"]
                )
                moment["is_near_enemy"] = enemy["crowd"] + enemy["orders"] > 0.1
                count += 1
            _remember(memory, moment)


def _set_to_action(sums: Any, action: Any, is_at_enemy: bool) -> None:
    nearby.clear(sums)
    sums["orders"], sums["attacks"] = 1, is_at_enemy
    sums["spells"] = action["opcode"] == op.TARGETED_ORDER and _IS_HOSTILE_SPELL[action["order"]]


def _set_to_moment(sums: Any, moment: Any, life: Any) -> None:
    kind = KINDS[life["item"]]
    nearby.clear(sums)
    sums["crowd"], sums["picks"] = moment["alive"], moment["is_picked"]
    sums["anti_ground"] = moment["alive"] * kind["anti_ground"]
    sums["anti_air"] = moment["alive"] * kind["anti_air"]
    sums["deaths"] = moment["dies"]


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


def _describe_danger(row: Any, own: Any, enemy: Any, moment: Any, life: Any, memory: Any) -> None:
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
