"""What a sighting proves was built before it, and what a building lets come after it."""

from collections.abc import Iterable
from typing import NamedTuple

from comsat.analytics.economy.mining import most_minerals
from comsat.analytics.scouting.sightings import Sighting
from comsat.broodwar import ITEMS, ComsatError, Item, Kind, format_time, item_named
from comsat.broodwar.production import duration_frames
from comsat.broodwar.tech_tree import all_prerequisites, is_given, prerequisites

MOST_COUNTED = 4  # of one building


class Implied(NamedTuple):
    """Something that must have started by `latest_start_frame`."""

    item: Item
    number: int
    latest_start_frame: int
    reason: str


class Unlocked(NamedTuple):
    """Something that can exist at `earliest_frame`, if nothing but build times holds it up."""

    item: Item
    earliest_frame: int


def deduce(sightings: Iterable[Sighting]) -> list[Implied]:
    """All that the sightings prove, with the latest that each can have started, in that order."""
    sightings = list(sightings)
    if len(races := {sighting.item.race for sighting in sightings}) > 1:
        raise ComsatError(f"The sightings are of {' and '.join(sorted(races))}. Give one player's.")
    proven: dict[tuple[Item, int], Implied] = {}

    def prove(item: Item, number: int, frame: int, reason: str, source: Sighting) -> None:
        if frame < 0:
            raise ComsatError(
                f"{source.item.label} cannot be there by {format_time(source.frame)}: "
                f"{item.label} would have to start before the game. Write times as m:ss."
            )
        known = proven.get((item, number))
        if not known or frame < known.latest_start_frame:
            proven[item, number] = Implied(item, number, frame, reason)
            for need in prerequisites(item):
                prove(need, 1, frame - duration_frames(need), f"{item.label} needs it", source)

    for seen in sightings:
        if seen.absent or (is_given(seen.item) and seen.item.kind is Kind.UNIT):
            continue
        is_building = seen.item.kind is Kind.BUILDING
        frame = seen.frame - (0 if is_building else duration_frames(seen.item))
        count = min(seen.number, MOST_COUNTED) if is_building else 1
        for number in range(1 + is_given(seen.item), count + 1):
            prove(seen.item, number, frame, f"seen at {format_time(seen.frame)}", seen)
    for seen in sightings:
        there = proven.get((seen.item, seen.number))
        if seen.absent and there and there.latest_start_frame < seen.frame:
            raise ComsatError(
                f"{seen.item.label} cannot be missing at {format_time(seen.frame)}: it began by "
                f"{format_time(there.latest_start_frame)} ({there.reason}). It may be hidden."
            )
    in_order = sorted(proven.values(), key=lambda implied: implied.latest_start_frame)
    _check_minerals(in_order)
    return in_order


def _check_minerals(in_order: list[Implied]) -> None:
    spent = 0
    may_be_mistyped = all(implied.latest_start_frame < 1000 for implied in in_order)  # 130 for 1:30
    for item, _, frame, reason in in_order:
        spent += item.minerals
        if spent > most_minerals(frame):
            raise ComsatError(
                f"{item.label} cannot have begun by {format_time(frame)} ({reason}): nobody has "
                f"mined {spent:,} minerals by then."
                + " A bare number is a frame: write times as m:ss."
                * may_be_mistyped
            )


def unlocked_by(building: Item, complete_frame: int) -> list[Unlocked]:
    """What needs the building, and the units that are one more building away."""
    if "refinery" in building.traits or is_given(building) or building == item_named("pylon"):
        return []  # nearly everything needs these, so they tell nothing

    def ready_frame(item: Item) -> int:
        if item == building:
            return complete_frame
        return max(map(ready_frame, prerequisites(item)), default=0) + duration_frames(item)

    def is_near(item: Item) -> bool:
        more = all_prerequisites(item) - all_prerequisites(building) - {building}
        return sum(i.kind is Kind.BUILDING and "refinery" not in i.traits for i in more) <= 1

    direct = {item for item in ITEMS if building in prerequisites(item) and item.level == 1}
    units = [item for item in ITEMS if item.kind is Kind.UNIT and item.minerals]
    further = {unit for unit in units if building in all_prerequisites(unit) and is_near(unit)}
    found = [Unlocked(item, ready_frame(item)) for item in direct | further]
    return sorted(found, key=lambda unlocked: (unlocked.earliest_frame, unlocked.item.name))
