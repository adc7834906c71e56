"""What each item costs and gives, as a table that kernels can read, and the rules of supply."""

from collections.abc import Callable
from functools import cache

import numpy as np

from comsat.broodwar import ITEMS, Item, Kind, Race
from comsat.broodwar.items import index_of
from comsat.broodwar.production import Production, duration_frames, production_of
from comsat.parsers.replay.commands import Rows

MAX_SUPPLY_HALVES = 400
QUEUE_LENGTH = 5
LARVA_FRAMES = 342
LARVAE_PER_HATCHERY = 3
STARTING_WORKERS = 4
STARTING_MINERALS = 50
WORKER_HALVES = 2


def _by_race(zerg: str, terran: str, protoss: str) -> dict[Race, int]:
    return dict(zip(Race, map(index_of, (zerg, terran, protoss)), strict=True))


WORKERS = _by_race("drone", "scv", "probe")
DEPOTS = _by_race("hatch", "cc", "nexus")
SUPPLY_PROVIDERS = _by_race("overlord", "depot", "pylon")
REFINERIES = _by_race("extractor", "refinery", "assimilator")


def starting_supply(race: Race) -> tuple[int, int]:
    """The halves used and provided at the start of a melee game."""
    overlord = ITEMS[SUPPLY_PROVIDERS[race]].provides_halves if race is Race.ZERG else 0
    return STARTING_WORKERS * WORKER_HALVES, ITEMS[DEPOTS[race]].provides_halves + overlord


def missing_halves(needed_halves: int, used_halves: int, provided_halves: int) -> int:
    """How much supply is lacking; 0 if there is room. What needs none can always start."""
    room = min(provided_halves, MAX_SUPPLY_HALVES) - used_halves
    return int(max(needed_halves - room, 0)) if needed_halves > 0 else 0


@cache
def used_halves(item: Item) -> int:
    """How the supply in use changes when it starts."""
    production = production_of(item)
    if production is Production.PLACED and item.race is Race.ZERG:
        return -WORKER_HALVES  # the Drone is used up
    count = 2 if "two_per_egg" in item.traits else 1
    return count * item.supply_halves - sum(old.supply_halves for old in _made_from(item))


@cache
def provided_halves(item: Item) -> int:
    """How the supply limit changes when it completes."""
    return item.provides_halves - sum(old.provides_halves for old in _made_from(item))


def _made_from(item: Item) -> list[Item]:
    counts = {Production.MORPHED: 1, Production.MORPHED_BUILDING: 1, Production.MERGED: 2}
    return [ITEMS[index_of(item.made_by)] for _ in range(counts.get(production_of(item), 0))]


def _rule(item: Item) -> dict[str, int]:
    return {
        "production": production_of(item),
        "minerals": item.minerals,
        "gas": item.gas,
        "used_halves": used_halves(item),
        "provided_halves": provided_halves(item),
        "frames": duration_frames(item),
        "is_worker": "worker" in item.traits,
        "is_building": item.kind is Kind.BUILDING,
        "is_depot": "depot" in item.traits and production_of(item) is Production.PLACED,
        "is_refinery": "refinery" in item.traits,
    }


def item_table(describe: Callable[[Item], dict[str, int]]) -> Rows:
    """A row for each of ITEMS, since a kernel cannot read an `Item`."""
    columns = [(name, "i4") for name in describe(ITEMS[0])]
    return np.array([tuple(describe(item).values()) for item in ITEMS], columns)


RULES = item_table(_rule)
