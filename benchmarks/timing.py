"""Timing on a machine whose speed comes and goes."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

Task = Callable[[], object]


class Seconds(NamedTuple):
    median: float
    fastest: float
    slowest: float

    def __str__(self) -> str:
        return "".join(f"{seconds:9.2f}" for seconds in self)


HEADINGS = "".join(f"{name:>9}" for name in Seconds._fields)


def seconds_of(task: Task) -> float:
    began = time.perf_counter()
    task()
    return time.perf_counter() - began


def spread(runs: Iterable[float]) -> Seconds:
    runs = sorted(runs)
    return Seconds(statistics.median(runs), runs[0], runs[-1])


def in_turns(tasks: Mapping[str, Task], rounds: int) -> dict[str, Seconds]:
    """Each task once a round, so that a slow spell hits them all.

    A first round, which may compile and fills the disk cache, is not counted.
    """
    runs = [[seconds_of(task) for task in tasks.values()] for _ in range(rounds + 1)]
    return dict(zip(tasks, map(spread, zip(*runs[1:], strict=True)), strict=True))
