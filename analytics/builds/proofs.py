"""Later orders prove earlier ones: the game offers nothing whose requirements are not complete."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import DISPROVEN, LATENCY_FRAMES, PROVEN, Attempt
from comsat.analytics.builds.orders import Orders
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import INDEX, RULES, TRAINED
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS

# For each item, the frames by which the first, the second and so on must have been built.
Needs = dict[int, list[int]]

_RESCUED_ODDS = 3.0
_NO_BUILDING = (Verdict.LANDING, Verdict.NYDUS_EXIT)
_EXTRACTOR = INDEX["Zerg_Extractor", 1]
_FRAMES = RULES["frames"].tolist()
_NEEDS = [
    [INDEX[name, 1] for name in (item.made_by, *item.requires) if (name, 1) in INDEX]
    + [INDEX["Protoss_Pylon", 1]] * ("needs_psi" in item.traits)
    for item in ITEMS
]


def prove_requirements(orders: Orders, attempts: list[Attempt], needs: Needs) -> None:
    """Raise the odds of the attempts that later orders depend on."""
    for count, candidates, latest_frame in _demands(orders, attempts, needs):
        _require(count, candidates, latest_frame)


def indispensable(orders: Orders, attempts: list[Attempt], needs: Needs) -> set[int]:
    """The actions whose buildings must have been completed, there being no others in time."""
    needed = set()
    for count, candidates, _ in _demands(orders, attempts, needs):
        likely = [attempt.action for attempt in candidates if attempt.odds > DISPROVEN]
        if len(likely) <= count:
            needed.update(likely)
    return needed


def _demands(
    orders: Orders, attempts: list[Attempt], needs: Needs
) -> Iterator[tuple[int, list[Attempt], int]]:
    """How many of some attempts must have started, and by which frame."""
    by_item = defaultdict(list)
    ordered_frames = orders.actions["frame"][[attempt.action for attempt in attempts]].tolist()
    for attempt, ordered_frame in zip(attempts, ordered_frames, strict=True):
        if attempt.cancel_frame == NEVER and attempt.doubt not in _NO_BUILDING:
            by_item[attempt.item].append((ordered_frame, attempt))
    for item, frames in needs.items():
        for count, frame in enumerate(frames, 1):
            latest = frame - _FRAMES[item]
            yield (
                count,
                [a for ordered, a in by_item[item] if ordered <= latest + LATENCY_FRAMES],
                latest,
            )


def needed_by(orders: Orders, depot: int) -> Needs:
    """The first `depot` is had from the start."""
    needs: Needs = defaultdict(list)
    training = orders.making(TRAINED)
    makers = np.sort(np.unique(orders.actions["unit"][training], return_index=True)[1])
    firsts = training[makers]
    for item, frame in zip(
        orders.items[firsts].tolist(), orders.actions["frame"][firsts].tolist(), strict=True
    ):
        for maker in _NEEDS[item][:1]:
            needs[maker].append(frame)
    items, firsts = np.unique(orders.items[orders.production], return_index=True)
    frames = orders.actions["frame"][orders.production[firsts]]
    for item, frame in zip(items.tolist(), frames.tolist(), strict=True):
        for needed in _NEEDS[item]:
            so_far = needs[needed]
            if not so_far or frame < so_far[0]:
                so_far[:1] = [frame]
    del needs[depot][:1]
    return needs


def _require(count: int, attempts: list[Attempt], latest_frame: int) -> None:
    possible = [attempt for attempt in attempts if attempt.odds > DISPROVEN]
    if not possible and count == 1:
        possible = attempts[-1:]
    for attempt in sorted(possible, key=lambda attempt: -attempt.odds)[:count]:
        if len(possible) <= count:
            attempt.odds, attempt.frame = PROVEN, min(attempt.frame, latest_frame)
        elif attempt.odds < 0:
            attempt.odds = _RESCUED_ODDS


def time_extractor_tricks(
    orders: Orders, attempts: list[Attempt], egg_frames: NDArray[np.int32]
) -> None:
    """An Extractor that is begun and cancelled frees supply for an egg, so it came first."""
    for attempt in attempts:
        if attempt.item == _EXTRACTOR and attempt.cancel_frame < NEVER:
            ordered_frame = orders.actions["frame"][attempt.action]
            between = egg_frames[
                (ordered_frame + 1 < egg_frames) & (egg_frames <= attempt.cancel_frame)
            ]
            if len(between):
                attempt.frame = min(attempt.frame, int(between.max()) - 1)
