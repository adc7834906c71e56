"""What the reader of each kind of archive yields."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from comsat.parsers.replay.sniff import MAX_FILE_BYTES
from comsat.warehouse.ingesting.archives.streams import (
    Allowance,
    Opener,
    Pieces,
    Stream,
    read_content,
)

NEEDS_PASSWORD = "it needs a password. Unpack it first"
UNKNOWN_METHOD = "it is packed by a method that Comsat does not read. Unpack it first"


class Member(NamedTuple):
    """A link or a device has no `open`. Folders are left out."""

    name: str
    open: Opener | None = None


# Spends what it unpacks, and raises `DamageError` after the last member if others may be lost.
Reader = Callable[[Any, Allowance], Iterator[Member]]


def read_once(pieces: Pieces) -> Opener:
    """For a solid archive, which cannot go back: the member is kept from its first opening on."""
    content = cache(lambda: read_content(Stream(pieces), MAX_FILE_BYTES + 1))
    return lambda: Stream(content().pieces())


def plain_name(name: str) -> str:
    """Without the `./` that tar puts first, and fit to be stored even if it is not Unicode."""
    name = "/".join(part for part in name.split("/") if part not in ("", "."))
    return name.encode("utf-8", "backslashreplace").decode() or "unnamed"
