"""What a bot saw of its enemy, beside what the replay says that the enemy made."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from comsat.analytics.step import Step, centre_of
from comsat.broodwar import Item, Kind, Race, format_time, item_named
from comsat.broodwar.tech_tree import is_given
from comsat.parsers.traces.model import FirstSeen, Tracer

_SAME_PLACE = 96  # pixels
_AT_A_BUILDING = 160
_SLACK_FRAMES = 240  # an inferred start may be this late
_MOST_LATER_FRAMES = 300
_MOST_SOONER_FRAMES = 1440


class Seat(NamedTuple):
    slot: int
    race: Race | None
    start_x: int | None
    start_y: int | None


class Belief(NamedTuple):
    """The first of a kind. Without a `start_frame`, the replay does not show it being made."""

    item: Item
    start_frame: int | None
    complete_frame: int | None
    seen_frame: int | None


class Surprise(NamedTuple):
    """A unit, and the building that gives it away."""

    unit: Belief
    building: Belief

    @property
    def was_unwarned(self) -> bool:
        seen = self.building.seen_frame
        return seen is None or seen > (self.unit.seen_frame or 0)


class Told(NamedTuple):
    """What a trace tells of its game."""

    tracer: Tracer
    sightings: Sequence[FirstSeen]
    last_frame: int
    has_tree: bool


def misfit(told: Told, seats: Sequence[Seat], end_frame: int) -> str | None:
    """Why a trace may be of another game than its replay, as when only one was overwritten."""
    tracer, last_frame = told.tracer, told.last_frame
    # CherryPi, which has the tree, writes to its blackboard until the end. Stardust may go quiet.
    is_short = told.has_tree and last_frame < end_frame - _MOST_SOONER_FRAMES
    start = _point(tracer.start_x, tracer.start_y)
    starts = [_point(seat.start_x, seat.start_y) for seat in seats if seat.race == tracer.race]
    seen_races = {item_named(sighting.name).race for sighting in told.sightings}
    races = {seat.race for seat in seats}
    if is_short or last_frame > end_frame + _MOST_LATER_FRAMES:
        why = f"it ends at {format_time(last_frame)}, and the replay at {format_time(end_frame)}"
    elif None in races:
        return None
    elif start is not None and None not in starts and not _is_near(start, starts, _SAME_PLACE):
        why = "no player of its bot's race starts where that did"
    elif seen_races and not seen_races & races:
        why = "its bot saw only a race that nobody plays"
    else:
        return None
    return f"The trace may be of another game than the replay beside it: {why}."


def seat_of(tracer: Tracer, seats: Sequence[Seat], sightings: Sequence[FirstSeen]) -> Seat | None:
    """By the bot's start, or else by its race, or else as the one whose race it did not see."""
    seen_races = {item_named(sighting.name).race for sighting in sightings}
    of_race = [
        seat
        for seat in seats
        if (seat.race == tracer.race if tracer.race else seat.race not in seen_races)
    ]
    start = _point(tracer.start_x, tracer.start_y)
    there = [
        seat
        for seat in of_race
        if start is not None and _is_near(start, [_point(seat.start_x, seat.start_y)], _SAME_PLACE)
    ]
    return next((found[0] for found in (there, of_race) if len(found) == 1), None)


def beliefs(
    sightings: Sequence[FirstSeen], own: Seat, enemy: Seat, builds: Mapping[int, Sequence[Step]]
) -> list[Belief]:
    """Each kind that the enemy made or was seen with, apart from what everyone starts with."""
    seen: dict[Item, int] = {}
    for sighting in sorted(sightings):
        item = item_named(sighting.name)
        is_own = sighting.is_doubtful and _is_own(sighting, own, builds.get(own.slot, ()))
        if item.race == enemy.race and not is_own:
            seen.setdefault(item, sighting.frame)
    made: dict[Item, Step] = {}
    for step in builds.get(enemy.slot, ()):
        if step.item.kind in (Kind.UNIT, Kind.BUILDING) and step.cancel_frame is None:
            made.setdefault(step.item, step)
    found = [Belief(item, s.frame, s.complete_frame, seen.get(item)) for item, s in made.items()]
    found += [Belief(item, None, None, frame) for item, frame in seen.items() if item not in made]
    return [belief for belief in found if not is_given(belief.item) and _is_visible(belief.item)]


def _is_visible(item: Item) -> bool:
    return item.name not in ("Terran_Nuclear_Missile", "Protoss_Scarab", "Protoss_Interceptor")


def _is_own(sighting: FirstSeen, own: Seat, build: Sequence[Step]) -> bool:
    """The bot sees its own as they appear: at its buildings, once it has started one such."""
    item, place = item_named(sighting.name), complex(sighting.x, sighting.y)
    steps = [step for step in build if step.frame <= sighting.frame + _SLACK_FRAMES]
    alike = [step for step in steps if step.item is item]
    buildings = [_point(own.start_x, own.start_y), *map(centre_of, steps)]
    is_at_home = _is_near(place, buildings, _AT_A_BUILDING)
    if sites := [site for site in map(centre_of, alike) if site is not None]:
        # A Drone's building may be listed where the Drone was born.
        is_fresh = alike[-1].frame >= sighting.frame - _SLACK_FRAMES
        return _is_near(place, sites, _SAME_PLACE) or (is_fresh and is_at_home)
    is_morph = item.made_by != "Zerg_Larva" and item_named(item.made_by).kind is Kind.UNIT
    return bool(alike) and (is_morph or is_at_home)


def _point(x: int | None, y: int | None) -> complex | None:
    return None if x is None or y is None else complex(x, y)


def _is_near(place: complex, others: Sequence[complex | None], most: int) -> bool:
    return any(other is not None and abs(place - other) <= most for other in others)


def surprises(found: Sequence[Belief]) -> Iterator[Surprise]:
    """Each unit that was seen, with the last building that the enemy needed for it."""
    by_name = {belief.item.name: belief for belief in found if belief.start_frame is not None}
    for unit in found:
        if unit.item.kind is Kind.UNIT and unit.seen_frame is not None:
            needs = [by_name[name] for name in unit.item.requires if name in by_name]
            if buildings := [need for need in needs if need.item.kind is Kind.BUILDING]:
                yield Surprise(unit, max(buildings, key=lambda need: need.start_frame or 0))
            elif (maker := by_name.get(unit.item.made_by)) and maker.item.kind is Kind.BUILDING:
                yield Surprise(unit, maker)
