"""What a scout saw, as players type it."""

import re
from typing import NamedTuple

from comsat.broodwar import ComsatError, Item, Kind, Race, item_named, parse_time
from comsat.broodwar.tech_tree import is_given

_SIGHTING = re.compile(
    r"(?:(?P<no>no)\s+)?(?:(?P<number>\d{1,2})(?P<counts>st|nd|rd|th|\s*x)?\s+)?"
    r"(?P<name>.+?)\s*@\s*(?P<time>.+)",
    re.I,
)
_DEPOTS = {Race.ZERG: "hatchery", Race.TERRAN: "cc", Race.PROTOSS: "nexus"}
_BY_RACE = {
    "gas": {Race.ZERG: "extractor", Race.TERRAN: "refinery", Race.PROTOSS: "assimilator"},
    **dict.fromkeys(("expansion", "expand", "expo", "natural", "nat"), _DEPOTS),
}
_STARTING_SUPPLY = 4
_FRAMES_PER_BUILDING = parse_time("0:45")  # nobody has eight of one kind before 6:00


class Sighting(NamedTuple):
    """The `number`th of something was there by `frame`, or, if `absent`, was not yet begun.

    A building may be unfinished. The depot that a player starts with is number 1.
    """

    item: Item
    frame: int
    number: int = 1
    absent: bool = False


def parse_sighting(text: str, race: Race | None = None) -> Sighting:
    """`gateway@1:50`, `2nd gateway@2:30`, `12 hatch@1:45`, `dt@7800` or `no assimilator@2:40`.

    With the `race`, also `gas@2:00` and `expansion@3:00`.
    """
    if not (match := _SIGHTING.fullmatch(text.strip())):
        raise ComsatError(f"'{text}' is not a sighting. Write it like gateway@1:50.")
    name, frame, number = match["name"], parse_time(match["time"]), int(match["number"] or 1)
    if names := _BY_RACE.get(name.lower()):
        if race is None:
            choices = ", ".join(names.values())
            raise ComsatError(f"Whose {name}? Give the matchup, or write one of {choices}.")
        name = names[race]
    item = item_named(name)
    if item.kind is Kind.BUILDING and not match["counts"] and _is_supply(number, item, frame):
        number = 1
    if item.kind is Kind.UPGRADE:
        item, number = item_named(item.name, number), 1
    elif is_given(item) and item.kind is Kind.BUILDING:
        number = max(number, 2)  # nobody reports the one that is always there
    return Sighting(item, frame, max(number, 1), bool(match["no"]))


def needs_race(text: str) -> bool:
    match = _SIGHTING.fullmatch(text.strip())
    return bool(match and match["name"].lower() in _BY_RACE)


def _is_supply(number: int, building: Item, frame: int) -> bool:
    """`2 gate` is two Gateways, but `9 pool` and `12 hatch` are one building at that supply."""
    is_too_many = building.name == "Zerg_Spawning_Pool" or frame < number * _FRAMES_PER_BUILDING
    return number >= _STARTING_SUPPLY and is_too_many
