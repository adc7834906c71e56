"""Writing many files' rows in one transaction, so that a warehouse holds whole games only."""

import os
from collections import defaultdict
from dataclasses import dataclass, field

import polars as pl

from comsat.analytics.alliances import Alliance
from comsat.analytics.build_tables import order_table, step_table
from comsat.analytics.mechanics.controls import Hotkey
from comsat.warehouse.formats import game_of
from comsat.warehouse.ingesting.file_finder import FoundFile
from comsat.warehouse.ingesting.moves import Moves, follow_moves, may_count_twice
from comsat.warehouse.ingesting.old_versions import Outdated, remove, trim_old_versions
from comsat.warehouse.ingesting.record_options import move_writers
from comsat.warehouse.ingesting.rows.command_rows import command_table
from comsat.warehouse.ingesting.rows.source_rows import Row, SourceRows
from comsat.warehouse.ingesting.story_writer import write_stories
from comsat.warehouse.matching.merge import merging
from comsat.warehouse.storage.arrow import append, as_table, frame_of_rows
from comsat.warehouse.storage.database import Connection, script, transaction
from comsat.warehouse.versions import RETRY, source_version

_MAX_SOURCES = 250
_MAX_COMMANDS = 2_000_000
_MAX_RECORDS = 200_000
_MAX_TABLE_BYTES = 128 << 20
_REPORT_ID = pl.Schema({"report_id": str})
_MECHANICS = {
    "report_hotkeys": pl.Schema(
        [(name, str if name == "makes" else int) for name in ("slot", *Hotkey._fields)]
    ),
    "report_alliances": pl.Schema(dict.fromkeys(Alliance._fields, int)),
    "report_armies": pl.Schema(
        {"slot": pl.Int64(), "name": pl.String(), "counts": pl.List(pl.Int64)}
    ),
}
_HABIT_COLUMNS = {"report_id": pl.String, "slot": pl.Int8, "habits": pl.Binary}


@dataclass(slots=True)
class Batch:
    source_rows: dict[str, SourceRows] = field(default_factory=dict)
    sources: dict[str, Row] = field(default_factory=dict)
    paths: dict[str, Row] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    misread: set[str] = field(default_factory=set)  # by an older Comsat, as another format
    command_count: int = 0
    record_count: int = 0
    table_bytes: int = 0

    def __bool__(self) -> bool:
        return bool(self.paths or self.sources or self.skipped or self.misread)

    @property
    def full(self) -> bool:
        return (
            len(self.sources) >= _MAX_SOURCES
            or self.command_count >= _MAX_COMMANDS
            or self.record_count >= _MAX_RECORDS
            or self.table_bytes >= _MAX_TABLE_BYTES
        )

    def add_path(self, found: FoundFile, source_id: str, *, readable: bool = True) -> None:
        size_bytes, modified_ns = found.stamp if found.stamp and readable else (None, None)
        self.paths[found.path] = {
            "path": found.path,
            "file": os.fsencode(found.file),
            "size_bytes": size_bytes,
            "modified_ns": modified_ns,
            "source_id": source_id,
        }

    def add_source(self, path: str, sha256: str | None, source: SourceRows) -> Row:
        self.source_rows[source.source_id] = source
        self.command_count += len(source.commands or ())
        self.record_count += len(source.tables.get("reports", ()))
        self.table_bytes += sum(table.estimated_size() for table in source.tables.values())
        self.sources[source.source_id] = {
            "source_id": source.source_id,
            "path": path,
            "format": source.format,
            "game": game_of(source.format),
            "status": source.status,
            # It may quote JSON, which can hold half of a surrogate pair.
            "message": source.message and source.message.encode(errors="backslashreplace").decode(),
            "sha256": sha256,
            "analysis_version": RETRY if source.retry else source_version(source.format),
            "has_commands": source.commands is not None,
            "options": source.options,
        }
        return self.sources[source.source_id]

    def write(self, connection: Connection) -> Outdated:
        with transaction(connection):
            with merging(connection):
                if self.sources:
                    self._write_sources(connection)
                    self._write_replays(connection)
                    self._write_records(connection)
                if self.misread:
                    _drop_totals(connection, self.misread)
                skipped = [{"path": path, "message": why} for path, why in self.skipped.items()]
                append(connection, "skipped_files", frame_of_rows(skipped))
                moves, outdated = self._write_paths(connection)
            outdated.notes[:0] = moves.notes + may_count_twice(connection, moves.lookalikes)
            outdated.source_ids |= _drop_partial_copies(connection)
        return outdated

    def _write_paths(self, connection: Connection) -> tuple[Moves, Outdated]:
        if not self.paths:
            return Moves([], []), Outdated()
        with as_table(connection, "incoming", frame_of_rows(self.paths.values())):
            connection.execute(
                "CREATE TEMP TABLE changed AS SELECT path, old.source_id, old.size_bytes"
                " FROM source_paths old SEMI JOIN incoming USING (path)"
            )
            moves = follow_moves(connection)
            connection.execute(script("ingesting", "record_paths"))
        outdated = trim_old_versions(connection)
        connection.execute("DROP TABLE changed")
        return moves, outdated

    def _write_sources(self, connection: Connection) -> None:
        with as_table(connection, "incoming", frame_of_rows(self.sources.values())):
            # A source that no longer parses keeps the games that it once gave.
            connection.execute(
                "DELETE FROM incoming WHERE format IS NULL"
                " AND source_id IN (SELECT source_id FROM sources WHERE format IS NOT NULL)"
            )
            if any(source["options"] for source in self.sources.values()):
                move_writers(connection, "renamed_writers")
            outdated = pl.DataFrame(
                connection.sql("SELECT source_id FROM incoming SEMI JOIN sources USING (source_id)")
            )
            if outdated.height:
                with as_table(connection, "to_remove", outdated):
                    connection.execute(script("ingesting", "forget_sources"))
            connection.execute("INSERT INTO sources BY NAME FROM incoming")

    def _write_records(self, connection: Connection) -> None:
        tables = defaultdict(list)
        for source in self.source_rows.values():
            for name, rows in source.tables.items():
                tables[name].append(rows)
        for name, parts in tables.items():
            _store(connection, name, pl.concat(parts, how="diagonal_relaxed", rechunk=True))

    def _write_replays(self, connection: Connection) -> None:
        read = [source for source in self.source_rows.values() if source.report]
        reports = [source.report for source in read if source.report]
        if not read:
            return
        _store(connection, "reports", frame_of_rows(reports))
        _store(connection, "report_players", frame_of_rows(row for a in read for row in a.players))
        _store(connection, "report_chat", frame_of_rows(row for a in read for row in a.chat))
        builds = [build for source in read for build in source.builds]
        owners = frame_of_rows(
            [{"report_id": a.source_id, "slot": b.player.slot} for a in read for b in a.builds]
        )
        if builds:
            _store(connection, "report_steps", step_table(builds, owners))
            _store(connection, "report_orders", order_table(builds, owners))
        write_stories(connection, read)
        habits = [(a.source_id, slot, packed) for a in read for slot, packed in a.habits.items()]
        _store(connection, "report_habits", pl.DataFrame(habits, _HABIT_COLUMNS, orient="row"))
        for table, columns in _MECHANICS.items():
            listed = [(a.source_id, *row) for a in read for row in a.mechanics[table]]
            _store(connection, table, pl.DataFrame(listed, _REPORT_ID | columns, orient="row"))
        for source in read:
            if source.commands is not None:
                rows = command_table(source.source_id, source.commands, source.slots)
                _store(connection, "report_commands", rows)
        maps = {source.map["map_id"]: source.map for source in read if source.map}
        with as_table(connection, "incoming", frame_of_rows(maps.values())):
            connection.execute(
                "INSERT INTO maps BY NAME SELECT * REPLACE (starts::JSON AS starts,"
                " minerals::JSON AS minerals, geysers::JSON AS geysers)"
                " FROM incoming ANTI JOIN maps USING (map_id)"
            )


def _store(connection: Connection, table: str, rows: pl.DataFrame) -> None:
    """Append, and keep up what follows the table."""
    append(connection, table, rows)
    if table == "report_steps":
        append(connection, "report_firsts", rows, through="firsts_in")


def _drop_totals(connection: Connection, source_ids: set[str]) -> None:
    """Remove those of the sources that hold only running totals. Games are never dropped."""
    removed = connection.execute(
        "DELETE FROM source_paths WHERE source_id IN (SELECT unnest(?))"
        " AND source_id NOT IN (SELECT source_id FROM reports) RETURNING source_id",
        [list(source_ids)],
    ).fetchall()
    if removed:
        remove(connection, {source_id for (source_id,) in removed})


def _drop_partial_copies(connection: Connection) -> set[str]:
    rows = connection.sql(script("ingesting", "partial_copies")).fetchall()
    if partial := {source_id for (source_id,) in rows}:
        with merging(connection):
            remove(connection, partial)
    return partial
