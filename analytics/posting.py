"""A build order as players post it: supply, time and name, with like units on one line."""

from collections.abc import Iterable
from typing import NamedTuple

from comsat.analytics.step import Step
from comsat.broodwar import Item, Kind

_TOGETHER_FRAMES = 120
_TRICK_FRAMES = 400
_DOUBTFUL = 0.6


class Line(NamedTuple):
    supply: str
    frame: int
    item: Item
    words: str


def posted_lines(steps: Iterable[Step], *, workers: bool = False) -> list[Line]:
    groups: list[list[Step]] = []
    for step in steps:
        if "worker" in step.item.traits and not workers:
            continue
        if groups and _go_together(groups[-1][0], step):
            groups[-1].append(step)
        else:
            groups.append([step])
    return [
        Line(
            "~" * (not first.supply_sure) + str(first.supply),
            first.frame,
            first.item,
            _words([first, *rest]),
        )
        for first, *rest in groups
    ]


def is_extractor_trick(step: Step) -> bool:
    """An Extractor at home, cancelled at once to have its Drone back above the supply limit."""
    brief = step.cancel_frame is not None and step.cancel_frame - step.frame < _TRICK_FRAMES
    return brief and step.item.name == "Zerg_Extractor" and step.place != "proxy"


def _go_together(first: Step, step: Step) -> bool:
    alike = step.item is first.item and step.item.kind is Kind.UNIT
    kept = first.cancel_frame is None and step.cancel_frame is None
    return alike and kept and step.frame - first.frame <= _TOGETHER_FRAMES


def _words(steps: list[Step]) -> str:
    step = steps[0]
    if is_extractor_trick(step):
        return "Extractor trick"
    count = len(steps) * (2 if "two_per_egg" in step.item.traits else 1)
    notes = []
    if step.place in ("expansion", "proxy"):
        notes.append("gas steal" if "refinery" in step.item.traits else step.place)
    if step.cancel_frame is not None:
        notes.append("cancelled")
    return (
        step.item.label
        + (f" x{count}" if count > 1 else "")
        + (f" ({', '.join(notes)})" if notes else "")
        + (" ?" if min(step.confidence for step in steps) < _DOUBTFUL else "")
    )
