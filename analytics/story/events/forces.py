"""Where each army's forces are at one time: at home, out on the map, or at an enemy's base."""

from typing import Any, NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats, Integers
from comsat.analytics.maps.geometry import air_pixels
from comsat.analytics.story.events.log import NOBODY, UNIT_KINDS
from comsat.analytics.story.events.territory import (
    Territory,
    cell_of,
    holders_at,
)
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.records import Task, Tracking, point_of
from comsat.broodwar import parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.broodwar.limits import SLOTS
from comsat.parsers.replay.commands import Rows

LAST_RUSH_FRAME = parse_time("4:30")
ZERGLING, ZEALOT, MARINE = map(index_of, ("Zergling", "Zealot", "Marine"))

_FORGOTTEN_FRAMES = parse_time("1:00")  # a unit that is left alone abroad for longer has died
_OUT_PIXELS = 1000  # from every base of its own to where a unit is bound
_MINERAL_LINE_PIXELS = 320  # from the depot
_TOGETHER_PIXELS = 640
_LEAST_CHANCE = 0.2  # that a unit is alive, for it to count at all


def _are(*names: str) -> Rows:
    return np.isin(np.arange(len(KINDS)), list(map(index_of, names)))


_IS_RAIDER = _are("Mutalisk", "Vulture", "Dark Templar", "Wraith", "Protoss_Scout")
# These cannot hurt a base, so they make no attack by themselves.
_IS_ESCORT = _are("Corsair", "Scourge", "Devourer", "Valkyrie") | ~KINDS["is_armed"]
_VALUES = KINDS["army_value"] * ~_IS_ESCORT
_IS_WORKER = KINDS["role"] == Role.WORKER
_LAST_FRAMES = np.select([_VALUES > 0, _IS_WORKER], [NEVER, LAST_RUSH_FRAME], -1)
_IS_NAMED = (KINDS["army_value"] > 0) & ~_are("Observer")
_ROAMS = _IS_RAIDER & KINDS["flies"]  # they are out all the time

# Units of one army. Each counts by the chance that it is alive, and values are minerals plus gas.
FORCE = np.dtype(
    [
        ("point_sum", "c16"),  # weighted by value
        ("weight", "f8"),
        ("value", "f8"),
        ("raider_value", "f8"),
        ("mineral_line_value", "f8"),
        ("fighters", "f8"),
        ("workers", "f8"),
        ("zerglings", "f8"),
        ("zealots", "f8"),
        ("marines", "f8"),
    ]
)
_ORDER = np.dtype([("goal", "c16"), ("frame", "i8")])


class Forces(NamedTuple):
    raids: Rows  # of FORCE, by army and the enemy's base that it is at
    out: Rows  # of FORCE, by army
    values: Floats  # of each whole army
    marching_values: Floats  # the same without the flyers that roam
    orders: Rows  # each tag's last. The last row is for no tag
    last_frames: Integers  # by life: until when it is counted


def new_forces(lives: Rows, base_count: int, tag_count: int) -> Forces:
    last_frames = np.empty(len(lives), np.int32)
    for row, life in enumerate(lives):
        last_frames[row] = _LAST_FRAMES[life["item"]]
    orders = np.zeros(tag_count + 1, _ORDER)
    for order in orders:
        order["frame"] = -NEVER
    raids = np.zeros((SLOTS, base_count), FORCE)
    return Forces(
        raids, np.zeros(SLOTS, FORCE), np.zeros(SLOTS), np.zeros(SLOTS), orders, last_frames
    )


def follow_orders(orders: Rows, tracking: Tracking, row: int, until_frame: int) -> int:
    """Takes in the actions from `row` on, and gives the first that is left."""
    actions, selections = tracking.actions, tracking.selections
    while row < len(actions) and actions[row]["frame"] < until_frame:
        action, row = actions[row], row + 1
        if action["task"] == Task.MOVE or action["task"] == Task.MINE:
            for at in range(action["selected_count"]):
                order = orders[selections[action["first_selected"] + at]]
                order["goal"], order["frame"] = point_of(action), action["frame"]
    return row


def count_forces(forces: Forces, land: Territory, lives: Rows, moments: Rows, frame: int) -> None:
    """Adds to `raids` and `out`, which their readers empty."""
    raids, out, values, marching_values, orders, last_frames = forces
    cells, depots, homes = land.cells, land.depots, land.homes
    holders, teams, mined_frames = holders_at(land, frame), land.teams, land.mined_frames
    values[:] = marching_values[:] = 0
    for moment in moments:
        if (moment["alive"] < _LEAST_CHANCE) | (last_frames[moment["life"]] < frame):
            continue
        life = lives[moment["life"]]
        item, army, alive = life["item"], life["army"], moment["alive"]
        values[army] += alive * _VALUES[item]
        marching_values[army] += alive * _VALUES[item] * (not _ROAMS[item])
        order, point = orders[life["unit"]], point_of(moment)
        if frame - order["frame"] > _FORGOTTEN_FRAMES:
            continue
        base = cells[cell_of(point)]
        holder = NOBODY if base == NOBODY else holders[base]
        if holder != NOBODY and teams[holder] == teams[army]:
            continue
        is_out = holder != NOBODY
        if is_out:
            goal = cells[cell_of(order["goal"])]
            if moment["is_attacking"] or (goal != NOBODY and homes[goal] == homes[base]):
                is_by_depot = air_pixels(point, depots[base]) < _MINERAL_LINE_PIXELS
                is_at_workers = is_by_depot and mined_frames[base] < frame
                _join(raids[army, base], item, alive, point, is_at_workers)
        elif not _ROAMS[item]:
            is_out = True
            for own in range(len(depots)):
                if holders[own] == army and air_pixels(order["goal"], depots[own]) < _OUT_PIXELS:
                    is_out = False
        if is_out and not _ROAMS[item]:
            _join(out[army], item, alive, point, False)


def middle_of(force: Any) -> complex:
    return complex(force["point_sum"] / force["weight"])


def disband(force: Any) -> None:
    force["point_sum"] = force["weight"] = force["value"] = 0
    force["raider_value"] = force["mineral_line_value"] = force["fighters"] = force["workers"] = 0
    force["zerglings"] = force["zealots"] = force["marines"] = 0


def muster(army: int, point: complex, lives: Rows, moments: Rows) -> tuple[Floats, complex]:
    """An army's units by item, around the one of them that is nearest to a point, and its place."""
    units, middle, least = np.zeros(UNIT_KINDS), point, np.inf
    for moment in moments:
        life = lives[moment["life"]]
        if life["army"] == army and _VALUES[life["item"]] and moment["alive"] > 0.5:
            pixels = air_pixels(point_of(moment), point)
            if pixels < least:
                middle, least = point_of(moment), pixels
    middle = middle if least < 2 * _TOGETHER_PIXELS else point
    for moment in moments:
        life = lives[moment["life"]]
        is_ours = life["army"] == army and _IS_NAMED[life["item"]]
        if is_ours and air_pixels(point_of(moment), middle) < _TOGETHER_PIXELS:
            units[life["item"]] += moment["alive"]
    return units, middle


def value_of(units: Floats) -> tuple[float, float]:
    """Of them all, and of the raiders among them."""
    value = raider_value = 0.0
    for item, count in enumerate(units):
        value += count * _VALUES[item]
        raider_value += count * _VALUES[item] * _IS_RAIDER[item]
    return value, raider_value


def count_fighters(units: Floats) -> float:
    fighters = 0.0
    for item, count in enumerate(units):
        fighters += count * (_VALUES[item] > 0)
    return fighters


def _join(force: Any, item: int, alive: float, point: complex, is_at_workers: bool) -> None:
    value, weight = alive * _VALUES[item], alive * max(_VALUES[item], 1)
    force["point_sum"] += weight * point
    force["weight"] += weight
    force["value"] += value
    force["raider_value"] += value * _IS_RAIDER[item]
    force["mineral_line_value"] += value * is_at_workers
    force["fighters"] += alive * (_VALUES[item] > 0)
    force["workers"] += alive * _IS_WORKER[item]
    force["zerglings"] += alive * (item == ZERGLING)
    force["zealots"] += alive * (item == ZEALOT)
    force["marines"] += alive * (item == MARINE)
