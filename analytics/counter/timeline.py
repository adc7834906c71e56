"""What a played list has at any frame."""

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.counter.lists import Played
from comsat.analytics.economy import needs
from comsat.broodwar import ITEMS

_YIELDS = np.array([1 + ("two_per_egg" in item.traits) for item in ITEMS])


class Timeline:
    def __init__(self, played: Played) -> None:
        self.played, rows, game = played, played.rows, played.game
        items, uses = rows["item"], needs.UNITS_USED[rows["item"]]
        sources = needs.MAKER[items]
        if game["race"] == needs.ZERG:  # a Drone becomes its building
            uses = uses + needs.IS_PLACED[items]
        morphs = uses.nonzero()[0]
        frames = np.concatenate([rows["ready_frame"], rows["frame"][morphs]])
        order = frames.argsort(kind="stable")
        self._frames = frames[order]
        self._items = np.concatenate([items, sources[morphs]])[order]
        self._changes = np.concatenate([_YIELDS[items], -uses[morphs]])[order]
        self._base_frames = game["base_frame"][: game["base_count"]].tolist()

    def owned(self, frame: int) -> Integers:
        """How many of each item are ready, beyond what a game starts with."""
        end = self._frames.searchsorted(frame, "right")
        return np.bincount(self._items[:end], self._changes[:end], len(ITEMS)).astype(np.int32)

    def bases(self, frame: int) -> int:
        return sum(ready_frame <= frame for ready_frame in self._base_frames)
