"""The spells that are aimed at a place or a unit, by the engine's order id."""

from typing import NamedTuple


class Spell(NamedTuple):
    name: str
    caster: str
    tech: str | None  # that has to be researched first
    is_hostile: bool = True  # cast at the enemy, or among them


SPELLS = {
    113: Spell("Yamato", "Battlecruiser", "Yamato_Gun"),
    114: Spell("Yamato", "Battlecruiser", "Yamato_Gun"),  # the order to move into range first
    115: Spell("Lockdown", "Ghost", "Lockdown"),
    119: Spell("Dark Swarm", "Defiler", None),
    120: Spell("Parasite", "Queen", None),
    121: Spell("Spawn Broodlings", "Queen", "Spawn_Broodlings"),
    122: Spell("EMP", "Science Vessel", "EMP_Shockwave"),
    126: Spell("Nuke", "Ghost", None),  # the red dot, which is what a player orders
    128: Spell("Nuke", "Ghost", None),
    137: Spell("Recall", "Arbiter", "Recall", is_hostile=False),
    141: Spell("Defensive Matrix", "Science Vessel", None, is_hostile=False),
    142: Spell("Storm", "High Templar", "Psionic_Storm"),
    143: Spell("Irradiate", "Science Vessel", "Irradiate"),
    144: Spell("Plague", "Defiler", "Plague"),
    145: Spell("Consume", "Defiler", "Consume", is_hostile=False),
    146: Spell("Ensnare", "Queen", "Ensnare"),
    147: Spell("Stasis", "Arbiter", "Stasis_Field"),
    148: Spell("Hallucination", "High Templar", "Hallucination", is_hostile=False),
    180: Spell("Restoration", "Medic", "Restoration", is_hostile=False),
    181: Spell("Disruption Web", "Corsair", "Disruption_Web"),
    182: Spell("Mind Control", "Dark Archon", "Mind_Control"),
    184: Spell("Feedback", "Dark Archon", None),
    185: Spell("Optical Flare", "Medic", "Optical_Flare"),
    186: Spell("Maelstrom", "Dark Archon", "Maelstrom"),
}
