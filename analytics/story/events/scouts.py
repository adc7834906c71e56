"""Each player's first scout: the first of their units to get into an enemy's base, if alone."""

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.story.events.log import NOBODY, EventKind, Log, add_entry
from comsat.analytics.story.events.overlords import OVERLORD, fly_overlord, mistaken_overlord
from comsat.analytics.story.events.territory import (
    Territory,
    base_in,
    enemy_at,
    holder_at,
    holders_at,
)
from comsat.analytics.story.events.whereabouts import moments_at
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import Paths
from comsat.analytics.tracking.records import Task, Tracking, point_of
from comsat.broodwar import parse_time
from comsat.broodwar.bodies import WORKER_SPEED
from comsat.broodwar.clock import NEVER
from comsat.broodwar.limits import SLOTS
from comsat.parsers.replay.commands import Rows

_LAST_FRAME = parse_time("7:00")
_LAST_STRAY_FRAME = parse_time("3:30")
_MOST_SCOUTS = 2  # a pair of Zerglings
_CAN_SCOUT = (KINDS["role"] != Role.BUILDING) & ~(
    KINDS["carries_units"] & (KINDS["army_value"] > 0)
)
_STRAY = np.dtype(
    [("point", "c16"), ("frame", "i4"), ("left_frame", "i4"), ("target", "i4"), ("item", "i4")]
)


def log_scouts(land: Territory, tracking: Tracking, lives: Rows, paths: Paths, log: Log) -> None:
    regions, teams, mined_frames = land.regions, land.teams, land.mined_frames
    is_waiting, home_frames = np.zeros(SLOTS, np.bool_), np.full(len(lives), -1)
    for life in lives:
        is_waiting[life["army"]] = True
    overlords = np.full(SLOTS, -1)
    for army in range(SLOTS):
        if is_waiting[army]:
            overlords[army] = mistaken_overlord(land, tracking.actions, lives, army)
    strays = _stray_scouts(land, tracking, lives, overlords)
    _add_overlords(strays, land, tracking.actions, overlords)
    abroad, arrivals = np.zeros(SLOTS, np.int32), np.zeros(SLOTS, np.int32)
    for frame in range(0, min(_LAST_FRAME, land.end_frames.max()), paths.tick_frames):
        moments, holders = moments_at(paths, frame), holders_at(land, frame)
        abroad[:], arrivals[:] = 0, -1
        for at, moment in enumerate(moments):
            row = moment["life"]
            army = lives[row]["army"]
            if not (is_waiting[army] and _CAN_SCOUT[lives[row]["item"]]):
                continue
            if 0 <= overlords[army] == lives[row]["unit"]:
                continue
            base = base_in(regions, point_of(moment))
            holder = NOBODY if base == NOBODY else holders[base]
            if holder == army or home_frames[row] < 0:
                home_frames[row] = frame
            elif holder != NOBODY and teams[holder] != teams[army] and moment["alive"] > 0.5:
                abroad[army] += 1
                if mined_frames[base] <= frame:  # an empty natural shows nothing
                    arrivals[army] = at
        for army in range(SLOTS):
            if arrivals[army] >= 0:
                is_waiting[army], moment = False, moments[arrivals[army]]
                if abroad[army] <= _MOST_SCOUTS:
                    point = point_of(moment)
                    target = int(holders[base_in(regions, point)])
                    row = add_entry(log, EventKind.SCOUT.value, frame, army, target, point)
                    log.entries[row]["item"] = lives[moment["life"]]["item"]
                    log.entries[row]["left_frame"] = home_frames[moment["life"]]
            elif is_waiting[army] and strays[army]["frame"] <= frame:
                is_waiting[army], stray = False, strays[army]
                target = int(stray["target"])
                row = add_entry(log, EventKind.SCOUT.value, frame, army, target, stray["point"])
                log.entries[row]["item"] = stray["item"]
                log.entries[row]["left_frame"] = stray["left_frame"]
        if not is_waiting.any():
            return


def _add_overlords(strays: Rows, land: Territory, actions: Rows, overlords: Integers) -> None:
    for army, unit in enumerate(overlords):
        if unit >= 0:
            left_frame, frame, target, point = fly_overlord(land, actions, army, unit, _LAST_FRAME)
            if frame < strays[army]["frame"]:
                stray = strays[army]
                stray["point"], stray["target"], stray["item"] = point, target, OVERLORD
                stray["frame"], stray["left_frame"] = frame, left_frame


def _stray_scouts(land: Territory, tracking: Tracking, lives: Rows, overlords: Integers) -> Rows:
    """Each army's first, among the early units that have no path. Those are workers."""
    actions, strays = tracking.actions, np.zeros(SLOTS, _STRAY)
    has_path, left_frames = (
        np.zeros(len(tracking.units) + 1, np.bool_),
        np.zeros(len(tracking.units), np.int32),
    )
    for stray in strays:
        stray["frame"] = NEVER
    for life in lives:
        has_path[life["unit"]] = True
        if life["start_frame"] < 0 and KINDS[life["item"]]["role"] == Role.WORKER:
            strays[life["army"]]["item"] = life["item"]
    for action in actions:
        unit, frame, army, point = (
            action["unit"],
            action["frame"],
            int(action["army"]),
            point_of(action),
        )
        if frame > _LAST_STRAY_FRAME:
            break
        is_gathering = action["task"] == Task.MINE or action["task"] == Task.GATHER_GAS
        if unit >= 0 and is_gathering and holder_at(land, point, frame) == army:
            left_frames[unit] = 0
        if (
            unit < 0
            or has_path[unit]
            or unit == overlords[army]
            or action["selected_count"] > 1
            or action["task"] != Task.MOVE
        ):
            continue
        is_home = holder_at(land, point, frame) == army
        left_frames[unit] = 0 if is_home else left_frames[unit] or frame
        target, base, stray = (
            enemy_at(land, army, point, frame),
            base_in(land.regions, point),
            strays[army],
        )
        arrival_frame = frame + int(action["walk_pixels"] / WORKER_SPEED)
        arrives = (
            action["next_action"] < 0 or actions[action["next_action"]]["frame"] >= arrival_frame
        )
        is_in_main = target != NOBODY and base != NOBODY and land.homes[base] == base
        if (
            is_in_main
            and arrives
            and arrival_frame < stray["frame"]
            and not tracking.units[unit]["is_building"]
        ):
            stray["point"], stray["target"] = point, target
            stray["frame"], stray["left_frame"] = arrival_frame, left_frames[unit]
    return strays
