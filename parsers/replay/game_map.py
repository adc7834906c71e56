"""The embedded map (a CHK file), including those that a protector malformed on purpose."""

import struct
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.broodwar.reprs import short_repr
from comsat.parsers.replay.text import decode_text

TILESETS = (
    "Badlands",
    "Space Platform",
    "Installation",
    "Ashworld",
    "Jungle",
    "Desert",
    "Arctic",
    "Twilight",
)
MINERAL_FIELDS = (176, 177, 178)
GEYSER = 188
START_LOCATION = 214

_MAX_SECTIONS = 100_000
_MAX_PLACED = 20_000  # the engine holds 3,400 units at most
_MAX_SIDE_TILES = 256
_MAX_STRING_BYTES = 256
_WANTED = frozenset({b"DIM ", b"ERA ", b"MTXM", b"SPRP", b"STR ", b"STRx", b"UNIT"})
_SECTION = struct.Struct("<4si")
_PLACED_UNIT = np.dtype(
    {
        "names": ["x", "y", "type", "owner", "amount"],
        "formats": ["<u2", "<u2", "<u2", "u1", "<u4"],
        "offsets": [4, 6, 8, 16, 20],
        "itemsize": 36,
    }
)


class StartLocation(NamedTuple):
    """Where the player in `slot` begins. Positions are centres in pixels, y pointing down."""

    slot: int
    x: int
    y: int


class Resource(NamedTuple):
    """A mineral field or a geyser, by its centre in pixels."""

    x: int
    y: int
    amount: int


@short_repr
@dataclass(frozen=True, slots=True)
class GameMap:
    """`tiles` holds a little-endian 16-bit id for every tile, row by row, or nothing if lost."""

    name: str
    width_tiles: int
    height_tiles: int
    tileset: str | None = None
    starts: tuple[StartLocation, ...] = ()
    minerals: tuple[Resource, ...] = ()
    geysers: tuple[Resource, ...] = ()
    tiles: bytes = field(default=b"", repr=False)


def parse_map(chk: bytes, header_name: str, header_tiles: tuple[int, int]) -> GameMap:
    """Read what is there. The header's name (cut at 32 bytes) and size fill in for the rest."""
    sections = _sections(chk)
    size = _last_valid(sections[b"DIM "], 4)
    width, height = struct.unpack("<HH", size) if size else header_tiles
    era = _last_valid(sections[b"ERA "], 2)
    placed = b"".join(part[: len(part) - len(part) % 36] for part in sections[b"UNIT"])
    return GameMap(
        _scenario_name(sections) or header_name,
        width,
        height,
        TILESETS[era[0] & 7] if era else None,  # protectors put junk in the high bits
        *_starts_and_resources(placed[: _MAX_PLACED * _PLACED_UNIT.itemsize], width, height),
        _tiles(sections[b"MTXM"], width, height),
    )


def _tiles(copies: list[memoryview], width: int, height: int) -> bytes:
    """Protectors cut the section short or make it too long. Tiles that are missing have id 0."""
    if not copies or max(width, height) > _MAX_SIDE_TILES:
        return b""
    size = 2 * width * height
    return bytes(_overlaid(copies)[:size]).ljust(size, b"\0")


def _overlaid(copies: list[memoryview]) -> bytearray:
    """A later copy of a section overwrites only the beginning."""
    whole = bytearray()
    for copy in copies:
        whole[: len(copy)] = copy
    return whole


@lru_cache(16)  # a ladder has few maps
def _starts_and_resources(
    placed: bytes, width: int, height: int
) -> tuple[tuple[StartLocation, ...], tuple[Resource, ...], tuple[Resource, ...]]:
    units = np.frombuffer(placed, _PLACED_UNIT)
    units = units[(units["x"] < width * 32) & (units["y"] < height * 32) & (units["owner"] <= 11)]
    kinds = units["type"]
    owned = units[(kinds == START_LOCATION) & (units["owner"] < 8)][["owner", "x", "y"]]
    starts = {owner: StartLocation(owner, x, y) for owner, x, y in owned.tolist()}
    is_mineral = (kinds >= MINERAL_FIELDS[0]) & (kinds <= MINERAL_FIELDS[-1])
    minerals, geysers = _resources(units[is_mineral]), _resources(units[kinds == GEYSER])
    return tuple(sorted(starts.values())), minerals, geysers


def _resources(units: NDArray[np.void]) -> tuple[Resource, ...]:
    return tuple(map(Resource._make, units[["x", "y", "amount"]].tolist()))


def _sections(chk: bytes) -> dict[bytes, list[memoryview]]:
    found: dict[bytes, list[memoryview]] = defaultdict(list)
    view = memoryview(chk)
    visited: set[int] = set()
    at, room = 0, 2 * len(chk)
    # A negative size steps backwards, so sections can overlap and the walk can loop.
    while 0 <= at <= len(chk) - 8 and at not in visited and len(visited) < _MAX_SECTIONS:
        visited.add(at)
        name, size = _SECTION.unpack_from(chk, at)
        if name in _WANTED and size > 0 and room > 0:
            found[name].append(view[at + 8 : at + 8 + size])
            room -= len(found[name][-1])
        at += 8 + size
    return found


def _last_valid(copies: list[memoryview], size: int) -> memoryview | None:
    return next((copy for copy in reversed(copies) if len(copy) == size), None)


def _scenario_name(sections: dict[bytes, list[memoryview]]) -> str:
    properties = _last_valid(sections[b"SPRP"], 4)
    number = int.from_bytes(properties[:2], "little") if properties else 0
    width, copies = (4, sections[b"STRx"]) if sections[b"STRx"] else (2, sections[b"STR "])
    table = _overlaid(copies)
    offset = int.from_bytes(table[number * width : (number + 1) * width], "little")
    if not number or not offset:
        return ""
    return decode_text(bytes(table[offset : offset + _MAX_STRING_BYTES])).strip()
