"""The one-time compile, shared out among the cores.

Each worker analyses the same small replay. The first to reach a kernel compiles it into the cache,
and the others run it as plain Python and go on to the next.
"""

import hashlib
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from comsat.parsers.kernel import compiling_only, kernel_count
from comsat.parsers.kernel_cache import cache_folder
from comsat.warehouse.ingesting.parallel.workers import Workers
from comsat.warehouse.ingesting.rows.replay_rows import ReplayFile, analyse_replay
from comsat.warehouse.samples import SAMPLES

Progress = Callable[[int, int], None]

_SHORT_REPLAY = "55_Lingstorm_vs_Mutaflock.rep"
_MOST_WORKERS = 6  # more would only wait for the largest kernel
_LOOK_SECONDS = 0.3


def compile_once(workers: Workers, on_progress: Progress | None) -> None:
    """Nothing, if this code has been compiled before, or if there is nowhere to keep it."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0" or not (mark := _mark_to_write()):
        return

    def show(claims: str) -> None:
        if on_progress:
            on_progress(len(os.listdir(claims)), kernel_count())  # noqa: PTH208

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as claims:
        show(claims)
        if workers.count < 2:
            _compile_share(claims, lambda: show(claims))
        else:
            workers.start()
            count = min(workers.count, _MOST_WORKERS)
            shares = [workers.submit(_compile_share, claims) for _ in range(count)]
            while wait(shares, _LOOK_SECONDS).not_done:
                show(claims)
    with suppress(OSError):
        mark.touch()


def _mark_to_write() -> Path | None:
    """It is only a hint. Each kernel checks its own cache, and compiles itself if it has to."""
    root, numba = Path(__file__).parents[3], find_spec("numba")
    files = [Path(numba.origin)] if numba and numba.origin else []
    files += (file for name in ("parsers", "analytics") for file in (root / name).rglob("*.py"))
    stamps = sorted((str(file), file.stat().st_mtime_ns) for file in files)
    folder = cache_folder(os.environ.get("NUMBA_CACHE_DIR"))
    mark = (
        folder / f"compiled-{hashlib.sha256(repr((sys.version, stamps)).encode()).hexdigest()[:12]}"
    )
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return mark if os.access(folder, os.W_OK) and not mark.exists() else None


def _compile_share(claims: str, on_claim: Callable[[], None] = lambda: None) -> None:
    def claim(name: str) -> bool:
        on_claim()
        try:
            Path(claims, name).touch(exist_ok=False)
        except OSError:
            return False
        return True

    with compiling_only(claim), warnings.catch_warnings(action="ignore"):  # of integers that wrap
        analyse_replay(ReplayFile("", (SAMPLES / _SHORT_REPLAY).read_bytes(), False, ""))
