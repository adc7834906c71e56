"""Which units each command went to, by rebuilding selections and control groups."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.parsers import Replay
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Bytes, Rows, read_uint

MAX_SELECTED = 12
_GROUPS = 10
_SELECTION = _GROUPS  # kept beside the groups, as one more list
_MAX_UNITS = 1 << 15

# A command other than selecting. It went to `members[first : first + count]`, led by `unit`.
ACTION = np.dtype(
    [
        ("frame", "i4"),
        ("first", "i4"),
        ("unit", "i4"),
        ("target", "i4"),
        ("value", "i4"),
        ("x", "i4"),
        ("y", "i4"),
        ("unit_type", "i4"),
        ("opcode", "u1"),
        ("army", "u1"),
        ("count", "u1"),
        ("queued", "?"),
    ],
    align=True,
)
# A unit, known only by its tag. It is seen when anyone selects it or clicks on it.
UNIT = np.dtype(
    [
        ("tag", "u4"),
        ("first_seen", "i4"),
        ("last_seen", "i4"),
        ("clicked_x", "i4"),
        ("clicked_y", "i4"),
        ("army", "i4"),  # of whoever gave it an order, or -1
    ]
)


class Trace(NamedTuple):
    actions: Rows
    members: NDArray[np.int32]
    units: Rows


def trace_selections(replay: Replay, armies: dict[int, int]) -> Trace:
    """`armies` maps player ids to their army, known by its start's slot. Others are ignored."""
    army_of = np.full(256, -1, np.int32)
    army_of[list(armies)] = list(armies.values())
    return Trace(*_trace(replay.commands.rows, replay.commands.data, army_of))


@kernel
def _trace(rows: Rows, data: Bytes, army_of: NDArray[np.int32]) -> tuple[Rows, Rows, Rows]:
    actions = np.empty(len(rows), ACTION)
    members = np.empty(len(rows) * MAX_SELECTED, np.int32)
    units = np.empty(_MAX_UNITS, UNIT)
    numbers = np.zeros(
        2 * _MAX_UNITS + 1, np.int32
    )  # a hash table; its last entry counts the units
    lists = np.zeros((256, _GROUPS + 1, MAX_SELECTED + 1), np.int32)  # each ends with its length
    action_count = member_count = 0
    for index in range(len(rows)):
        row = rows[index]
        opcode, army = row["opcode"], army_of[row["player_id"]]
        if army < 0 or not op.IS_UNIT_COMMAND[opcode]:
            continue
        own = lists[row["player_id"]]
        selected = own[_SELECTION]
        if op.SELECT <= opcode <= op.SELECT_REMOVE:
            _select(row, data, selected, units, numbers)
        elif opcode == op.GROUP:
            _use_group(row, own)
        else:
            action = actions[action_count]
            action_count += 1
            _describe(action, row, _see(row["tag"] + 0, row["frame"], units, numbers), units)
            action["army"], action["first"], action["count"] = army, member_count, selected[-1]
            for unit in selected[: selected[-1]]:
                members[member_count] = unit
                member_count += 1
                if units[unit]["army"] < 0:
                    units[unit]["army"] = army
                # The dead stay in our groups, so the one seen last is the likeliest to be alive.
                # But the game adds nothing to a group that a building leads.
                leader = action["unit"]
                newer = leader >= 0 and units[unit]["last_seen"] > units[leader]["last_seen"]
                if leader < 0 or (newer and opcode == op.BUILD):
                    action["unit"] = unit
    return actions[:action_count], members[:member_count], units[: numbers[-1]]


def _describe(action: Any, row: Any, target: int, units: Rows) -> None:
    action["frame"], action["opcode"], action["value"] = row["frame"], row["opcode"], row["value"]
    action["x"], action["y"], action["unit_type"] = row["x"], row["y"], row["unit_type"]
    action["queued"], action["target"], action["unit"] = row["modifier"] != 0, target, -1
    if target >= 0 and row["opcode"] != op.UNLOAD:
        units[target]["clicked_x"], units[target]["clicked_y"] = row["x"], row["y"]


def _see(tag: int, frame: int, units: Rows, numbers: NDArray[np.int32]) -> int:
    """The unit's number, or -1 for no unit."""
    if tag == 0:
        return -1
    place = (int(tag) * 40503 >> 3) % (2 * _MAX_UNITS)
    while numbers[place] and units[numbers[place] - 1]["tag"] != tag:
        place = (place + 1) % (2 * _MAX_UNITS)
    if not numbers[place]:
        if numbers[-1] == _MAX_UNITS:
            return -1
        new = units[numbers[-1]]
        new["tag"], new["first_seen"] = tag, frame
        new["army"] = new["clicked_x"] = new["clicked_y"] = -1
        numbers[-1] += 1
        numbers[place] = numbers[-1]
    units[numbers[place] - 1]["last_seen"] = frame
    return int(numbers[place] - 1)


def _select(row: Any, data: Bytes, selected: Rows, units: Rows, numbers: Rows) -> None:
    if row["opcode"] == op.SELECT:
        selected[-1] = 0
    for place in range(row["value"]):
        tag = read_uint(data, row["offset"] + 1 + place * row["tag_bytes"], row["tag_bytes"])
        unit = _see(tag, row["frame"], units, numbers)
        if row["opcode"] == op.SELECT_REMOVE:
            _remove(selected, unit)
        elif unit >= 0:
            _add(selected, unit)


def _use_group(row: Any, own: Rows) -> None:
    if row["value"] >= _GROUPS:
        return
    source, target = own[_SELECTION], own[row["value"]]
    if row["modifier"] == op.RECALL_GROUP:
        source, target = target, source
    if source[-1] and row["modifier"] != op.ADD_TO_GROUP:
        target[-1] = 0
    for place in range(source[-1]):
        _add(target, source[place] + 0)


def _add(units: Rows, unit: int) -> None:
    for place in range(units[-1]):
        if units[place] == unit:
            return
    if units[-1] == MAX_SELECTED:  # the game would not offer this, so one of ours has died
        _remove(units, units[0] + 0)
    units[units[-1]] = unit
    units[-1] += 1


def _remove(units: Rows, unit: int) -> None:
    kept = 0
    for place in range(units[-1]):
        if units[place] != unit:
            units[kept] = units[place]
            kept += 1
    units[-1] = kept
