"""Where an army had its bases, and from when."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.economy.rules import RULES
from comsat.analytics.maps.geometry import Points
from comsat.analytics.tracking.records import point_of
from comsat.broodwar import item_named
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_COMMAND_CENTER = item_named("Command Center").id


class Depots(NamedTuple):
    centres: Points
    ready_frames: NDArray[np.int64]  # when each completes or lands


def find_depots(actions: Rows, attempts: Rows, main: complex | None) -> Depots:
    centres, frames = ([], []) if main is None else ([main], [0])
    is_built = (RULES["is_depot"][attempts["item"]] == 1) & (attempts["log_odds"] > 0)
    for row in np.flatnonzero(is_built):
        centres.append(point_of(actions[attempts[row]["action"]]))
        frames.append(attempts[row]["frame"] + RULES[attempts[row]["item"]]["frames"])
    lands = (actions["opcode"] == op.BUILD) & (actions["order"] == op.ORDER_LAND)
    for row in np.flatnonzero(lands & (actions["unit_type"] == _COMMAND_CENTER)):
        centres.append(point_of(actions[row]))
        frames.append(actions[row]["frame"])
    return Depots(np.array(centres, np.complex128), np.array(frames, np.int64))
