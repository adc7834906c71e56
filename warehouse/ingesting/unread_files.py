"""Files that an ingest need not read again: those that gave no game, and finished archives."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from comsat.warehouse.ingesting.file_finder import shown_path
from comsat.warehouse.storage.database import Connection, transaction
from comsat.warehouse.storage.settings import read_settings, write_setting

_ARCHIVES = "archives read"


class ArchiveRead(NamedTuple):
    """`files` counts all that it held, so that a member forgotten since is missed."""

    size_bytes: int
    modified_ns: int
    version: int
    options: str | None
    files: int

    @property
    def stamp(self) -> tuple[int, int]:
        return self.size_bytes, self.modified_ns


def archives_read(connection: Connection) -> dict[str, ArchiveRead]:
    stored = json.loads(read_settings(connection).get(_ARCHIVES, "{}"))
    return {path: ArchiveRead(*values) for path, values in stored.items()}


def forget_archives(connection: Connection, paths: Iterable[str]) -> None:
    """Those that held any of the paths."""
    if archives := archives_read(connection):
        for archive in group_by_archive(paths, archives):
            del archives[archive]
        _write_archives(connection, archives)


def group_by_archive(paths: Iterable[str], archives: Iterable[str]) -> dict[str, list[str]]:
    """A member's path is ARCHIVE/MEMBER."""
    known, groups = set(archives), defaultdict(list)
    for path in paths if known else ():
        start = path
        while start and start not in known:
            start = start.rpartition("/")[0]
        if start:
            groups[start].append(path)
    return groups


class UnreadFiles:
    """Follows one ingest, and then drops the reasons that no longer hold."""

    def __init__(self, connection: Connection, roots: list[Path]) -> None:
        self._tops = tuple(shown_path(root.resolve()).rstrip(os.sep) for root in roots)
        self.reasons: dict[str, str] = dict(
            connection.sql("SELECT path, message FROM skipped_files").fetchall()
        )
        self._unread: set[str] = {
            path
            for (path,) in connection.sql(
                "SELECT p.path FROM source_paths p JOIN sources USING (source_id)"
                " WHERE format IS NULL"
            ).fetchall()
        }
        self._archives_before = archives_read(connection)
        self.archives = dict(self._archives_before)
        self._skipped: dict[str, str] = {}
        self._met_unread: set[str] = set()
        self._waiting: set[str] = set()

    def skip(self, path: str, reason: str) -> None:
        self._skipped[path] = reason

    def meet(self, path: str) -> None:
        if path in self._unread:
            self._met_unread.add(path)

    def wait_for(self, file: Path) -> None:
        """What is known of it, or of its members, stands."""
        self._waiting.add(shown_path(file))

    def is_waiting(self, file: Path) -> bool:
        return shown_path(file) in self._waiting

    def changes(self) -> "Changes":
        unmet_skipped = self._not_waiting(self.reasons.keys() - self._skipped.keys())
        unmet_unread = self._not_waiting(self._unread - self._met_unread)
        archives = {path: read for path, read in self.archives.items() if not _is_gone(path)}
        return Changes(
            {
                path: reason
                for path, reason in self._skipped.items()
                if self.reasons.get(path, reason) != reason
            },
            [path for path in unmet_skipped if self._was_searched(path) or _is_gone(path)],
            [path for path in unmet_unread if self._was_searched(path)],
            None if archives == self._archives_before else archives,
        )

    def _not_waiting(self, paths: set[str]) -> set[str]:
        return paths.difference(*group_by_archive(paths, self._waiting).values())

    def _was_searched(self, path: str) -> bool:
        return any(
            path.startswith(top) and path[len(top) : len(top) + 1] in ("", "/", os.sep)
            for top in self._tops
        )


class Changes(NamedTuple):
    """All are empty if the warehouse is up to date."""

    new_reasons: dict[str, str]
    no_longer_skipped: list[str]
    no_longer_failing: list[str]
    archives: dict[str, ArchiveRead] | None

    def __bool__(self) -> bool:
        return any(self[:3]) or self.archives is not None

    def write(self, connection: Connection) -> None:
        with transaction(connection):
            connection.execute(
                "UPDATE skipped_files s SET message = n.message"
                " FROM (SELECT unnest(?::VARCHAR[]) AS path, unnest(?::VARCHAR[]) AS message) n"
                " WHERE s.path = n.path",
                [list(self.new_reasons), list(self.new_reasons.values())],
            )
            for table, paths in (
                ("skipped_files", self.no_longer_skipped),
                ("source_paths", self.no_longer_failing),
            ):
                connection.execute(
                    f"DELETE FROM {table} WHERE path IN (SELECT unnest(?::VARCHAR[]))", [paths]
                )
            connection.execute(
                "DELETE FROM sources"
                " WHERE format IS NULL AND source_id NOT IN (SELECT source_id FROM source_paths)"
            )
            if self.archives is not None:
                _write_archives(connection, self.archives)


def _write_archives(connection: Connection, archives: dict[str, ArchiveRead]) -> None:
    write_setting(connection, _ARCHIVES, json.dumps(archives) if archives else None)


def _is_gone(path: str) -> bool:
    """A member is taken to be there for as long as its archive is."""
    nearest = next((p for p in (Path(path), *Path(path).parents) if os.path.lexists(p)), None)
    return nearest != Path(path) and not (nearest and nearest.is_file())
