"""Worker processes. This imports little, so that they can start while the parent still loads."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import loky
import psutil

T = TypeVar("T")

FEW_REPLAYS = 80  # a worker takes about a second to start, which so few do not repay
_MAX_WORKERS = 32
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "1"}


class Workers:
    """Loky starts fresh processes on every system, and needs no `__main__` guard in scripts."""

    def __init__(self, count: int | None, prepare: Callable[[], None] | None = None) -> None:
        """`prepare` runs once in each worker. By default it loads the analysis of replays."""
        self._prepare = prepare or _load_analysis
        cores: int = loky.cpu_count()
        self.count = min(count, max(cores, _MAX_WORKERS)) if count else min(cores, _MAX_WORKERS)
        self.is_asked_for = count is not None
        self._pool: Any = None

    def start(self) -> None:
        if self._pool is None and self.count > 1:
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # starting it later would unblock SIGINT
            self._pool = loky.ProcessPoolExecutor(
                self.count,
                initializer=_start_worker,
                initargs=(os.getpid(), gc.get_threshold()[0], self._prepare),
                # Compiling the kernels grows a worker, which loky would replace as leaking.
                env=_ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"},
            )
            self.submit(int, 0)  # Loky starts the processes with the first task

    def submit(self, task: Callable[[Any], T], argument: object) -> Future[T]:
        with _sigint_blocked():
            future: Future[T] = self._pool.submit(task, argument)
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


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


def _start_worker(parent_id: int, gc_threshold: int, prepare: Callable[[], None]) -> None:
    gc.set_threshold(gc_threshold)  # as in the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=[parent_id], daemon=True).start()
    prepare()
    gc.freeze()


def _load_analysis() -> None:
    import_module("comsat.warehouse.ingesting.rows.replay_rows")
    import_module("comsat.parsers.replay.implode").explode(b"", 1)  # the first kernel loads Numba


def _exit_with_parent(parent_id: int) -> None:
    """A parent that is killed cannot stop its workers."""
    with suppress(psutil.Error):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
