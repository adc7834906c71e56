"""Where an army had its bases, and from when."""

import numpy as np

from comsat.analytics.builds.attempts import is_likely
from comsat.analytics.builds.orders import Orders
from comsat.analytics.economy.rules import PLACED, RULES
from comsat.analytics.places import is_within
from comsat.broodwar import item_named
from comsat.parsers import GameMap
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_COMMAND_CENTER = item_named("Command Center").id
_BASE = np.dtype([("x", "i8"), ("y", "i8"), ("frame", "i8")])


def find_depots(orders: Orders, attempts: Rows, game_map: GameMap, slot: int) -> Rows:
    """The centre of each depot, and the frame at which it completes or lands."""
    x, y = next(((s.x, s.y) for s in game_map.starts if s.slot == slot), (-1, -1))
    return _depots(orders.actions, orders.errands, attempts, x, y)


@kernel
def _depots(actions: Rows, errands: Rows, attempts: Rows, start_x: int, start_y: int) -> Rows:
    bases = np.empty(len(actions) + 1, _BASE)
    count = _add(bases, 0, start_x, start_y, 0) if start_x >= 0 else 0
    for attempt in attempts:
        rule, site = RULES[attempt["item"]], errands[attempt["action"]]
        if is_likely(attempt, PLACED) and rule["depot"]:
            ready_frame = attempt["frame"] + rule["frames"]
            count = _add(bases, count, site["x"] + 0, site["y"] + 0, ready_frame)
    for action in actions:
        lands = action["opcode"] == op.BUILD and action["value"] == op.ORDER_LAND
        if lands and action["unit_type"] == _COMMAND_CENTER:
            x, y = action["x"] * 32 + 64, action["y"] * 32 + 48
            count = _add(bases, count, x, y, action["frame"] + 0)
    return bases[:count]


def _add(bases: Rows, count: int, x: int, y: int, frame: int) -> int:
    bases[count]["x"], bases[count]["y"], bases[count]["frame"] = x, y, frame
    return count + 1


def is_near_a_base(x: float, y: float, bases: Rows, pixels: int) -> bool:
    for base in bases:  # noqa: SIM110, as a kernel cannot run a generator
        if is_within(x - base["x"], y - base["y"], pixels):
            return True
    return False
