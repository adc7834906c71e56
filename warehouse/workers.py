"""Spreading files over the processor's cores. What is slow to import waits until they start."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, Self, TypeVar, cast

import psutil

from comsat.broodwar import ComsatError

if TYPE_CHECKING:
    from comsat.warehouse.analysis import Analysis

T = TypeVar("T")

# A worker takes about a second to start, which a few files do not repay.
_FEW_FILES = 80
_FEW_BYTES = 32 << 20
# Each handing over costs a fifth of a replay's analysis, but large parcels share out unevenly.
_PARCEL_FILES = 6
_PARCEL_BYTES = 2 << 20
_QUEUED_PER_WORKER = 64  # enough to last while a batch is written
_QUEUED_BYTES = 128 << 20
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_PICKLER": "pickle",
    # glibc would hand each replay's arrays back to the system, and fault them in again.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
}
_MAX_WORKERS = 32


class Job(NamedTuple, Generic[T]):
    ticket: T  # comes back with the result
    source_id: str
    data: bytes
    with_commands: bool
    rules_text: str


class _Task(Protocol):
    def done(self) -> bool: ...
    def result(self) -> list[Analysis]: ...


class Workers:
    """Processes that are started only if there are enough replays to repay it."""

    def __init__(self, count: int | None, scheduler: str | None) -> None:
        self._count, self._scheduler = count, scheduler
        self._pool: Any = None
        self._stopping = threading.Thread(target=self._stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stopping.is_alive():
            self._stopping.join()
        self._stop()  # an error may have come before `dismiss`

    def dismiss(self) -> None:
        """Have them stop while the caller goes on."""
        self._stopping.start()

    def _stop(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def expect(self, replays: int) -> None:
        """Have them start up meanwhile, if this many would call for them."""
        if replays > _FEW_FILES and not self._scheduler and self._count != 1:
            _submit(self._started(), int)

    def analyse_all(self, jobs: Iterator[Job[T]]) -> Iterator[tuple[T, Analysis]]:
        """Results in the order of the jobs, with few files in memory at a time."""
        from comsat.warehouse.analysis import analyse, analyse_each
        from comsat.warehouse.cluster import cluster

        if self._scheduler:
            with cluster(self._scheduler) as (submit, threads):
                yield from _in_order(jobs, submit, threads, 1)
            return
        first: list[Job[T]] = []
        if self._count is None:
            first = _next_jobs(jobs, _FEW_FILES + 1, _FEW_BYTES)
            if len(first) <= _FEW_FILES and sum(len(job.data) for job in first) <= _FEW_BYTES:
                self._count = 1
        if self._count == 1:
            for job in chain(first, jobs):
                yield job.ticket, analyse(*job[1:])
            return
        send = partial(_submit, self._started(), analyse_each)
        try:
            yield from _in_order(chain(first, jobs), send, self._count or 1, _PARCEL_FILES)
        except BrokenExecutor as error:
            raise ComsatError("A worker process died. Run ingest again to finish.") from error

    def _started(self) -> Executor:
        # Loky starts fresh processes on every system, and needs no `__main__` guard in scripts.
        from multiprocessing import resource_tracker

        import loky

        if self._pool is None:
            self._count = self._count or min(loky.cpu_count(), _MAX_WORKERS)
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # later, it would lift the mask of `_submit`
            self._pool = loky.ProcessPoolExecutor(
                self._count, initializer=_settle_in, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
        return cast("Executor", self._pool)


def _submit(pool: Executor, task: Callable[..., T], *arguments: Any) -> Future[T]:
    """This may start workers, which inherit the mask and so are deaf to Ctrl-C from the first."""
    if sys.platform == "win32":
        return pool.submit(task, *arguments)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return pool.submit(task, *arguments)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _in_order(
    jobs: Iterator[Job[T]], submit: Callable[..., _Task], workers: int, parcel_files: int
) -> Iterator[tuple[T, Analysis]]:
    pending: deque[tuple[list[T], _Task, int]] = deque()
    held_bytes = 0
    while parcel := _next_jobs(jobs, parcel_files, _PARCEL_BYTES):
        size = sum(len(job.data) for job in parcel)
        pending.append(([job.ticket for job in parcel], submit(*(job[1:] for job in parcel)), size))
        held_bytes += size
        while pending and (
            pending[0][1].done()
            or len(pending) * parcel_files > workers * _QUEUED_PER_WORKER
            or held_bytes > _QUEUED_BYTES
        ):
            tickets, task, size = pending.popleft()
            held_bytes -= size
            yield from zip(tickets, task.result(), strict=True)
    for tickets, task, _ in pending:
        yield from zip(tickets, task.result(), strict=True)


def _next_jobs(jobs: Iterator[Job[T]], count: int, enough_bytes: int) -> list[Job[T]]:
    taken = []
    for job in islice(jobs, count):
        taken.append(job)
        if sum(len(job.data) for job in taken) > enough_bytes:
            break
    return taken


def _settle_in(parent_id: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_end_with, args=[parent_id], daemon=True).start()
    gc.set_threshold(200_000)  # the analysis makes many objects, and hardly any cycles
    # Numba would spend a fifth of a second on looking for linear algebra that no kernel uses.
    sys.modules["scipy.linalg"] = None  # type: ignore[assignment]
    from comsat.parsers.replay.implode import explode

    import_module("comsat.warehouse.analysis")
    explode(b"", 1)  # the first kernel loads Numba
    gc.freeze()  # Loky collects after the first job


def _end_with(parent_id: int) -> None:
    """A parent that is killed cannot stop its workers."""
    with suppress(psutil.Error):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
