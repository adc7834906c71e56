"""Ingest: find the files, analyse the new ones on every core, and load them in batches."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from comsat.analytics import OpeningRules
from comsat.broodwar import ComsatError
from comsat.warehouse.analysis import ANALYSIS_VERSION, Analysis
from comsat.warehouse.batch import Batch
from comsat.warehouse.copies import short_id
from comsat.warehouse.database import PathLike, connect
from comsat.warehouse.finder import READ_ERRORS, Found, explain, find_replays
from comsat.warehouse.labels import adopt_rules
from comsat.warehouse.workers import Job, analyse_all

_OTHER_ARCHIVE = "Only .zip and .gz archives are read. Unpack this if it holds replays."


class FileNote(NamedTuple):
    path: str
    message: str


@dataclass(slots=True)
class IngestSummary:
    """What became of each file. Copies of one game are added as files but make one game."""

    added: int = 0
    known: int = 0
    renewed: int = 0
    skipped: int = 0
    damaged: int = 0  # among the added, known and renewed
    failed: list[FileNote] = field(default_factory=list)
    warnings: list[FileNote] = field(default_factory=list)
    new_games: int = 0
    total_games: int = 0

    @property
    def files(self) -> int:
        return self.added + self.known + self.renewed + self.skipped + len(self.failed)


def ingest(
    paths: PathLike | Iterable[PathLike],
    db: PathLike = "comsat.duckdb",
    *,
    commands: bool = False,
    rules: OpeningRules | None = None,
    workers: int | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> IngestSummary:
    """Add the replays in files, folders, `.zip` and `.gz` archives to a warehouse.

    Bad files are listed in the summary and stop nothing. `commands` also stores every command.
    `rules` name the openings of all the warehouse's games, now and in later runs.
    `workers` is the number of processes, by default one a core. `on_progress` is called with the
    number of files done and their total.
    """
    roots = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for root in roots:
        if not root.exists():
            raise ComsatError(f"There is no file or folder at {root}.")
    run = _Run(db, commands, rules)
    roots += run.files_to_renew()
    total = sum(1 for _ in find_replays(roots)) if on_progress else 0

    def report() -> None:
        if on_progress:
            on_progress(run.summary.files, max(total, run.summary.files))

    for ticket, analysis in analyse_all(run.jobs(roots, report), workers):
        run.accept(*ticket, analysis)
        report()
    return run.finish()


class _Source(NamedTuple):
    """What the warehouse has on a source."""

    path: str
    status: str
    message: str | None
    analysis_version: int
    has_commands: bool


class _Run:
    def __init__(self, db: PathLike, with_commands: bool, rules: OpeningRules | None) -> None:
        self.db = db
        self.with_commands = with_commands
        self.summary = IngestSummary()
        self.batch = Batch()
        self.duplicates: dict[str, list[Found]] = {}  # of the sources being analysed
        with connect(db, write=True) as connection:
            self.rules_text = adopt_rules(connection, rules)
            [(self.games_before,)] = connection.sql("SELECT count(*) FROM games").fetchall()
            sources = connection.sql(
                "SELECT source_id, path, status, message, analysis_version, has_commands"
                " FROM sources"
            ).fetchall()
            paths = connection.sql(
                "SELECT path, file, size_bytes, modified_ns, source_id FROM source_paths"
            ).fetchall()
        self.sources = {source_id: _Source(*rest) for source_id, *rest in sources}
        self.paths = {path: (file, (size, time), id_) for path, file, size, time, id_ in paths}

    def files_to_renew(self) -> list[Path]:
        """Files that an older Comsat analysed, and that are still as they were."""
        stale = {
            (Path(os.fsdecode(file)), stamp)
            for file, stamp, source_id in self.paths.values()
            if source_id in self.sources
            and self.sources[source_id].analysis_version < ANALYSIS_VERSION
        }
        return sorted(
            {file for file, stamp in stale if file.is_file() and file.stat().st_size == stamp[0]}
        )

    def jobs(
        self, roots: list[Path], report: Callable[[], None]
    ) -> Iterator[Job[tuple[Found, str]]]:
        for found in find_replays(roots):
            if job := self._triage(found):
                yield job
            report()

    def _triage(self, found: Found) -> Job[tuple[Found, str]] | None:
        if found.problem:
            self._unreadable(found, found.problem)
            return None
        if not found.open:
            self.summary.skipped += 1
            if found.path.lower().endswith((".rar", ".7z", ".tar", ".tgz", ".tar.gz")):
                self.summary.warnings.append(FileNote(found.path, _OTHER_ARCHIVE))
            return None
        _, stamp, source_id = self.paths.get(found.path, (None, None, ""))
        if stamp == found.stamp and self._is_current(source_id):
            if self._has_vanished(self.sources[source_id].path, found):
                self.batch.add_path(found, source_id)
            self._count_known(found, source_id)
            return None
        try:
            data = found.read()
        except READ_ERRORS as error:
            self._unreadable(found, explain(error))
            return None
        source_id = short_id(data)
        if source_id in self.duplicates:
            self.duplicates[source_id].append(found)
        elif self._is_current(source_id):
            self.batch.add_path(found, source_id)
            self._count_known(found, source_id)
        else:
            self.duplicates[source_id] = []
            had_commands = source_id in self.sources and self.sources[source_id].has_commands
            ticket = found, hashlib.sha256(data).hexdigest()
            return Job(ticket, source_id, data, self.with_commands or had_commands, self.rules_text)
        return None

    def _has_vanished(self, path: str, found: Found) -> bool:
        elsewhere = path != found.path and path in self.paths
        return elsewhere and not Path(os.fsdecode(self.paths[path][0])).exists()

    def _is_current(self, source_id: str) -> bool:
        source = self.sources.get(source_id)
        if source is None or source.analysis_version < ANALYSIS_VERSION:
            return False
        return source.has_commands or not self.with_commands or source.status == "failed"

    def _count_known(self, found: Found, source_id: str) -> None:
        source = self.sources[source_id]
        self.summary.damaged += source.status == "damaged"
        if source.status == "failed":
            self.summary.failed.append(FileNote(found.path, source.message or ""))
        else:
            self.summary.known += 1

    def _unreadable(self, found: Found, problem: str) -> None:
        source_id = short_id(found.path.encode())
        self.batch.add_source(found.path, None, Analysis(source_id, "failed", problem))
        self.batch.add_path(found, source_id, readable=False)
        self.summary.failed.append(FileNote(found.path, problem))

    def accept(self, found: Found, sha256: str, analysis: Analysis) -> None:
        source_id, note = analysis.source_id, FileNote(found.path, analysis.message or "")
        before = self.sources.get(source_id)
        if not analysis.report:
            self.summary.failed.append(note)
        elif before and before.status != "failed":
            self.summary.renewed += 1
        else:
            self.summary.added += 1
        if analysis.report and analysis.message:
            self.summary.warnings.append(note)
        self.summary.damaged += analysis.status == "damaged"
        self.sources[source_id] = _Source(
            found.path,
            analysis.status,
            analysis.message,
            analysis.version,
            analysis.commands is not None,
        )
        self.batch.add_source(found.path, sha256, analysis)
        self.batch.add_path(found, source_id)
        for duplicate in self.duplicates.pop(source_id):
            self.batch.add_path(duplicate, source_id)
            self._count_known(duplicate, source_id)
        if self.batch.full:
            with connect(self.db, write=True) as connection:
                self.batch.write(connection)
            self.batch = Batch()

    def finish(self) -> IngestSummary:
        with connect(self.db, write=bool(self.batch)) as connection:
            if self.batch:
                self.batch.write(connection)
            [(self.summary.total_games,)] = connection.sql("SELECT count(*) FROM games").fetchall()
        self.summary.new_games = max(0, self.summary.total_games - self.games_before)
        self.summary.failed.sort()
        return self.summary
