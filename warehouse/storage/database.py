"""Opening a warehouse, and migrating it forward."""

import atexit
import logging
import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import duckdb

from comsat.warehouse.storage.locking import WarehouseError as WarehouseError
from comsat.warehouse.storage.locking import check_path, opened

Connection = duckdb.DuckDBPyConnection
PathLike = str | os.PathLike[str]

# Migration N takes a warehouse from version N - 1 to N. One that has landed is never edited.
MIGRATIONS = tuple(
    file.read_text(encoding="utf-8")
    for file in sorted(files("comsat.warehouse.storage").joinpath("migrations").iterdir(), key=str)
)
SCHEMA_VERSION = len(MIGRATIONS)

_UPGRADING = (
    "Upgrading %s from format %d to %d, for which no other program may have it open."
    " If games need analysing afresh, the next ingest does it."
)

_upgrading = threading.Lock()
# Any other file is first opened to read, which cannot change it. That is a tenth of a small ingest.
_seen_current: set[Path] = set()

log = logging.getLogger(__name__)


@contextmanager
def connect(db: PathLike, *, write: bool = False) -> Iterator[Connection]:
    """A DuckDB connection to a warehouse, migrated if it is older. `write` creates one if need be.

    DuckDB allows one writing process or many reading ones, so keep the block short. While another
    process is in the way, this waits.
    """
    if os.fspath(db).startswith(":memory:"):
        raise WarehouseError("A warehouse is a file, and cannot be in memory. Name a file.")
    path, version = Path(db).absolute(), SCHEMA_VERSION
    if write and path in _seen_current and path.exists():
        with opened(path, write=True) as connection:
            if _version(connection, path) == SCHEMA_VERSION:
                yield connection
                return
    if path.exists():
        with opened(path, write=False) as connection:
            version = _version(connection, path)
            if version == SCHEMA_VERSION and not write:
                yield connection
                return
    elif not write:
        raise WarehouseError(f"There is no warehouse at {db}. Run 'comsat ingest FOLDER' first.")
    else:
        _create(path)
    if version < SCHEMA_VERSION:
        with _upgrading:
            path = _upgraded(path, may_copy=not write)
    _seen_current.add(path)
    with opened(path, write=write) as connection:
        yield connection


def script(package: str, name: str) -> str:
    return (
        files(f"comsat.warehouse.{package}").joinpath(f"sql/{name}.sql").read_text(encoding="utf-8")
    )


@contextmanager
def transaction(connection: Connection, *, keep: bool = True) -> Iterator[None]:
    connection.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):  # a full disk has ended the transaction already
            connection.rollback()
        raise
    if keep:
        connection.commit()
    else:
        connection.rollback()


def _create(path: Path) -> None:
    """Under another name first, since half a header would pass for someone else's file."""
    check_path(path)
    draft = path.with_name(f"{path.name}.{os.getpid()}-{threading.get_ident()}.new")
    try:
        with opened(draft, write=True) as connection:
            _migrate(connection, 0)
            connection.execute("CHECKPOINT")  # closing would not tell of a full disk
        try:
            os.link(draft, path)  # unlike a rename, this cannot replace another ingest's
        except OSError:  # or the file system has no links
            if not path.exists():
                draft.rename(path)
    finally:
        for leftover in (draft, Path(f"{draft}.wal")):
            leftover.unlink(missing_ok=True)


def _upgraded(path: Path, *, may_copy: bool) -> Path:
    is_writable = all(os.access(place, os.W_OK) for place in (path, path.parent))
    if may_copy and not is_writable:
        path = _writable_copy(path, path.stat().st_mtime_ns)
    with opened(path, write=False) as connection:  # another thread may just have done it
        version = _version(connection, path)
    if 0 < version < SCHEMA_VERSION and is_writable:
        log.warning(_UPGRADING, path, version, SCHEMA_VERSION)
    if version < SCHEMA_VERSION:
        with opened(path, write=True) as connection:
            _migrate(connection, _version(connection, path))
    return path


@cache
def _writable_copy(path: Path, _modified_ns: int) -> Path:
    """An older warehouse that is read-only is upgraded in a copy, which lasts as long as we run."""
    folder = Path(tempfile.mkdtemp(prefix="comsat-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        for file in filter(Path.exists, (path, Path(f"{path}.wal"))):
            shutil.copyfile(file, folder / file.name)
    except OSError as error:
        raise WarehouseError(f"Cannot upgrade a copy of {path}: {error.strerror}.") from error
    return folder / path.name


def _migrate(connection: Connection, version: int) -> None:
    if version == SCHEMA_VERSION:
        return
    with transaction(connection):
        for migration in MIGRATIONS[version:]:
            connection.execute(migration)
        connection.execute("DELETE FROM comsat_schema")
        connection.execute(f"INSERT INTO comsat_schema VALUES ({SCHEMA_VERSION})")


def _version(connection: Connection, path: Path) -> int:
    try:
        [(version,)] = connection.sql("SELECT max(version) FROM comsat_schema").fetchall()
    except duckdb.CatalogException:
        if not connection.sql("FROM duckdb_tables").fetchall():
            return 0
        message = f"{path} is some other database. Name another file with --db."
        raise WarehouseError(message) from None
    if version > SCHEMA_VERSION:
        raise WarehouseError(
            f"{path} is from a newer Comsat (format {version}; this one reads up to "
            f"{SCHEMA_VERSION}). Upgrade Comsat."
        )
    return int(version)
