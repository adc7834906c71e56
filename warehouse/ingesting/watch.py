"""Ingesting a folder again whenever something in it changes."""

import logging
import stat
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from comsat.broodwar import ComsatError
from comsat.warehouse.ingesting.ingest import ingest
from comsat.warehouse.ingesting.summary import IngestSummary
from comsat.warehouse.storage.database import PathLike

SETTLE_SECONDS = 2.0

log = logging.getLogger(__name__)


def watch(
    paths: Iterable[PathLike],
    db: PathLike,
    stop: threading.Event,
    on_ingest: Callable[[IngestSummary], None] = lambda summary: None,
) -> None:
    """Ingest what appears in the paths until `stop` is set. A file being written has to wait."""
    roots, done = [Path(path) for path in paths], None
    # Polling works on network shares and in containers, where ladders run and events get lost.
    while not stop.wait(1):
        if (state := folder_state(roots, Path(db).resolve())) == done:
            continue
        try:
            summary = ingest([r for r in roots if r.exists()], db, settle_seconds=SETTLE_SECONDS)
        except ComsatError as error:
            log.warning("%s Trying again shortly.", error)
            stop.wait(10)
        else:
            done = None if summary.waiting else state
            on_ingest(summary)


def folder_state(roots: list[Path], db: Path) -> int:
    """A number that changes with any file in them."""
    stamps, seen, paths = set(), set(), [root.resolve() for root in roots]
    while paths:
        path = paths.pop()
        with suppress(OSError):
            status = path.stat()
            if not stat.S_ISDIR(status.st_mode):
                stamps.add((str(path), status.st_size, status.st_mtime_ns))
            elif (real := path.resolve()) not in seen:
                seen.add(real)
                paths += path.iterdir()
    return hash(frozenset(stamp for stamp in stamps if not stamp[0].startswith(str(db))))
