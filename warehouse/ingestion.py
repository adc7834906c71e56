"""Ingest: find the files, analyse the new ones on every core, and load them in batches."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from comsat.broodwar import ComsatError
from comsat.parsers import RecordOptions
from comsat.parsers.records.table_columns import check_meanings
from comsat.warehouse.finder import Found, find_files
from comsat.warehouse.summary import IngestSummary
from comsat.warehouse.workers import Job, Workers

if TYPE_CHECKING:
    from comsat.analytics import OpeningRules
    from comsat.warehouse.database import PathLike
    from comsat.warehouse.intake import Intake, Ticket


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
    settle_seconds: float = 0,
) -> IngestSummary:
    """Add the replays, game records and results in files, folders, `.zip` and `.gz` to a warehouse.

    Bad files are listed in the summary and stop nothing. `commands` also stores every command.
    `rules` name the openings of all the warehouse's games, now and in later runs. `records` says
    what record files do not. `workers` is the number of processes, by default one a core.
    With the address of a Dask `scheduler`, its cluster analyses the replays instead.
    `on_progress` is called with the number of files done and their total. A file that changed in
    the last `settle_seconds` is left for a later run, and a bad one for thirty times as long.
    """
    roots = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for root in roots:
        if not root.exists():
            raise ComsatError(f"There is no file or folder at {root}.")
    records = records or RecordOptions()
    check_meanings(records.columns)
    own = {f"{Path(db).resolve()}{ending}" for ending in ("", ".wal")}
    total, fresh = _survey(find_files(roots, set(own)), Path(db))
    with Workers(workers, scheduler) as crew:
        crew.expect(fresh)
        from comsat.warehouse.intake import Intake  # only now, as it is slow to import

        intake = Intake(db, roots, commands, rules, records, settle_seconds)
        _take_in(intake, crew, roots, own, total, on_progress)
        crew.dismiss()
        return intake.finish()


def _survey(files: Iterable[Found], db: Path) -> tuple[int, int]:
    """How many files there are, and how many are replays newer than the warehouse."""
    written_ns = db.stat().st_mtime_ns if db.exists() else -inf
    is_fresh = [bool(f.is_named_as_replay and f.stamp and f.stamp[1] > written_ns) for f in files]
    return len(is_fresh), sum(is_fresh)


def _take_in(
    intake: Intake,
    crew: Workers,
    roots: list[Path],
    own: set[str],
    total: int,
    on_progress: Callable[[int, int], None] | None,
) -> None:
    stale = intake.files_to_renew()
    if stale and on_progress:
        total = sum(1 for _ in find_files(roots + stale, set(own)))

    def report() -> None:
        if on_progress:
            on_progress(intake.summary.files, max(total, intake.summary.files))

    def jobs() -> Iterator[Job[Ticket]]:
        seen = set(own)
        for some, renewing in ((roots, False), (stale, True)):
            for found in find_files(some, seen):
                if job := intake.take(found, renewing=renewing):
                    yield job
                report()

    for ticket, analysis in crew.analyse_all(jobs()):
        intake.accept(*ticket, analysis)
        report()
