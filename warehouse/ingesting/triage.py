"""Sorting the files of one ingest into new, known, stale, skipped and failed."""

import hashlib
import os
import time
from pathlib import Path
from typing import NamedTuple

from comsat.analytics import OpeningRules
from comsat.parsers import RecordOptions
from comsat.parsers.records.source import HEAD_BYTES
from comsat.parsers.replay.sniff import describe
from comsat.warehouse.ingesting.batch_writer import Batch
from comsat.warehouse.ingesting.dispatching import NewReplay
from comsat.warehouse.ingesting.file_finder import READ_ERRORS, FoundFile, explain
from comsat.warehouse.ingesting.record_files import analyse_records
from comsat.warehouse.ingesting.record_options import (
    folder_writers,
    inherited_options,
    merged_options,
    options_from,
    options_text,
    remember_writer,
)
from comsat.warehouse.ingesting.renewing import renew_matching, renew_openings
from comsat.warehouse.ingesting.replay_rows import ReplayFile
from comsat.warehouse.ingesting.source_rows import SourceRows
from comsat.warehouse.ingesting.summary import FileNote, IngestSummary
from comsat.warehouse.matching.copies import id_of_digest, short_id
from comsat.warehouse.storage.database import Connection, PathLike, connect
from comsat.warehouse.versions import source_version

_OTHER_ARCHIVE = "Only .zip and .gz archives are read. Unpack this if it holds games."

_UNKNOWN_TEXT = "text in no format that Comsat knows. For a table, name its columns with --column"

_BAD_FILE_SETTLE_FACTOR = 30  # a bad file is given so many times longer to settle


class _Source(NamedTuple):
    """What the warehouse has on a source."""

    path: str
    format: str | None
    status: str
    message: str | None
    analysis_version: int
    has_commands: bool
    options: str | None

    @property
    def is_stale(self) -> bool:
        return self.analysis_version < source_version(self.format)


class Triage:
    def __init__(
        self,
        db: PathLike,
        roots: list[Path],
        with_commands: bool,
        rules: OpeningRules | None,
        options: RecordOptions,
        settle_seconds: float,
    ) -> None:
        self._settle_seconds = settle_seconds
        self.summary = IngestSummary()
        self._db, self._with_commands, self._options = db, with_commands, options_text(options)
        self._batch = Batch()
        self._duplicates: dict[str, list[FoundFile]] = {}  # of the sources being analysed
        with connect(db, write=True) as connection:
            [(self._games_before,)] = connection.sql("SELECT count(*) FROM games").fetchall()
            if options.writer:
                remember_writer(connection, roots, options.writer)
            self._writers = folder_writers(connection)
            self._rules_text = renew_openings(connection, rules)
            renew_matching(connection)
            sources = connection.sql(
                f"SELECT source_id, {', '.join(_Source._fields)} FROM sources"
            ).fetchall()
            paths = connection.sql(
                "SELECT path, file, size_bytes, modified_ns, source_id FROM source_paths"
            ).fetchall()
            self._skipped = {
                p for (p,) in connection.sql("SELECT path FROM skipped_files").fetchall()
            }
        self._sources = {source_id: _Source(*rest) for source_id, *rest in sources}
        self._paths = {path: (file, (size, ns), id_) for path, file, size, ns, id_ in paths}

    def files_to_renew(self) -> list[Path]:
        """Files that an older Comsat analysed, and that are still as they were."""
        stale = {
            (Path(os.fsdecode(file)), stamp)
            for file, stamp, source_id in self._paths.values()
            if source_id in self._sources and self._sources[source_id].is_stale
        }
        return sorted(
            {file for file, stamp in stale if file.is_file() and file.stat().st_size == stamp[0]}
        )

    def take(self, found: FoundFile, *, renewing: bool = False) -> NewReplay | None:
        """Deal with a file, unless it is a replay to analyse. `renewing` keeps its options."""
        if self._is_newer(found, self._settle_seconds):
            self.summary.waiting += 1
            return None
        if found.problem:
            self._unreadable(found, found.problem)
            return None
        _, stamp, source_id = self._paths.get(found.path, (None, None, ""))
        # A file that is rewritten after each game stays the same bot's.
        earlier = self._sources[source_id].options if source_id in self._sources else None
        options = earlier
        if not renewing and not found.is_named_as_replay:
            options = merged_options(
                self._options, earlier, inherited_options(found.file, self._writers)
            )
        if stamp and stamp == found.stamp and self._is_current(source_id, options):
            if self._has_vanished(self._sources[source_id].path, found):
                self._batch.add_path(found, source_id)
            self._count_known(found, source_id)
            return None
        try:
            head = found.read(HEAD_BYTES) if found.open else b""
            if found.open and (found.is_named_as_replay or head[12:16] in (b"reRS", b"seRS")):
                return self._take_replay(found)
            self._take_other(found, head, options)
        except READ_ERRORS as error:
            self._unreadable(found, explain(error))
        return None

    def _take_replay(self, found: FoundFile) -> NewReplay | None:
        data = found.read()
        digest = hashlib.sha256(data).digest()
        source_id = id_of_digest(digest)
        if source_id in self._duplicates:
            self._duplicates[source_id].append(found)
        elif self._is_current(source_id, None):
            self._batch.add_path(found, source_id)
            self._count_known(found, source_id)
        else:
            self._duplicates[source_id] = []
            had_commands = source_id in self._sources and self._sources[source_id].has_commands
            with_commands = self._with_commands or had_commands
            file = ReplayFile(source_id, data, with_commands, self._rules_text)
            return NewReplay(found, digest.hex(), file)
        return None

    def _take_other(self, found: FoundFile, head: bytes, options: str | None) -> None:
        read = analyse_records(found, head, options, self._rules_text)
        if read and options and (known := self._sources.get(read[1].source_id)):
            writers = {options_from(text).writer for text in (options, known.options)} - {None}
            elsewhere = known.path != found.path and not self._has_vanished(known.path, found)
            apart = elsewhere and len(writers) == 2  # forks can ship the same file
            if apart or merged_options(options, known.options) != options:
                options = merged_options(options, known.options)
                read = analyse_records(found, head, options, self._rules_text, apart=apart)
        if read:
            if self._is_current(read[1].source_id, options):
                self._batch.add_path(found, read[1].source_id)
                self._count_known(found, read[1].source_id)
            else:
                self.accept(found, *read)
        elif found.named:
            what = _describe_unknown(head)
            if headings := ", ".join(options_from(options).columns.values()):
                what = f"no table with the headings {headings}"
            self._unreadable(found, f"This is {what}.")
        else:
            self._skip(found, head)

    def _skip(self, found: FoundFile, head: bytes) -> None:
        self.summary.skipped += 1
        why = f"This is {_describe_unknown(head)}." if found.open else "This is no ordinary file."
        if found.path.lower().endswith((".rar", ".7z", ".tar", ".tgz", ".tar.gz")):
            self.summary.warnings.append(FileNote(found.path, why := _OTHER_ARCHIVE))
        if found.path not in self._skipped:
            self._batch.skipped[found.path] = why

    def _is_newer(self, found: FoundFile, seconds: float) -> bool:
        return bool(found.stamp and 0 <= time.time() - found.stamp[1] / 1e9 < seconds)

    def _may_be_unfinished(self, found: FoundFile) -> bool:
        """A bad file that was written to a moment ago may only be half there."""
        waits = self._is_newer(found, _BAD_FILE_SETTLE_FACTOR * self._settle_seconds)
        self.summary.waiting += waits
        return waits

    def _has_vanished(self, path: str, found: FoundFile) -> bool:
        elsewhere = path != found.path and path in self._paths
        return elsewhere and not Path(os.fsdecode(self._paths[path][0])).exists()

    def _is_current(self, source_id: str, options: str | None) -> bool:
        source = self._sources.get(source_id)
        if source is None or source.is_stale:
            return False
        if source.format == "replay":
            return source.has_commands or not self._with_commands
        return options in (None, source.options)

    def _count_known(self, found: FoundFile, source_id: str) -> None:
        source = self._sources[source_id]
        self.summary.damaged += source.status == "damaged"
        if source.status == "failed":
            self.summary.failed.append(FileNote(found.path, source.message or ""))
        else:
            self.summary.known += 1

    def _unreadable(self, found: FoundFile, problem: str) -> None:
        if self._may_be_unfinished(found):
            return
        source_id = short_id(found.path.encode())
        self._batch.add_source(found.path, None, SourceRows(source_id, "failed", problem))
        self._batch.add_path(found, source_id, readable=False)
        self.summary.failed.append(FileNote(found.path, problem))

    def accept(self, found: FoundFile, sha256: str, rows: SourceRows) -> None:
        source_id, note = rows.source_id, FileNote(found.path, rows.message or "")
        if rows.status != "ok" and self._may_be_unfinished(found):
            self._duplicates.pop(source_id, None)
            return
        before = self._sources.get(source_id)
        if not rows.format:
            self.summary.failed.append(note)
        elif before and before.format:
            self.summary.renewed += 1
        else:
            self.summary.added += 1
        if rows.format and rows.message:
            self.summary.warnings.append(note)
        self.summary.damaged += rows.status == "damaged"
        row = self._batch.add_source(found.path, sha256, rows)
        self._sources[source_id] = _Source(*(row[name] for name in _Source._fields))
        self._batch.add_path(found, source_id)
        for duplicate in self._duplicates.pop(source_id, ()):
            self._batch.add_path(duplicate, source_id)
            self._count_known(duplicate, source_id)
        if self._batch.full:
            with connect(self._db, write=True) as connection:
                self._write(connection)

    def _write(self, connection: Connection) -> None:
        outdated = self._batch.write(connection)
        self.summary.warnings += outdated.notes
        for source_id in outdated.source_ids:
            self._sources.pop(source_id, None)
        self._batch = Batch()

    def finish(self) -> IngestSummary:
        with connect(self._db, write=bool(self._batch)) as connection:
            if self._batch:
                self._write(connection)
            [(self.summary.total_games, self.summary.ambiguous_games)] = connection.sql(
                "SELECT (SELECT count(*) FROM games), count(DISTINCT game_id)"
                " FROM reports WHERE ambiguous"
            ).fetchall()
        self.summary.new_games = max(0, self.summary.total_games - self._games_before)
        self.summary.failed.sort()
        return self.summary


def _describe_unknown(head: bytes) -> str:
    return describe(head).replace("a text file, not a replay", _UNKNOWN_TEXT)
