"""What a scout saw, as players type it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from comsat.broodwar import ComsatError, Item, Kind, Race, item_named, parse_time
from comsat.broodwar.clock import FRAMES_PER_MINUTE
from comsat.broodwar.tech_tree import is_given

_SIGHTING = re.compile(
    r"(?:(?P<no>no)\s+)?(?:\+?(?P<number>\d{1,2})(?P<counts>st|nd|rd|th|\s*x)?\s+)?"
    r"(?P<name>.+?)\s*@\s*(?P<time>.+)",
    re.I,
)
_DEPOTS = {Race.ZERG: "hatchery", Race.TERRAN: "cc", Race.PROTOSS: "nexus"}
_BY_RACE = {
    "gas": {Race.ZERG: "extractor", Race.TERRAN: "refinery", Race.PROTOSS: "assimilator"},
    **dict.fromkeys(("expansion", "expand", "expo", "natural", "nat"), _DEPOTS),
}
# The least supply at which players name a building.
_LEAST_SUPPLY, _USUAL_LEAST_SUPPLY = {"Zerg_Spawning_Pool": 4, "Terran_Barracks": 5}, 7
_FRAMES_PER_BUILDING = 0.75 * FRAMES_PER_MINUTE  # nobody has eight of one kind before 6:00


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
    return _with_supply(text, race)[0]


def parse_sightings(texts: Iterable[str], race: Race | None = None) -> list[Sighting]:
    """`10 gate` and `12 gate` together are the first and the second."""
    parsed, supplies = [_with_supply(text, race) for text in texts], defaultdict(set)
    for seen, supply in parsed:
        if supply and not seen.absent:
            supplies[seen.item].add(supply)
    return [
        seen._replace(number=seen.number + sum(other < supply for other in supplies[seen.item]))
        for seen, supply in parsed
    ]


def _with_supply(text: str, race: Race | None) -> tuple[Sighting, int]:
    """The supply is 0 if none is named."""
    text = re.sub(r"(?i)^\s*overpool\b", "9 pool", text)
    if not (match := _SIGHTING.fullmatch(text.strip())):
        raise ComsatError(f"'{text}' is not a sighting. Write it like gateway@1:50.")
    name, frame, number = match["name"], parse_time(match["time"]), int(match["number"] or 1)
    if names := _BY_RACE.get(name.lower()):
        if race is None:
            choices = ", ".join(names.values())
            raise ComsatError(f"Whose {name}? Give the matchup, or write one of {choices}.")
        name = names[race]
    item, supply = item_named(name), 0
    if item.kind is Kind.BUILDING and not match["counts"] and _is_supply(number, item, frame):
        number, supply = 1, number
    if item.kind is Kind.UPGRADE:
        item, number = item_named(item.name, number), 1
    elif is_given(item) and item.kind is Kind.BUILDING:
        number = max(number, 2)  # nobody reports the one that is always there
    return Sighting(item, frame, max(number, 1), bool(match["no"])), supply


def needs_race(text: str) -> bool:
    match = _SIGHTING.fullmatch(text.strip())
    return bool(match and match["name"].lower() in _BY_RACE)


def _is_supply(number: int, building: Item, frame: int) -> bool:
    """`2 gate` is two Gateways, but `9 pool` and `12 hatch` are one building at that supply."""
    is_too_many = building.name == "Zerg_Spawning_Pool" or frame < number * _FRAMES_PER_BUILDING
    return number >= _LEAST_SUPPLY.get(building.name, _USUAL_LEAST_SUPPLY) and is_too_many
