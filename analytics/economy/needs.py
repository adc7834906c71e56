"""What each item needs before it can start, as tables that kernels can read.

A name is the index of an item's first level.
"""

import numpy as np

from comsat.analytics.economy.rules import RULES
from comsat.broodwar import ITEMS, Item, Race, item_named
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.production import Production
from comsat.broodwar.tech_tree import requirements

NOTHING = len(ITEMS)  # in place of an item. Nobody owns one
RACES = tuple(Race)
ZERG, TERRAN = RACES.index(Race.ZERG), RACES.index(Race.TERRAN)


def name_index(name: str) -> int:
    return ITEM_INDEX.get((name, 1), NOTHING)


def _addon(item: Item) -> int:
    """The one that its maker must have attached."""
    required = map(item_named, item.requires)
    own = (it.name for it in required if "addon" in it.traits and it.made_by == item.made_by)
    return name_index(next(own, ""))


def _required(item: Item) -> list[int]:
    names = [*map(name_index, requirements(item))]
    return names + [NOTHING] * (4 - len(names))


NAME = np.array([name_index(item.name) for item in ITEMS])
LEVEL = np.array([item.level for item in ITEMS])
RACE = np.array([RACES.index(item.race) for item in ITEMS])
MAKER = np.array([name_index(item.made_by) for item in ITEMS])
ADDON = np.array([_addon(item) for item in ITEMS])
REQUIRED = np.array([_required(item) for item in ITEMS])  # padded with NOTHING
REQUIRED_COUNT = (REQUIRED != NOTHING).sum(axis=1)
MINERALS, GAS, FRAMES = (RULES[name].astype(int) for name in ("minerals", "gas", "frames"))

IS_TRAINED = RULES["production"] == Production.TRAINED
IS_HATCHED = RULES["production"] == Production.HATCHED
IS_PLACED = RULES["production"] == Production.PLACED
IS_ADDED_ON = RULES["production"] == Production.ADDED_ON
IS_MORPHED_BUILDING = RULES["production"] == Production.MORPHED_BUILDING
IS_RESEARCHED = RULES["production"] == Production.RESEARCHED
# How many of its makers it uses up.
UNITS_USED = (RULES["production"] == Production.MORPHED) + 2 * (
    RULES["production"] == Production.MERGED
)
