"""One run of ingest, which finds each file to be new, known, stale, skipped or failed."""

import hashlib
import time
from dataclasses import replace
from pathlib import Path

from comsat.analytics import OpeningRules
from comsat.parsers import RecordOptions
from comsat.parsers.records.source import HEAD_BYTES
from comsat.parsers.replay.sniff import TEXT_ENDINGS, is_replay
from comsat.warehouse.ingesting.archives.streams import Content, DamageError
from comsat.warehouse.ingesting.batch_writer import Batch
from comsat.warehouse.ingesting.file_finder import READ_ERRORS, FoundFile, unreadable
from comsat.warehouse.ingesting.known_sources import KnownSources, game_counts
from comsat.warehouse.ingesting.parallel.dispatching import NewReplay
from comsat.warehouse.ingesting.record_files import analyse_records, mark_damaged
from comsat.warehouse.ingesting.record_options import (
    folder_writers,
    inherited_options,
    merged_options,
    options_from,
    options_text,
    remember_writer,
)
from comsat.warehouse.ingesting.renewing import renew_matching, renew_openings
from comsat.warehouse.ingesting.rows.replay_rows import ReplayFile
from comsat.warehouse.ingesting.rows.source_rows import SourceRows
from comsat.warehouse.ingesting.skip_reasons import MAY_HOLD_GAMES, skip_reason, unread_archive
from comsat.warehouse.ingesting.summary import FileNote, IngestSummary
from comsat.warehouse.ingesting.unread_files import ArchiveRead, UnreadFiles, group_by_archive
from comsat.warehouse.matching.copies import id_of_digest, short_id
from comsat.warehouse.storage.database import Connection, PathLike, connect
from comsat.warehouse.versions import source_version

_NO_CONTENT = "This is a link, a device or macOS's notes on another file."

_BAD_FILE_SETTLE_FACTOR = 30  # a bad file is given so many times longer to settle


class IngestRun:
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
        self._damage: dict[str, str] = {}  # to the packing of those
        self._problems: list[FoundFile] = []
        with connect(db, write=True) as connection:
            self._games_before, self._planetwars_before = game_counts(connection)
            if options.writer:
                remember_writer(connection, roots, options.writer)
            self._writers = folder_writers(connection)
            self._rules_text = renew_openings(connection, rules)
            renew_matching(connection)
            self.known = KnownSources(connection, with_commands)
            self._unread = UnreadFiles(connection, roots)
        self._members = group_by_archive(
            {*self.known.paths, *self._unread.reasons}, self._unread.archives
        )

    def take_unopened(self, archive: FoundFile, *, renewing: bool = False) -> bool:
        """Deal with an archive without unpacking it, if nothing in it can be new."""
        if self._waits(archive, self._settle_seconds):
            return True
        read = self._unread.archives.get(archive.path)
        if not read or read.stamp != archive.stamp or read.version != source_version(None):
            return False
        if self._options_for(archive, read.options, renewing) != read.options:
            return False
        skipped, known = [], []
        for path in self._members.get(archive.path, ()):
            member = replace(archive, path=path, named=False)
            if path in self._unread.reasons:
                skipped.append(member)
                continue
            _, stamp, source_id = self.known.paths[path]
            if stamp in (archive.stamp, (None, None)):  # or else it was in an earlier version
                if not self._is_settled(member, source_id, renewing):
                    return False
                known.append((member, source_id))
        if len(skipped) + len(known) != read.files:
            return False
        for member in skipped:
            self._skip(member, self._unread.reasons[member.path])
        for member, source_id in known:
            self._unread.meet(member.path)
            self._count_known(member, source_id)
        return True

    def _is_settled(self, member: FoundFile, source_id: str, renewing: bool) -> bool:
        """Whether reading it again would change nothing."""
        if not (source := self.known.sources.get(source_id)) or self.known.has_moved(
            source_id, member
        ):
            return False
        options = self._options_for(member, source.options, renewing or not source.format)
        return self.known.is_current(source_id, options)

    def remember(self, archive: FoundFile, files: int, *, renewing: bool = False) -> None:
        """Note that all of an archive's files have been taken."""
        before = self._unread.archives.pop(archive.path, None)
        retries = any(found.retry and found.file == archive.file for found in self._problems)
        if archive.stamp and not retries and not self._unread.is_waiting(archive.file):
            options = self._options_for(archive, None, renewing)
            if before and before.stamp == archive.stamp:
                options = merged_options(options, before.options)
            read = ArchiveRead(*archive.stamp, source_version(None), options, files)
            self._unread.archives[archive.path] = read

    def take(self, found: FoundFile, *, renewing: bool = False) -> NewReplay | None:
        """Deal with a file, unless it is a replay to analyse. `renewing` keeps its options."""
        self._unread.meet(found.path)
        if self._waits(found, self._settle_seconds):
            return None
        if found.problem:
            self._unreadable(found)
            return None
        _, stamp, source_id = self.known.at(found.path)
        # A file that is rewritten after each game stays the same bot's.
        earlier = self.known.sources[source_id].options if source_id in self.known.sources else None
        options = self._options_for(found, earlier, renewing or found.is_named_as_replay)
        if stamp and stamp == found.stamp and self.known.is_current(source_id, options):
            if self.known.has_moved(source_id, found):
                self._batch.add_path(found, source_id)
            self._count_known(found, source_id)
            return None
        if not found.open:
            self._take_unknown(found, _NO_CONTENT)
            return None
        try:
            head = found.read(HEAD_BYTES)
            if head.damage and not head.data:
                raise DamageError(head.damage)
            if found.is_named_as_replay or is_replay(head.data):
                return self._take_replay(found)
            self._take_other(found, head, options)
        except READ_ERRORS as error:
            self._unreadable(unreadable(found, error))
        return None

    def _options_for(self, found: FoundFile, earlier: str | None, keep: bool) -> str | None:
        if keep:
            return earlier
        return merged_options(self._options, earlier, inherited_options(found.file, self._writers))

    def _take_replay(self, found: FoundFile) -> NewReplay | None:
        data, damage = found.read()
        found = replace(found, open=None)  # which may hold the content
        digest = hashlib.sha256(data).digest()
        # The same bytes from a sound archive are another source, and not damaged.
        source_id = short_id(data + damage.encode()) if damage else id_of_digest(digest)
        if source_id in self._duplicates:
            self._duplicates[source_id].append(found)
        elif self.known.is_current(source_id, None):
            self._batch.add_path(found, source_id)
            self._count_known(found, source_id)
        else:
            self._duplicates[source_id] = []
            if damage:
                self._damage[source_id] = damage
            had_commands = (
                source_id in self.known.sources and self.known.sources[source_id].has_commands
            )
            with_commands = self._with_commands or had_commands
            file = ReplayFile(source_id, data, with_commands, self._rules_text)
            return NewReplay(found, digest.hex(), file)
        return None

    def _take_other(self, found: FoundFile, head: Content, options: str | None) -> None:
        read = analyse_records(found, head.data, options, self._rules_text)
        if read and options and (known := self.known.sources.get(read[1].source_id)):
            writers = {options_from(text).writer for text in (options, known.options)} - {None}
            elsewhere = known.path != found.path and not self.known.has_moved(
                read[1].source_id, found
            )
            apart = elsewhere and len(writers) == 2  # forks can ship the same file
            if apart or merged_options(options, known.options) != options:
                options = merged_options(options, known.options)
                read = analyse_records(found, head.data, options, self._rules_text, apart=apart)
        if read:
            if self.known.is_current(read[1].source_id, options):
                self._batch.add_path(found, read[1].source_id)
                self._count_known(found, read[1].source_id)
            else:
                self.accept(found, *read)
        elif damage := head.damage or _later_damage(found):
            raise DamageError(damage)
        elif reason := unread_archive(found.unpacked_path, head.data):
            self._take_unknown(found, reason)
        elif found.named and (headings := ", ".join(options_from(options).columns.values())):
            self._take_unknown(found, f"This is no table with the headings {headings}.")
        else:
            self._take_unknown(found, skip_reason(head.data))

    def _take_unknown(self, found: FoundFile, reason: str) -> None:
        if found.named:
            self._unreadable(replace(found, problem=reason))
        else:
            self._skip(found, reason)

    def _skip(self, found: FoundFile, reason: str) -> None:
        self.summary.skipped += 1
        if reason.endswith(MAY_HOLD_GAMES):
            self.summary.warnings.append(FileNote(found.path, reason))
        self._unread.skip(found.path, reason)
        _, stamp, source_id = self.known.at(found.path)
        if stamp == found.stamp and source_id in self.known.sources:
            self._batch.misread.add(source_id)
        if found.path not in self._unread.reasons:
            self._batch.skipped[found.path] = reason

    def _waits(self, found: FoundFile, seconds: float) -> bool:
        """Whether the file changed within that time, and so is left for a later run."""
        if not (found.stamp and 0 <= time.time() - found.stamp[1] / 1e9 < seconds):
            return False
        self.summary.waiting += 1
        self._unread.wait_for(found.file)
        return True

    def _may_be_unfinished(self, found: FoundFile) -> bool:
        """A bad file that was written to a moment ago may only be half there."""
        return self._waits(found, _BAD_FILE_SETTLE_FACTOR * self._settle_seconds)

    def _count_known(self, found: FoundFile, source_id: str) -> None:
        source = self.known.sources[source_id]
        self.summary.damaged += source.status == "damaged"
        if source.status == "damaged" and not source.format:  # an archive
            self.summary.warnings.append(FileNote(found.path, source.message or ""))
        if source.status == "failed":
            self.summary.failed.append(FileNote(found.path, source.message or ""))
        else:
            self.summary.known += 1

    def _unreadable(self, found: FoundFile) -> None:
        if self._may_be_unfinished(found):
            return
        self._problems.append(replace(found, open=None, beside=lambda path: None))
        note = FileNote(found.path, found.problem or "")
        if found.read_in_part:
            self.summary.added += 1
            self.summary.damaged += 1
            self.summary.warnings.append(note)
        else:
            self.summary.failed.append(note)

    def accept(self, found: FoundFile, sha256: str, rows: SourceRows) -> None:
        mark_damaged(rows, self._damage.pop(rows.source_id, None))
        source_id, note = rows.source_id, FileNote(found.path, rows.message or "")
        if rows.status != "ok" and self._may_be_unfinished(found):
            self._duplicates.pop(source_id, None)
            return
        before = self.known.sources.get(source_id)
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
        self.known.add(row)
        self._batch.add_path(found, source_id)
        for duplicate in self._duplicates.pop(source_id, ()):
            self._batch.add_path(duplicate, source_id)
            self._count_known(duplicate, source_id)
        if self._batch.full:
            with connect(self._db, write=True) as connection:
                connection.execute("SET threads = 1")  # the workers have the cores
                self._write(connection)

    def _write(self, connection: Connection) -> None:
        outdated = self._batch.write(connection)
        self.summary.warnings += outdated.notes
        for source_id in outdated.source_ids:
            self.known.sources.pop(source_id, None)
        self._batch = Batch()

    def finish(self) -> IngestSummary:
        # These come last, since a batch with any member of an archive clears its problems.
        for found in self._problems:
            status = "damaged" if found.read_in_part else "failed"
            rows = SourceRows(short_id(found.path.encode()), status, found.problem)
            self._batch.add_source(found.path, None, rows)
            self._batch.add_path(found, rows.source_id, readable=False)
        changes = self._unread.changes()
        has_news = bool(self._batch or changes)
        with connect(self._db, write=has_news) as connection:
            if self._batch:
                self._write(connection)
            if has_news:
                changes.write(connection)
            games, planetwars = game_counts(connection)
            [(self.summary.ambiguous_games,)] = connection.sql(
                "SELECT count(DISTINCT game_id) FROM reports WHERE ambiguous"
            ).fetchall()
        self.summary.total_games, self.summary.planetwars_games = games, planetwars
        self.summary.new_games = max(0, games - self._games_before)
        self.summary.new_planetwars_games = max(0, planetwars - self._planetwars_before)
        self.summary.failed.sort()
        return self.summary


def _later_damage(found: FoundFile) -> str | None:
    """Damage can garble the start of a packed record file, and show only in its checksum."""
    may_be_records = found.depth and found.unpacked_path.lower().endswith(TEXT_ENDINGS)
    return found.read().damage if may_be_records else None
