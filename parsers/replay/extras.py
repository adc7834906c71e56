"""The tagged sections that follow the map since patch 1.18."""

import struct
from dataclasses import dataclass, field
from uuid import UUID

from comsat.parsers.replay.blocks import CUT_OFF, BlockReader

# Blizzard's sections each wrap one block, of this decoded size.
_BLOCK_BYTES = {b"SKIN": 5600, b"LMTS": 28, b"BFIX": 8, b"CCLR": 192, b"GCFG": 25}
_MAX_SECTIONS = 64


@dataclass(slots=True)
class Extras:
    unit_limit: int = 1700
    shieldbattery_id: UUID | None = None
    warnings: list[str] = field(default_factory=list)


def parse_extras(data: bytes, at: int) -> Extras:
    extras = Extras()
    for _ in range(_MAX_SECTIONS):
        if at + 8 > len(data):  # a stray newline at the end is no damage
            break
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        name, body = data[at : at + 4], data[at + 8 : at + 8 + size]
        at += 8 + size
        if at > len(data):
            extras.warnings.append(f"The last section {CUT_OFF}; the game itself is whole.")
        elif name == b"Sbat" and len(body) >= 0x36 and any(body[0x26:0x36]):
            extras.shieldbattery_id = UUID(bytes=body[0x26:0x36])
        elif name in _BLOCK_BYTES:
            block = BlockReader(body, 0, zlib=True).read(_BLOCK_BYTES[name])
            if block.problem:
                extras.warnings.append(f"The {name.decode()} section {block.problem}.")
            elif name == b"LMTS":
                extras.unit_limit = struct.unpack_from("<I", block.data, 12)[0]
    return extras
