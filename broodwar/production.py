"""How each item is made, and how long that really takes."""

from enum import IntEnum
from functools import cache

from comsat.broodwar.items import Item, Kind, item_named
from comsat.broodwar.races import Race


class Production(IntEnum):
    TRAINED = 0  # in a building's queue
    HATCHED = 1  # from a larva
    MORPHED = 2  # from another unit, as a Lurker is
    MERGED = 3  # from two templar
    PLACED = 4  # by a worker
    ADDED_ON = 5
    MORPHED_BUILDING = 6  # from another building, as a Lair is
    RESEARCHED = 7


_CLOSING_FRAMES = {Race.TERRAN: 2, Race.PROTOSS: 71, Race.ZERG: 9}
_EMERGING_FRAMES = {Production.HATCHED: 33, Production.MORPHED: 2}


@cache
def production_of(item: Item) -> Production:
    if item.kind in (Kind.TECH, Kind.UPGRADE):
        return Production.RESEARCHED
    if item.kind is Kind.BUILDING:
        if "worker" in item_named(item.made_by).traits:
            return Production.PLACED
        return Production.ADDED_ON if "addon" in item.traits else Production.MORPHED_BUILDING
    if item.made_by == "Zerg_Larva":
        return Production.HATCHED
    if "Infested" in item.made_by or item_named(item.made_by).kind is Kind.BUILDING:
        return Production.TRAINED
    return Production.MORPHED if item.race is Race.ZERG else Production.MERGED


@cache
def duration_frames(item: Item) -> int:
    """From the start until it can be used: the listed time, and any closing animation."""
    if item.kind is Kind.BUILDING:
        return item.build_frames + _CLOSING_FRAMES[item.race]
    return item.build_frames + _EMERGING_FRAMES.get(production_of(item), 1)
