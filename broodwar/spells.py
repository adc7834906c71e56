"""The spells that are aimed at a place or a unit, by the engine's order id."""

from typing import NamedTuple


class Spell(NamedTuple):
    name: str
    caster: str
    is_hostile: bool = True  # cast at the enemy, or among them


SPELLS = {
    113: Spell("Yamato", "Battlecruiser"),
    114: Spell("Yamato", "Battlecruiser"),  # the order to move into range first
    115: Spell("Lockdown", "Ghost"),
    119: Spell("Dark Swarm", "Defiler"),
    120: Spell("Parasite", "Queen"),
    121: Spell("Spawn Broodlings", "Queen"),
    122: Spell("EMP", "Science Vessel"),
    126: Spell("Nuke", "Ghost"),  # the red dot, which is what a player orders
    128: Spell("Nuke", "Ghost"),
    137: Spell("Recall", "Arbiter", is_hostile=False),
    141: Spell("Defensive Matrix", "Science Vessel", is_hostile=False),
    142: Spell("Storm", "High Templar"),
    143: Spell("Irradiate", "Science Vessel"),
    144: Spell("Plague", "Defiler"),
    145: Spell("Consume", "Defiler", is_hostile=False),
    146: Spell("Ensnare", "Queen"),
    147: Spell("Stasis", "Arbiter"),
    148: Spell("Hallucination", "High Templar", is_hostile=False),
    180: Spell("Restoration", "Medic", is_hostile=False),
    181: Spell("Disruption Web", "Corsair"),
    182: Spell("Mind Control", "Dark Archon"),
    184: Spell("Feedback", "Dark Archon"),
    185: Spell("Optical Flare", "Medic"),
    186: Spell("Maelstrom", "Dark Archon"),
}
