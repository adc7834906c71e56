"""The stretches in which a player was making no worker, or nothing for the army."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from comsat.analytics.step import Step
from comsat.broodwar import Kind, parse_time

_SHORTEST_FRAMES = parse_time("0:10")


class Gap(NamedTuple):
    kind: str  # workers or army
    frame: int
    end_frame: int


def production_gaps(steps: Sequence[Step]) -> Iterator[Gap]:
    """Between the first of a kind and the last. To stop for good is a choice, and no gap."""
    units = [step for step in steps if step.item.kind is Kind.UNIT and step.item.supply_halves]
    for kind in ("workers", "army"):
        busy_frame = None
        for step in units:
            if ("worker" in step.item.traits) == (kind == "workers"):
                if busy_frame is not None and step.frame - busy_frame >= _SHORTEST_FRAMES:
                    yield Gap(kind, busy_frame, step.frame)
                end_frame = step.cancel_frame or step.complete_frame or step.frame
                busy_frame = max(busy_frame or 0, end_frame)
