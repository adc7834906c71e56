"""Everything that a player can train, build or research, under BWAPI's names and ids."""

import csv
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files

from comsat.broodwar.errors import ComsatError, did_you_mean
from comsat.broodwar.races import Race
from comsat.broodwar.slang import NICKNAMES, PLAYERS_WORDS


class Kind(StrEnum):
    UNIT = "unit"
    BUILDING = "building"
    TECH = "tech"
    UPGRADE = "upgrade"


@dataclass(frozen=True, slots=True)
class Item:
    """A unit, a building, a tech, or one level of an upgrade.

    Supply is in halves, as in BWAPI. A Zergling's or Scourge's price buys the pair, but its
    supply is that of one. `requires` leaves out `made_by`.
    """

    kind: Kind
    id: int
    level: int
    name: str
    race: Race
    minerals: int
    gas: int
    build_frames: int
    supply_halves: int
    provides_halves: int
    hit_points: int
    tile_width: int
    tile_height: int
    made_by: str
    requires: tuple[str, ...]
    traits: frozenset[str]

    def __repr__(self) -> str:
        return f"<{self.name}{f' level {self.level}' * (self.level > 1)}>"

    def __hash__(self) -> int:
        return hash((self.name, self.level))

    @property
    def label(self) -> str:
        """The name as players write it: `Siege Tank`, `Zergling Speed`."""
        if self.name in PLAYERS_WORDS:
            return PLAYERS_WORDS[self.name]
        label = self.name.removeprefix(f"{self.race}_").replace("_", " ")
        levelled = self.kind is Kind.UPGRADE and self.id <= _LAST_LEVELLED_UPGRADE
        return f"+{self.level} {label}" if levelled else label

    @property
    def plural_label(self) -> str:
        if self.label.endswith(("s", "Templar", "Scourge")):
            return self.label
        return (
            self.label[:-1] + "ies" if self.label.endswith(("ry", "ty", "ny")) else self.label + "s"
        )


_LAST_LEVELLED_UPGRADE = 15


def _item(row: dict[str, str]) -> Item:
    return Item(
        kind=Kind(row.pop("kind")),
        name=row.pop("name"),
        race=Race(row.pop("race")),
        made_by=row.pop("made_by"),
        requires=tuple(row.pop("requires").split()),
        traits=frozenset(row.pop("traits").split()),
        **{column: int(number) for column, number in row.items()},
    )


def _squeeze(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


_TABLE = files("comsat.broodwar").joinpath("items.csv").read_text(encoding="utf-8")
ITEMS = tuple(_item(row) for row in csv.DictReader(_TABLE.splitlines()))

# An item's place in ITEMS, by name and level. Kernels know items by that number.
ITEM_INDEX = {(item.name, item.level): index for index, item in enumerate(ITEMS)}

_BY_NAME = {(item.name, item.level): item for item in ITEMS}
_SPELLINGS = {
    _squeeze(spelling): item.name
    for item in ITEMS
    for spelling in (
        item.name,
        item.name.removeprefix(f"{item.race}_"),
        PLAYERS_WORDS.get(item.name, item.name),
        *NICKNAMES.get(item.name, ()),
    )
}


def item_named(name: str, level: int = 1) -> Item:
    """The item with this BWAPI name, or a loose one such as `spawning pool`, `pool` or `rax`."""
    if item := _BY_NAME.get((name, level)):
        return item
    squeezed = _squeeze(name)
    exact = _SPELLINGS.get(squeezed) or _SPELLINGS.get(squeezed.removesuffix("s"))
    if exact is None:
        firsts = [item for item in ITEMS if item.level == 1]
        as_bwapi = "_" in name
        hint = did_you_mean(
            name, (i.name if as_bwapi else i.label.removeprefix("+1 ") for i in firsts)
        )
        raise ComsatError(f"No unit, building or research is called '{name}'.{hint}")
    if (exact, level) not in _BY_NAME:
        raise ComsatError(f"{exact} has no level {level}.")
    return _BY_NAME[exact, level]


def index_of(name: str) -> int:
    return ITEM_INDEX[item_named(name).name, 1]


@cache
def bwapi_names(*nicknames: str) -> frozenset[str]:
    return frozenset(item_named(nickname).name for nickname in nicknames)


def label_of(name: str) -> str:
    """Players' words for a BWAPI name, which may have a ` #2` after it. Other text is kept."""
    bare, mark, number = name.partition(" #")
    item = _BY_NAME.get((bare, 1))
    return item.label + mark + number if item else name


def counted(item: Item, count: int) -> str:
    return f"{count} {item.label if count == 1 else item.plural_label}"
