"""Taking turns at a DuckDB file, which allows one writer or many readers."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from comsat.broodwar import ComsatError

_LOCK_WAIT_SECONDS = 120
_GIVE_WAY_SECONDS = 10  # at most, since the writer may be waiting for this very reader
_LOCK_MESSAGES = ("Could not set lock", "already open in", "used by another process")
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "default_block_size": 1 << 16,  # a quarter of the usual, which a small warehouse would not fill
}

_holders: list[int] = []  # the threads that have a warehouse open
_wanted: list[Path] = []  # the files that a thread waits to write

log = logging.getLogger(__name__)


class WarehouseError(ComsatError):
    """The warehouse is missing, busy, from a newer release, or not a warehouse."""


@contextmanager
def opened(path: Path, *, write: bool) -> Iterator[duckdb.DuckDBPyConnection]:
    try:
        with _in_turn(path, write) as connection:
            connection.execute("SET enable_progress_bar = false")
            _holders.append(opener := threading.get_ident())  # another thread may close it
            try:
                yield connection
            finally:
                _holders.remove(opener)
    except RuntimeError as error:
        if "Query interrupted" in str(error):  # how DuckDB passes on a Ctrl-C
            raise KeyboardInterrupt from None
        raise
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise WarehouseError(f"Cannot use {path}: {str(error).splitlines()[0]}") from error


def _in_turn(path: Path, write: bool) -> duckdb.DuckDBPyConnection:
    """New readers let a waiting writer go first, or busy ones would keep it out for ever."""
    if write:
        _wanted.append(path)
        try:
            return _wait_for_lock(path, write)
        finally:
            _wanted.remove(path)
    until = time.monotonic() + _GIVE_WAY_SECONDS
    while path in _wanted and threading.get_ident() not in _holders and time.monotonic() < until:
        time.sleep(0.02)
    return _wait_for_lock(path, write)


def _wait_for_lock(path: Path, write: bool) -> duckdb.DuckDBPyConnection:
    check_path(path)
    began = others_seen = time.monotonic()
    told = False
    while True:
        try:
            # Without the prefix, DuckDB would open a CSV or SQLite file as a database.
            return duckdb.connect(f"duckdb:{path}", read_only=not write, config=_SETTINGS)
        except duckdb.ConnectionException as error:
            # Another of our threads has it open the other way, or has only just closed it.
            now = time.monotonic()
            if any(thread != threading.get_ident() for thread in _holders.copy()):
                others_seen = now
            if now - others_seen > 1 or now - began > _LOCK_WAIT_SECONDS:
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


def check_path(path: Path) -> None:
    if path.is_dir():
        raise WarehouseError(f"{path} is a folder. Give --db a file name, such as comsat.duckdb.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WarehouseError(f"Cannot create {path}: {error.strerror}.") from error
