"""Which units each command went to, by rebuilding selections and control groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.maps.geometry import TILE_PIXELS
from comsat.analytics.tracking.armies import Army
from comsat.analytics.tracking.ordered_items import item_ordered
from comsat.analytics.tracking.records import ACTION, PICK, UNIT, Tracking
from comsat.broodwar import ITEMS, Kind
from comsat.broodwar.limits import CONTROL_GROUPS, MOST_SELECTED, PLAYER_IDS
from comsat.parsers import Commands
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import NO_UNIT_TYPE, Bytes, Rows, read_uint

_MAX_UNITS = 1 << 15
_SELECTION = CONTROL_GROUPS  # kept beside the control groups, as one more group

_GROUP = np.dtype([("units", "i4", MOST_SELECTED), ("count", "i4")])
# A hash table from tags to units. An entry is the unit's row plus one, or 0 if it is empty.
_TAG_INDEX = np.dtype([("entries", "i4", 2 * _MAX_UNITS), ("count", "i4")])

_HALF_SIZES = np.zeros((NO_UNIT_TYPE + 1, 2), np.int32)  # in pixels, by unit type
for _item in ITEMS:
    if _item.kind is Kind.BUILDING:
        _HALF_SIZES[_item.id] = np.array([_item.tile_width, _item.tile_height]) * TILE_PIXELS // 2


def follow_selections(commands: Commands, armies: Sequence[Army]) -> Tracking:
    """The actions and the units, with no tasks yet. Observers' commands are left out."""
    army_of = np.full(PLAYER_IDS, -1, np.int32)
    for army in armies:
        army_of[list(army.player_ids)] = army.start_slot
    return Tracking(*_follow(commands.rows, commands.data, army_of))


@kernel
def _follow(commands: Rows, data: Bytes, army_of: Integers) -> tuple[Rows, Integers, Rows, Rows]:
    actions, action_count = np.empty(len(commands), ACTION), 0
    selections, selected_count = np.empty(len(commands) * MOST_SELECTED, np.int32), 0
    units, tags = np.empty(_MAX_UNITS, UNIT), np.zeros(1, _TAG_INDEX)
    picks, pick_count = np.empty(len(data) // 2, PICK), 0  # a tag has two bytes at least
    groups = np.zeros((len(army_of), CONTROL_GROUPS + 1), _GROUP)
    for command in commands:
        opcode, player_id, frame = command["opcode"], command["player_id"], command["frame"]
        if army_of[player_id] < 0 or not op.IS_UNIT_COMMAND[opcode]:
            continue
        selection = groups[player_id, _SELECTION]
        if op.SELECT <= opcode <= op.SELECT_REMOVE:
            count = _select(command, data, selection, units, tags[0], picks[pick_count:])
            for pick in picks[pick_count : pick_count + count]:
                pick["frame"], pick["army"], pick["count"] = frame, army_of[player_id], count
            pick_count += count
        elif opcode == op.GROUP:
            if command["value"] < CONTROL_GROUPS:
                _use_control_group(command, selection, groups[player_id, command["value"]])
        else:
            action = actions[action_count]
            action_count += 1
            _describe(action, command)
            action["army"] = army_of[player_id]
            action["target"] = target = _see(command["tag"], frame, units, tags[0])
            if target >= 0 and opcode != op.UNLOAD:
                units[target]["clicked_x"], units[target]["clicked_y"] = command["x"], command["y"]
            action["unit"] = _leader(selection, opcode, units)
            action["first_selected"], action["selected_count"] = selected_count, selection["count"]
            for place in range(selection["count"]):
                selections[selected_count] = unit = selection["units"][place]
                selected_count += 1
                if units[unit]["army"] < 0:
                    units[unit]["army"] = action["army"]
    units = units[: tags["count"][0]]
    return actions[:action_count], selections[:selected_count], units, picks[:pick_count]


def _describe(action: Any, command: Any) -> None:
    opcode = command["opcode"]
    action["frame"], action["opcode"] = command["frame"], opcode
    action["item"], action["unit_type"] = item_ordered(command), command["unit_type"]
    action["is_queued"] = command["modifier"] != 0
    action["order"] = action["queue_place"] = action["tile_x"] = action["tile_y"] = -1
    action["x"], action["y"] = command["x"], command["y"]
    if opcode == op.CANCEL_TRAIN:
        action["queue_place"] = command["value"]
    elif opcode == op.TARGETED_ORDER:
        action["order"] = command["value"]
    elif opcode == op.BUILD:
        action["order"] = command["value"]
        action["tile_x"], action["tile_y"] = command["x"], command["y"]
        unit_type = min(action["unit_type"], NO_UNIT_TYPE)
        action["x"] = action["tile_x"] * TILE_PIXELS + _HALF_SIZES[unit_type, 0]
        action["y"] = action["tile_y"] * TILE_PIXELS + _HALF_SIZES[unit_type, 1]


def _leader(selection: Any, opcode: int, units: Rows) -> int:
    """The dead stay in our groups, so a builder is the one seen last, the likeliest to be alive.

    Otherwise it is the first, since the game adds nothing to a group that a building leads.
    """
    if selection["count"] == 0:
        return -1
    leader = selection["units"][0]
    if opcode == op.BUILD:
        for unit in selection["units"][: selection["count"]]:
            if units[unit]["last_seen_frame"] > units[leader]["last_seen_frame"]:
                leader = unit
    return int(leader)


def _see(tag: int, frame: int, units: Rows, tags: Any) -> int:
    """The unit with this tag, which is added if it is new; or -1 for no unit."""
    if tag == 0:
        return -1
    entries = tags["entries"]
    place = (int(tag) * 40503 >> 3) % len(entries)
    while entries[place] and units[entries[place] - 1]["tag"] != tag:
        place = (place + 1) % len(entries)
    if not entries[place]:
        if tags["count"] == _MAX_UNITS:
            return -1
        new = units[tags["count"]]
        new["tag"], new["first_seen_frame"] = tag, frame
        new["army"] = new["clicked_x"] = new["clicked_y"] = -1
        tags["count"] += 1
        entries[place] = tags["count"]
    units[entries[place] - 1]["last_seen_frame"] = frame
    return int(entries[place] - 1)


def _select(command: Any, data: Bytes, selection: Any, units: Rows, tags: Any, picks: Rows) -> int:
    """Gives the number of `picks` that it fills with a unit."""
    if command["opcode"] == op.SELECT:
        selection["count"] = 0
    width, count = command["tag_bytes"], 0
    for place in range(command["value"]):
        tag = read_uint(data, command["offset"] + 1 + place * width, width)
        unit = _see(tag, command["frame"], units, tags)
        if unit < 0:
            continue
        picks[count]["unit"] = unit
        count += 1
        if command["opcode"] == op.SELECT_REMOVE:
            _remove(selection, unit)
        else:
            _add(selection, unit)
    return count


def _use_control_group(command: Any, selection: Any, group: Any) -> None:
    source, target = selection, group
    if command["modifier"] == op.RECALL_GROUP:
        source, target = group, selection
    if source["count"] and command["modifier"] != op.ADD_TO_GROUP:
        target["count"] = 0
    for place in range(source["count"]):
        _add(target, source["units"][place])


def _add(group: Any, unit: int) -> None:
    for place in range(group["count"]):
        if group["units"][place] == unit:
            return
    if group["count"] == MOST_SELECTED:  # the game would not offer this, so one of ours has died
        _remove(group, group["units"][0])
    group["units"][group["count"]] = unit
    group["count"] += 1


def _remove(group: Any, unit: int) -> None:
    kept = 0
    for place in range(group["count"]):
        if group["units"][place] != unit:
            group["units"][kept] = group["units"][place]
            kept += 1
    group["count"] = kept
