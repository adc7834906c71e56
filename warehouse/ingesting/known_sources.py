"""What a warehouse has already, so that a file is read only if that could change something."""

import os
from pathlib import Path
from typing import NamedTuple

from comsat.warehouse.ingesting.file_finder import FoundFile
from comsat.warehouse.ingesting.rows.source_rows import Row
from comsat.warehouse.storage.database import Connection
from comsat.warehouse.versions import source_version


class KnownSource(NamedTuple):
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


class KnownPath(NamedTuple):
    file: bytes = b""
    stamp: tuple[int | None, int | None] | None = None  # its size and time of change
    source_id: str = ""


class KnownSources:
    def __init__(self, connection: Connection, needs_commands: bool) -> None:
        self._needs_commands = needs_commands
        sources = connection.sql(f"SELECT source_id, {', '.join(KnownSource._fields)} FROM sources")
        self.sources = {source_id: KnownSource(*rest) for source_id, *rest in sources.fetchall()}
        paths = connection.sql(
            "SELECT path, file, size_bytes, modified_ns, source_id FROM source_paths"
        ).fetchall()
        self.paths = {path: KnownPath(file, (size, ns), id_) for path, file, size, ns, id_ in paths}

    def at(self, path: str) -> KnownPath:
        return self.paths.get(path, KnownPath())

    def add(self, row: Row) -> None:
        self.sources[row["source_id"]] = KnownSource(*(row[name] for name in KnownSource._fields))

    def files_to_renew(self) -> list[Path]:
        """Files that an older Comsat analysed, and that are still as they were."""
        stale = {
            (Path(os.fsdecode(file)), stamp[0])
            for file, stamp, source_id in self.paths.values()
            if stamp and source_id in self.sources and self.sources[source_id].is_stale
        }
        return sorted(
            {file for file, size in stale if file.is_file() and file.stat().st_size == size}
        )

    def is_current(self, source_id: str, options: str | None) -> bool:
        source = self.sources.get(source_id)
        if source is None or source.is_stale:
            return False
        if source.format == "replay":
            return source.has_commands or not self._needs_commands
        return options in (None, source.options)

    def has_moved(self, source_id: str, found: FoundFile) -> bool:
        """Whether the source went by another path, which is gone."""
        path = self.sources[source_id].path
        elsewhere = path != found.path and path in self.paths
        return elsewhere and not Path(os.fsdecode(self.paths[path].file)).exists()


def game_counts(connection: Connection) -> tuple[int, int]:
    """Of Brood War, and of Planet Wars."""
    [(games, planetwars)] = connection.sql(
        "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM planetwars_games)"
    ).fetchall()
    return games, planetwars
