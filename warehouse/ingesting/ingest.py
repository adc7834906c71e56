"""Ingest: find the files, analyse the new ones on every core, and load them in batches."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from comsat.broodwar import ComsatError
from comsat.parsers import RecordOptions
from comsat.parsers.records.table_columns import check_meanings
from comsat.warehouse.ingesting.archives.unpacking import listed_count, unpack
from comsat.warehouse.ingesting.file_finder import FoundFile, find_files
from comsat.warehouse.ingesting.parallel.workers import FEW_REPLAYS, Workers
from comsat.warehouse.ingesting.summary import IngestSummary

if TYPE_CHECKING:
    from comsat.analytics import OpeningRules
    from comsat.warehouse.ingesting.parallel.dispatching import NewReplay
    from comsat.warehouse.storage.database import PathLike

_REPLAY_BYTES = 100_000  # roughly


def ingest(
    paths: PathLike | Iterable[PathLike],
    db: PathLike = "comsat.duckdb",
    *,
    commands: bool = False,
    rules: OpeningRules | None = None,
    records: RecordOptions | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
    on_compiling: Callable[[int, int], None] | None = None,
    settle_seconds: float = 0,
    leave_out: Iterable[PathLike] = (),
) -> IngestSummary:
    """Add the replays, game records and results in files, folders and archives to a warehouse.

    Bad files are listed in the summary and stop nothing. `commands` also stores every command.
    `rules` name the openings of all the warehouse's games, now and in later runs. `records` says
    what record files do not. `workers` is the number of processes, by default one a core.
    With the address of a Dask `scheduler`, its cluster analyses the replays instead.
    `on_progress` is called with the number of files done and their total, and `on_compiling` with
    the same of the kernels, in the first run ever. A file that changed in the last `settle_seconds`
    is left for a later run, and a bad one for thirty times as long. The files and folders in
    `leave_out` are passed over.
    """
    roots = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for root in roots:
        if not root.exists():
            raise ComsatError(f"There is no file or folder at {root}.")
    records = records or RecordOptions()
    check_meanings(records.columns)
    own = {f"{Path(db).resolve()}{ending}" for ending in ("", ".wal")}
    unread = own | {str(Path(path).resolve()) for path in leave_out}
    total, recent_replays = _count(find_files(roots, set(unread)), Path(db))
    with closing(Workers(workers)) as processes:
        # Workers start while this process still imports.
        if recent_replays > FEW_REPLAYS and not scheduler:
            processes.start()
        from comsat.warehouse.ingesting.parallel.compiling import compile_once
        from comsat.warehouse.ingesting.parallel.dispatching import analyse_all
        from comsat.warehouse.ingesting.run import IngestRun

        run = IngestRun(db, roots, commands, rules, records, settle_seconds)
        if (stale := run.known.files_to_renew()) and on_progress:
            total, _ = _count(find_files(roots + stale, set(unread)), Path(db))

        def show_progress() -> None:
            if on_progress:
                on_progress(run.summary.files, max(total, run.summary.files))

        def files_in(found: FoundFile, renewing: bool) -> Iterator[FoundFile]:
            """An archive counts as one file until its turn comes."""
            nonlocal total
            if not found.is_archive:
                yield found
                return
            others, done = total - 1, run.summary.files
            if run.take_unopened(found, renewing=renewing):
                total = others + run.summary.files - done
            else:
                listed, count = listed_count(found) if on_progress else 1, 0
                for count, member in enumerate(unpack(found), 1):
                    total = others + max(listed, count)
                    yield member
                total = others + count
                run.remember(found, count, renewing=renewing)
            show_progress()

        def new_replays() -> Iterator[NewReplay]:
            seen = set(unread)
            for some, renewing in ((roots, False), (stale, True)):
                for on_disk in find_files(some, seen):
                    for found in files_in(on_disk, renewing):
                        if replay := run.take(found, renewing=renewing):
                            yield replay
                        show_progress()

        replays = new_replays()
        first = list(islice(replays, 1))
        if first and not scheduler:
            compile_once(processes, on_compiling)
        for replay, rows in analyse_all(chain(first, replays), processes, scheduler):
            run.accept(replay.found, replay.sha256, rows)
            show_progress()
    return run.finish()


def _count(files: Iterable[FoundFile], db: Path) -> tuple[int, int]:
    """How many files are on disk, and about how many replays are newer than the warehouse."""
    written_ns = db.stat().st_mtime_ns if db.exists() else -inf
    total = replays = 0
    for found in files:
        total += 1
        if found.stamp and found.stamp[1] > written_ns:
            size_bytes = found.stamp[0]
            replays += size_bytes // _REPLAY_BYTES if found.is_archive else found.is_named_as_replay
    return total, replays
