"""A game's squads as one packed value. As rows they would be most of a warehouse."""

import zlib

import numpy as np

from comsat.broodwar import ITEMS
from comsat.parsers.replay.commands import Rows

# Warehouses hold this layout, so it must not change. `unit_id` is BWAPI's.
_STORED = np.dtype(
    [
        ("slot", "i1"),
        ("unit_id", "u1"),
        ("frame", "<i4"),
        ("x", "<i2"),
        ("y", "<i2"),
        ("units", "<i2"),
        ("value", "<i2"),
    ]
)
_IDS = np.array([item.id for item in ITEMS])


def pack_squads(squads: Rows) -> bytes:
    """Rows of SQUAD. They pack best with all first bytes together, then all second, and so on."""
    stored = np.empty(len(squads), _STORED)
    for name in _STORED.names or ():
        stored[name] = _IDS[squads["item"]] if name == "unit_id" else squads[name]
    planes = stored.view(np.uint8).reshape(-1, _STORED.itemsize).T
    return zlib.compress(planes.tobytes(), 1)


def unpack_squads(packed: bytes) -> Rows:
    planes = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(_STORED.itemsize, -1)
    return np.frombuffer(planes.T.tobytes(), _STORED)
