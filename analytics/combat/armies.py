"""Armies, and how people type them: `12 marine +1, 2 medic, stim`."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from comsat.broodwar import ITEMS, ComsatError, Item, Kind, item_named
from comsat.broodwar.bodies import BODIES
from comsat.broodwar.items import bwapi_names
from comsat.broodwar.limits import MOST_UPGRADE_LEVELS
from comsat.broodwar.weapons import WEAPONS

MOST_UNITS = 400  # 200 supply of Zerglings
MINE = replace(
    item_named("Vulture"),
    name="Terran_Vulture_Spider_Mine",
    minerals=25,  # a third of the Vulture that laid it
    hit_points=20,
    supply_halves=0,
)
TANK = item_named("tank")

_MOST_LETTERS = 2000
_USEFUL_BUILDINGS = bwapi_names("bunker", "turret", "comsat", "cannon", "sunken", "spore")
RANGE_UPGRADES = {
    item_named(unit).name: item_named(f"{unit} range").name
    for unit in ("marine", "goliath", "hydralisk", "dragoon")
}
CLOAKS = {"Terran_Wraith": "Cloaking_Field", "Terran_Ghost": "Personnel_Cloaking"}
_OTHER_NAMES = {
    "speedling": "speed zergling",
    "crackling": "speed adrenal zergling",
    "speedlot": "speed zealot",
    "scan": "comsat",
    "obs": "observer",
    "ovie": "overlord",
    "rine": "marine",
    "lot": "zealot",
    "vult": "vulture",
    "valk": "valkyrie",
    "terran siege tank siege mode": "sieged tank",
}
_ADJECTIVES = {
    **dict.fromkeys(("stim", "stimmed"), "stim"),
    **dict.fromkeys(("speed", "fast"), "speed"),
    **dict.fromkeys(("range", "ranged"), "range"),
    **dict.fromkeys(("cloak", "cloaked"), "cloak"),
    **dict.fromkeys(("adrenal", "crack"), "adrenal"),
    **{word: word for word in ("sieged", "unsieged", "burrowed", "siege")},
}
_ARMY_WORDS = ("speed", "range", "cloak", "adrenal")  # alone, they are for each unit that has it
_LEVELS = re.compile(r"\+?(\d+) ?[/-] ?\+?(\d+)(?: ?[/-] ?\+?(\d+))?")
_LEVEL = re.compile(r"\+ ?(\d+)(?: ?(attack|weapon|armou?r|carapace|shield)s?\b)?")
_PLACES = {"armor": 1, "armour": 1, "carapace": 1, "shield": 2}
_COUNT = re.compile(r"^(-?\d+(?:\.\d+)?) ?(?:[x*\u00d7](?![a-z]))?|(?:\b|[x*\u00d7] ?)(\d+)$|^an? ")

Levels = tuple[int, int, int]  # of weapons, armour and shields


class ArmyError(ComsatError):
    """An army cannot be understood, or is too large."""


class Group(NamedTuple):
    """Units that are alike. `levels` are of weapons, armour and shields."""

    item: Item
    count: int  # type: ignore[assignment]
    levels: Levels = (0, 0, 0)
    is_sieged: bool = False

    def __str__(self) -> str:
        label = self.item.label.removeprefix("Vulture Spider ") if self.item is MINE else None
        name = self.item.label if self.count == 1 else self.item.plural_label
        name = f"{label}{'s' * (self.count != 1)}" if label else name
        weapons, armour, shields = self.levels
        levels = f" +{weapons}" * any(self.levels) + f"/+{armour}" * bool(armour or shields)
        return f"{self.count} {'sieged ' * self.is_sieged}{name}{levels}" + f"/+{shields}" * bool(
            shields
        )


@dataclass(frozen=True, slots=True)
class Army:
    """`research` has BWAPI's names of techs and upgrades. As text, it can be parsed again."""

    groups: tuple[Group, ...]
    research: frozenset[str] = frozenset()

    def __str__(self) -> str:
        research = sorted(item_named(name).label for name in self.research)
        parts = [*map(str, self.groups), *research]
        if "Tank_Siege_Mode" not in self.research:
            parts = [re.sub(r"^(\d+) Siege Tank", r"\1 unsieged Tank", part) for part in parts]
        return ", ".join(parts)


def units_in(army: Army) -> str:
    """Its counts alone, such as "9 Marines, 2 Medics"."""
    counts = Counter[Item]()
    for group in army.groups:
        counts[group.item] += group.count
    return ", ".join(str(Group(item, count)) for item, count in counts.items())


def can_fight(item: Item) -> bool:
    """Whether it has a place in a battle, if only as a target or a detector."""
    is_unit = item.kind is Kind.UNIT and item.name in BODIES and "Nuclear" not in item.name
    return is_unit or item.name in _USEFUL_BUILDINGS


def upgrades_of(item: Item) -> tuple[str, str, str]:
    """The names of those that raise its weapons, armour and shields."""
    body = BODIES[item.name]
    weapon = {"Protoss_Carrier": "Pulse_Cannon"}.get(
        item.name, body.ground_weapon or body.air_weapon
    )
    shields = "Protoss_Plasma_Shields" if body.shields else ""
    return WEAPONS[weapon].upgrade if weapon else "", body.armor_upgrade, shields


def army_of(counts: dict[Item, int], finished: list[Item]) -> Army:
    """Of a player who has `finished` some research."""
    levels = {item.name: item.level for item in sorted(finished, key=lambda item: item.level)}
    groups = (
        Group(item, count, (levels.get(weapons, 0), levels.get(armour, 0), levels.get(shields, 0)))
        for item, count in counts.items()
        if count and can_fight(item)
        for weapons, armour, shields in [upgrades_of(item)]
    )
    return Army(tuple(groups), frozenset(levels) - _LEVELLED)


_LEVELLED = {item.name for item in ITEMS if item.level > 1}


def parse_army(text: str) -> Army:
    """Parts go between commas: units with a count and upgrades, or research for the whole army."""
    if len(text) > _MOST_LETTERS:
        raise ArmyError(f"An army is at most {_MOST_LETTERS:,} characters long.")
    groups, finished, of_all, army_words = [], list[Item](), (0, 0, 0), []
    for part in filter(
        None, map(str.strip, re.split(r"(?i)[,;&\n]| and | with |\+ (?=\d+ \w)", text))
    ):
        if (word := _ADJECTIVES.get(part.lower())) in _ARMY_WORDS:
            army_words.append(word)
            continue
        try:
            group, research, levels = _part(part)
        except ComsatError as error:
            raise ArmyError(f"In '{part}': {error}") from None
        groups += [group] if group and group.count else []
        finished += research
        of_all = _higher(of_all, levels)
    if not groups:
        raise ArmyError(f"'{text}' has no units. Write an army like: 12 marine +1, 2 medic, stim")
    if (size := sum(group.count for group in groups)) > MOST_UNITS:
        raise ArmyError(f"An army has at most {MOST_UNITS} units, and this one has {size:,}.")
    for word in army_words:
        if not (research := [it for g in groups if (it := _research_for(g.item, word))]):
            raise ArmyError(f"No unit of this army has an upgrade for {word}.")
        finished += research
    upgraded = army_of({group.item: 1 for group in groups}, finished)
    levels_of = {group.item: _higher(group.levels, of_all) for group in upgraded.groups}
    groups = [_at_levels(g, _higher(g.levels, levels_of[g.item])) for g in groups]
    return Army(tuple(groups), upgraded.research)


def _at_levels(group: Group, levels: Levels) -> Group:
    """Only those that its unit has an upgrade for."""
    pairs = zip(levels, upgrades_of(group.item), strict=True)
    weapons, armour, shields = (level if upgrade else 0 for level, upgrade in pairs)
    return group._replace(levels=(weapons, armour, shields))


def _higher(one: Levels, other: Levels) -> Levels:
    return max(one[0], other[0]), max(one[1], other[1]), max(one[2], other[2])


def _part(part: str) -> tuple[Group | None, list[Item], Levels]:
    """Its units, its research, and levels that it gives to the whole army."""
    levels, words = _levels(" ".join(re.sub(r"[_()]|\+(?=[a-z])", " ", part.lower()).split()))
    if not words:
        return None, [], levels
    if research := _research(words, max(*levels, 1)):
        return None, [research], (0, 0, 0)
    count = 1
    if match := _COUNT.search(words):
        number = match[1] or match[2] or "1"
        if not number.isdecimal():
            raise ComsatError("A count is a whole number.")
        count, words = int(number), words.replace(match[0], "", 1).strip()
    item, adjectives = _unit(words)
    if "sieged" in adjectives and item is not TANK:
        raise ComsatError("Only a tank can be sieged.")
    if item is TANK and "unsieged" not in adjectives:  # every Terran who makes tanks has it
        adjectives.append("siege")
    needed = []
    for word in (word for word in adjectives if word not in ("unsieged", "burrowed")):
        if not (research := _research_for(item, word)):
            raise ComsatError(f"{item.label} has no upgrade for {word}.")
        needed.append(research)
    return Group(item, count, levels, "sieged" in adjectives), needed, (0, 0, 0)


def _levels(words: str) -> tuple[Levels, str]:
    levels = [0, 0, 0]
    if match := _LEVELS.search(words):
        levels, words = [int(level or 0) for level in match.groups()], words.replace(match[0], " ")
    for level, what in _LEVEL.findall(words):
        levels[_PLACES.get(what, 0)] = int(level)
    if max(levels) > MOST_UPGRADE_LEVELS:
        raise ComsatError(f"Upgrades go up to +{MOST_UPGRADE_LEVELS}.")
    return (levels[0], levels[1], levels[2]), " ".join(_LEVEL.sub(" ", words).split())


def _research(words: str, level: int) -> Item | None:
    try:
        item = item_named(
            {"melee": "melee attacks", "missile": "missile attacks"}.get(words, words)
        )
    except ComsatError:
        return None
    if item.kind in (Kind.UNIT, Kind.BUILDING):
        return None
    return item_named(item.name, level) if item.name in _LEVELLED else item


def _unit(words: str) -> tuple[Item, list[str]]:
    words = " ".join(
        _OTHER_NAMES.get(w.removesuffix("s"), _OTHER_NAMES.get(w, w)) for w in words.split()
    )
    words = _OTHER_NAMES.get(words, words)
    words = re.sub(r"(terran )?siege tanks?( tank mode)?", "tank", words)
    words = re.sub(r"(in )?siege mode", "sieged", words)
    adjectives = [_ADJECTIVES[word] for word in words.split() if word in _ADJECTIVES]
    name = " ".join(word for word in words.split() if word not in _ADJECTIVES)
    if re.fullmatch(r"(terran )?(vulture )?(spider )?mines?", name):
        return MINE, adjectives
    if not name:
        raise ComsatError("It names no unit.")
    if re.search(r" \d+x? [a-z]", name):
        raise ComsatError("Put a comma between two kinds of unit.")
    item = item_named(re.sub(r"(colon|batter)ies$", r"\1y", name))
    if item.name in _LEVELLED:
        raise ComsatError(f"Write a level like: +2 {item.label.removeprefix('+1 ')}")
    if not can_fight(item):
        raise ComsatError(f"{item.label} takes no part in a battle.")
    return item, adjectives


def _research_for(item: Item, word: str) -> Item | None:
    speed = BODIES[item.name].speed_upgrade
    name = {
        "speed": speed and speed.name,
        "range": RANGE_UPGRADES.get(item.name),
        "cloak": CLOAKS.get(item.name),
        "stim": item.name in bwapi_names("marine", "firebat") and "Stim_Packs",
        "adrenal": item.name == "Zerg_Zergling" and "Adrenal_Glands",
    }.get(word, item is TANK and "Tank_Siege_Mode")
    return item_named(name) if name else None
