"""What the orders given to each unit say about it: what it is, where it went, what it mined."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.selections import Trace
from comsat.analytics.economy.rules import WORKER_SPEED
from comsat.analytics.economy.state import NEVER
from comsat.analytics.places import resource_table
from comsat.broodwar import ITEMS, Kind
from comsat.parsers import GameMap, Resource
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import NO_UNIT_TYPE, Rows
from comsat.parsers.replay.game_map import MINERAL_FIELDS

# What an action tells its units to do.
NO_ERRAND, GO, MINE, GAS, BUILD, RETURN, STAY = range(7)

ERRAND = np.dtype(
    [
        ("kind", "i4"),
        ("x", "i4"),
        ("y", "i4"),
        ("distance", "i4"),  # how far the leading unit had to go, in pixels
        ("next", "i4"),  # the next action that gave the leading unit something else to do, or -1
    ]
)
LIFE = np.dtype(
    [
        ("from_x", "f4"),
        ("from_y", "f4"),
        ("to_x", "f4"),
        ("to_y", "f4"),
        ("first_order", "i4"),
        ("last_order", "i4"),
        ("last_errand", "i4"),
        ("open_action", "i4"),
        ("worker", "?"),
        ("mobile", "?"),
        ("building", "?"),
    ],
    align=True,
)

_DETOUR = 1.1  # paths are longer than the straight line
_STEERED_PIXELS = 200
_ONE_BASE_FRAMES = 5000
_HALF_SIZES = np.zeros((NO_UNIT_TYPE + 1, 2), np.int32)
for _item in ITEMS:
    if _item.kind is Kind.BUILDING:
        _HALF_SIZES[_item.id] = 16 * _item.tile_width, 16 * _item.tile_height
_FIRST_MINERAL, _LAST_MINERAL = min(MINERAL_FIELDS), max(MINERAL_FIELDS)


class Movements(NamedTuple):
    errands: Rows  # one for each action
    lives: Rows  # one for each unit


def follow_movements(trace: Trace, game_map: GameMap) -> Movements:
    homes = np.full((12, 2), -1, np.int32)
    for start in game_map.starts:
        homes[start.slot] = start.x, start.y
    errands, lives = np.zeros(len(trace.actions), ERRAND), np.zeros(len(trace.units), LIFE)
    lives["first_order"], lives["open_action"], errands["next"] = NEVER, -1, -1
    _follow(*trace, _resource_tiles(game_map.minerals, game_map.geysers), homes, errands, lives)
    return Movements(errands, lives)


@lru_cache(64)  # a ladder has few maps
def _resource_tiles(
    minerals: tuple[Resource, ...], geysers: tuple[Resource, ...]
) -> NDArray[np.uint8]:
    """MINE or GAS on the tiles where a click can hit a resource, whose picture stands tall."""
    tiles = np.zeros((264, 264), np.uint8)
    for kind, resources, columns, rows in (
        (MINE, minerals, range(-2, 2), range(-1, 2)),
        (GAS, geysers, range(-2, 2), range(-2, 1)),
    ):
        x, y = resource_table(resources)[:, :2].T // 32
        tiles[
            (y[:, None, None] + np.array(rows)[:, None]) % 264, (x[:, None, None] + columns) % 264
        ] = kind
    tiles.flags.writeable = False
    return tiles


@kernel
def _follow(
    actions: Rows, members: Rows, units: Rows, tiles: Rows, homes: Rows, errands: Rows, lives: Rows
) -> None:
    for index in range(len(actions)):
        action, errand = actions[index], errands[index]
        _classify(action, lives, tiles, errand)
        if action["opcode"] == op.MORPH:  # larvae are clicked along with others, but stay at home
            for unit in members[action["first"] : action["first"] + action["count"]]:
                lives[unit]["first_order"] = NEVER
        if errand["kind"] == NO_ERRAND:
            if action["unit"] >= 0 and _only_for_buildings(action):
                lives[action["unit"]]["building"] = True
            continue
        for unit in members[action["first"] : action["first"] + action["count"]]:
            life = lives[unit]
            distance = _send(life, action, errand, homes[action["army"]])
            # A unit that died or became a building stays in our groups, but is never seen again.
            present = action["count"] == 1 or units[unit]["last_seen"] >= action["frame"]
            if present and not action["queued"]:
                if life["open_action"] >= 0:
                    errands[life["open_action"]]["next"] = index
                life["open_action"] = index if unit == action["unit"] else -1
            if unit == action["unit"]:
                errand["distance"] = distance
            life["worker"] |= errand["kind"] == MINE or errand["kind"] == BUILD
            life["worker"] |= errand["kind"] == RETURN
            # A building can be told to rally or to attack, but is never selected with others.
            life["mobile"] |= action["count"] > 1 or (errand["kind"] == GO and action["target"] < 0)


def _classify(action: Any, lives: Rows, tiles: Rows, errand: Any) -> None:
    opcode, order = action["opcode"], action["value"]
    errand["x"], errand["y"] = action["x"], action["y"]
    if _only_for_buildings(action):
        return
    if opcode == op.BUILD:
        half_size = _HALF_SIZES[min(action["unit_type"], NO_UNIT_TYPE)]
        errand["kind"] = BUILD
        errand["x"], errand["y"] = action["x"] * 32 + half_size[0], action["y"] * 32 + half_size[1]
    elif opcode == op.RETURN_CARGO:
        errand["kind"] = RETURN
    elif opcode == op.STOP or opcode == op.HOLD:
        errand["kind"] = STAY
    elif opcode == op.RIGHT_CLICK or opcode == op.TARGETED_ORDER:
        errand["kind"] = GO
        if opcode == op.TARGETED_ORDER and order != op.ORDER_GATHER:
            return
        if _FIRST_MINERAL <= action["unit_type"] <= _LAST_MINERAL:  # remembered under the fog
            errand["kind"] = MINE
        elif (
            action["target"] >= 0 and lives[action["target"]]["first_order"] == NEVER
        ):  # not a passer-by
            errand["kind"] = max(GO, tiles[min(action["y"] >> 5, 263), min(action["x"] >> 5, 263)])


def _only_for_buildings(action: Any) -> bool:
    opcode, order = action["opcode"], action["value"]
    if opcode == op.BUILD:
        return bool(order > op.ORDER_PROBE_BUILD)  # an add-on, a Nydus exit or a landing
    if opcode == op.TARGETED_ORDER:
        rally = order == op.ORDER_RALLY_TO_UNIT or order == op.ORDER_RALLY_TO_GROUND
        return bool(rally or order == op.ORDER_SCAN)
    return bool(opcode == op.TRAIN or op.LIFT_OFF <= opcode <= op.MORPH_BUILDING)


def _send(life: Any, action: Any, errand: Any, home: Rows) -> float:
    """Move the unit along its last path up to now, set it on the new one, and give its length."""
    frame, has_place = action["frame"], errand["kind"] != RETURN and errand["kind"] != STAY
    if life["first_order"] == NEVER:
        life["first_order"] = frame
        at_home = home[0] >= 0 and (frame < _ONE_BASE_FRAMES or not has_place)
        life["from_x"] = life["to_x"] = home[0] if at_home else errand["x"]
        life["from_y"] = life["to_y"] = home[1] if at_home else errand["y"]
    dx, dy = life["to_x"] - life["from_x"], life["to_y"] - life["from_y"]
    walked = (frame - life["last_order"]) * WORKER_SPEED / _DETOUR
    share = min(1.0, walked / (1 + np.sqrt(dx * dx + dy * dy)))
    life["from_x"] += share * dx
    life["from_y"] += share * dy
    life["last_order"], life["last_errand"] = frame, errand["kind"]
    # Paths wind, so a worker that was being steered around the site is nearer than it seems.
    steered = (
        errand["kind"] == BUILD
        and abs(life["to_x"] - errand["x"]) + abs(life["to_y"] - errand["y"]) < _STEERED_PIXELS
    )
    if has_place:
        life["to_x"], life["to_y"] = errand["x"], errand["y"]
    elif errand["kind"] == STAY:
        life["to_x"], life["to_y"] = life["from_x"], life["from_y"]
    dx, dy = life["to_x"] - life["from_x"], life["to_y"] - life["from_y"]
    distance = float(np.sqrt(dx * dx + dy * dy) * _DETOUR)
    return min(distance, _STEERED_PIXELS + 0.3 * distance) if steered else distance
