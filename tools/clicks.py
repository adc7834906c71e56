"""The bytes of the commands that players give, in their form before patch 1.21."""

import struct

from comsat.broodwar import Item, Kind, Race

_WORKER_ORDERS = {Race.ZERG: 25, Race.TERRAN: 30, Race.PROTOSS: 31}
_ADDON_ORDER = 36


def select(*tags: int) -> bytes:
    return struct.pack(f"<BB{len(tags)}H", 0x09, len(tags), *tags)


def assign_group(group: int) -> bytes:
    return bytes([0x13, 0, group])


def recall_group(group: int) -> bytes:
    return bytes([0x13, 1, group])


def right_click(x: int, y: int, tag: int = 0) -> bytes:
    return struct.pack("<B4HB", 0x14, x, y, tag, 228, 0)


def aim(order: int, x: int, y: int, tag: int = 0) -> bytes:
    """An order that takes a target, such as an attack-move or a spell."""
    return struct.pack("<B4HBB", 0x15, x, y, tag, 228, order, 0)


def unload(tag: int) -> bytes:
    return struct.pack("<BH", 0x29, tag)


def produce(item: Item, tile: tuple[int, int] = (0, 0)) -> bytes:
    """Whichever command makes the item."""
    if item.kind in (Kind.TECH, Kind.UPGRADE):
        return bytes([0x30 if item.kind is Kind.TECH else 0x32, item.id])
    if item.kind is Kind.UNIT:
        return struct.pack("<BH", 0x23 if item.race is Race.ZERG else 0x1F, item.id)
    if item.race is Race.ZERG and item.made_by != "Zerg_Drone":
        return struct.pack("<BH", 0x35, item.id)
    order = _ADDON_ORDER if "addon" in item.traits else _WORKER_ORDERS[item.race]
    return struct.pack("<BB3H", 0x0C, order, *tile, item.id)


def cancel_training(place: int = 254) -> bytes:
    return struct.pack("<BH", 0x20, place)


def land(item: Item, tile: tuple[int, int]) -> bytes:
    return struct.pack("<BB3H", 0x0C, 71, *tile, item.id)


CANCEL_CONSTRUCTION, CANCEL_MORPH, CANCEL_UPGRADE, MERGE_ARCHON = b"\x18", b"\x19", b"\x33", b"\x2a"
SIEGE, UNSIEGE, STIM, BUILD_SCARAB = b"\x26\0", b"\x25\0", b"\x36", b"\x27"


def ally_with(*slots: int) -> bytes:
    return struct.pack("<BI", 0x0E, sum(2 << 2 * slot for slot in slots))


def say(slot: int, text: bytes) -> bytes:
    return struct.pack("<BB80s", 0x5C, slot, text)


def leave(reason: int = 1) -> bytes:
    return bytes([0x57, reason])
