"""Zip archives. The list of members is at the end, so a cut one is walked from the start."""

import copy
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from comsat.warehouse.ingesting.archives import streams
from comsat.warehouse.ingesting.archives.member import (
    NEEDS_PASSWORD,
    UNKNOWN_METHOD,
    Member,
    read_once,
)
from comsat.warehouse.ingesting.archives.streams import Allowance, DamageError, Pieces, Stream

SIGNATURE = b"PK\x03\x04"

# The signature, flags, method, CRC, packed size, and the lengths of the name and the extra field.
_MEMBER_HEADER = struct.Struct("<4s2xHH4xII4xHH")
_ENCRYPTED, _SIZES_FOLLOW, _UTF8_NAME = 0x1, 0x8, 0x800
_SIZE_IS_ELSEWHERE = 0xFFFFFFFF


def has_member_list(file: Any) -> bool:
    """A cut zip can end in the list of a zip that is stored inside it."""
    try:
        with zipfile.ZipFile(file) as archive:
            return any(info.header_offset == 0 for info in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def zip_members(file: Any, allowance: Allowance) -> Iterator[Member]:
    """In name order. Each can be opened for as long as the file is."""
    archive = zipfile.ZipFile(file)
    allowance.check(sum(info.file_size for info in archive.infolist()))
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        if stat.S_ISLNK(info.external_attr >> 16):
            yield Member(info.filename)
        elif not info.filename.endswith("/"):
            yield Member(info.filename, partial(_open, archive, info, allowance))


def _open(archive: zipfile.ZipFile, info: zipfile.ZipInfo, allowance: Allowance) -> Stream:
    if info.flag_bits & _ENCRYPTED:
        raise ValueError(NEEDS_PASSWORD)
    return Stream(streams.metered(streams.checked(_unchecked(archive, info), info.CRC), allowance))


def _unchecked(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Pieces:
    info = copy.copy(info)
    del info.CRC  # or zipfile would hold back the last piece of a member that fails it
    try:
        with archive.open(info) as stream:
            yield from streams.pieces_of(stream)
    except NotImplementedError as error:
        raise ValueError(UNKNOWN_METHOD) from error
    except zipfile.BadZipFile as error:
        raise DamageError(streams.DAMAGED) from error


def cut_zip_members(file: Any, allowance: Allowance) -> Iterator[Member]:
    """By the header that stands before each member."""
    while len(header := file.read(_MEMBER_HEADER.size)) == _MEMBER_HEADER.size:
        signature, flags, method, crc, size, name_bytes, extra_bytes = _MEMBER_HEADER.unpack(header)
        if signature != SIGNATURE or len(name := file.read(name_bytes)) < name_bytes:
            break
        if flags & _ENCRYPTED:
            raise ValueError(NEEDS_PASSWORD)
        file.read(extra_bytes)
        has_size = not flags & _SIZES_FOLLOW and size != _SIZE_IS_ELSEWHERE
        if method == zipfile.ZIP_DEFLATED:
            pieces = _inflated(file)
        elif method == zipfile.ZIP_STORED and (has_size or name.endswith(b"/")):
            pieces = streams.next_bytes(file, size * has_size)
        else:
            break
        pieces = streams.checked(pieces, None if flags & _SIZES_FOLLOW else crc)
        body = Stream(streams.metered(pieces, allowance))
        if not name.endswith(b"/"):
            text = name.decode("utf-8" if flags & _UTF8_NAME else "cp437", "replace")
            yield Member(text.partition("\0")[0], read_once(streams.pieces_of(body)))
        _skip_rest(body)
        if flags & _SIZES_FOLLOW:  # in 12 to 24 bytes
            start = file.tell()
            file.seek(start + max(file.read(28).find(SIGNATURE, 12), 0))
    raise DamageError(streams.CUT_OFF)


def _skip_rest(body: Stream) -> None:
    try:
        while body.read1():
            pass
    except DamageError as error:
        if error.damage != streams.BAD_CHECKSUM:
            raise


def _inflated(file: Any) -> Pieces:
    """Leaves the file at the end of the deflated data."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    while not inflater.eof:
        if not (packed := file.read(1024)):
            raise DamageError(streams.CUT_OFF)
        try:
            yield inflater.decompress(packed)
        except zlib.error as error:
            raise DamageError(streams.DAMAGED) from error
    file.seek(file.tell() - len(inflater.unused_data))
