"""Ingests in the background: what the page asks for, and whatever followed folders gain."""

import logging
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import plural
from comsat.warehouse import IngestSummary, ingest
from comsat.warehouse.ingesting.watch import SETTLE_SECONDS, folder_state
from comsat.warehouse.preferences import (
    followed_folders,
    forgotten_files,
    set_followed_folders,
    set_forgotten_files,
)
from comsat.warehouse.staging import STAGING_FOLDER
from comsat.warehouse.storage.database import PathLike

_LOOK_SECONDS, _RETRY_SECONDS = 2, 10
_MOST_PROBLEMS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Progress:
    """`stage` is idle, compiling or reading. The last three are of the latest request."""

    stage: str = "idle"
    done: int = 0
    total: int = 0
    words: str = ""
    problems: list[str] = field(default_factory=list)
    has_games: bool = False


class _StoppedError(Exception):
    pass


class Ingester:
    """One thread does it all, so two ingests never race."""

    def __init__(self, db: PathLike) -> None:
        self.progress = Progress()
        self._db, self.folders = db, followed_folders(db)
        self._forgotten = forgotten_files(db)
        self._asked: queue.Queue[Sequence[Path]] = queue.Queue()
        self._stop, self._lock = threading.Event(), threading.Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        (thread := threading.Thread(target=self._work)).start()
        try:
            yield
        finally:
            self._stop.set()
            self._asked.put([])
            thread.join()

    def add(self, paths: Sequence[Path]) -> None:
        with self._lock:
            self.progress = Progress("reading")
            self._asked.put(paths)

    def follow(self, folders: list[Path]) -> None:
        set_followed_folders(self._db, folders)
        self.folders = folders

    def pass_over(self, file: Path) -> None:
        """For as long as it stays as it is. The next game in LastReplay.rep is read."""
        self._forgotten = self._forgotten | {str(file): file.stat().st_mtime_ns}
        set_forgotten_files(self._db, self._forgotten)

    def stop_passing_over(self, root: Path) -> None:
        kept = {f: ns for f, ns in self._forgotten.items() if not Path(f).is_relative_to(root)}
        if kept != self._forgotten:
            set_forgotten_files(self._db, kept)
            self._forgotten = kept

    def _left_out(self) -> Iterator[Path]:
        yield from (folder / STAGING_FOLDER for folder in self.folders)
        for file, modified_ns in self._forgotten.items():
            with suppress(OSError):
                if Path(file).stat().st_mtime_ns == modified_ns:
                    yield Path(file)

    def _work(self) -> None:
        done = None
        while not self._stop.is_set():
            try:
                paths, is_asked = self._asked.get(timeout=_LOOK_SECONDS), True
            except queue.Empty:
                paths, is_asked = [folder for folder in self.folders if folder.exists()], False
            state = None if is_asked else folder_state(list(paths), Path(self._db).resolve())
            if paths and (is_asked or state != done):
                summary = self._ingest(paths, is_asked)
                done = state if summary and not summary.waiting else None
                if not (summary or is_asked):
                    self._stop.wait(_RETRY_SECONDS)

    def _ingest(self, paths: Sequence[Path], is_asked: bool) -> IngestSummary | None:
        summary = None
        try:
            summary = ingest(
                paths,
                self._db,
                on_progress=self._show("reading"),
                on_compiling=self._show("compiling"),
                settle_seconds=0 if is_asked else SETTLE_SECONDS,
                leave_out=self._left_out(),
            )
            ended = _told(summary)
        except _StoppedError:
            return None
        except Exception as error:  # the server goes on
            log.warning("%s", error, exc_info=not isinstance(error, ComsatError))
            ended = Progress(words="That could not be read.", problems=[str(error)])
        with self._lock:
            ended = ended if is_asked else self.progress
            self.progress = replace(ended, stage="idle" if self._asked.empty() else "reading")
        return summary

    def _show(self, stage: str) -> Callable[[int, int], None]:
        def show(done: int, total: int) -> None:
            if self._stop.is_set():
                raise _StoppedError
            with self._lock:
                self.progress = replace(self.progress, stage=stage, done=done, total=total)

        return show


def _told(summary: IngestSummary) -> Progress:
    new = summary.new_games + summary.new_planetwars_games
    words = f"Found {plural(new, 'new game')} in {plural(summary.files, 'file')}."
    words += f" Of no known format: {summary.skipped:,}." * bool(summary.skipped)
    notes = summary.failed + summary.warnings
    problems = [f"{Path(path).name}: {message}" for path, message in notes[:_MOST_PROBLEMS]]
    if more := len(notes) - len(problems):
        problems.append(f"And {more:,} more, which Sources lists.")
    return Progress(words=words, problems=problems, has_games=bool(summary.added or summary.known))
