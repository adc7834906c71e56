"""Where an army had its bases, and from when."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.economy.rules import RULES
from comsat.analytics.maps.geometry import Points
from comsat.analytics.tracking.records import point_of
from comsat.broodwar import item_named
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_COMMAND_CENTER = item_named("Command Center").id


class Depots(NamedTuple):
    centres: Points
    ready_frames: NDArray[np.int64]  # when each completes or lands


def find_depots(actions: Rows, attempts: Rows, main: complex | None) -> Depots:
    found = [] if main is None else [(main, 0)]
    found += _built_or_landed(actions, attempts)
    centres, ready_frames = [centre for centre, _ in found], [frame for _, frame in found]
    return Depots(np.array(centres, np.complex128), np.array(ready_frames, np.int64))


@kernel
def _built_or_landed(actions: Rows, attempts: Rows) -> list[tuple[complex, int]]:
    found = []
    for attempt in attempts:
        rule = RULES[attempt["item"]]
        if rule["is_depot"] and attempt["log_odds"] > 0:
            found.append((point_of(actions[attempt["action"]]), attempt["frame"] + rule["frames"]))
    for action in actions:
        lands = action["opcode"] == op.BUILD and action["order"] == op.ORDER_LAND
        if lands and action["unit_type"] == _COMMAND_CENTER:
            found.append((point_of(action), np.int64(action["frame"])))
    return found
