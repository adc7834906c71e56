"""The most typical game of an opening, and whether two builds really differ."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from comsat.analytics.books.comparing import numbered
from comsat.analytics.step import Step
from comsat.broodwar import Item, Kind, parse_time

_FAR_FRAMES = parse_time("1:30")  # further off than this is just different
_UNIT_WEIGHT = 0.25  # buildings and research make an opening, while units follow the game
_BLEMISH_FRAMES = parse_time("1:00")


def oddness(games: Sequence[Sequence[Step]], until_frame: int) -> list[float]:
    """How far each game's steps lie from the median game's, with a charge for each blemish."""
    timings = [
        numbered((s.item, s.frame) for s in steps if s.cancel_frame is None) for steps in games
    ]
    never = until_frame + _FAR_FRAMES // 2
    usual = {
        key: median(timing.get(key, never) for timing in timings)
        for key in dict.fromkeys(key for timing in timings for key in timing)
    }
    return [
        sum(
            min(abs(timing.get(key, never) - frame), _FAR_FRAMES)
            * (_UNIT_WEIGHT if key[0].kind is Kind.UNIT else 1)
            for key, frame in usual.items()
        )
        + _BLEMISH_FRAMES * _blemishes(steps)
        for timing, steps in zip(timings, games, strict=True)
    ]


def _blemishes(steps: Sequence[Step]) -> float:
    """Cancels, doubts, and signs of early losses."""
    drops = sum(later.supply < step.supply - 1 for step, later in pairwise(steps))
    return drops + sum(step.cancel_frame is not None or step.confidence < 0.6 for step in steps)


def skeleton(items: Sequence[Item]) -> tuple[str, ...]:
    """What makes a build the one it is: its buildings and research in order, without supply.

    It begins with the number of units before the first of those, which tells 9 Pool from 12 Pool.
    """
    is_bone = [item.kind is not Kind.UNIT and item.provides_halves != 16 for item in items]
    lead = is_bone.index(True) if any(is_bone) else 0
    return str(lead), *(item.name for item, bone in zip(items, is_bone, strict=True) if bone)
