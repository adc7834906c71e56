"""What each item costs and gives, and how long it really takes, as a table for kernels."""

from functools import cache

import numpy as np

from comsat.broodwar import ITEMS, Item, Kind, Race, item_named

INDEX = {(item.name, item.level): index for index, item in enumerate(ITEMS)}

MAX_SUPPLY_HALVES = 400
QUEUE_LENGTH = 5
LARVA_FRAMES = 342
LARVAE_PER_HATCHERY = 3
WORKER_SPEED = 4.92  # pixels a frame

# How an item comes about.
TRAINED, HATCHED, MORPHED, MERGED, PLACED, ADDED_ON, UPGRADED_BUILDING, RESEARCHED = range(8)


def index_of(name: str) -> int:
    return INDEX[item_named(name).name, 1]


@cache
def method_of(item: Item) -> int:
    if item.kind in (Kind.TECH, Kind.UPGRADE):
        return RESEARCHED
    maker = None if item.made_by.endswith(("Larva", "Infested_Command_Center")) else item.made_by
    if item.kind is Kind.BUILDING:
        if "worker" in item_named(item.made_by).traits:
            return PLACED
        return ADDED_ON if "addon" in item.traits else UPGRADED_BUILDING
    if item.made_by == "Zerg_Larva":
        return HATCHED
    if maker and item_named(maker).kind is Kind.UNIT:
        return MORPHED if item.race is Race.ZERG else MERGED
    return TRAINED


@cache
def duration_frames(item: Item) -> int:
    """From the start until it can be used: the listed time, and any closing animation."""
    method = method_of(item)
    if item.kind is Kind.BUILDING:
        return item.build_frames + {Race.TERRAN: 2, Race.PROTOSS: 71, Race.ZERG: 9}[item.race]
    return item.build_frames + {HATCHED: 33, MORPHED: 2}.get(method, 1)


def _row(item: Item) -> tuple[int, ...]:
    method = method_of(item)
    count = 2 if "two_per_egg" in item.traits else 1
    halves, provides = item.supply_halves * count, item.provides_halves
    if method in (MORPHED, MERGED, UPGRADED_BUILDING):  # only the difference from what it was
        maker = item_named(item.made_by)
        halves -= maker.supply_halves * (2 if method == MERGED else 1)
        provides -= maker.provides_halves
    if method == PLACED and item.race is Race.ZERG:  # the Drone is used up
        halves = -2
    return (
        method,
        item.minerals,
        item.gas,
        halves,
        provides,
        duration_frames(item),
        "worker" in item.traits,
        item.kind is Kind.BUILDING,
        "depot" in item.traits and method == PLACED,
        "refinery" in item.traits,
    )


_COLUMNS = "method minerals gas halves provides frames worker building depot refinery"
RULES = np.array([_row(item) for item in ITEMS], [(name, "i4") for name in _COLUMNS.split()])
# Outside a kernel, lists are far quicker.
HALVES: list[int] = RULES["halves"].tolist()
PROVIDED_HALVES: list[int] = RULES["provides"].tolist()

WORKERS = {race: index_of(name) for race, name in zip(Race, ("drone", "scv", "probe"), strict=True)}
DEPOTS = {race: index_of(name) for race, name in zip(Race, ("hatch", "cc", "nexus"), strict=True)}
FARMS = {
    race: index_of(name) for race, name in zip(Race, ("overlord", "depot", "pylon"), strict=True)
}
