"""Analysing replays on every core, or on a cluster."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from itertools import chain
from multiprocessing import resource_tracker
from typing import NamedTuple, Protocol

import loky
import psutil

from comsat.broodwar import ComsatError
from comsat.warehouse.ingesting.cluster import cluster
from comsat.warehouse.ingesting.file_finder import FoundFile
from comsat.warehouse.ingesting.replay_rows import ReplayFile, analyse_replay
from comsat.warehouse.ingesting.source_rows import SourceRows

# A worker takes about a second to start, which a few files do not repay.
_FEW_FILES = 80
_FEW_BYTES = 32 << 20
_QUEUED_PER_WORKER = 64  # enough to last while a batch is written
_QUEUED_BYTES = 128 << 20
_MAX_WORKERS = 32


class NewReplay(NamedTuple):
    found: FoundFile
    sha256: str
    file: ReplayFile


class _Task(Protocol):
    def done(self) -> bool: ...
    def result(self) -> SourceRows: ...


Submit = Callable[[ReplayFile], _Task]


def analyse_all(
    replays: Iterator[NewReplay], workers: int | None, scheduler: str | None
) -> Generator[tuple[NewReplay, SourceRows], None, None]:
    """Results in the order of the replays, with few files in memory at a time."""
    if scheduler:
        with cluster(scheduler) as (submit, threads):
            yield from _in_order(replays, submit, threads)
        return
    if workers is None:
        first, are_many = _peek(replays)
        replays = chain(first, replays)
        workers = min(loky.cpu_count(), _MAX_WORKERS) if are_many else 1
    if workers == 1:
        yield from ((replay, analyse_replay(replay.file)) for replay in replays)
        return
    with _processes(workers) as submit_to_process:
        yield from _in_order(replays, submit_to_process, workers)


def _peek(replays: Iterator[NewReplay]) -> tuple[list[NewReplay], bool]:
    """The first replays, and whether they are enough to start processes for."""
    first, size_bytes = [], 0
    for replay in replays:
        first.append(replay)
        size_bytes += len(replay.file.data)
        if len(first) > _FEW_FILES or size_bytes > _FEW_BYTES:
            return first, True
    return first, False


def _in_order(
    replays: Iterator[NewReplay], submit: Submit, workers: int
) -> Iterator[tuple[NewReplay, SourceRows]]:
    pending: deque[tuple[NewReplay, _Task]] = deque()
    held_bytes = 0
    for replay in replays:
        pending.append((replay, submit(replay.file)))
        held_bytes += len(replay.file.data)
        while pending and (
            pending[0][1].done()
            or len(pending) > workers * _QUEUED_PER_WORKER
            or held_bytes > _QUEUED_BYTES
        ):
            oldest, task = pending.popleft()
            held_bytes -= len(oldest.file.data)
            yield oldest, task.result()
    for replay, task in pending:
        yield replay, task.result()


@contextmanager
def _processes(count: int) -> Iterator[Submit]:
    """Loky starts fresh processes on every system, and needs no `__main__` guard in scripts."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # starting it later would unblock SIGINT
    pool = loky.ProcessPoolExecutor(
        count, initializer=_start_worker, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
    )

    def submit(file: ReplayFile) -> _Task:
        with _sigint_blocked():
            task: _Task = pool.submit(analyse_replay, file)
        return task

    try:
        yield submit
    except BrokenExecutor as error:
        raise ComsatError("A worker process died. Run ingest again to finish.") from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Block SIGINT while spawning workers. They inherit that, so Ctrl-C reaches only the parent."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent_id: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=[parent_id], daemon=True).start()


def _exit_with_parent(parent_id: int) -> None:
    """A parent that is killed cannot stop its workers."""
    with suppress(psutil.Error):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
