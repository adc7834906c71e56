"""Removing sources, and whatever only they told of."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from comsat.warehouse.ingesting.file_finder import find_files, shown_path
from comsat.warehouse.ingesting.record_options import forget_writers
from comsat.warehouse.ingesting.unread_files import forget_archives, group_by_archive
from comsat.warehouse.matching.merge import merging
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import (
    Connection,
    PathLike,
    WarehouseError,
    connect,
    script,
    transaction,
)


class Forgotten(NamedTuple):
    """`kept` counts the files whose content stays, because a copy of it was ingested elsewhere."""

    sources: int
    games: int
    kept: int


def forget(
    db: PathLike, paths: Iterable[PathLike] = (), *, missing: bool = False, dry_run: bool = False
) -> Forgotten:
    """Forget the files at or under `paths`, which need not exist. No file on disk is touched.

    `missing` keeps to those that are gone from the disk, and then needs no paths. It spares what a
    file held before it was overwritten, of which the warehouse has the only trace.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not all(map(os.fspath, given)):
        raise WarehouseError("A path is empty. Write . for the current folder.")
    with connect(db):  # writing would create one
        pass
    with connect(db, write=True) as connection:
        known = connection.sql(script("ingesting", "known_paths")).fetchall()
        chosen = set[str]()
        for root in map(Path, given):
            if not (under := _paths_under(root, [path for path, _ in known])):
                message = f"Nothing was ingested from {root}. 'comsat sources' lists the paths."
                raise WarehouseError(message)
            chosen |= under
        gone = [
            (path, file is None, None)
            for path, file in known
            if (path in chosen if given else missing)
            and not (missing and (file is None or Path(os.fsdecode(file)).exists()))
        ]
        with transaction(connection, keep=not dry_run):
            if not missing:
                forget_writers(connection, [Path(path) for path in given])
            forget_archives(connection, (path for path, *_ in gone))
            return _remove(connection, gone)


def forget_version(db: PathLike, path: str, source_id: str) -> Forgotten:
    """Forget one row of `queries.sources`, and spare what else that path holds or once held."""
    with connect(db, write=True) as connection, transaction(connection):
        forget_archives(connection, [path])
        return _remove(connection, [(path, True, source_id)])


def _paths_under(root: Path, paths: list[str]) -> set[str]:
    """By name, and by where the links in it lead now."""
    forms = (shown_path(form) for form in (root.absolute(), root.resolve()))
    tops = {os.path.normcase(os.path.normpath(form)).rstrip(os.sep) + os.sep for form in forms}
    linked = {found.path for found in find_files([root], set())} if root.exists() else set()
    linked.update(*group_by_archive(paths, linked).values())
    return {
        path
        for path in paths
        if path in linked or (os.path.normcase(path) + os.sep).startswith(tuple(tops))
    }


def _remove(connection: Connection, paths: Sequence[tuple[str, bool, str | None]]) -> Forgotten:
    count = "SELECT (SELECT count(*) FROM sources), "
    count += "(SELECT count(*) FROM games) + (SELECT count(*) FROM planetwars_games)"
    [(sources, games)] = connection.sql(count).fetchall()
    gone = pl.DataFrame(paths, {"path": str, "former": bool, "source_id": str}, orient="row")
    with merging(connection), as_table(connection, "gone", gone):
        connection.execute(script("ingesting", "forget_paths"))
        connection.execute(script("ingesting", "forget_sources"))
        [(named,)] = connection.sql("SELECT count(*) FROM named").fetchall()
    connection.execute(
        "DELETE FROM maps WHERE map_id NOT IN (SELECT map_id FROM reports WHERE map_id IS NOT NULL)"
    )
    [(sources_left, games_left)] = connection.sql(count).fetchall()
    return Forgotten(sources - sources_left, games - games_left, named - sources + sources_left)
