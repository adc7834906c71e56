"""A player's use of control groups, and how often their orders jump across the map."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.tracking.ordered_items import item_ordered
from comsat.broodwar import ITEMS
from comsat.broodwar.clock import FRAME_MS
from comsat.broodwar.limits import CONTROL_GROUPS, PLAYER_IDS
from comsat.parsers import Replay
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_SCREEN_WIDTH, _SCREEN_HEIGHT = 640, 400  # in pixels
_KEY = np.dtype([("assigns", "i4"), ("recalls", "i4"), ("orders", "i4"), ("first_frame", "i4")])
# For each player id: their row in the counts, the key that is selected, and their latest click.
_HAND = np.dtype([("player_row", "i4"), ("key", "i4"), ("x", "i4"), ("y", "i4")])


class Hotkey(NamedTuple):
    """`makes` is what was most often ordered through it, unless it mostly sent units about."""

    key: int
    assigns: int
    recalls: int
    first_frame: int
    makes: str | None


class Controls(NamedTuple):
    hotkeys: list[Hotkey]
    minute_switches: list[int]


def controls_by_slot(replay: Replay) -> dict[int, Controls]:
    rows = replay.commands.rows
    people = [person for person in replay.participants if person.player_id is not None]
    hands = np.full(PLAYER_IDS, -1, _HAND)
    hands["player_row"][[person.player_id or 0 for person in people]] = range(len(people))
    keys = np.zeros((len(people), CONTROL_GROUPS), _KEY)
    made = np.zeros((len(people), CONTROL_GROUPS, len(ITEMS)), np.int32)
    minutes = int(rows["frame"][-1]) * FRAME_MS // 60_000 + 1 if len(rows) else 0
    switches = np.zeros((len(people), minutes), np.int32)
    _count_controls(rows, hands, keys, made, switches)
    usual, counts = made.argmax(axis=2).tolist(), made.sum(axis=2).tolist()
    return {
        person.slot: Controls(
            [
                Hotkey(
                    key,
                    assigns,
                    recalls,
                    first_frame,
                    ITEMS[usual[at][key]].name if counts[at][key] > orders else None,
                )
                for key, (assigns, recalls, orders, first_frame) in enumerate(keys[at].tolist())
                if assigns
            ],
            switches[at].tolist(),
        )
        for at, person in enumerate(people)
    }


@kernel
def _count_controls(
    rows: Rows, hands: Rows, keys: Rows, made: Integers, switches: Integers
) -> None:
    for index in range(len(rows)):
        row = rows[index]
        hand, opcode = hands[row["player_id"]], row["opcode"]
        player_row = hand["player_row"]
        if player_row < 0:
            continue
        if opcode == op.GROUP and row["value"] < CONTROL_GROUPS:
            key = keys[player_row, row["value"]]
            if row["modifier"] == op.RECALL_GROUP:
                key["recalls"] += 1
                hand["key"] = row["value"]
            else:
                key["first_frame"] = key["first_frame"] if key["assigns"] else row["frame"]
                key["assigns"] += 1
        elif opcode == op.SELECT:
            # Larvae are selected from their Hatchery, which takes a command of its own.
            hand["key"] = hand["key"] if hand["key"] >= 0 and _is_larva_pick(rows, index) else -1
        elif opcode == op.RIGHT_CLICK or opcode == op.TARGETED_ORDER:
            x, y = np.int64(row["x"]), np.int64(row["y"])
            is_far = abs(x - hand["x"]) > _SCREEN_WIDTH or abs(y - hand["y"]) > _SCREEN_HEIGHT
            minute = int(row["frame"]) * FRAME_MS // 60_000
            switches[player_row, minute] += is_far and hand["x"] >= 0
            hand["x"], hand["y"] = x, y
            order = row["value"] if opcode == op.TARGETED_ORDER else -1
            if hand["key"] >= 0 and order not in op.RALLY_ORDERS:
                keys[player_row, hand["key"]]["orders"] += 1
        elif hand["key"] >= 0 and item_ordered(row) >= 0:
            made[player_row, hand["key"], item_ordered(row)] += 1


def _is_larva_pick(rows: Rows, index: int) -> bool:
    """Whether the player's next command is a morph."""
    for later in range(index + 1, min(index + 50, len(rows))):
        if rows[later]["player_id"] == rows[index]["player_id"]:
            return bool(rows[later]["opcode"] == op.MORPH)
    return False
