"""One build beside another: the first Gateway with the first, the second with the second."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from comsat.analytics.economy.rules import STARTING_WORKERS
from comsat.broodwar import FRAME_MS, Item, Kind
from comsat.broodwar.tech_tree import is_given

LEVEL_SECONDS = 15  # two games of one build drift this far apart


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

    @property
    def late_seconds(self) -> int | None:
        """The same between the two times as the game's clock shows them."""
        if self.frame is None or self.reference_frame is None:
            return None
        return seconds_between(self.reference_frame, self.frame)

    @property
    def first_frame(self) -> int:
        return min(frame for frame in (self.frame, self.reference_frame) if frame is not None)

    @property
    def label(self) -> str:
        return step_label(self.item, self.number)


def given_count(item: Item) -> int:
    """How many of it a player begins with."""
    return STARTING_WORKERS if "worker" in item.traits else int(is_given(item))


def step_label(item: Item, number: int) -> str:
    """Players count what they begin with, so the first Hatchery to be built is Hatchery 2."""
    count = number + given_count(item)
    return item.label + f" {count}" * (count > 1)


def seconds_between(frame: int, later_frame: int) -> int:
    """As the game's clock shows the two."""
    return later_frame * FRAME_MS // 1000 - frame * FRAME_MS // 1000


def seconds_words(late_seconds: int) -> str:
    if not late_seconds:
        return "on time"
    return f"{abs(late_seconds)} s {'early' if late_seconds < 0 else 'late'}"


def gap_words(late_seconds: int) -> str:
    """The same, but as `m:ss` from a minute up."""
    minutes, seconds = divmod(abs(late_seconds), 60)
    long_gap = f"{minutes}:{seconds:02} {'early' if late_seconds < 0 else 'late'}"
    return long_gap if minutes else seconds_words(late_seconds)


def late_words(late_frames: int) -> str:
    return gap_words(round(late_frames * FRAME_MS / 1000))


def compare_builds(
    starts: Iterable[tuple[Item, int]],
    reference: Iterable[tuple[Item, int]],
    until_frame: int | None = None,
) -> list[Pairing]:
    """Pair two lists of (item, start frame), keeping what either began in time.

    They are in the order in which either first began them.
    """
    ours, theirs = numbered(starts), numbered(reference)
    pairings = [Pairing(*key, ours.get(key), theirs.get(key)) for key in theirs | ours]
    if until_frame is not None:
        pairings = [p for p in pairings if p.first_frame <= until_frame]
    return sorted(pairings, key=lambda p: p.first_frame)


def parting(pairings: Iterable[Pairing]) -> Pairing | None:
    """The first building or research that one build lacks, or starts at quite another time."""
    apart = (p for p in pairings if p.late_seconds is None or abs(p.late_seconds) > LEVEL_SECONDS)
    return next((p for p in apart if p.item.kind is not Kind.UNIT), None)


def numbered(starts: Iterable[tuple[Item, int]]) -> dict[tuple[Item, int], int]:
    """The start of the nth of each item."""
    counts: Counter[Item] = Counter()
    frames = {}
    for item, frame in starts:
        counts[item] += 1
        frames[item, counts[item]] = frame
    return frames
