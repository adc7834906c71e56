"""Which research changes how a unit fights, besides the levels of weapons, armour and shields."""

from functools import cache

from comsat.analytics.combat.armies import CLOAKS, RANGE_UPGRADES
from comsat.broodwar import Item
from comsat.broodwar.bodies import BODIES

_OTHERS = {
    "Terran_Marine": "Stim_Packs",
    "Terran_Firebat": "Stim_Packs",
    "Terran_Siege_Tank_Tank_Mode": "Tank_Siege_Mode",
    "Zerg_Zergling": "Adrenal_Glands",
    "Zerg_Ultralisk": "Chitinous_Plating",
    "Protoss_Reaver": "Scarab_Damage",
}


@cache
def research_for(unit: Item) -> frozenset[str]:
    """By BWAPI's names."""
    speed = BODIES[unit.name].speed_upgrade
    names = [table.get(unit.name) for table in (RANGE_UPGRADES, CLOAKS, _OTHERS)]
    return frozenset(filter(None, (*names, speed.name if speed else None)))
