"""Spells, Recalls, nukes and Nydus exits. Players click them over and over, and bots far more."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.maps.geometry import air_pixels
from comsat.analytics.story.events.log import NOBODY, EventKind, Log, add_entry
from comsat.analytics.story.events.territory import Territory, enemy_at, only_enemy
from comsat.analytics.story.events.whereabouts import leader_point, moments_at, reckon_flight
from comsat.analytics.tracking.lives.records import Paths
from comsat.analytics.tracking.records import Task, Tracking, point_of
from comsat.broodwar import parse_time
from comsat.broodwar.limits import SLOTS
from comsat.broodwar.spells import SPELLS
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_ORDERS = 256
_CONSUME = 145  # is how a Defiler refuels, and nobody mentions it
_IS_TOLD = np.array([order in SPELLS and order != _CONSUME for order in range(_ORDERS)])
_IS_HOSTILE = np.array([order in SPELLS and SPELLS[order].is_hostile for order in range(_ORDERS)])
# A spell that has two orders goes by the first.
_FIRST_ORDERS = np.arange(_ORDERS)
_FIRST_ORDERS[list(SPELLS)] = [min(o for o in SPELLS if SPELLS[o] == s) for s in SPELLS.values()]
_NUKE = int(_FIRST_ORDERS[op.ORDER_NUKE])

_COOLDOWN_FRAMES = 45  # no caster casts twice in less
_REPEAT_FRAMES, _REPEAT_PIXELS = 72, 96  # a Storm lasts this long, and is this wide
# Casts that are closer than this are one event.
_SPELL_FRAMES, _SPELL_PIXELS = parse_time("0:30"), 1000
_RECALL_FRAMES = parse_time("0:10")
_NUKE_FRAMES = parse_time("0:20")  # the Ghost walks into range, and then aims for 14 seconds
_NYDUS_FRAMES = parse_time("1:00")
_VICTIM_PIXELS = 400
_ARRIVED_PIXELS, _RECENT_ACTIONS = 640, 500

_CLICK = np.dtype([("point", "c16"), ("frame", "i4"), ("target", "i4")])


def log_casts(land: Territory, tracking: Tracking, lives: Rows, paths: Paths, log: Log) -> None:
    latest = np.full((SLOTS, _ORDERS), -1, np.int32)  # entries, by army and order
    clicks = np.zeros(len(tracking.units) + 1, _CLICK)  # each caster's last
    for at, action in enumerate(tracking.actions):
        order, army, frame = action["order"], int(action["army"]), action["frame"]
        point, is_cast = point_of(action), action["opcode"] == op.TARGETED_ORDER and _IS_TOLD[order]
        if action["opcode"] == op.BUILD and order == op.ORDER_NYDUS_EXIT:
            kind, frames = EventKind.NYDUS, _NYDUS_FRAMES
        elif not is_cast:
            continue
        elif order == op.ORDER_RECALL:  # the click is on those who are fetched
            kind, frames = EventKind.RECALL, _RECALL_FRAMES
        elif _FIRST_ORDERS[order] == _NUKE:
            kind, frames = EventKind.NUKE, _NUKE_FRAMES
        else:
            kind, frames = EventKind.SPELL, _SPELL_FRAMES
        is_repeat = _is_repeat(clicks[action["unit"]], action)
        order = _FIRST_ORDERS[order]
        row = latest[army, order]
        if kind == EventKind.RECALL:
            if row >= 0 and frame - log.entries[row]["frame"] <= frames:
                continue
            point = _arbiter_point(tracking, lives, paths, at) or point
        if row >= 0 and _goes_on(log.entries[row], frame, frames, point, is_repeat):
            log.entries[row]["count"] += not is_repeat
            log.entries[row]["last_frame"] = frame
            continue
        target = enemy_at(land, army, point, frame)
        if kind == EventKind.NYDUS and target == NOBODY:
            continue
        if is_cast and _IS_HOSTILE[order]:
            nearest = _nearest_enemy(land.teams, lives, moments_at(paths, frame), action)
            target = target if nearest == NOBODY else nearest
            target = only_enemy(land, army, frame) if target == NOBODY else target
        elif kind == EventKind.SPELL:
            target = NOBODY
        row = latest[army, order] = add_entry(log, kind.value, frame, army, target, point)
        log.entries[row]["order"], log.entries[row]["count"] = order, 1


def _arbiter_point(tracking: Tracking, lives: Rows, paths: Paths, row: int) -> complex:
    """Players cast once it has arrived, so one that seems nearly there is there."""
    recall = tracking.actions[row]
    point = leader_point(lives, paths, recall) or reckon_flight(tracking, row)
    for action in tracking.actions[max(row - _RECENT_ACTIONS, 0) : row][::-1]:
        if action["unit"] == recall["unit"] and action["task"] == Task.MOVE:
            is_there = air_pixels(point, point_of(action)) < _ARRIVED_PIXELS
            return point_of(action) if is_there and action["order"] != op.ORDER_RECALL else point
    return point


def _is_repeat(last: Any, action: Any) -> bool:
    """Whether a click only repeats or corrects its caster's `last`, which it then becomes."""
    frames, point = action["frame"] - last["frame"], point_of(action)
    is_same = air_pixels(point, last["point"]) < _REPEAT_PIXELS or (
        action["target"] >= 0 and action["target"] == last["target"]
    )
    last["point"], last["frame"], last["target"] = point, action["frame"], action["target"]
    return bool(frames < (_REPEAT_FRAMES if is_same else _COOLDOWN_FRAMES))


def _goes_on(entry: Any, frame: int, frames: int, point: complex, is_repeat: bool) -> bool:
    is_near = air_pixels(point, point_of(entry)) < _SPELL_PIXELS
    return bool(frame - entry["last_frame"] <= frames and (is_near or is_repeat))


def _nearest_enemy(teams: Integers, lives: Rows, moments: Rows, action: Any) -> int:
    enemy, least = NOBODY, float(_VICTIM_PIXELS)
    for moment in moments:
        life = lives[moment["life"]]
        if teams[life["army"]] != teams[action["army"]] and moment["alive"] > 0.5:
            is_clicked = action["target"] >= 0 and life["unit"] == action["target"]
            pixels = 0.0 if is_clicked else air_pixels(point_of(moment), point_of(action))
            if pixels < least:
                enemy, least = life["army"], pixels
    return enemy
