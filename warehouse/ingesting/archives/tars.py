"""Tar archives, plain or compressed, in one pass."""

import tarfile
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from comsat.warehouse.ingesting.archives import streams
from comsat.warehouse.ingesting.archives.member import Member, plain_name, read_once
from comsat.warehouse.ingesting.archives.streams import Allowance, DamageError, Stream

_MAX_HEADER_BYTES = 1 << 20


class _Headers(Stream):
    """tarfile takes a cut or a bad header for the end, so this keeps what it read last."""

    last = b""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= _MAX_HEADER_BYTES:
            raise DamageError(streams.DAMAGED)
        self.last = super().read(size)
        return self.last


def tar_members(file: Any, allowance: Allowance) -> Iterator[Member]:
    """The compression is told by content, since a browser may undo it and keep the name."""
    head = file.read(tarfile.BLOCKSIZE)
    file.seek(0)
    pieces = streams.pieces_of(file)
    for compression in streams.COMPRESSIONS:
        if head.startswith(compression.signature) and head[257:262] != b"ustar":
            pieces = streams.decompressed(lambda: nullcontext(file), compression)
    with _Headers(streams.metered(pieces, allowance)) as stream:
        for info in _headers(stream):
            if info.isreg() and not info.issparse():
                allowance.check(info.size)
                yield Member(
                    plain_name(info.name), read_once(streams.next_bytes(stream, info.size))
                )
            elif not info.isdir():
                yield Member(plain_name(info.name))


def _headers(stream: _Headers) -> Iterator[tarfile.TarInfo]:
    """Goes on past bad headers and the closing zeros, to the compression's checksum."""
    try:
        archive: Any = tarfile.TarFile(fileobj=stream, encoding="utf-8")
    except tarfile.TarError as error:
        stream.read(1)  # damage to the compression is the better reason
        raise ValueError("it is not a tar archive, or its start is damaged") from error
    is_closed, has_gaps = not any(stream.last), False
    while True:
        try:
            info = archive.next()
        except (tarfile.TarError, RecursionError) as error:
            raise DamageError(streams.DAMAGED if stream.read(1) else streams.CUT_OFF) from error
        archive.members.clear()
        if info:
            is_closed = False
            if info.size < 0:
                raise DamageError(streams.DAMAGED)
            yield info
        elif len(stream.last) == tarfile.BLOCKSIZE:
            is_closed = not any(stream.last)
            has_gaps |= not is_closed
            archive.offset = stream.tell()
        else:
            break
    stream.read(1)
    if has_gaps or not is_closed:
        raise DamageError(streams.DAMAGED if has_gaps else streams.CUT_OFF)
