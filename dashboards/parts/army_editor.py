"""An army as the Battle page's form shows it: its text, and a row of buttons for each group."""

from typing import NamedTuple

from comsat.analytics.combat.armies import (
    MINE,
    TANK,
    Army,
    ArmyError,
    Group,
    can_fight,
    parse_army,
    upgrades_of,
)
from comsat.analytics.combat.unit_research import research_for
from comsat.broodwar import ITEMS, Item, Race, item_named

_LEVEL_WORDS = ("Weapons", "Armour", "Shields")


def unit_label(item: Item) -> str:
    return "Spider Mine" if item is MINE else item.label


UNITS_BY_RACE = {
    race: sorted(unit_label(i) for i in (*ITEMS, MINE) if i.race is race and can_fight(i))
    for race in (Race.TERRAN, Race.PROTOSS, Race.ZERG)
}


class GroupRow(NamedTuple):
    """`levels` has None for what the unit has no upgrade of, and so has `is_sieged`."""

    label: str
    units: int
    levels: dict[str, int | None]
    is_sieged: bool | None


class ArmyEditor(NamedTuple):
    """`army` is None if nothing is typed, or if what is typed has a `problem`."""

    text: str
    army: Army | None = None
    problem: str | None = None

    @property
    def rows(self) -> list[GroupRow]:
        return [_row(group) for group in self.army.groups] if self.army else []

    @property
    def research(self) -> dict[str, bool]:
        """What the army has or could use, by label, and whether it has it."""
        if not self.army:
            return {}
        names = self.army.research.union(*(research_for(g.item) for g in self.army.groups))
        return dict(sorted((item_named(name).label, name in self.army.research) for name in names))


def army_editor(text: str) -> ArmyEditor:
    if not text.strip():
        return ArmyEditor("")
    try:
        return ArmyEditor(text, parse_army(text))
    except ArmyError as error:
        return ArmyEditor(text, problem=str(error))


def _row(group: Group) -> GroupRow:
    levels = zip(_LEVEL_WORDS, group.levels, upgrades_of(group.item), strict=True)
    return GroupRow(
        unit_label(group.item),
        group.count,
        {words: level if upgrade else None for words, level, upgrade in levels},
        group.is_sieged if group.item is TANK else None,
    )
