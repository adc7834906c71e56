"""Removing sources, and whatever only they told of."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from comsat.warehouse.database import (
    Connection,
    PathLike,
    WarehouseError,
    connect,
    script,
    transaction,
)
from comsat.warehouse.frames import as_table
from comsat.warehouse.merge import merging


class Forgotten(NamedTuple):
    """`kept` counts the files whose content stays, because a copy of it was ingested elsewhere."""

    sources: int
    games: int
    kept: int


def forget(
    db: PathLike, paths: Iterable[PathLike] = (), *, missing: bool = False, dry_run: bool = False
) -> Forgotten:
    """Forget the files at or under `paths`, which need not exist. No file on disk is touched.

    `missing` keeps to those that are gone from the disk, and then needs no paths.
    """
    roots = [
        Path(path).resolve()
        for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
    with connect(db):  # writing would create one
        pass
    with connect(db, write=True) as connection:
        known = connection.sql(script("known_paths")).fetchall()
        for root in roots:
            if not any(_is_under(path, [root]) for path, _ in known):
                raise WarehouseError(
                    f"Nothing was ingested from {root}. The table 'sources' has the paths."
                )
        gone = [
            path
            for path, file in known
            if (_is_under(path, roots) if roots else missing)
            and not (missing and Path(os.fsdecode(file) if file else path).exists())
        ]
        with transaction(connection, keep=not dry_run):
            done = _remove(connection, gone)
    return done


def _is_under(path: str, roots: list[Path]) -> bool:
    plain = os.path.normcase(path)
    tops = (os.path.normcase(root) for root in roots)
    return any(plain == top or plain.startswith(top.rstrip(os.sep) + os.sep) for top in tops)


def _remove(connection: Connection, paths: list[str]) -> Forgotten:
    count = "SELECT (SELECT count(*) FROM sources), (SELECT count(*) FROM games)"
    [(sources, games)] = connection.sql(count).fetchall()
    gone = pl.DataFrame({"path": paths}, {"path": pl.String})
    with merging(connection), as_table(connection, "gone", gone):
        connection.execute(script("forget_paths"))
        connection.execute(script("forget_sources"))
        [(named,)] = connection.sql("SELECT count(*) FROM named").fetchall()
    connection.execute(
        "DELETE FROM maps WHERE map_id NOT IN (SELECT map_id FROM reports WHERE map_id IS NOT NULL)"
    )
    [(sources_left, games_left)] = connection.sql(count).fetchall()
    return Forgotten(sources - sources_left, games - games_left, named - sources + sources_left)
