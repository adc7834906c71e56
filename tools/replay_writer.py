"""Writes `.rep` files for the samples and the tests. They do not play in the game."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tools.implode import implode

GENERATIONS = ("legacy", "1.18-1.20", "1.21+")
RACE_CODES = {"Zerg": 0, "Terran": 1, "Protoss": 2}
# Jungle tiles for made-up maps: dirt to build on, rough ground, water, and an id that no map uses.
TILES_BY_SIGN = {".": 2 * 16, "-": 10 * 16, "#": 6 * 16, "?": 0xFFFF}


class Seat(NamedTuple):
    slot: int
    player_id: int
    name: bytes
    race: str
    force: int = 0
    computer: bool = False


class Command(NamedTuple):
    frame: int
    player_id: int
    body: bytes  # the opcode and its payload


@dataclass
class Recording:
    seats: Sequence[Seat]
    frames: int
    commands: list[Command] = field(default_factory=list)
    chk: bytes = b""
    map_name: bytes = b"Plain"
    seed: int = 1_700_000_000
    game_type: int = 2
    title: bytes = b""
    host: bytes = b""
    tail: bytes = b""  # tagged sections


def write_replay(recording: Recording, generation: str = "legacy") -> bytes:
    modern = generation != "legacy"
    body = block(_header(recording), modern)
    for part in (_records(recording.commands), recording.chk):
        body += block(struct.pack("<I", len(part)), modern) + block(part, modern)
    if modern:
        names = {seat.slot: seat.name for seat in recording.seats}
        body += block(b"".join(struct.pack("96s", names.get(n, b"")) for n in range(12)), modern)
    if generation == "1.21+":
        return block(b"seRS", modern) + struct.pack("<I", 20 + len(body)) + body + recording.tail
    return block(b"reRS", modern) + body + recording.tail


def block(data: bytes, modern: bool) -> bytes:
    if not data:
        return b""
    chunks = [data[at : at + 8192] for at in range(0, len(data), 8192)]
    out = struct.pack("<II", zlib.crc32(data) ^ 0xFFFFFFFF, len(chunks))
    for chunk in chunks:
        packed = zlib.compress(chunk) if modern else implode(chunk)
        stored = packed if len(packed) < len(chunk) else chunk
        out += struct.pack("<I", len(stored)) + stored
    return out


def section(name: bytes, data: bytes, size: int | None = None) -> bytes:
    """A section of a map, or a tagged section of a replay."""
    return name + struct.pack("<i", len(data) if size is None else size) + data


def placed_unit(unit_type: int, x: int, y: int, owner: int = 11, amount: int = 0) -> bytes:
    return struct.pack("<4x3H6xB3xI12x", x, y, unit_type, owner, amount)


def write_map(
    name: bytes, tiles: int, units: Iterable[bytes], tile_ids: Sequence[int] = ()
) -> bytes:
    """A square Jungle map. `tile_ids` go row by row."""
    terrain = section(b"MTXM", struct.pack(f"<{len(tile_ids)}H", *tile_ids))
    return (
        section(b"VER ", struct.pack("<H", 205))
        + section(b"DIM ", struct.pack("<HH", tiles, tiles))
        + section(b"ERA ", struct.pack("<H", 4))
        + (terrain if tile_ids else b"")
        + section(b"UNIT", b"".join(units))
        + section(b"STR ", struct.pack("<HH", 1, 4) + name + b"\0")
        + section(b"SPRP", struct.pack("<HH", 1, 0))
    )


def _header(recording: Recording) -> bytes:
    header = bytearray(633)
    struct.pack_into("<BI2xBI", header, 0, 1, recording.frames, 0x48, recording.seed)
    struct.pack_into("24s", header, 0x18, recording.title)
    count = len(recording.seats)
    struct.pack_into("<2H3BxH", header, 0x34, 128, 128, count, count, 6, recording.game_type)
    struct.pack_into("25s32s", header, 0x48, recording.host, recording.map_name)
    struct.pack_into("<I", header, 0x98, 50)
    for seat in recording.seats:
        network_id, occupant = (0xFFFFFFFF, 1) if seat.computer else (seat.player_id, 2)
        fields = seat.slot, network_id, occupant, RACE_CODES[seat.race], seat.force, seat.name
        struct.pack_into("<II3B25s", header, 0xA1 + 36 * seat.slot, *fields)
    return bytes(header)


def _records(commands: Iterable[Command]) -> bytes:
    records: list[tuple[int, bytearray]] = []
    for frame, player_id, body in sorted(commands, key=lambda command: command.frame):
        if not records or records[-1][0] != frame or len(records[-1][1]) + 1 + len(body) > 255:
            records.append((frame, bytearray()))
        records[-1][1].extend(bytes([player_id]) + body)
    return b"".join(struct.pack("<IB", frame, len(data)) + data for frame, data in records)
