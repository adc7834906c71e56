"""The checksummed, compressed blocks that a replay is made of."""

import struct
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from zlib_ng import zlib_ng

from comsat.parsers.replay.implode import explode

CHUNK_BYTES = 8192
CUT_OFF = "is cut off"
DAMAGED = "is damaged"
BAD_CHECKSUM = "fails its checksum"

_U32 = struct.Struct("<I")


class Block(NamedTuple):
    """As much of a block as could be decoded, and what is wrong with it if anything."""

    data: bytes
    problem: str | None = None


def checksum(data: bytes) -> int:
    """CRC-32 without the final inversion."""
    return zlib_ng.crc32(data) ^ 0xFFFFFFFF


class BlockReader:
    """Reads blocks in turn. Memory follows the chunks that are there, not the size declared."""

    def __init__(self, data: bytes, offset: int, *, zlib: bool) -> None:
        self.offset = offset
        self.lost = False  # whether the start of the next block is unknown
        self._data = bytes(data)
        self._decode = _inflate if zlib else explode

    def read(self, size: int, *, common: bool = False) -> Block:
        """The next block, whose decoded size the caller has to know.

        A `common` one is likely to be in other replays too, as a map's terrain is.
        """
        decode = partial(_remembered, self._decode) if common else self._decode
        if size == 0:  # an empty block is left out altogether
            return Block(b"")
        expected_checksum, chunk_count = self._u32(), self._u32()
        if chunk_count is None:
            return self._give_up([], CUT_OFF)
        if chunk_count != -(-size // CHUNK_BYTES):
            return self._give_up([], DAMAGED)
        chunks: list[bytes] = []
        intact = True
        for start in range(0, size, CHUNK_BYTES):
            wanted = min(CHUNK_BYTES, size - start)
            stored = self._u32()
            if stored is None:
                return self._give_up(chunks, CUT_OFF)
            if stored > wanted:
                return self._give_up(chunks, DAMAGED)
            packed = self._data[self.offset : self.offset + stored]
            self.offset += stored
            if intact:
                # Only its length marks a raw chunk: it can begin like a zlib stream.
                chunks.append(packed if stored == wanted else decode(packed, wanted))
                intact = len(chunks[-1]) == wanted
            if len(packed) < stored:
                return self._give_up(chunks, CUT_OFF)
        data = b"".join(chunks)
        if not intact:
            return Block(data, DAMAGED)
        return Block(data, None if checksum(data) == expected_checksum else BAD_CHECKSUM)

    def read_sized(self, max_bytes: int, *, common: bool = False) -> Block:
        """A block that follows a four-byte block giving its size."""
        prefix = self.read(4)
        if len(prefix.data) < 4:
            return self._give_up([], prefix.problem or DAMAGED)
        (size,) = _U32.unpack(prefix.data)
        if size > max_bytes:
            return self._give_up([], f"claims {size:,} bytes, above the limit of {max_bytes:,}")
        block = self.read(size, common=common)
        return Block(block.data, block.problem or prefix.problem)

    def _u32(self) -> int | None:
        if self.offset + 4 > len(self._data):
            return None
        value: int = _U32.unpack_from(self._data, self.offset)[0]
        self.offset += 4
        return value

    def _give_up(self, chunks: list[bytes], problem: str) -> Block:
        self.lost = True
        return Block(b"".join(chunks), problem)


@lru_cache(1024)  # the chunks of some forty maps
def _remembered(decode: Callable[[bytes, int], bytes], packed: bytes, size: int) -> bytes:
    return decode(packed, size)


def _inflate(packed: bytes, size: int) -> bytes:
    try:
        return zlib_ng.decompressobj().decompress(packed, size)
    except zlib_ng.error:  # type: ignore[misc]
        return b""
