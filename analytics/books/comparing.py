"""One build beside another: the first Gateway with the first, the second with the second."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from comsat.broodwar import Item


class Pairing(NamedTuple):
    """The nth of an item in both builds. A frame is None in the one that does not have it."""

    item: Item
    number: int
    frame: int | None
    reference_frame: int | None

    @property
    def late_frames(self) -> int | None:
        """How much later than in the reference; negative if earlier."""
        if self.frame is None or self.reference_frame is None:
            return None
        return self.frame - self.reference_frame


def compare_builds(
    starts: Iterable[tuple[Item, int]],
    reference: Iterable[tuple[Item, int]],
    until_frame: int | None = None,
) -> list[Pairing]:
    """Pair two lists of (item, start frame), in time order, keeping what either began in time."""
    ours, theirs = numbered(starts), numbered(reference)
    pairings = [Pairing(*key, ours.get(key), theirs.get(key)) for key in theirs | ours]
    if until_frame is not None:
        pairings = [p for p in pairings if min(f for f in p[2:] if f is not None) <= until_frame]
    return sorted(
        pairings, key=lambda p: (p.frame or 0) if p.reference_frame is None else p.reference_frame
    )


def numbered(starts: Iterable[tuple[Item, int]]) -> dict[tuple[Item, int], int]:
    """The start of the nth of each item."""
    counts: Counter[Item] = Counter()
    frames = {}
    for item, frame in starts:
        counts[item] += 1
        frames[item, counts[item]] = frame
    return frames
