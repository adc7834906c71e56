"""BWAPI's names for all that a bot can count, by id: also eggs, mines and the like."""

from comsat.broodwar import ITEMS, Kind

UNITS = {item.id: item.name for item in ITEMS if item.kind in (Kind.UNIT, Kind.BUILDING)} | {
    13: "Terran_Vulture_Spider_Mine",
    30: "Terran_Siege_Tank_Siege_Mode",
    33: "Spell_Scanner_Sweep",
    35: "Zerg_Larva",
    36: "Zerg_Egg",
    40: "Zerg_Broodling",
    59: "Zerg_Cocoon",
    73: "Protoss_Interceptor",
    85: "Protoss_Scarab",
    97: "Zerg_Lurker_Egg",
}
