"""Unpacked bytes, which may end early in damage, and may not grow without bound."""

import bz2
import codecs
import gzip
import io
import lzma
import math
import zlib
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

MAX_EXPANSION = 200  # times an archive's size on disk. Results shrink about tenfold
PIECE_BYTES = 8192  # a decompressor that meets damage drops the piece that it was making
_READ_BYTES = 1 << 20

CUT_OFF = "is cut off"
DAMAGED = "is damaged"
BAD_CHECKSUM = "fails its checksum"

Opener = Callable[[], Any]  # gives a buffered binary stream
Pieces = Generator[bytes, None, None]


class DamageError(ValueError):
    """What came before this could be read."""

    def __init__(self, damage: str) -> None:
        super().__init__(f"it {damage}")
        self.damage = damage


class Compression(NamedTuple):
    ending: str
    signature: bytes
    open: Callable[[Any], Any]


COMPRESSIONS = (
    Compression(".gz", b"\x1f\x8b", gzip.open),
    Compression(".xz", b"\xfd7zXZ\0", lzma.open),
    Compression(".bz2", b"BZh", bz2.open),
)


@dataclass(slots=True)
class Allowance:
    """What may still be unpacked from one file on disk, at any depth."""

    left_bytes: float = math.inf

    def check(self, size: int) -> None:
        if size > self.left_bytes:
            raise ValueError(f"it unpacks to over {MAX_EXPANSION} times its size")

    def spend(self, size: int) -> None:
        self.left_bytes -= size
        self.check(0)


class Content(NamedTuple):
    data: bytes
    damage: str | None = None

    def whole_lines(self) -> bytes:
        """Without the line in which it breaks off, where 15 could be the start of 15000."""
        if self.damage not in (CUT_OFF, DAMAGED):
            return self.data
        end = max(self.data.rfind(b"\n"), self.data.rfind(b"\r")) + 1
        if self.data.startswith(codecs.BOM_UTF16_LE) and end % 2:
            return self.data[:end] + b"\0"
        return self.data[:end]

    def pieces(self) -> Pieces:
        yield self.data
        if self.damage:
            raise DamageError(self.damage)


class Stream(io.BufferedIOBase):
    """Pieces as a file to read forward only. It gives all that precedes damage, then raises."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces, self._piece = pieces, io.BytesIO()
        self._position = 0
        self._error: Exception | None = None

    def read1(self, size: int = -1) -> bytes:
        while not (data := self._piece.read(size)) and size:
            if self._error:
                raise self._error.with_traceback(None)
            try:
                self._piece = io.BytesIO(next(self._pieces))
            except StopIteration:
                break
            except Exception as error:
                self._error = error
        self._position += len(data)
        return data

    def read(self, size: int | None = -1) -> bytes:
        assert size is not None
        data, damage = read_content(self, size)
        if damage and not data:
            raise DamageError(damage)
        return data

    def tell(self) -> int:
        return self._position

    def seek(self, position: int, whence: int = io.SEEK_SET) -> int:
        if position < self._position:
            raise DamageError(DAMAGED)
        while self._position < position and self.read1(min(position - self._position, _READ_BYTES)):
            pass
        return self._position

    def close(self) -> None:
        self._pieces.close()


def read_content(stream: Any, most_bytes: int) -> Content:
    pieces, size = [], 0
    try:
        # A file's `read1` allocates as much as it is asked for.
        while size < most_bytes and (piece := stream.read1(min(most_bytes - size, _READ_BYTES))):
            pieces.append(piece)
            size += len(piece)
    except DamageError as error:
        return Content(b"".join(pieces), error.damage)
    return Content(b"".join(pieces))


def pieces_of(stream: Any) -> Pieces:
    """Each library has its own errors for damage."""
    try:
        while piece := stream.read1(PIECE_BYTES):
            yield piece
    except EOFError as error:
        raise DamageError(CUT_OFF) from error
    except (OSError, zlib.error, lzma.LZMAError) as error:
        if getattr(error, "errno", None):  # the disk's fault
            raise
        # Gzip has one error for a failed checksum and for a later part that cannot be read.
        raise DamageError(BAD_CHECKSUM if "CRC" in str(error) else DAMAGED) from error


def decompressed(opener: Opener, compression: Compression) -> Pieces:
    with opener() as packed, compression.open(packed) as stream:
        yield from pieces_of(stream)


def next_bytes(stream: Any, size: int) -> Pieces:
    while size:
        if not (piece := stream.read1(min(size, _READ_BYTES))):
            raise DamageError(CUT_OFF)
        size -= len(piece)
        yield piece


def checked(pieces: Iterable[bytes], expected_crc: int | None) -> Pieces:
    crc = 0
    for piece in pieces:
        crc = zlib.crc32(piece, crc)
        yield piece
    if expected_crc not in (None, crc):
        raise DamageError(BAD_CHECKSUM)


def metered(pieces: Iterable[bytes], allowance: Allowance) -> Pieces:
    for piece in pieces:
        allowance.spend(len(piece))
        yield piece
