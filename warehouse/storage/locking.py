"""Taking turns at a DuckDB file, which allows one writer or many readers."""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from comsat.broodwar import ComsatError
from comsat.broodwar.interrupts import interruptible

if sys.platform != "win32":
    import fcntl

_LOCK_WAIT_SECONDS = 120
_GIVE_WAY_SECONDS = 10  # at most, since the writer may be waiting for this very reader
_RETRY_SECONDS = 0.5  # after a failure that nobody is seen to cause, as they may just have left
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "default_block_size": 1 << 16,  # a quarter of the usual, which a small warehouse would not fill
}

_holders: list[int] = []  # the threads that have a warehouse open
_wanted: list[Path] = []  # the files that a thread waits to write
# On POSIX, closing any handle of a file drops this process's lock on it. So no thread may connect
# while another looks at the file.
_connecting = threading.Lock()

log = logging.getLogger(__name__)


class WarehouseError(ComsatError):
    """The warehouse is missing, busy, from a newer release, or not a warehouse."""


@contextmanager
def opened(path: Path, *, write: bool) -> Iterator[duckdb.DuckDBPyConnection]:
    try:
        with interruptible(), _in_turn(path, write) as connection:
            with suppress(duckdb.InvalidInputException):  # a notebook without widgets has none
                connection.execute("SET enable_progress_bar = false")
            _holders.append(opener := threading.get_ident())  # another thread may close it
            try:
                yield connection
            finally:
                _holders.remove(opener)
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise WarehouseError(_cannot_use(path, error)) from error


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
    began = last_busy = time.monotonic()
    has_warned = False
    while True:
        with _connecting:
            try:
                # Without the prefix, DuckDB would open a CSV or SQLite file as a database.
                return duckdb.connect(f"duckdb:{path}", read_only=not write, config=_SETTINGS)
            except duckdb.ConnectionException as error:  # this process has it open the other way
                cause: duckdb.Error = error
                failure = f"{path} is open elsewhere in this program. Close it."
                is_busy = any(thread != threading.get_ident() for thread in _holders.copy())
            except duckdb.IOException as error:
                cause, is_busy = error, _is_locked(path, write)
                failure = (
                    f"Another program keeps {path} open. Close it."
                    if is_busy
                    else _why(path, error)
                )
        now = time.monotonic()
        last_busy = now if is_busy else last_busy
        if now - last_busy > _RETRY_SECONDS or now - began > _LOCK_WAIT_SECONDS:
            raise WarehouseError(failure) from cause
        if now - began > 1 and isinstance(cause, duckdb.IOException) and not has_warned:
            log.warning("Waiting for another program to let go of %s ...", path)
            has_warned = True
        time.sleep(0.02)


def _is_locked(path: Path, write: bool) -> bool:
    """Ask the system, since DuckDB's error tells it only in words, which Windows translates."""
    if not os.access(path, os.W_OK if write else os.R_OK):
        return False
    try:
        with path.open("r+b" if write else "rb") as file:  # on Windows, this is what fails
            if sys.platform != "win32":
                fcntl.lockf(file, (fcntl.LOCK_EX if write else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError | PermissionError)
    return False


def _why(path: Path, error: duckdb.Error) -> str:
    with suppress(OSError), path.open("rb") as file:
        if file.read(12)[8:] != b"DUCK":
            return f"{path} is not a warehouse. Name another file with --db."
    return _cannot_use(path, error)


def _cannot_use(path: Path, error: duckdb.Error) -> str:
    return f"Cannot use {path}: {str(error).splitlines()[0]}"


def check_path(path: Path) -> None:
    if path.is_dir():
        raise WarehouseError(f"{path} is a folder. Give --db a file name, such as comsat.duckdb.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WarehouseError(f"Cannot create {path}: {error.strerror}.") from error
