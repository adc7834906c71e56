"""Opening a warehouse, and migrating it forward."""

import atexit
import logging
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import duckdb

from comsat.broodwar import ComsatError

Connection = duckdb.DuckDBPyConnection
PathLike = str | os.PathLike[str]

# Migration N takes a warehouse from version N - 1 to N. A released one is never edited.
MIGRATIONS = tuple(
    file.read_text(encoding="utf-8")
    for file in sorted(files("comsat.warehouse").joinpath("migrations").iterdir(), key=str)
)
SCHEMA_VERSION = len(MIGRATIONS)

_UPGRADING = (
    "Upgrading %s from format %d to %d, for which no other program may have it open."
    " The next ingest brings its games up to date."
)
_LOCK_WAIT_SECONDS = 120
_LOCK_MESSAGES = ("Could not set lock", "already open in", "used by another process")
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "default_block_size": 1 << 16,  # a quarter of the usual, which a small warehouse would not fill
}

_holders: list[int] = []  # the threads that have a warehouse open

log = logging.getLogger(__name__)


class WarehouseError(ComsatError):
    """The warehouse is missing, busy, from a newer release, or not a warehouse."""


@contextmanager
def connect(db: PathLike, *, write: bool = False) -> Iterator[Connection]:
    """A DuckDB connection to a warehouse, migrated if it is older. `write` creates one if need be.

    DuckDB allows one writing process or many reading ones, so keep the block short. While another
    process is in the way, this waits.
    """
    path = Path(db).absolute()
    if path.exists():
        with _opened(path, write=False) as connection:
            version = _version(connection, path)
            if version == SCHEMA_VERSION and not write:
                yield connection
                return
        if 0 < version < SCHEMA_VERSION:
            if not write and not all(os.access(p, os.W_OK) for p in (path, path.parent)):
                with connect(_writable_copy(path, path.stat().st_mtime_ns)) as connection:
                    yield connection
                return
            log.warning(_UPGRADING, path, version, SCHEMA_VERSION)
    elif not write:
        raise WarehouseError(f"There is no warehouse at {db}. Run 'comsat ingest FOLDER' first.")
    else:
        _create(path)
    with _opened(path, write=True) as connection:
        _migrate(connection, _version(connection, path))
        if write:
            yield connection
            return
    with _opened(path, write=False) as connection:
        yield connection


def script(name: str) -> str:
    return files("comsat.warehouse").joinpath(f"sql/{name}.sql").read_text(encoding="utf-8")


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
    _check_path(path)
    draft = path.with_name(f"{path.name}.{os.getpid()}-{threading.get_ident()}.new")
    try:
        with _opened(draft, write=True):
            pass
        try:
            os.link(draft, path)  # unlike a rename, this cannot replace another ingest's
        except OSError:  # or the file system has no links
            if not path.exists():
                draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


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
    tables = {name for (name,) in connection.sql("SELECT table_name FROM duckdb_tables").fetchall()}
    if not tables:
        return 0
    if "comsat_schema" not in tables:
        raise WarehouseError(f"{path} is some other database. Name another file with --db.")
    [(version,)] = connection.sql("SELECT max(version) FROM comsat_schema").fetchall()
    if version > SCHEMA_VERSION:
        raise WarehouseError(
            f"{path} is from a newer Comsat (format {version}; this one reads up to "
            f"{SCHEMA_VERSION}). Upgrade Comsat."
        )
    return int(version)


@contextmanager
def _opened(path: Path, *, write: bool) -> Iterator[Connection]:
    try:
        with _wait_for_lock(path, write) as connection:
            connection.execute("SET enable_progress_bar = false")
            _holders.append(threading.get_ident())
            try:
                yield connection
            finally:
                _holders.remove(threading.get_ident())
    except RuntimeError as error:
        if "Query interrupted" in str(error):  # how DuckDB passes on a Ctrl-C
            raise KeyboardInterrupt from None
        raise
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise WarehouseError(f"Cannot use {path}: {str(error).splitlines()[0]}") from error


def _wait_for_lock(path: Path, write: bool) -> Connection:
    _check_path(path)
    began, told = time.monotonic(), False
    while True:
        try:
            # Without the prefix, DuckDB would open a CSV or SQLite file as a database.
            return duckdb.connect(f"duckdb:{path}", read_only=not write, config=_SETTINGS)
        except duckdb.ConnectionException as error:
            # Another of our threads has it open the other way, or has only just closed it.
            others = any(thread != threading.get_ident() for thread in _holders.copy())
            if time.monotonic() - began > (_LOCK_WAIT_SECONDS if others else 1):
                raise WarehouseError(
                    f"{path} is open elsewhere in this program. Close it."
                ) from error
            time.sleep(0.02)
        except duckdb.IOException as error:
            if "not a valid DuckDB database" in str(error):
                message = f"{path} is not a warehouse. Name another file with --db."
                raise WarehouseError(message) from error
            if not any(message in str(error) for message in _LOCK_MESSAGES):
                raise
            waited = time.monotonic() - began
            if waited > _LOCK_WAIT_SECONDS:
                raise WarehouseError(f"Another program keeps {path} open. Close it.") from error
            if waited > 1 and not told:
                log.warning("Waiting for another program to let go of %s ...", path)
                told = True
            time.sleep(0.05)


def _check_path(path: Path) -> None:
    if path.is_dir():
        raise WarehouseError(f"{path} is a folder. Give --db a file name, such as comsat.duckdb.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WarehouseError(f"Cannot create {path}: {error.strerror}.") from error
