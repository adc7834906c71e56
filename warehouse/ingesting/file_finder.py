"""Finding the files in folders and archives, without unpacking anything to disk."""

import gzip
import io
import math
import os
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import Any

from comsat.parsers.replay.sniff import MAX_FILE_BYTES

MAX_ARCHIVE_DEPTH = 3
MAX_EXPANSION = 200  # times an archive's size on disk. Results shrink about tenfold
_FREE_BYTES = 256 << 20
# RuntimeError is what zipfile raises for a password or an unknown compression method.
READ_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
    LZMAError,
)

Opener = Callable[[], Any]  # gives a buffered binary stream


@dataclass(slots=True)
class _Allowance:
    """What may still be unpacked from one file on disk, at any depth."""

    left_bytes: float = math.inf

    def spend(self, size: int) -> None:
        self.left_bytes -= size
        if self.left_bytes < 0:
            raise ValueError(f"it unpacks to over {MAX_EXPANSION} times its size")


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
    allowance: _Allowance = field(default_factory=_Allowance)

    @property
    def is_named_as_replay(self) -> bool:
        return self.path.lower().removesuffix(".gz").endswith(".rep")

    def read(self, most_bytes: int = MAX_FILE_BYTES + 1) -> bytes:
        """The content, up to just past the size limit. Valid until the search moves on."""
        assert self.open
        pieces, size = [], 0
        # A gzip file that is cut off ends in an EOFError, after all that could be inflated.
        with self.open() as stream, suppress(EOFError):
            while size < most_bytes and (piece := stream.read1(min(1 << 20, most_bytes - size))):
                pieces.append(piece)
                size += len(piece)
        self.allowance.spend(size)
        return b"".join(pieces)


def explain(error: Exception) -> str:
    reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return f"Cannot be read: {reason.rstrip('.')}."


def find_files(paths: Iterable[Path], seen: set[str]) -> Iterator[FoundFile]:
    """Everything under the paths that is not yet in `seen`, in name order."""
    for path in paths:
        yield from _visit(path.resolve(), seen, named=True)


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
        yield FoundFile(shown, file, problem=explain(error))
        return
    if children is not None:
        for child in children:
            yield from _visit(path / child, seen)
    elif stat.S_ISREG(status.st_mode):
        stamp = status.st_size, max([status.st_mtime_ns, *_times_of_logs(path)])
        allowance = _Allowance(_FREE_BYTES + MAX_EXPANSION * status.st_size)
        found = FoundFile(shown, file, stamp, beside=partial(_on_disk, path), allowance=allowance)
        yield from _unwrap(found, file.name.lower(), lambda: path.open("rb"), named, 0)
    else:
        yield FoundFile(shown, file)


def _times_of_logs(path: Path) -> list[int]:
    """sc-docker's result is read with the logs beside it, so it changes when they do."""
    with suppress(OSError):
        if path.name == "result.json":
            return [log.stat().st_ctime_ns for log in path.parent.glob("logs_[01]/*")]
    return []


def _unwrap(
    found: FoundFile, name: str, opener: Opener, named: bool, depth: int
) -> Iterator[FoundFile]:
    if name.startswith("._") and not named:  # macOS keeps a file's metadata under this name
        yield found
    elif name.endswith((".zip", ".gz")) and depth >= MAX_ARCHIVE_DEPTH:
        yield replace(found, problem=f"Archives are nested more than {MAX_ARCHIVE_DEPTH} deep.")
    elif name.endswith(".gz"):
        yield from _unwrap(found, name[:-3], partial(_gunzip, opener), named, depth + 1)
    elif name.endswith(".zip"):
        yield from _members(replace(found, open=opener), depth)
    else:
        yield replace(found, open=opener, named=named)


def _on_disk(file: Path, path: str) -> bytes | None:
    folder = file.parent
    if not (folder / path).is_file():
        return None
    return FoundFile(path, folder, open=lambda: (folder / path).open("rb")).read()


def _in_archive(contents: zipfile.ZipFile, member: str, path: str) -> bytes | None:
    name = str(PurePosixPath(member).parent / path)
    if name not in contents.NameToInfo:
        return None
    return FoundFile(name, Path(), open=partial(contents.open, name)).read()


def _gunzip(opener: Opener) -> gzip.GzipFile:
    with opener() as packed:
        return gzip.GzipFile(fileobj=io.BytesIO(packed.read(MAX_FILE_BYTES)))


def _members(archive: FoundFile, depth: int) -> Iterator[FoundFile]:
    assert archive.open
    repeats: Counter[str] = Counter()
    try:
        # Seeking within a compressed stream is slow, so an inner archive is held in memory.
        with (
            io.BytesIO(archive.read()) if depth else archive.open() as stream,
            zipfile.ZipFile(stream) as contents,
        ):
            declared = sum(member.file_size for member in contents.infolist())
            replace(archive.allowance).spend(declared)  # a copy: this only looks ahead
            for member in sorted(contents.infolist(), key=lambda member: member.filename):
                archive.allowance.spend(0)  # what is packed inside a member is not declared
                if not member.is_dir():
                    repeats[member.filename] += 1  # a zip can hold one name twice
                    suffix = f" ({times})" if (times := repeats[member.filename]) > 1 else ""
                    path = f"{archive.path}/{member.filename}{suffix}"
                    found = FoundFile(
                        path,
                        archive.file,
                        archive.stamp,
                        beside=partial(_in_archive, contents, member.filename),
                        allowance=archive.allowance,
                    )
                    name = member.filename.rpartition("/")[2].lower()
                    yield from _unwrap(
                        found, name, partial(contents.open, member), False, depth + 1
                    )
    except READ_ERRORS as error:
        yield replace(archive, open=None, problem=explain(error))
