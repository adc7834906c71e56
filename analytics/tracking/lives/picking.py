"""What makes a living unit likely to be picked, as the inputs of the model of its fate."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers, Singles
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.lives.nearby import CELL_PIXELS, FADE, corners_of, faded, level
from comsat.analytics.tracking.lives.records import Lives
from comsat.broodwar.limits import SLOTS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

PICK_FEATURES = (
    *("picked nearby", "just seen", "unseen for", "seen lately", "never seen", "army picks"),
    *("ordered", "size", "bias"),
)

_ROW = np.dtype([(name, "f4") for name in PICK_FEATURES])
_ARMY_FADE, _SEEN_FADE = 0.96, 0.9
_MEMORY = np.dtype([(name, "f4") for name in ("ordered", "unseen_ticks", "seen", "is_seen")])
_ARMY = np.dtype([("picks", "f4"), ("size", "f4"), ("log_pick_rate", "f4")])
_CORNER = np.dtype([("tick", "i4"), ("picks", "f4"), ("crowd", "f4")])  # of one army


def describe_picking(lives: Lives, wanted: Integers) -> Singles:
    """A row of PICK_FEATURES for each wanted moment. None tells whether it is picked just then."""
    rows = np.empty(len(wanted), _ROW)
    _describe_picking(lives, wanted, rows)
    return rows.view(np.float32).reshape(-1, len(PICK_FEATURES))


@kernel
def _describe_picking(lives: Lives, wanted: Integers, rows: Rows) -> None:
    roster, (_, moments, tick_starts) = lives.rows, lives.paths
    side = lives.sides.map_pixels // CELL_PIXELS + 2
    corners, armies = np.zeros((SLOTS, side * side), _CORNER), np.zeros(SLOTS, _ARMY)
    memories, count = np.zeros(len(roster), _MEMORY), 0
    for tick in range(len(tick_starts) - 1):
        now = moments[tick_starts[tick] : tick_starts[tick + 1]]
        for moment in now:
            slot = roster[moment["life"]]["army"]
            armies[slot]["picks"] += moment["is_picked"]
            armies[slot]["size"] += moment["alive"]
            for row, share in corners_of(moment, side):
                _count_in(corners[slot, row], moment, share)
        for army in armies:
            army["log_pick_rate"] = np.log((army["picks"] + 0.1) / (army["size"] + 1))
            army["picks"] *= _ARMY_FADE
            army["size"] *= _ARMY_FADE
        for place, moment in enumerate(now):
            life, memory = roster[moment["life"]], memories[moment["life"]]
            if count < len(wanted) and wanted[count] == tick_starts[tick] + place:
                picks = crowd = 0.0  # of the others
                for row, share in corners_of(moment, side):
                    corner = corners[life["army"], row]
                    picks += share * (corner["picks"] - share * np.float32(moment["is_picked"]))
                    crowd += share * (corner["crowd"] - share * moment["alive"])
                _describe(rows[count], life, memory, picks, crowd, armies[life["army"]])
                count += 1
            _remember(memory, moment)


def _count_in(corner: Any, moment: Any, share: float) -> None:
    if corner["tick"] != moment["tick"]:
        corner["tick"], corner["picks"], corner["crowd"] = moment["tick"], 0, 0
    corner["picks"] += share * np.float32(moment["is_picked"])
    corner["crowd"] += share * moment["alive"]


def _describe(row: Any, life: Any, memory: Any, picks: float, crowd: float, army: Any) -> None:
    row["picked nearby"] = level(3 * picks / (max(crowd, 0) + 0.5))
    root = np.sqrt(np.float32(1) + memory["unseen_ticks"])
    row["just seen"], row["unseen for"] = np.float32(1) / root, root * 0.1
    row["seen lately"], row["never seen"] = np.sqrt(memory["seen"]), 1 - memory["is_seen"]
    row["army picks"], row["ordered"] = army["log_pick_rate"], memory["ordered"]
    row["size"], row["bias"] = KINDS[life["item"]]["log_health"], 1


def _remember(memory: Any, moment: Any) -> None:
    memory["ordered"] = 1 if moment["is_ordered"] else faded(memory["ordered"], FADE)
    memory["seen"] = faded(memory["seen"], _SEEN_FADE) + moment["is_picked"]
    memory["is_seen"] = max(memory["is_seen"], moment["is_picked"])
    memory["unseen_ticks"] = 0 if moment["is_picked"] else memory["unseen_ticks"] + 1
