"""Writing many files' rows in one transaction, so that a warehouse holds whole games only."""

import os
from dataclasses import dataclass, field

import polars as pl

from comsat.analytics.build_tables import order_table, step_table
from comsat.warehouse.analysis import Analysis, Row
from comsat.warehouse.command_rows import command_table
from comsat.warehouse.database import Connection, script, transaction
from comsat.warehouse.finder import Found
from comsat.warehouse.frames import append, as_table
from comsat.warehouse.merge import merge_lobbies

_MAX_SOURCES = 500
_MAX_COMMANDS = 2_000_000
_REPORT_TABLES = (
    "report_players",
    "report_steps",
    "report_orders",
    "report_chat",
    "report_commands",
    "reports",
)


@dataclass(slots=True)
class Batch:
    analyses: list[Analysis] = field(default_factory=list)
    sources: list[Row] = field(default_factory=list)
    paths: dict[str, Row] = field(default_factory=dict)
    command_count: int = 0

    def __bool__(self) -> bool:
        return bool(self.paths or self.sources)

    @property
    def full(self) -> bool:
        return len(self.sources) >= _MAX_SOURCES or self.command_count >= _MAX_COMMANDS

    def add_path(self, found: Found, source_id: str, *, readable: bool = True) -> None:
        size_bytes, modified_ns = found.stamp if found.stamp and readable else (None, None)
        self.paths[found.path] = {
            "path": found.path,
            "file": os.fsencode(found.file),
            "size_bytes": size_bytes,
            "modified_ns": modified_ns,
            "source_id": source_id,
        }

    def add_source(self, path: str, sha256: str | None, analysis: Analysis) -> None:
        self.analyses.append(analysis)
        self.command_count += len(analysis.commands or ())
        self.sources.append(
            {
                "source_id": analysis.source_id,
                "path": path,
                "format": "replay" if analysis.report else None,
                "status": analysis.status,
                "message": analysis.message,
                "sha256": sha256,
                "analysis_version": analysis.version,
                "has_commands": analysis.commands is not None,
            }
        )

    def write(self, connection: Connection) -> None:
        with transaction(connection):
            if self.sources:
                self._write_sources(connection)
            if self.paths:
                self._write_paths(connection)

    def _write_sources(self, connection: Connection) -> None:
        read = [analysis for analysis in self.analyses if analysis.report]
        reports = [analysis.report for analysis in read if analysis.report]
        with as_table(connection, "incoming", _frame(self.sources)):
            # A source that no longer parses keeps the game that it once gave.
            connection.execute(
                "DELETE FROM incoming WHERE format IS NULL"
                " AND source_id IN (SELECT source_id FROM reports)"
            )
            renewed = "IN (SELECT source_id FROM incoming SEMI JOIN sources USING (source_id))"
            lobbies = connection.sql(f"SELECT lobby_key FROM reports WHERE source_id {renewed}")
            lobby_keys = {key for (key,) in lobbies.fetchall()}
            for table in _REPORT_TABLES if lobby_keys else ():
                connection.execute(f"DELETE FROM {table} WHERE report_id {renewed}")
            connection.execute(f"DELETE FROM sources WHERE source_id {renewed}")
            connection.execute("INSERT INTO sources BY NAME FROM incoming")
        if not read:
            return
        append(connection, "reports", _frame(reports))
        append(connection, "report_players", _frame([row for a in read for row in a.players]))
        append(connection, "report_chat", _frame([row for a in read for row in a.chat]))
        builds = [build for analysis in read for build in analysis.builds]
        owners = _frame(
            [{"report_id": a.source_id, "slot": b.player.slot} for a in read for b in a.builds]
        )
        if builds:
            append(connection, "report_steps", step_table(builds, owners))
            append(connection, "report_orders", order_table(builds, owners))
        for analysis in read:
            if analysis.commands is not None:
                rows = command_table(analysis.source_id, analysis.commands, analysis.slots)
                append(connection, "report_commands", rows)
        maps = {analysis.map["map_id"]: analysis.map for analysis in read if analysis.map}
        with as_table(connection, "incoming", _frame(list(maps.values()))):
            connection.execute(
                "INSERT INTO maps BY NAME SELECT * REPLACE (starts::JSON AS starts,"
                " minerals::JSON AS minerals, geysers::JSON AS geysers)"
                " FROM incoming ANTI JOIN maps USING (map_id)"
            )
        merge_lobbies(connection, lobby_keys | {report["lobby_key"] for report in reports})

    def _write_paths(self, connection: Connection) -> None:
        with as_table(connection, "incoming", _frame(list(self.paths.values()))):
            connection.execute(script("record_paths"))


def _frame(rows: list[Row]) -> pl.DataFrame:
    return pl.DataFrame(rows, infer_schema_length=None)
