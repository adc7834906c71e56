"""Events as the kernel writes them down, before they are put into words."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats, Integers
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.broodwar import ITEMS, Kind
from comsat.parsers.replay.commands import Rows

NOBODY = -1
STRUCK_OUT = -1  # in place of an entry's kind
NAMED_KINDS = 4  # of unit, in a make-up
UNIT_KINDS = max(at for at, item in enumerate(ITEMS) if item.kind is Kind.UNIT) + 1

_MOST_ENTRIES = 2000
_WORTH = np.maximum(KINDS["army_value"], 1)


class EventKind(IntEnum):
    SCOUT = 0
    EXPAND = 1
    PROXY = 2
    RUSH = 3
    MOVE_OUT = 4
    ATTACK = 5
    HARASS = 6
    DROP = 7
    RECALL = 8
    NYDUS = 9
    NUKE = 10
    SPELL = 11


ENTRY = np.dtype(
    [
        ("kind", "i4"),
        ("frame", "i4"),
        ("army", "i4"),  # these two are start slots
        ("target", "i4"),
        ("x", "i4"),
        ("y", "i4"),
        ("item", "i4"),  # the scout, the transport, the depot, or what a rush is made with
        ("order", "i4"),  # of a spell
        ("count", "i4"),  # of casts or transports
        ("left_frame", "i4"),  # when a scout left home
        ("last_frame", "i4"),  # when it was last seen to go on
    ]
)


class Log(NamedTuple):
    entries: Rows
    units: Floats  # by entry and item: how many took part
    length: Integers  # one number


def new_log() -> Log:
    entries, units = np.empty(_MOST_ENTRIES + 1, ENTRY), np.empty((_MOST_ENTRIES + 1, UNIT_KINDS))
    return Log(entries, units, np.zeros(1, np.int32))


def add_entry(log: Log, kind: int, frame: int, army: int, target: int, point: complex) -> int:
    """Gives its row. Once the log is full, that is a spare one which nobody reads."""
    row = log.length[0]
    log.length[0] = min(row + 1, _MOST_ENTRIES)
    entry = log.entries[row]
    entry["kind"], entry["army"], entry["target"] = kind, army, target
    entry["frame"] = entry["last_frame"] = entry["left_frame"] = frame
    entry["x"], entry["y"] = point.real, point.imag
    entry["item"], entry["order"], entry["count"] = -1, -1, 0
    log.units[row] = 0
    return int(row)


def make_ups(log: Log) -> Integers:
    """For each entry, the item and count of its most valuable kinds of unit, and then zeros."""
    named = np.zeros((log.length[0], NAMED_KINDS, 2), np.int32)
    for row in range(len(named)):
        units = log.units[row]
        for place in range(NAMED_KINDS):
            best = _most_valuable(units)
            if best < 0:
                break
            named[row, place, 0], named[row, place, 1] = best, int(units[best] + 0.5)
            units[best] = 0
    return named


def _most_valuable(units: Floats) -> int:
    best, most = -1, 0.0
    for item in range(len(units)):
        if units[item] >= 0.5 and units[item] * _WORTH[item] > most:
            best, most = item, units[item] * _WORTH[item]
    return best
