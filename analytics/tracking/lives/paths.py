"""Where each unit was, if it did as it was told at its own speed.

A click on a unit shows where it really is. The dead go on marching with their control groups here,
until they are surely gone; later stages weigh each moment by the chance that it was lived.
"""

from typing import Any, NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.maps.geometry import air_pixels
from comsat.analytics.maps.routes import Routes, next_waypoint
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import MOMENT, Sides
from comsat.analytics.tracking.records import Task, Tracking, point_of, selected_units
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_FIGHTING_PACE = 0.3  # of the top speed
_SHORTEST_MOVE_FRAMES = 24
_STRAIGHT_PIXELS = 640  # nearer than this, a unit that seems to be behind a cliff seldom is
_SCREEN_PIXELS = 400  # units that are picked at once are about this near their middle, at most
_CELL_PIXELS = 128
_CELLS = 66
_SILENT_FRAMES = 240  # an enemy that is never heard of again stops nobody after this long
_LAST_PIXEL = 8191

_STATE = np.dtype(
    [
        ("point", "c16"),
        ("goal", "c16"),
        ("queued_goal", "c16"),
        ("waypoint", "c16"),  # the next corner on the way to `way_goal`, or 0
        ("way_goal", "c16"),
        ("target", "i4"),  # the life that it follows or attacks, or -1
        ("moment", "i4"),  # its latest
        ("frame", "i4"),  # at which it was at its point
        ("is_fighting", "?"),  # it was told to attack, and an enemy is near
        ("has_queued", "?"),
        ("is_attacking", "?"),  # it stops for any enemy
        ("is_located", "?"),  # by more than a guess at where it was made
    ],
    align=True,
)
# The last tick at which a cell had anyone in it, and their teams as bits.
_CELL = np.dtype([("tick", "i4"), ("teams", "i4")])


class _World(NamedTuple):
    lives: Rows
    states: Rows
    moments: Rows
    current: Integers  # each tag's life at present, or -1. The last row is for no tag
    rallies: Rows  # each tag's rally point, or 0
    teams: Integers
    routes: Routes


def follow_paths(
    tracking: Tracking, lives: Rows, sides: Sides, routes: Routes, tick_frames: int
) -> tuple[Rows, Integers]:
    """The moments of all the lives, and where each tick's begin."""
    first_ticks, last_ticks = _spans(lives, sides, tick_frames)
    arrivals = first_ticks.argsort(kind="stable").astype(np.int32)
    return _follow(tracking, lives, sides, routes, tick_frames, first_ticks, last_ticks, arrivals)


@kernel
def _follow(
    tracking: Tracking,
    lives: Rows,
    sides: Sides,
    routes: Routes,
    tick_frames: int,
    first_ticks: Integers,
    last_ticks: Integers,
    arrivals: Integers,
) -> tuple[Rows, Integers]:
    moments = np.zeros(np.maximum(last_ticks - first_ticks + 1, 0).sum(), MOMENT)
    tags = len(tracking.units) + 1
    current, rallies = np.full(tags, -1, np.int32), np.zeros(tags, np.complex128)
    world = _World(
        lives, np.zeros(len(lives), _STATE), moments, current, rallies, sides.teams, routes
    )
    tick_starts = np.zeros(sides.end_frames.max() // tick_frames + 2, np.int32)
    active = np.empty(len(lives), np.int32)
    cells = np.zeros((_CELLS, _CELLS), _CELL)
    arrived = active_count = count = pick = action = 0
    for tick in range(len(tick_starts) - 1):
        while arrived < len(lives) and first_ticks[arrivals[arrived]] <= tick:
            _appear(world, arrivals[arrived], sides.mains)
            world.states[arrivals[arrived]]["frame"] = tick * tick_frames
            active[active_count] = arrivals[arrived]
            active_count, arrived = active_count + 1, arrived + 1
        listed, active_count = active_count, 0
        for row in active[:listed]:
            life, state = lives[row], world.states[row]
            if last_ticks[row] < tick:
                if current[life["unit"]] == row:
                    current[life["unit"]] = -1
                continue
            active[active_count] = row
            active_count += 1
            _record(moments[count], row, tick, state)
            state["moment"], count = count, count + 1
            is_armed = KINDS[life["item"]]["is_armed"]
            if is_armed and life["heard_frame"] + _SILENT_FRAMES >= tick * tick_frames:
                _occupy(cells, state["point"], tick, sides.teams[life["army"]])
        tick_starts[tick + 1], end_frame = count, (tick + 1) * tick_frames
        while pick < len(tracking.picks) and tracking.picks[pick]["frame"] < end_frame:
            _see_together(world, tracking.picks[pick : pick + tracking.picks[pick]["count"]])
            pick += tracking.picks[pick]["count"]
        while action < len(tracking.actions) and tracking.actions[action]["frame"] < end_frame:
            _obey(
                world, tracking.actions[action], selected_units(tracking, tracking.actions[action])
            )
            action += 1
        for row in active[:active_count]:
            state = world.states[row]
            if state["target"] >= 0:
                state["goal"] = world.states[state["target"]]["point"]
            if state["point"] != state["goal"] or state["has_queued"]:
                team = sides.teams[lives[row]["army"]]
                state["is_fighting"] = state["is_attacking"] and _meets_enemy(
                    cells, state["point"], tick, team
                )
                _move(state, lives[row], routes, end_frame)
            state["frame"] = end_frame
    return moments, tick_starts


@kernel
def _spans(lives: Rows, sides: Sides, tick_frames: int) -> tuple[Integers, Integers]:
    first_ticks, last_ticks = np.empty(len(lives), np.int32), np.empty(len(lives), np.int32)
    for row, life in enumerate(lives):
        is_there = KINDS[life["item"]]["role"] == Role.BUILDING or life["former"] >= 0
        first_frame = life["start_frame"] if is_there else life["ready_frame"]
        first_ticks[row] = max(min(first_frame, life["heard_frame"]), 0) // tick_frames
        last_frame = min(life["gone_frame"], sides.end_frames[life["army"]])
        last_ticks[row] = min(last_frame // tick_frames, life["until_frame"] // tick_frames - 1)
    return first_ticks, last_ticks


def _appear(world: _World, row: int, mains: Rows) -> None:
    life, state = world.lives[row], world.states[row]
    maker, state["target"] = world.current[life["maker"]], -1
    state["is_located"] = life["x"] >= 0 or life["former"] >= 0
    if life["x"] >= 0:
        state["point"] = point_of(life)
    elif life["former"] >= 0 or maker >= 0:
        state["point"] = world.states[life["former"] if life["former"] >= 0 else maker]["point"]
    else:
        state["point"] = mains[life["army"]]
    state["goal"] = state["point"]
    if world.rallies[life["maker"]] != 0 and KINDS[life["item"]]["role"] != Role.BUILDING:
        state["goal"] = world.rallies[life["maker"]]
    if life["unit"] >= 0:
        world.current[life["unit"]] = row


def _record(moment: Any, row: int, tick: int, state: Any) -> None:
    moment["life"], moment["tick"], moment["is_attacking"] = row, tick, state["is_attacking"]
    moment["x"] = min(max(state["point"].real, 0), _LAST_PIXEL)
    moment["y"] = min(max(state["point"].imag, 0), _LAST_PIXEL)


def _cell_of(point: complex) -> tuple[int, int]:
    x, y = min(max(point.real, 0), _LAST_PIXEL), min(max(point.imag, 0), _LAST_PIXEL)
    return int(y) // _CELL_PIXELS + 1, int(x) // _CELL_PIXELS + 1


def _occupy(cells: Rows, point: complex, tick: int, team: int) -> None:
    cell = cells[_cell_of(point)]
    cell["teams"] = (cell["teams"] if cell["tick"] == tick else 0) | 1 << team
    cell["tick"] = tick


def _meets_enemy(cells: Rows, point: complex, tick: int, team: int) -> bool:
    y, x = _cell_of(point)
    for down in range(y - 1, y + 2):
        for across in range(x - 1, x + 2):
            if cells[down, across]["tick"] == tick and cells[down, across]["teams"] & ~(1 << team):
                return True
    return False


def _see_together(world: _World, picks: Rows) -> None:
    """What is picked at once is on one screen."""
    total, weight = 0j, 0.0
    for pick in picks:
        row = world.current[pick["unit"]]
        if row >= 0:
            state = world.states[row]
            world.moments[state["moment"]]["is_picked"] = True
            trust = 1.0 if state["is_located"] else 0.05
            total, weight = total + trust * state["point"], weight + trust
    if len(picks) == 1 or weight == 0:
        return
    for pick in picks:
        row = world.current[pick["unit"]]
        if row >= 0 and KINDS[world.lives[row]["item"]]["role"] != Role.BUILDING:
            state = world.states[row]
            gap = state["point"] - total / weight
            if abs(gap) > _SCREEN_PIXELS:
                _put(state, total / weight + gap / abs(gap) * _SCREEN_PIXELS / 2)


def _put(state: Any, point: complex) -> None:
    if state["goal"] == state["point"] or not state["is_located"]:
        state["goal"] = point
    state["point"], state["waypoint"] = point, 0


def _obey(world: _World, action: Any, selected: Integers) -> None:
    opcode, order, point = action["opcode"], action["order"], point_of(action)
    target = world.current[action["target"]] if opcode != op.UNLOAD else -1
    is_enemy = (
        target >= 0 and world.teams[world.lives[target]["army"]] != world.teams[action["army"]]
    )
    if target >= 0:
        state = world.states[target]
        moment = world.moments[state["moment"]]
        moment["is_picked"], moment["is_targeted"] = True, moment["is_targeted"] or is_enemy
        kind = KINDS[world.lives[target]["item"]]
        is_flying = kind["can_lift"] and abs(point - state["point"]) > _CELL_PIXELS
        if kind["role"] != Role.BUILDING or is_flying:
            _put(state, point)
            state["is_located"], state["frame"] = True, action["frame"]
    if opcode == op.TARGETED_ORDER and order in op.RALLY_ORDERS:
        world.rallies[action["unit"]] = point
        return
    for unit in selected:
        row = world.current[unit]
        if row < 0:
            continue
        life, state = world.lives[row], world.states[row]
        world.moments[state["moment"]]["is_picked"] |= len(selected) == 1
        if KINDS[life["item"]]["role"] == Role.BUILDING:
            if opcode == op.RIGHT_CLICK:
                world.rallies[unit] = point
            elif opcode == op.BUILD and order == op.ORDER_LAND:
                _put(state, point)
        elif action["task"] != Task.NONE or opcode == op.SIEGE or opcode == op.BURROW:
            world.moments[state["moment"]]["is_ordered"] = True
            if action["frame"] - state["frame"] >= _SHORTEST_MOVE_FRAMES:
                _move(state, life, world.routes, action["frame"])
            _send(state, action, -1 if target == row else target, is_enemy)


def _send(state: Any, action: Any, target: int, is_enemy: bool) -> None:
    task, order = action["task"], action["order"]
    if task == Task.RETURN_CARGO:
        return
    if task == Task.STOP or task == Task.NONE:
        if not action["is_queued"]:
            state["goal"], state["target"], state["has_queued"] = state["point"], -1, False
        return
    if action["is_queued"]:
        state["queued_goal"], state["has_queued"] = point_of(action), True
        return
    state["goal"], state["has_queued"] = point_of(action), False
    state["target"] = target if task == Task.MOVE and not is_enemy else -1
    is_sweep = action["opcode"] == op.TARGETED_ORDER and (
        order == op.ORDER_ATTACK_MOVE or order == op.ORDER_PATROL or order == op.ORDER_HEAL_MOVE
    )
    state["is_attacking"] = is_sweep or is_enemy


def _move(state: Any, life: Any, routes: Routes, frame: int) -> None:
    kind = KINDS[life["item"]]
    speed = kind["upgraded_speed"] if life["fast_frame"] < frame < NEVER else kind["speed"]
    pace = _FIGHTING_PACE if state["is_fighting"] and state["is_attacking"] else 1.0
    pixels, state["frame"] = pace * speed * max(frame - state["frame"], 0), frame
    for _ in range(6):  # corners in one tick
        if state["point"] == state["goal"]:
            state["is_located"] = True
            if not state["has_queued"]:
                return
            state["goal"], state["has_queued"], state["target"] = state["queued_goal"], False, -1
        is_straight = kind["flies"] or air_pixels(state["point"], state["goal"]) < _STRAIGHT_PIXELS
        waypoint = state["goal"] if is_straight else _head_on(state, routes)
        gap_pixels = air_pixels(state["point"], waypoint)
        if gap_pixels > pixels:
            state["point"] += (waypoint - state["point"]) * (pixels / gap_pixels)
            return
        state["point"], state["waypoint"], pixels = waypoint, 0, pixels - gap_pixels


def _head_on(state: Any, routes: Routes) -> complex:
    """A unit keeps to its corner while it is sent to much the same place, lest it turn back."""
    if state["waypoint"] == 0 or air_pixels(state["goal"], state["way_goal"]) > _SCREEN_PIXELS:
        waypoint = next_waypoint(routes, state["point"], state["goal"])
        if waypoint == state["goal"]:
            state["waypoint"] = 0
            return waypoint
        state["waypoint"], state["way_goal"] = waypoint, state["goal"]
    return complex(state["waypoint"])
