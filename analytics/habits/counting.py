"""Counting each player's habits from a replay's commands.

Neither names nor places count, and of what is made, only whether it is a worker.
"""

from collections.abc import Collection
from enum import IntEnum
from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.habits.packing import (
    BIN_COUNT,
    FIRST_COMMANDS,
    GROUPS,
    KEYS,
    KINDS,
    OPENING_KINDS,
    RUN_STEPS,
    STARTS,
    STEPS,
    pack,
)
from comsat.broodwar import item_named, parse_time
from comsat.broodwar.limits import MOST_SELECTED, PLAYER_IDS
from comsat.parsers import Replay
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

LAST_FRAME = parse_time("10:00")  # later on, the state of the game dictates more than habit does
LEAST_COMMANDS = 20
_EARLY_FRAMES = parse_time("2:00")  # with little to do, people warm up in their own way
_FRAMES_PER_COMMAND = 5  # a bot that is faster than this shows no more of itself


class _Kind(IntEnum):
    SELECT_ONE = 0
    SELECT_MANY = 1
    SHIFT_SELECT = 2
    SET_KEY = 3
    USE_KEY = 4
    CLICK_GROUND = 5
    CLICK_UNIT = 6
    ATTACK = 7
    AIM = 8
    TRAIN_WORKER = 9
    TRAIN = 10
    BUILD = 11
    HALT = 12
    OTHER = 13


class _Group(IntEnum):
    SELECTING = 0
    SETTING_KEYS = 1
    USING_KEYS = 2
    CLICKING = 3
    ORDERING = 4
    TRAINING = 5


_GROUP_OF = np.full(len(_Kind), _Group.ORDERING)
_GROUP_OF[[_Kind.SELECT_ONE, _Kind.SELECT_MANY, _Kind.SHIFT_SELECT]] = _Group.SELECTING
_GROUP_OF[_Kind.SET_KEY] = _Group.SETTING_KEYS
_GROUP_OF[_Kind.USE_KEY] = _Group.USING_KEYS
_GROUP_OF[[_Kind.CLICK_GROUND, _Kind.CLICK_UNIT]] = _Group.CLICKING
_GROUP_OF[[_Kind.TRAIN_WORKER, _Kind.TRAIN]] = _Group.TRAINING
# The histogram for the pause between two groups, or -1 for pairs too rare to time.
_PAUSE_OF = np.array(
    [
        [0, 1, 2, 3, 4, 5],
        [-1, -1, 6, -1, -1, -1],
        [7, -1, 8, 9, 10, 11],
        [12, -1, 13, 14, -1, -1],
        [15, -1, 16, -1, 17, -1],
        [18, -1, 19, -1, -1, 20],
    ]
)
_DOUBLE_TAP = 21
# Where each bin but the first begins.
_PAUSE_FRAMES = np.array([1, 3, 5, 7, 9, 13, 19, 31, 61])
_SQUARED_PIXELS = np.array([1, 3, 6, 12, 24, 48, 96, 200, 500]) ** 2
_RUN_LENGTHS = np.array([2, 3, 4, 6, 10])

_SCV, _DRONE, _PROBE = (item_named(name).id for name in ("scv", "drone", "probe"))
_RARE_ORDERS = np.array(
    [
        *(op.ORDER_MOVE, op.ORDER_ATTACK, op.ORDER_ATTACK_MOVE, op.ORDER_RALLY_TO_UNIT),
        *(op.ORDER_RALLY_TO_GROUND, op.ORDER_PATROL, op.ORDER_GATHER, op.ORDER_REPAIR),
    ]
)
_RARE_OPCODES = np.array(
    [op.SELECT_ADD, op.SELECT_REMOVE, op.STOP, op.HOLD, op.RETURN_CARGO, op.CANCEL_TRAIN]
)
# The bins of rare commands: each of those orders, any other, each of those opcodes, and four more.
_OTHER_ORDER = len(_RARE_ORDERS)
_FIRST_OPCODE = _OTHER_ORDER + 1
_ADD_TO_KEY, _QUEUED_CLICK, _CANCEL, _QUEUED_ORDER = (
    _FIRST_OPCODE + len(_RARE_OPCODES) + at for at in range(4)
)

# A kernel cannot read a dictionary.
_KEYS_SET, _KEYS_USED = STARTS["keys set"], STARTS["keys used"]
_KEYS_SET_EARLY, _KEY_PAIRS = STARTS["keys set early"], STARTS["key after key"]
_KIND_PAIRS, _KIND_PAIRS_EARLY = STARTS["kind after kind"], STARTS["kind after kind early"]
_THREES, _RUNS, _FIRSTS = STARTS["threes"], STARTS["runs"], STARTS["first commands"]
_SIZES, _DISTANCES = STARTS["selection sizes"], STARTS["click distances"]
_RARE, _PAUSES, _PAUSES_EARLY = STARTS["rare commands"], STARTS["pauses"], STARTS["pauses early"]
_PAIR_PAUSES = STARTS["pauses of pair 0"]

_HAND = np.dtype(
    [
        ("commands", "i4"),
        ("frame", "i4"),  # this and the next two are of the previous command
        ("row", "i4"),
        ("kind", "i4"),
        ("group_before", "i4"),  # of the one before that
        ("run_length", "i4"),
    ]
)


def habits_by_slot(
    replay: Replay, slots: Collection[int], until_frame: int = LAST_FRAME
) -> dict[int, bytes]:
    """Packed, for those of the slots that gave enough commands."""
    people = [p for p in replay.participants if p.slot in slots and p.player_id is not None]
    player_rows = np.full(PLAYER_IDS, -1, np.int32)
    for player_row, person in enumerate(people):
        player_rows[person.player_id] = player_row
    counts, hands = np.zeros((len(people), BIN_COUNT), np.int32), np.zeros(len(people), _HAND)
    _count_habits(replay.commands.rows, until_frame, player_rows, hands, counts)
    packed = pack(counts, np.minimum(hands["commands"], 1 + hands["frame"] // _FRAMES_PER_COMMAND))
    return {
        person.slot: row.tobytes()
        for person, row, commands in zip(people, packed, hands["commands"], strict=True)
        if commands >= LEAST_COMMANDS
    }


@kernel
def _count_habits(
    rows: Rows, until_frame: int, player_rows: Integers, hands: Rows, counts: Integers
) -> None:
    for index in range(len(rows)):
        row = rows[index]
        if row["frame"] >= until_frame:
            break
        player_row = player_rows[row["player_id"]]
        if player_row < 0 or not op.IS_UNIT_COMMAND[row["opcode"]]:
            continue
        hand, bins, kind = hands[player_row], counts[player_row], _kind_of(row)
        _count_command(row, kind, hand, bins)
        if hand["commands"]:
            _count_pair(rows[hand["row"]], row, kind, hand, bins)
        hand["group_before"] = _GROUP_OF[hand["kind"]]
        hand["frame"], hand["row"], hand["kind"] = row["frame"], index, kind
        hand["commands"] += 1
        hand["run_length"] += 1


def _count_command(row: Any, kind: int, hand: Any, bins: Integers) -> None:
    key = int(row["value"]) % KEYS
    if kind == _Kind.SET_KEY.value:
        bins[_KEYS_SET + key * 2 + int(hand["kind"] == _Kind.SELECT_MANY.value)] += 1
        bins[_KEYS_SET_EARLY + key] += row["frame"] < _EARLY_FRAMES
    elif kind == _Kind.USE_KEY.value:
        bins[_KEYS_USED + key] += 1
    elif row["opcode"] == op.SELECT:
        bins[_SIZES + min(int(row["value"]), MOST_SELECTED)] += 1
    if hand["commands"] < FIRST_COMMANDS:
        bins[_FIRSTS + hand["commands"] * GROUPS + _GROUP_OF[kind]] += 1
    rare = _rare_bin(row)
    if rare >= 0:
        bins[_RARE + rare] += 1


def _count_pair(before: Any, row: Any, kind: int, hand: Any, bins: Integers) -> None:
    last_kind, pause = hand["kind"], _bin_of(row["frame"] - before["frame"], _PAUSE_FRAMES)
    last_group, group = _GROUP_OF[last_kind], _GROUP_OF[kind]
    pair = _PAUSE_OF[last_group, group]
    bins[_KIND_PAIRS + last_kind * KINDS + kind] += 1
    bins[_PAUSES + pause] += 1
    if row["frame"] < _EARLY_FRAMES:
        most = OPENING_KINDS - 1
        bins[_KIND_PAIRS_EARLY + min(last_kind, most) * OPENING_KINDS + min(kind, most)] += 1
        bins[_PAUSES_EARLY + min(group, _Group.CLICKING.value) * STEPS + pause] += 1
    if hand["commands"] > 1:
        bins[_THREES + (hand["group_before"] * GROUPS + last_group) * GROUPS + group] += 1
    if group != last_group:
        bins[_RUNS + last_group * RUN_STEPS + _bin_of(hand["run_length"], _RUN_LENGTHS)] += 1
        hand["run_length"] = 0
    elif kind == _Kind.USE_KEY.value:
        last_key, key = int(before["value"]) % KEYS, int(row["value"]) % KEYS
        bins[_KEY_PAIRS + last_key * KEYS + key] += 1
        pair = _DOUBLE_TAP if key == last_key else pair
    elif row["opcode"] == op.RIGHT_CLICK:
        across = np.int64(row["x"]) - np.int64(before["x"])
        down = np.int64(row["y"]) - np.int64(before["y"])
        bins[_DISTANCES + _bin_of(across * across + down * down, _SQUARED_PIXELS)] += 1
    if pair >= 0:
        bins[_PAIR_PAUSES + pair * STEPS + pause] += 1


def _bin_of(value: Any, starts: Any) -> int:
    found = 0
    for start in starts:
        found += value >= start
    return found


def _kind_of(row: Any) -> int:
    opcode, value = row["opcode"], row["value"]
    if opcode == op.GROUP:
        return _Kind.USE_KEY.value if row["modifier"] == op.RECALL_GROUP else _Kind.SET_KEY.value
    if opcode == op.SELECT:
        return _Kind.SELECT_MANY.value if value > 1 else _Kind.SELECT_ONE.value
    if opcode == op.SELECT_ADD or opcode == op.SELECT_REMOVE:
        return _Kind.SHIFT_SELECT.value
    if opcode == op.RIGHT_CLICK:
        return _Kind.CLICK_UNIT.value if row["tag"] else _Kind.CLICK_GROUND.value
    if opcode == op.TARGETED_ORDER:
        attacks = value == op.ORDER_ATTACK or value == op.ORDER_ATTACK_MOVE
        return _Kind.ATTACK.value if attacks else _Kind.AIM.value
    if opcode == op.TRAIN or opcode == op.MORPH:
        made = row["unit_type"]
        is_worker = int(made) in (_SCV, _DRONE, _PROBE)
        return _Kind.TRAIN_WORKER.value if is_worker else _Kind.TRAIN.value
    if opcode == op.BUILD:
        return _Kind.BUILD.value
    return _Kind.HALT.value if opcode == op.STOP or opcode == op.HOLD else _Kind.OTHER.value


def _rare_bin(row: Any) -> int:
    """Commands that some people give all the time and others never. -1 for the rest."""
    opcode = row["opcode"]
    if opcode == op.GROUP:
        return _ADD_TO_KEY if row["modifier"] == op.ADD_TO_GROUP else -1
    if opcode == op.RIGHT_CLICK:
        return _QUEUED_CLICK if row["modifier"] else -1
    if opcode == op.TARGETED_ORDER:
        if row["modifier"]:
            return _QUEUED_ORDER
        for at in range(len(_RARE_ORDERS)):
            if row["value"] == _RARE_ORDERS[at]:
                return at
        return _OTHER_ORDER
    for at in range(len(_RARE_OPCODES)):
        if opcode == _RARE_OPCODES[at]:
            return _FIRST_OPCODE + at
    return _CANCEL if opcode == op.CANCEL_CONSTRUCTION or opcode == op.CANCEL_MORPH else -1
