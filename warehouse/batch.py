"""Writing many files' rows in one transaction, so that a warehouse holds whole games only."""

import os
from collections import defaultdict
from dataclasses import dataclass, field

import polars as pl

from comsat.analytics.build_tables import order_table, step_table
from comsat.warehouse.analysis import Analysis, Row
from comsat.warehouse.command_rows import command_table
from comsat.warehouse.database import Connection, script, transaction
from comsat.warehouse.finder import Found
from comsat.warehouse.frames import append, as_table
from comsat.warehouse.merge import merging

_MAX_SOURCES = 500
_MAX_COMMANDS = 2_000_000
_MAX_RECORDS = 200_000


@dataclass(slots=True)
class Batch:
    analyses: dict[str, Analysis] = field(default_factory=dict)
    sources: dict[str, Row] = field(default_factory=dict)
    paths: dict[str, Row] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    moved_from: set[str] = field(default_factory=set)
    command_count: int = 0
    record_count: int = 0

    def __bool__(self) -> bool:
        return bool(self.paths or self.sources or self.skipped)

    @property
    def full(self) -> bool:
        return (
            len(self.sources) >= _MAX_SOURCES
            or self.command_count >= _MAX_COMMANDS
            or self.record_count >= _MAX_RECORDS
        )

    def add_path(self, found: Found, source_id: str, *, readable: bool = True) -> None:
        size_bytes, modified_ns = found.stamp if found.stamp and readable else (None, None)
        self.paths[found.path] = {
            "path": found.path,
            "file": os.fsencode(found.file),
            "size_bytes": size_bytes,
            "modified_ns": modified_ns,
            "source_id": source_id,
        }

    def add_source(self, path: str, sha256: str | None, analysis: Analysis) -> Row:
        self.analyses[analysis.source_id] = analysis
        self.command_count += len(analysis.commands or ())
        self.record_count += len(analysis.tables.get("reports", ()))
        self.sources[analysis.source_id] = {
            "source_id": analysis.source_id,
            "path": path,
            "format": analysis.format,
            "status": analysis.status,
            # It may quote JSON, which can hold half of a surrogate pair.
            "message": analysis.message
            and analysis.message.encode(errors="backslashreplace").decode(),
            "sha256": sha256,
            "analysis_version": analysis.version,
            "has_commands": analysis.commands is not None,
            "options": analysis.options,
        }
        return self.sources[analysis.source_id]

    def write(self, connection: Connection) -> None:
        with transaction(connection):
            self._write(connection)
            _drop_outgrown_copies(connection)

    def _write(self, connection: Connection) -> None:
        with merging(connection):
            if self.sources:
                self._write_sources(connection)
                self._write_replays(connection)
                self._write_records(connection)
            skipped = [{"path": path, "message": why} for path, why in self.skipped.items()]
            append(connection, "skipped_files", _frame(skipped))
            if self.moved_from:
                connection.execute(
                    "DELETE FROM source_paths WHERE path IN (SELECT unnest(?))",
                    [list(self.moved_from)],
                )
            if self.paths:
                with as_table(connection, "incoming", _frame(list(self.paths.values()))):
                    connection.execute(script("record_paths"))

    def _write_sources(self, connection: Connection) -> None:
        with as_table(connection, "incoming", _frame(list(self.sources.values()))):
            # A source that no longer parses keeps the games that it once gave.
            connection.execute(
                "DELETE FROM incoming WHERE format IS NULL"
                " AND source_id IN (SELECT source_id FROM sources WHERE format IS NOT NULL)"
            )
            if any(source["options"] for source in self.sources.values()):
                connection.execute(script("move_writers"))
            renewed = pl.DataFrame(
                connection.sql("SELECT source_id FROM incoming SEMI JOIN sources USING (source_id)")
            )
            if renewed.height:
                with as_table(connection, "renewed", renewed):
                    connection.execute(script("forget_sources"))
            connection.execute("INSERT INTO sources BY NAME FROM incoming")

    def _write_records(self, connection: Connection) -> None:
        tables = defaultdict(list)
        for analysis in self.analyses.values():
            for name, rows in analysis.tables.items():
                tables[name].append(rows)
        for name, parts in tables.items():
            _store(connection, name, pl.concat(parts, how="diagonal_relaxed", rechunk=True))

    def _write_replays(self, connection: Connection) -> None:
        read = [analysis for analysis in self.analyses.values() if analysis.report]
        reports = [analysis.report for analysis in read if analysis.report]
        if not read:
            return
        _store(connection, "reports", _frame(reports))
        _store(connection, "report_players", _frame([row for a in read for row in a.players]))
        _store(connection, "report_chat", _frame([row for a in read for row in a.chat]))
        builds = [build for analysis in read for build in analysis.builds]
        owners = _frame(
            [{"report_id": a.source_id, "slot": b.player.slot} for a in read for b in a.builds]
        )
        if builds:
            _store(connection, "report_steps", step_table(builds, owners))
            _store(connection, "report_orders", order_table(builds, owners))
        for analysis in read:
            if analysis.commands is not None:
                rows = command_table(analysis.source_id, analysis.commands, analysis.slots)
                _store(connection, "report_commands", rows)
        maps = {analysis.map["map_id"]: analysis.map for analysis in read if analysis.map}
        with as_table(connection, "incoming", _frame(list(maps.values()))):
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


def _drop_outgrown_copies(connection: Connection) -> None:
    if (outgrown := pl.DataFrame(connection.sql(script("outgrown_copies")))).height:
        with merging(connection), as_table(connection, "renewed", outgrown):
            connection.execute("DELETE FROM former_paths WHERE source_id IN (FROM renewed)")
            connection.execute(script("forget_sources"))


def _frame(rows: list[Row]) -> pl.DataFrame:
    return pl.DataFrame(rows, infer_schema_length=None)
