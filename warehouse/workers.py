"""Spreading files over the processor's cores."""

import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from comsat.broodwar import ComsatError
from comsat.warehouse.analysis import Analysis, analyse

T = TypeVar("T")

# A worker takes about a second to start, which a few files do not repay.
_FEW_FILES = 80
_FEW_BYTES = 32 << 20
_QUEUED_PER_WORKER = 8
_MAX_WORKERS = 32


class Job(NamedTuple, Generic[T]):
    ticket: T  # comes back with the result
    source_id: str
    data: bytes
    with_commands: bool
    rules_text: str


def analyse_all(jobs: Iterator[Job[T]], workers: int | None) -> Iterator[tuple[T, Analysis]]:
    """Results in the order of the jobs, with few files in memory at a time."""
    first: list[Job[T]] = []
    if workers is None:
        for job in jobs:
            first.append(job)
            if len(first) > _FEW_FILES or sum(len(job.data) for job in first) > _FEW_BYTES:
                break
        else:
            workers = 1
    if workers == 1:
        for job in chain(first, jobs):
            yield job.ticket, analyse(*job[1:])
    else:
        yield from _in_processes(chain(first, jobs), workers)


def _in_processes(jobs: Iterator[Job[T]], workers: int | None) -> Iterator[tuple[T, Analysis]]:
    # Loky starts fresh processes on every system, and needs no `__main__` guard in users' scripts.
    import loky

    count = workers or min(loky.cpu_count(), _MAX_WORKERS)
    pool = loky.ProcessPoolExecutor(count, initializer=_leave_interrupts_to_the_parent)
    pending: deque[tuple[T, Future[Analysis]]] = deque()
    try:
        for job in jobs:
            pending.append((job.ticket, pool.submit(analyse, *job[1:])))
            while pending and (pending[0][1].done() or len(pending) > count * _QUEUED_PER_WORKER):
                ticket, future = pending.popleft()
                yield ticket, future.result()
        for ticket, future in pending:
            yield ticket, future.result()
    except BrokenExecutor as error:
        raise ComsatError("A worker process died. Run ingest again to finish.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
