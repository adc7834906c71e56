"""The command block, decoded into one array with no Python object for any command."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.broodwar.reprs import short_repr
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op

MAX_COMMANDS = 5_000_000
MAX_FRAME = 4_000_000  # 46 hours
NO_UNIT_TYPE = 228

Bytes = NDArray[np.uint8]
Rows = NDArray[Any]  # a structured array

COMMAND = np.dtype(
    [
        ("frame", "i4"),
        ("offset", "i4"),
        ("tag", "u4"),
        ("value", "u4"),
        ("x", "u2"),
        ("y", "u2"),
        ("unit_type", "u2"),
        ("player_id", "u1"),
        ("opcode", "u1"),
        ("modifier", "u1"),
        ("tag_bytes", "u1"),
    ],
    align=True,
)


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class Commands:
    """Every command of a replay, in order. `rows["frame"]` and the like are columns.

    - `opcode` is the classic one, also for the 32-bit forms of patch 1.21.
    - `x` and `y` are pixels, but the top-left tile for a build command.
    - `tag` is the target unit and `unit_type` the type targeted or made (228 for none).
    - `value` is the order id, tech, upgrade, group, queue position, selection size, chat
      sender's slot, leave reason or bit mask, whichever the opcode carries.
    - `modifier` is non-zero for a queued order; for a control group it is 0 to assign, 1 to
      recall and 2 to add.
    - `offset` is where the payload starts in `data`, the decoded block.
    """

    rows: Rows
    data: Bytes
    unread_records: int
    unread_bytes: int

    def __len__(self) -> int:
        return len(self.rows)

    def of_kind(self, opcode: int) -> Rows:
        """The rows with this opcode."""
        return self.rows.compress(self.rows["opcode"] == opcode)


def parse_commands(block: bytes) -> Commands:
    data = np.frombuffer(block, np.uint8)
    # A command has two bytes at least, and the limit is checked between records of up to 255.
    rows = np.zeros(min(len(data) // 2, MAX_COMMANDS + 128), COMMAND)
    count, unread_records, end = _scan(data, rows)
    rows.resize(count, refcheck=False)
    return Commands(rows, data, unread_records, len(data) - end)


def read_uint(data: Bytes, at: int, width: int) -> int:
    value = np.int64(0)
    for byte in range(width):
        value |= np.int64(data[at + byte]) << (8 * byte)
    return int(value)


@kernel
def _scan(data: Bytes, rows: Rows) -> tuple[int, int, int]:
    """Gives the number of commands, that of unread records, and where it stopped."""
    count = unread_records = at = last_frame = 0
    while at + 5 <= len(data) and count < MAX_COMMANDS:
        frame = read_uint(data, at, 4)
        if not last_frame <= frame <= MAX_FRAME:  # time runs forward, so the rest is noise
            break
        last_frame = frame
        end = min(at + 5 + read_uint(data, at + 4, 1), len(data))
        at += 5
        while at < end:
            length = _payload_bytes(data, at + 2, end) if at + 2 <= end else op.UNKNOWN
            if length < 0 or at + 2 + length > end:
                # Payloads carry no length, so the next known boundary is the next record.
                unread_records += 1
                break
            rows[count]["frame"] = frame
            _decode(data, at + 2, length, rows[count])
            count += 1
            at += 2 + length
        at = end
    return count, unread_records, at


def _payload_bytes(data: Bytes, at: int, end: int) -> int:
    opcode = data[at - 1]
    length = int(op.PAYLOAD_BYTES[opcode])
    if length == op.REST_OF_RECORD:
        return end - at
    if length == op.TAG_LIST and at < end:
        return 1 + read_uint(data, at, 1) * (2 if op.CLASSIC_FORM[opcode] == opcode else 4)
    if length == op.BY_EDIT_KIND and at + 1 < end:
        if data[at] == 0:  # a unit
            return 8
        if data[at] == 1:  # a player's research, or resources
            return 5 if data[at + 1] < 2 else 7
    return length


def _decode(data: Bytes, at: int, length: int, row: Any) -> None:
    opcode = op.CLASSIC_FORM[data[at - 1]]
    tag_bytes = 2 if opcode == data[at - 1] else 4
    row["player_id"] = data[at - 2]
    row["opcode"] = opcode
    row["offset"] = at
    row["tag_bytes"] = tag_bytes
    row["unit_type"] = NO_UNIT_TYPE
    if opcode == op.RIGHT_CLICK or opcode == op.TARGETED_ORDER:
        row["x"], row["y"] = read_uint(data, at, 2), read_uint(data, at + 2, 2)
        row["tag"] = read_uint(data, at + 4, tag_bytes)
        row["unit_type"] = read_uint(data, at + 4 + tag_bytes, 2)
        row["modifier"] = data[at + length - 1]
        if opcode == op.TARGETED_ORDER:
            row["value"] = data[at + length - 2]
    elif opcode == op.GROUP:
        row["modifier"], row["value"] = data[at], data[at + 1]
    elif op.SELECT <= opcode <= op.SELECT_REMOVE or opcode == op.CHAT:
        row["value"] = data[at]
    elif opcode == op.BUILD:
        row["value"] = data[at]
        row["x"], row["y"] = read_uint(data, at + 1, 2), read_uint(data, at + 3, 2)
        row["unit_type"] = read_uint(data, at + 5, 2)
    elif opcode == op.TRAIN or opcode == op.MORPH or opcode == op.MORPH_BUILDING:
        row["unit_type"] = read_uint(data, at, 2)
    elif opcode == op.UNLOAD:
        row["tag"] = read_uint(data, at, tag_bytes)
    elif opcode == op.LIFT_OFF or opcode == op.PING:
        row["x"], row["y"] = read_uint(data, at, 2), read_uint(data, at + 2, 2)
    elif length == 1 and op.IS_UNIT_COMMAND[opcode] and opcode < op.RESEARCH:
        row["modifier"] = data[at]  # stop, siege, burrow and the like can be queued
    elif length <= 4:
        row["value"] = read_uint(data, at, length)
