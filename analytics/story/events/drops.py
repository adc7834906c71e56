"""Drops: transports that unload at an enemy's base."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Floats, Integers
from comsat.analytics.maps.geometry import air_pixels
from comsat.analytics.story.events.log import NOBODY, STRUCK_OUT, EventKind, Log, add_entry
from comsat.analytics.story.events.territory import Territory, base_in, base_near, enemy_at
from comsat.analytics.story.events.whereabouts import leader_point, moments_at
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import Paths
from comsat.analytics.tracking.records import Task, Tracking, point_of, selected_units
from comsat.broodwar import parse_time
from comsat.broodwar.limits import SLOTS
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_PAUSE_FRAMES = parse_time("0:40")  # a Reaver is picked up and put down many times in one drop
_BATTLE_TRANSPORTS, _BATTLE_FRAMES, _BATTLE_PIXELS = 2, parse_time("0:15"), 1000

_TAG = np.dtype(
    [
        ("goal", "c16"),  # or 0 if it was never sent anywhere
        ("item", "i4"),  # if it is a transport. Otherwise -1
        ("transport", "i4"),  # that it was told to board, or -1
        ("entry", "i4"),  # the last drop that it made, or -1
    ],
    align=True,
)


def log_drops(land: Territory, tracking: Tracking, lives: Rows, paths: Paths, log: Log) -> None:
    actions, selections = tracking.actions, tracking.selections
    last_frames = np.full(SLOTS, -1)  # after which an army unloads no more
    for action in actions:
        if action["opcode"] == op.UNLOAD or action["order"] == op.ORDER_UNLOAD_AT:
            last_frames[action["army"]] = action["frame"]
    tags = _new_tags(len(tracking.units), lives)
    latest = np.full((SLOTS, len(land.depots)), -1)  # entries, by army and home
    for action in actions:
        leader, frame, army = action["unit"], action["frame"], int(action["army"])
        if leader < 0 or frame > last_frames[army]:
            continue
        if action["opcode"] == op.TARGETED_ORDER and action["order"] == op.ORDER_UNLOAD_AT:
            point = point_of(action)
        elif action["opcode"] == op.UNLOAD and tags[leader]["goal"] != 0:  # a Bunker never moves
            point = leader_point(lives, paths, action) or tags[leader]["goal"]
        else:
            if action["task"] == Task.MOVE:
                _note_move(tags, action, selections)
            continue
        target = enemy_at(land, army, point, frame)
        if target != NOBODY:
            home = land.homes[base_near(land, point)]
            row = latest[army, home]
            if row < 0 or frame - log.entries[row]["last_frame"] > _PAUSE_FRAMES:
                row = add_entry(log, EventKind.DROP.value, frame, army, target, point)
            latest[army, home], log.entries[row]["last_frame"] = row, frame
            for unit in selected_units(tracking, action):
                if tags[unit]["entry"] != row and tags[unit]["item"] >= 0:
                    tags[unit]["entry"], log.entries[row]["item"] = row, tags[unit]["item"]
                    log.entries[row]["count"] += 1
                    _add_cargo(log.units[row], unit, tags, lives, moments_at(paths, frame))
        tags[leader]["goal"] = point


def strike_battle_drops(land: Territory, log: Log) -> None:
    """A Shuttle that unloads amid its own army, outside a base, is only part of the attack."""
    entries = log.entries[: log.length[0]]
    for drop in entries:
        is_small = drop["kind"] == EventKind.DROP and drop["count"] <= _BATTLE_TRANSPORTS
        if is_small and base_in(land.regions, point_of(drop)) == NOBODY:
            for attack in entries:
                if (
                    attack["kind"] == EventKind.ATTACK
                    and attack["army"] == drop["army"]
                    and attack["frame"] <= drop["frame"] <= attack["last_frame"] + _BATTLE_FRAMES
                    and air_pixels(point_of(attack), point_of(drop)) < _BATTLE_PIXELS
                ):
                    drop["kind"] = STRUCK_OUT


def _new_tags(count: int, lives: Rows) -> Rows:
    tags = np.zeros(count + 1, _TAG)  # the last is for no tag
    for tag in tags:
        tag["item"] = tag["transport"] = tag["entry"] = -1
    for life in lives:
        kind = KINDS[life["item"]]
        if life["unit"] >= 0 and kind["carries_units"] and kind["flies"]:
            tags[life["unit"]]["item"] = life["item"]
    return tags


def _note_move(tags: Rows, action: Any, selections: Integers) -> None:
    """Units board by a click on the transport, or the transport fetches one by a click on it."""
    target, has_transport = action["target"], False
    first, end = action["first_selected"], action["first_selected"] + action["selected_count"]
    for at in range(first, end):
        has_transport |= tags[selections[at]]["item"] >= 0
    for at in range(first, end):
        unit = selections[at]
        tags[unit]["goal"] = point_of(action)
        if tags[target]["item"] >= 0:
            tags[unit]["transport"] = target
        elif not has_transport:
            tags[unit]["transport"] = -1
        elif target >= 0 and tags[unit]["item"] >= 0:
            tags[target]["transport"] = unit


def _add_cargo(units: Floats, transport: int, tags: Rows, lives: Rows, moments: Rows) -> None:
    army = NOBODY
    for moment in moments:
        if lives[moment["life"]]["unit"] == transport:
            army = lives[moment["life"]]["army"]
    for moment in moments:
        life = lives[moment["life"]]
        kind = KINDS[life["item"]]
        is_aboard = tags[life["unit"]]["transport"] == transport and life["army"] == army
        if is_aboard and not kind["flies"] and kind["role"] != Role.BUILDING:
            units[life["item"]] += moment["alive"]
