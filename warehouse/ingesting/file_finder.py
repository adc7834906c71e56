"""Finding the files in folders, and telling from their names how they are packed."""

import os
import stat
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from comsat.parsers.replay.sniff import MAX_FILE_BYTES
from comsat.parsers.traces.names import FOLDER_ENDING, INDEX_NAMES
from comsat.warehouse.ingesting.archives.streams import (
    COMPRESSIONS,
    MAX_EXPANSION,
    Allowance,
    Compression,
    Content,
    Opener,
    Stream,
    decompressed,
    metered,
    read_content,
)

MAX_ARCHIVE_DEPTH = 3
_SETTINGS = "server_settings.json", "server_settings.ini"
_FREE_BYTES = 256 << 20
_COMPRESSED = tuple(compression.ending for compression in COMPRESSIONS)
_ARCHIVES = (
    *(".zip", ".7z", ".tar", ".tgz", ".txz", ".tbz", ".tbz2"),
    *(f".tar{ending}" for ending in _COMPRESSED),
)
# RuntimeError is what zipfile raises for a version of the format that it does not know.
READ_ERRORS = (OSError, RuntimeError, ValueError, OverflowError, MemoryError, zipfile.BadZipFile)


@dataclass(frozen=True, slots=True)
class FoundFile:
    """A file or an archive's member. One that is of no interest has neither `open` nor `problem`.

    `file` and its `stamp` (size and time of change) are of what is on disk.
    """

    path: str
    file: Path
    stamp: tuple[int, int] | None = None
    open: Opener | None = None
    problem: str | None = None
    named: bool = False  # by the user, and not met in a folder
    beside: Callable[[str], bytes | None] = lambda path: None
    allowance: Allowance = field(default_factory=Allowance)
    depth: int = 0  # how many times it is packed
    is_archive: bool = False
    read_in_part: bool = False  # in spite of the problem
    retry: bool = False  # the problem may be the computer's, and not the file's

    @property
    def unpacked_path(self) -> str:
        """Without `.gz` and the like."""
        path = self.path
        while path.lower().endswith(_COMPRESSED):
            path = path.rpartition(".")[0]
        return path

    @property
    def is_named_as_replay(self) -> bool:
        return self.unpacked_path.lower().endswith(".rep")

    def read(self, most_bytes: int = MAX_FILE_BYTES + 1) -> Content:
        """Up to just past the size limit. A member can be read until the search moves on."""
        assert self.open
        with self.open() as stream:
            return read_content(stream, most_bytes)


def unreadable(found: FoundFile, error: Exception) -> FoundFile:
    reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return replace(
        found,
        open=None,
        problem=f"Cannot be read: {reason.rstrip('.') or 'there is not enough memory'}.",
        retry=isinstance(error, OSError | MemoryError),
    )


def find_files(paths: Iterable[Path], seen: set[str]) -> Iterator[FoundFile]:
    """Everything under the paths that is not yet in `seen`, in name order. No file is opened.

    A replay brings the trace beside it.
    """
    for path in paths:
        yield from _visit(path.resolve(), seen, named=True)
        if (
            path.suffix.lower() == ".rep"
            and (trace := Path(f"{path.resolve()}{FOLDER_ENDING}")).is_dir()
        ):
            yield from _visit(trace, seen)


def shown_path(path: Path) -> str:
    """A name that is not valid Unicode cannot be stored or printed as it is."""
    return str(path).encode("utf-8", "backslashreplace").decode()


def _visit(path: Path, seen: set[str], *, named: bool = False) -> Iterator[FoundFile]:
    shown, file = shown_path(path), path
    try:
        status = path.lstat()
        is_junction = bool(getattr(status, "st_reparse_tag", None))  # on Windows
        if stat.S_ISLNK(status.st_mode) or is_junction:
            path = Path(os.path.realpath(path))
            status = path.stat()
        if str(path) in seen:  # also ends a loop of links
            return
        seen.add(str(path))
        is_folder = stat.S_ISDIR(status.st_mode)
        children = sorted(child.name for child in path.iterdir()) if is_folder else None
    except OSError as error:
        yield unreadable(FoundFile(shown, file), error)
        return
    if children is not None:
        for child in children:
            yield from _visit(path / child, seen)
    elif stat.S_ISREG(status.st_mode):
        stamp = status.st_size, max([status.st_mtime_ns, *_times_beside(path)])
        allowance = Allowance(_FREE_BYTES + MAX_EXPANSION * status.st_size)
        beside = partial(_on_disk, path)
        found = FoundFile(shown, file, stamp, named=named, beside=beside, allowance=allowance)
        yield unwrap(found, file.name, lambda: path.open("rb"))
    else:
        yield FoundFile(shown, file)


def _times_beside(path: Path) -> list[int]:
    """Some records are read with the files beside them, and so change when those do."""
    name, folder = path.name.lower(), path.parent
    others: list[Path] = []
    with suppress(OSError):
        if name == "result.json":  # sc-docker
            others = [*folder.glob("logs_[01]/*")]
        elif name in INDEX_NAMES and folder.name.lower().endswith(FOLDER_ENDING):  # a trace
            others = [*folder.iterdir()]
        elif name.startswith("result_"):  # Microwave
            others = [folder / f"history_{path.name.partition('_')[2]}"]
        elif "results" in name and name.endswith((".txt", ".js")):  # the Tournament Manager
            others = [folder / up / file for up in ("", "..", "../..") for file in _SETTINGS]
            others += [folder / down / "detailed_results_json.js" for down in ("", "html/results")]
        statuses = (other.stat() for other in others if other != path and other.is_file())
        return [max(status.st_ctime_ns, status.st_mtime_ns) for status in statuses]
    return []


def unwrap(found: FoundFile, name: str, opener: Opener | None) -> FoundFile:
    """The file, to be opened through whatever compression its name tells of."""
    name = name.lower()
    if not opener or (name.startswith("._") and not found.named):  # macOS's metadata
        return found
    if name.endswith(_ARCHIVES + _COMPRESSED) and found.depth >= MAX_ARCHIVE_DEPTH:
        return replace(found, problem=f"Archives are nested more than {MAX_ARCHIVE_DEPTH} deep.")
    if name.endswith(_ARCHIVES):
        return replace(found, open=opener, is_archive=True)
    for compression in COMPRESSIONS:
        if name.endswith(compression.ending):
            return unwrap(
                replace(found, depth=found.depth + 1),
                name.removesuffix(compression.ending),
                partial(_decompress, opener, compression, found.allowance),
            )
    return replace(found, open=opener)


def _decompress(opener: Opener, compression: Compression, allowance: Allowance) -> Stream:
    with opener() as packed:
        head = read_content(packed, len(compression.signature)).data
    if not compression.signature.startswith(head):
        raise ValueError(f"it is named {compression.ending}, but is not compressed that way")
    return Stream(metered(decompressed(opener, compression), allowance))


def _on_disk(file: Path, path: str) -> bytes | None:
    folder = file.parent
    if not (folder / path).is_file():
        return None
    return FoundFile(path, folder, open=lambda: (folder / path).open("rb")).read().data
