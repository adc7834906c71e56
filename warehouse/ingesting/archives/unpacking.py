"""The files in an archive, and in the archives within it. Nothing is written to disk."""

import io
import posixpath
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from comsat.parsers.replay.sniff import MAX_FILE_BYTES
from comsat.warehouse.ingesting.archives import seven_zips, zips
from comsat.warehouse.ingesting.archives.member import Member, Reader
from comsat.warehouse.ingesting.archives.neighbours import Neighbours
from comsat.warehouse.ingesting.archives.streams import (
    BAD_CHECKSUM,
    Allowance,
    DamageError,
    Opener,
)
from comsat.warehouse.ingesting.archives.tars import tar_members
from comsat.warehouse.ingesting.file_finder import READ_ERRORS, FoundFile, unreadable, unwrap


def unpack(archive: FoundFile) -> Iterator[FoundFile]:
    """Its members, and then the archive itself with a `problem` if that is not all of them."""
    repeats: Counter[str] = Counter()
    try:
        opener, damage = _seekable(archive)
        reader = _reader(archive, opener)
        spare = replace(archive.allowance)
        neighbours = Neighbours(
            lambda: _walk(reader, opener, replace(spare)), solid=reader is not zips.zip_members
        )
        with closing(neighbours), closing(_walk(reader, opener, archive.allowance)) as members:
            for member in members:
                archive.allowance.check(0)  # what is packed inside a member is not declared
                repeats[member.name] += 1  # an archive can hold one name twice
                suffix = f" ({times})" if (times := repeats[member.name]) > 1 else ""
                found = FoundFile(
                    f"{archive.path}/{member.name}{suffix}",
                    archive.file,
                    archive.stamp,
                    beside=partial(_beside, neighbours, member.name),
                    allowance=archive.allowance,
                    depth=archive.depth + 1,
                )
                found = unwrap(found, member.name.rpartition("/")[2], member.open)
                yield from unpack(found) if found.is_archive else [found]
        if damage:
            raise DamageError(damage)
    except READ_ERRORS as error:
        if isinstance(error, DamageError) and repeats:
            loss = "be wrong" if error.damage == BAD_CHECKSUM else "be lost"
            problem = f"The archive {error.damage}, so some of its files may {loss}."
            yield replace(archive, open=None, problem=problem, read_in_part=True)
        else:
            yield unreadable(archive, error)


def listed_count(archive: FoundFile) -> int:
    """How many members it has, or 1 if only unpacking would tell."""
    with suppress(*READ_ERRORS):
        if not archive.depth and archive.open:
            reader = _reader(archive, archive.open)
            if reader in (zips.zip_members, seven_zips.seven_zip_members):
                return sum(1 for _ in _walk(reader, archive.open, Allowance()))
    return 1


def _seekable(archive: FoundFile) -> tuple[Opener, str | None]:
    """Seeking within a compressed stream is slow, so an inner archive is held in memory."""
    assert archive.open
    if not archive.depth:
        return archive.open, None
    data, damage = archive.read()
    if len(data) > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES >> 20} MB for an archive within an archive"
        raise ValueError(f"it is above the limit of {limit}. Unpack the outer one first")
    return partial(io.BytesIO, data), damage


def _reader(archive: FoundFile, opener: Opener) -> Reader:
    """By content first, since one kind is sometimes named as another."""
    with opener() as file:
        head = file.read(8)
        if head.startswith(seven_zips.SIGNATURE):
            return seven_zips.seven_zip_members
        if head.startswith(zips.SIGNATURE):
            return zips.zip_members if zips.has_member_list(file) else zips.cut_zip_members
    if head.startswith(b"Rar!"):
        raise ValueError("it is a RAR archive under another name. Unpack it first")
    if archive.unpacked_path.lower().endswith(".7z"):
        raise ValueError("it is not a 7-Zip archive, or its start is damaged")
    return zips.zip_members if archive.unpacked_path.lower().endswith(".zip") else tar_members


def _walk(reader: Reader, opener: Opener, allowance: Allowance) -> Generator[Member, None, None]:
    with opener() as file:
        yield from reader(file, allowance)


def _beside(neighbours: Neighbours, member: str, path: str) -> bytes | None:
    return neighbours.read(posixpath.normpath(posixpath.join(posixpath.dirname(member), path)))
