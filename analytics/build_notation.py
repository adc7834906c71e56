"""A build order as players post it: supply, time and name, with like units on one line."""

from collections.abc import Sequence
from typing import NamedTuple

from comsat.analytics.step import Step
from comsat.broodwar import Item, Kind

_TOGETHER_FRAMES = 120
_TRICK_FRAMES = 400
_LAST_TRICK_SUPPLY = 18
_DOUBTFUL = 0.6


class Line(NamedTuple):
    supply: str
    frame: int
    item: Item
    words: str


def posted_lines(steps: Sequence[Step], *, workers: bool = False) -> list[Line]:
    tricks = [steps[index] for index in extractor_tricks(steps)]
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
            "Extractor trick" if first in tricks else _words([first, *rest]),
        )
        for first, *rest in groups
    ]


def extractor_tricks(steps: Sequence[Step]) -> dict[int, int]:
    """The index of each Extractor begun only to free supply, and of the egg that took it."""
    tricks: dict[int, int] = {}
    for index, step in enumerate(steps):
        if step.item.name != "Zerg_Extractor" or step.cancel_frame is None or is_gas_steal(step):
            continue
        if step.supply > _LAST_TRICK_SUPPLY or step.cancel_frame - step.frame > _TRICK_FRAMES:
            continue
        for later, egg in enumerate(steps[index:], index):
            if (
                egg.frame <= step.cancel_frame
                and egg.item.label in ("Drone", "Zergling")
                and later not in tricks.values()
            ):
                tricks[index] = later
                break
    return tricks


def is_gas_steal(step: Step) -> bool:
    return step.place == "proxy" and "refinery" in step.item.traits


def _go_together(first: Step, step: Step) -> bool:
    alike = step.item is first.item and step.item.kind is Kind.UNIT
    kept = first.cancel_frame is None and step.cancel_frame is None
    return alike and kept and step.frame - first.frame <= _TOGETHER_FRAMES


def _words(steps: list[Step]) -> str:
    step = steps[0]
    count = len(steps) * (2 if "two_per_egg" in step.item.traits else 1)
    notes = []
    if step.place in ("natural", "expansion", "proxy"):
        notes.append("gas steal" if is_gas_steal(step) else step.place)
    if step.cancel_frame is not None:
        notes.append("cancelled")
    return (
        step.item.label
        + (f" x{count}" if count > 1 else "")
        + (f" ({', '.join(notes)})" if notes else "")
        + (" ?" if min(step.confidence for step in steps) < _DOUBTFUL else "")
    )
