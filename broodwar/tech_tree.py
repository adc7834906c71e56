"""What needs what, and which things a defender has to be ready for."""

from functools import cache

from comsat.broodwar.items import ITEMS, Item, Kind, bwapi_names, item_named

# Not what a player sets out to make, or not made from the player's own buildings.
_ODDITIES = ("Zerg_Larva", "Zerg_Infested_Command_Center")


def is_given(item: Item) -> bool:
    """Whether a player has one from the first frame."""
    starts_with = ("Terran_Command_Center", "Zerg_Hatchery", "Protoss_Nexus", "Zerg_Overlord")
    return "worker" in item.traits or item.name in starts_with


@cache
def requirements(item: Item) -> tuple[str, ...]:
    """What must be complete besides its maker. Most Protoss buildings also need a Pylon's power."""
    return item.requires + ("Protoss_Pylon",) * ("needs_psi" in item.traits)


@cache
def prerequisites(item: Item) -> tuple[Item, ...]:
    """What has to be finished before the item can start, apart from what a player begins with."""
    names = item.made_by, *requirements(item)
    needs = [item_named(name) for name in names if name not in _ODDITIES]
    if item.level > 1:
        needs.append(item_named(item.name, item.level - 1))
    if item.gas:
        needs += [i for i in ITEMS if i.race is item.race and "refinery" in i.traits]
    return tuple(need for need in needs if not is_given(need))


@cache
def all_prerequisites(item: Item) -> frozenset[Item]:
    direct = prerequisites(item)
    return frozenset(direct).union(*map(all_prerequisites, direct))


_HARMLESS = bwapi_names("overlord", "observer", "nuke")
_FIGHTERS = [
    item
    for item in ITEMS
    if item.kind is Kind.UNIT and "worker" not in item.traits and item.name not in _HARMLESS
]

# The first of any of these to be ready brings the threat.
THREATS: dict[str, frozenset[str]] = {
    "combat unit": frozenset(item.name for item in _FIGHTERS),
    "air": frozenset(item.name for item in _FIGHTERS if "flyer" in item.traits),
    "cloak": bwapi_names(
        "dt", "lurker", "arbiter", "mines", "cloaking field", "personnel cloaking"
    ),
    "detection": bwapi_names(
        "comsat", "turret", "vessel", "cannon", "observer", "spore", "overlord"
    ),
}
