"""Handing replays to this process, to workers or to a cluster, and taking their rows in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from itertools import chain
from typing import NamedTuple, Protocol

from comsat.broodwar import ComsatError
from comsat.warehouse.ingesting.file_finder import FoundFile
from comsat.warehouse.ingesting.parallel.cluster import cluster
from comsat.warehouse.ingesting.parallel.workers import FEW_REPLAYS, Workers
from comsat.warehouse.ingesting.rows.replay_rows import ReplayFile, analyse_replay, analyse_replays
from comsat.warehouse.ingesting.rows.source_rows import SourceRows

_FEW_BYTES = 32 << 20
_TASK_REPLAYS = 6  # fewer cost more in handing over, and more share out unevenly
_TASK_BYTES = 2 << 20
_QUEUED_PER_WORKER = 64  # enough to last while a batch is written
_QUEUED_BYTES = 128 << 20


class NewReplay(NamedTuple):
    found: FoundFile
    sha256: str
    file: ReplayFile


class _Task(Protocol):
    def done(self) -> bool: ...
    def result(self) -> list[SourceRows]: ...


Submit = Callable[[list[ReplayFile]], _Task]


def analyse_all(
    replays: Iterator[NewReplay], workers: Workers, scheduler: str | None
) -> Generator[tuple[NewReplay, SourceRows], None, None]:
    """Results in the order of the replays, with few files in memory at a time."""
    if scheduler:
        with cluster(scheduler) as (submit, threads):
            yield from _in_order(replays, submit, threads, 1)
        return
    uses_workers = workers.count > 1
    if not workers.is_asked_for and uses_workers:
        first = _take(replays, FEW_REPLAYS + 1, _FEW_BYTES)
        uses_workers = len(first) > FEW_REPLAYS or _size_bytes(first) >= _FEW_BYTES
        replays = chain(first, replays)
    if not uses_workers:
        yield from ((replay, analyse_replay(replay.file)) for replay in replays)
        return
    try:
        workers.start()
        send = partial(workers.submit, analyse_replays)
        yield from _in_order(replays, send, workers.count, _TASK_REPLAYS)
    except BrokenExecutor as error:
        raise ComsatError("A worker process died. Run ingest again to finish.") from error


def _take(replays: Iterator[NewReplay], count: int, size_bytes: int) -> list[NewReplay]:
    """The next replays, up to the one that reaches either limit."""
    taken = []
    for replay in replays:
        taken.append(replay)
        if len(taken) == count or _size_bytes(taken) >= size_bytes:
            break
    return taken


def _size_bytes(replays: list[NewReplay]) -> int:
    return sum(len(replay.file.data) for replay in replays)


def _in_order(
    replays: Iterator[NewReplay], submit: Submit, workers: int, task_replays: int
) -> Iterator[tuple[NewReplay, SourceRows]]:
    pending: deque[tuple[list[NewReplay], _Task]] = deque()
    held_bytes = 0
    while some := _take(replays, task_replays, _TASK_BYTES):
        pending.append((some, submit([replay.file for replay in some])))
        held_bytes += _size_bytes(some)
        while pending and (
            pending[0][1].done()
            or len(pending) * task_replays > workers * _QUEUED_PER_WORKER
            or held_bytes > _QUEUED_BYTES
        ):
            oldest, task = pending.popleft()
            held_bytes -= _size_bytes(oldest)
            yield from zip(oldest, task.result(), strict=True)
    for some, task in pending:
        yield from zip(some, task.result(), strict=True)
