"""The files beside one in an archive, as sc-docker's logs are beside its result."""

import posixpath
import zlib
from collections import OrderedDict
from collections.abc import Callable, Generator
from contextlib import closing, suppress

from comsat.parsers.replay.sniff import MAX_FILE_BYTES, TEXT_ENDINGS
from comsat.warehouse.ingesting.archives.member import Member
from comsat.warehouse.ingesting.archives.streams import DamageError, Opener, read_content

MAX_KEPT_BYTES = 128 << 20  # compressed
_KEPT_ENDINGS = (*TEXT_ENDINGS, ".zstd")  # which are the parts of a trace

Walk = Callable[[], Generator[Member, None, None]]


class Neighbours:
    """Nothing is read until a file is asked for.

    A solid archive cannot go back. A second pass runs only as far as the file asked for, and keeps
    the latest text files on its way.
    """

    def __init__(self, walk: Walk, *, solid: bool) -> None:
        self._walk, self._solid = walk, solid
        self._second_pass = _files(walk())
        self._names: set[str] | None = None
        self._openers: dict[str, Opener] = {}
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._kept_bytes = 0
        self._dropped: set[str] = set()

    def read(self, name: str) -> bytes | None:
        if self._names is None:
            self._names = set()
            with suppress(DamageError):
                self._names.update(name for name, _ in _files(self._walk()))
        if name not in self._names:
            return None
        while name not in self._kept and name not in self._openers:
            if name in self._dropped or not (member := next(self._second_pass, None)):
                raise ValueError(f"{name} is too far away in the archive. Unpack it first")
            other, opener = member
            if not self._solid:
                self._openers[other] = opener
            elif other == name or other.lower().endswith(_KEPT_ENDINGS):
                self._keep(other, _text(opener))
        if name in self._openers:
            return _text(self._openers[name])
        return zlib.decompress(self._kept[name])

    def close(self) -> None:
        self._second_pass.close()

    def _keep(self, name: str, text: bytes) -> None:
        self._kept[name] = zlib.compress(text, 1)
        self._kept_bytes += len(self._kept[name])
        while self._kept_bytes > MAX_KEPT_BYTES and len(self._kept) > 1:
            oldest, packed = self._kept.popitem(last=False)
            self._kept_bytes -= len(packed)
            self._dropped.add(oldest)


def _files(members: Generator[Member, None, None]) -> Generator[tuple[str, Opener], None, None]:
    with closing(members):
        yield from ((posixpath.normpath(name), opener) for name, opener in members if opener)


def _text(opener: Opener) -> bytes:
    with opener() as stream:
        return read_content(stream, MAX_FILE_BYTES + 1).whole_lines()
