"""7-Zip archives. Members are packed together in blocks, each of which is unpacked once.

py7zr's `extract` pushes every member at its caller, stops at the first bad one, and piles up the
packed bytes in memory. So this draws on its decompressor for each block instead.
"""

import io
import struct
from collections.abc import Iterator
from typing import Any

from comsat.warehouse.ingesting.archives import streams
from comsat.warehouse.ingesting.archives.member import (
    NEEDS_PASSWORD,
    UNKNOWN_METHOD,
    Member,
    plain_name,
    read_once,
)
from comsat.warehouse.ingesting.archives.streams import Allowance, DamageError, Pieces, Stream

SIGNATURE = b"7z\xbc\xaf\x27\x1c"

_START = struct.Struct("<12xQQ4x")  # where the list of members is, and its size
_PIECE_BYTES = 64 << 10


def seven_zip_members(file: Any, allowance: Allowance) -> Iterator[Member]:
    """Nothing is unpacked until a member is opened."""
    archive = _open(file)
    allowance.check(sum(entry.uncompressed for entry in archive.files))
    for entry in archive.files:
        if entry.emptystream and not entry.is_directory:
            yield Member(plain_name(entry.filename), io.BytesIO)
    if not (packing := archive.header.main_streams):
        return
    stream_number = 0
    for block in packing.unpackinfo.folders:
        stream_count = len(block.packed_indices) or 1
        start, end = (
            _START.size + packing.packinfo.packpos + packing.packinfo.packpositions[number]
            for number in (stream_number, stream_number + stream_count)
        )
        stream_number += stream_count
        unpacked = Stream(streams.metered(_unpacked(file, block, start, end), allowance))
        offset = 0
        for entry in block.files or ():
            pieces = streams.checked(_part(unpacked, offset, entry.uncompressed), entry.crc32)
            yield Member(
                plain_name(entry.filename), None if entry.is_symlink else read_once(pieces)
            )
            offset += entry.uncompressed
        block.decompressor = None  # with its dictionary


def _open(file: Any) -> Any:
    import py7zr

    start = file.read(_START.size)
    if len(start) < _START.size or _START.size + sum(_START.unpack(start)) > file.seek(0, 2):
        raise ValueError("it is cut off, and a 7-Zip archive lists its files at the end")
    file.seek(0)
    try:
        archive = py7zr.SevenZipFile(file)
    except py7zr.PasswordRequired as error:
        raise ValueError(NEEDS_PASSWORD) from error
    except Exception as error:  # its parser lets any kind through
        if getattr(error, "errno", None):
            raise
        raise ValueError("its list of files is damaged") from error
    if archive.needs_password():
        raise ValueError(NEEDS_PASSWORD)
    if not hasattr(archive, "files"):
        raise ValueError("it has no list of files, as if packing never finished")
    return archive


def _part(block: Stream, offset: int, size: int) -> Pieces:
    block.seek(offset)
    yield from streams.next_bytes(block, size)


def _unpacked(file: Any, block: Any, start: int, end: int) -> Pieces:
    import py7zr

    left_bytes, has_more = block.get_unpack_size(), False
    file.seek(start)
    try:
        decompressor = block.get_decompressor(end - start)
        decompressor.block_size = _PIECE_BYTES
        while left_bytes > 0:
            position, wanted = file.tell(), min(left_bytes, _PIECE_BYTES)
            # It takes in more at every call, even while it has more to give.
            piece = decompressor.decompress(io.BytesIO() if has_more else file, wanted)
            if not piece and not has_more and file.tell() == position:
                raise EOFError
            has_more = len(piece) == wanted
            left_bytes -= len(piece)
            yield bytes(piece)
    except py7zr.UnsupportedCompressionMethodError as error:
        raise ValueError(UNKNOWN_METHOD) from error
    except Exception as error:  # each method has its own
        if getattr(error, "errno", None):
            raise
        raise DamageError(streams.DAMAGED) from error
