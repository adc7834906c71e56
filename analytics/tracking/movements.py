"""What the commands to each unit say about it: what it is, where it went, what it gathered."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Integers
from comsat.analytics.maps.geometry import TILE_PIXELS
from comsat.analytics.maps.layout import Layout, ResourceKind
from comsat.analytics.maps.routes import Routes, ground_pixels
from comsat.analytics.tracking.records import Task, Tracking, selected_units
from comsat.broodwar.bodies import WORKER_SPEED
from comsat.broodwar.clock import NEVER
from comsat.broodwar.limits import SLOTS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows
from comsat.parsers.replay.game_map import MINERAL_FIELDS

_DETOUR = 1.1  # paths are longer than the straight line
_STEERED_PIXELS = 200
_STRAIGHT_PIXELS = 400  # a worker that seems to be this near but behind a cliff seldom is
_ONE_BASE_FRAMES = 5000
_FIRST_MINERAL, _LAST_MINERAL = min(MINERAL_FIELDS), max(MINERAL_FIELDS)


def follow_movements(tracking: Tracking, layout: Layout) -> None:
    """Fill in each action's task and walk, and what follows from them for each unit."""
    mains = np.full((SLOTS, 2), -1, np.int32)
    for slot, main in layout.mains.items():
        mains[slot] = main.real, main.imag
    _follow(tracking, layout.resource_tiles, layout.routes, mains)


@kernel
def _follow(
    tracking: Tracking, resource_tiles: NDArray[np.uint8], routes: Routes, mains: Integers
) -> None:
    actions, units = tracking.actions, tracking.units
    for unit in units:
        _start_unknown(unit)
    for row, action in enumerate(actions):
        action["task"] = task = _task_of(action, units, resource_tiles)
        action["walk_pixels"], action["next_action"] = 0, -1
        if action["opcode"] == op.MORPH:  # larvae are clicked along with others, but stay at home
            for larva in selected_units(tracking, action):
                units[larva]["first_task_frame"] = NEVER
        if task == Task.NONE:
            if action["unit"] >= 0 and _is_only_for_buildings(action):
                units[action["unit"]]["is_building"] = True
            continue
        is_alone = action["selected_count"] == 1
        for selected in selected_units(tracking, action):
            unit, leads = units[selected], selected == action["unit"]
            walk_pixels = _send(unit, action, mains[action["army"], 0], mains[action["army"], 1])
            if leads:
                if walk_pixels > _STRAIGHT_PIXELS:
                    walk_pixels = max(walk_pixels, _by_ground(unit, routes))
                action["walk_pixels"] = walk_pixels
            # A unit that died or became a building stays in our groups, but is never seen again.
            is_present = is_alone or unit["last_seen_frame"] >= action["frame"]
            if is_present and not action["is_queued"]:
                if unit["led_action"] >= 0:
                    actions[unit["led_action"]]["next_action"] = row
                unit["led_action"] = row if leads else -1
            unit["is_worker"] |= task in (Task.MINE, Task.BUILD, Task.RETURN_CARGO)
            # A building can be told to rally or to attack, but is never selected with others.
            unit["is_mobile"] |= not is_alone or (task == Task.MOVE and action["target"] < 0)


def _start_unknown(unit: Any) -> None:
    unit["first_task_frame"], unit["last_task_frame"] = NEVER, 0
    unit["last_task"], unit["led_action"] = Task.NONE, -1
    unit["from_x"] = unit["from_y"] = unit["to_x"] = unit["to_y"] = 0.0
    unit["is_worker"] = unit["is_mobile"] = unit["is_building"] = False


def _task_of(action: Any, units: Rows, resource_tiles: NDArray[np.uint8]) -> Task:
    opcode = action["opcode"]
    if _is_only_for_buildings(action):
        return Task.NONE
    if opcode == op.BUILD:
        return Task.BUILD
    if opcode == op.RETURN_CARGO:
        return Task.RETURN_CARGO
    if opcode == op.STOP or opcode == op.HOLD:
        return Task.STOP
    if opcode == op.TARGETED_ORDER and action["order"] != op.ORDER_GATHER:
        return Task.MOVE
    if opcode != op.TARGETED_ORDER and opcode != op.RIGHT_CLICK:
        return Task.NONE
    if _FIRST_MINERAL <= action["unit_type"] <= _LAST_MINERAL:  # remembered under the fog
        return Task.MINE
    # A target that has had a task is only passing by the resource.
    if action["target"] >= 0 and units[action["target"]]["first_task_frame"] == NEVER:
        last = len(resource_tiles) - 1
        x, y = min(action["x"] // TILE_PIXELS, last), min(action["y"] // TILE_PIXELS, last)
        if resource_tiles[y, x] != ResourceKind.NONE:
            return Task.MINE if resource_tiles[y, x] == ResourceKind.MINERALS else Task.GATHER_GAS
    return Task.MOVE


def _is_only_for_buildings(action: Any) -> bool:
    opcode, order = action["opcode"], action["order"]
    if opcode == op.BUILD:
        return bool(order > op.ORDER_PROBE_BUILD)  # an add-on, a Nydus exit or a landing
    if opcode == op.TARGETED_ORDER:
        return bool(order in op.RALLY_ORDERS or order == op.ORDER_SCAN)
    return bool(opcode == op.TRAIN or op.LIFT_OFF <= opcode <= op.MORPH_BUILDING)


def _send(unit: Any, action: Any, main_x: int, main_y: int) -> float:
    """Move the unit along its last path up to now, set it on the new one, and give its length."""
    frame, task = action["frame"], action["task"]
    has_destination = task != Task.RETURN_CARGO and task != Task.STOP
    if unit["first_task_frame"] == NEVER:
        unit["first_task_frame"] = frame
        at_home = main_x >= 0 and (frame < _ONE_BASE_FRAMES or not has_destination)
        unit["from_x"] = unit["to_x"] = main_x if at_home else action["x"]
        unit["from_y"] = unit["to_y"] = main_y if at_home else action["y"]
    dx, dy = unit["to_x"] - unit["from_x"], unit["to_y"] - unit["from_y"]
    walked = (frame - unit["last_task_frame"]) * WORKER_SPEED / _DETOUR
    share = min(1.0, walked / (1 + np.sqrt(dx * dx + dy * dy)))
    unit["from_x"] += share * dx
    unit["from_y"] += share * dy
    unit["last_task_frame"], unit["last_task"] = frame, task
    # Paths wind, so a worker that was being steered around the site is nearer than it seems.
    steered = (
        task == Task.BUILD
        and abs(unit["to_x"] - action["x"]) + abs(unit["to_y"] - action["y"]) < _STEERED_PIXELS
    )
    if has_destination:
        unit["to_x"], unit["to_y"] = action["x"], action["y"]
    elif task == Task.STOP:
        unit["to_x"], unit["to_y"] = unit["from_x"], unit["from_y"]
    dx, dy = unit["to_x"] - unit["from_x"], unit["to_y"] - unit["from_y"]
    pixels = float(np.sqrt(dx * dx + dy * dy) * _DETOUR)
    return min(pixels, _STEERED_PIXELS + 0.3 * pixels) if steered else pixels


def _by_ground(unit: Any, routes: Routes) -> float:
    start, end = complex(unit["from_x"], unit["from_y"]), complex(unit["to_x"], unit["to_y"])
    return ground_pixels(routes, start, end)
