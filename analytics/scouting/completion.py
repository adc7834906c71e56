"""When an unfinished building began and will finish, from its hit points."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from comsat.analytics.scouting.deduction import deduce
from comsat.analytics.scouting.sightings import Sighting
from comsat.broodwar import ComsatError, Item, Kind, Race, format_time, item_named
from comsat.broodwar.production import Production, duration_frames, production_of
from comsat.broodwar.tech_tree import is_given

_POINT = 256  # the engine counts 256ths of a hit point, and shows them rounded up
_JITTER_FRAMES = 2  # in when the first gain comes
# The closing animation varies about its usual length.
_CLOSING_FRAMES = {Race.TERRAN: (0, 0), Race.PROTOSS: (-1, 0), Race.ZERG: (-4, 1)}

_NOTES = {
    "building": "If it was never damaged. Damage would mean that it is further on.",
    "attended": "If it was never damaged, and its SCV stays.",
    "closing": "Its hit points are full, so only the last frames or the closing animation remain.",
    "morphing": "Hit points stand still in a morph, so only the times of the sightings tell.",
    "damaged": "It has been damaged, which delays nothing. The least damaged sighting tells most.",
    "stalled": "Its hit points stood still, so its SCV has left. At best one returns now.",
    "hindered": "It was damaged, or its SCV left for a while. The latest is if it now stays.",
}


class Glance(NamedTuple):
    """An unfinished building's hit points at one moment. Shields do not count."""

    frame: int
    hit_points: int


class Completion(NamedTuple):
    """It finishes between the frames `earliest` and `latest`, most likely at `complete_frame`.

    What the sightings do not tell is None. `state` is building, closing, morphing, damaged, stalled
    or hindered, and `note` says what the answer assumes.
    """

    start_frame: int | None
    complete_frame: int | None
    earliest: int
    latest: int | None
    state: str
    note: str


class _Reading(NamedTuple):
    frame: int
    hit_points: int
    first_start: int  # the starts that would give it, with no damage or pause
    last_start: int


def predict_completion(
    building: Item | str, glances: Iterable[tuple[int, int]], *, absent_frame: int = 0
) -> Completion:
    """From `(frame, hit_points)` sightings of one building, all while it was unfinished.

    `absent_frame` is when its site was last seen empty, or a Zerg building not yet morphing.
    """
    item = item_named(building) if isinstance(building, str) else building
    seen = sorted(Glance(*glance) for glance in glances)
    _check(item, seen, absent_frame)
    answer = _predict(item, seen, absent_frame)
    try:
        deduce([Sighting(item, seen[0].frame, 1 + is_given(item))])
    except ComsatError:  # not refused, since a custom map may allow it
        return answer._replace(note=f"That is too early for an ordinary game. {answer.note}")
    return answer


def _predict(item: Item, seen: list[Glance], absent_frame: int) -> Completion:
    duration = duration_frames(item)
    sooner, later = _CLOSING_FRAMES[item.race]
    floor = max(seen[-1].frame + 1, absent_frame + duration + sooner)
    if production_of(item) == Production.MORPHED_BUILDING:
        return _answer(item, "morphing", None, None, floor, seen[0].frame + duration + later)

    readings = [_read(item, glance) for glance in seen]
    _check_pace(item, readings)
    # Damage and pauses only ever make a building look younger.
    oldest = min(readings, key=lambda reading: reading.last_start)
    first_start = max(reading.first_start for reading in readings)
    if oldest.last_start < absent_frame - _JITTER_FRAMES:
        raise ComsatError(
            f"{item.label} cannot have {oldest.hit_points} hit points by "
            f"{format_time(oldest.frame)}. It would have begun before {format_time(absent_frame)}."
        )
    below_start = min(glance.hit_points for glance in seen) * _POINT < _start_value(item)
    if first_start <= oldest.last_start + 2 * _JITTER_FRAMES and not below_start:
        low, high = sorted((first_start, oldest.last_start))
        is_exact = item.race is Race.TERRAN and _lag(item) == 1
        jitter = 0 if is_exact else _JITTER_FRAMES
        start = max(0, (low + high) // 2)
        full = all(glance.hit_points == item.hit_points for glance in seen)
        window = max(floor, low + duration + sooner - jitter), high + duration + later + jitter
        return _answer(item, "closing" if full else "building", start, start + duration, *window)

    guess = (oldest.first_start + oldest.last_start) // 2
    readable = oldest.hit_points * _POINT >= _start_value(item)
    began, complete = (guess, guess + duration) if readable else (None, None)
    latest = oldest.last_start + duration + later + _JITTER_FRAMES
    if item.race is not Race.TERRAN or "addon" in item.traits:  # these build themselves
        return _answer(item, "damaged", began, complete, floor, latest)
    return _left_or_damaged(item, readings, began, floor)


def _left_or_damaged(
    item: Item, readings: list[_Reading], start: int | None, floor: int
) -> Completion:
    """Without its SCV, a Terran building's timer stands still along with its hit points."""
    now, duration = readings[-1], duration_frames(item)
    furthest_frames = max(reading.frame - reading.last_start for reading in readings)
    latest = now.frame + duration - furthest_frames
    if start is None or any(b.hit_points < a.hit_points for a, b in pairwise(readings)):
        complete = None if start is None or start + duration < floor else start + duration
        return _answer(item, "damaged", start, complete, floor, latest)
    if readings[-2].hit_points == now.hit_points:
        return _answer(item, "stalled", start, None, now.first_start + duration, None)
    return _answer(item, "hindered", start, None, max(floor, start + duration), latest)


def _answer(
    item: Item, state: str, start: int | None, due: int | None, earliest: int, latest: int | None
) -> Completion:
    if latest is not None and latest < earliest:
        raise ComsatError(
            f"That {item.label} was done by {format_time(latest)} (frame {latest}). "
            "Give only sightings of one building, while it was unfinished."
        )
    if due is not None and latest is not None:
        due = min(max(due, earliest), latest)
    needs_scv = state == "building" and item.race is Race.TERRAN and "addon" not in item.traits
    return Completion(
        start, due, earliest, latest, state, _NOTES["attended" if needs_scv else state]
    )


def _start_value(item: Item) -> int:
    return item.hit_points * _POINT // 10


def _lag(item: Item) -> int:
    """The frames since it appeared, less the gains so far."""
    if item.race is not Race.TERRAN or "refinery" in item.traits:
        return 0
    return -1 if "addon" in item.traits else 1


def _read(item: Item, glance: Glance) -> _Reading:
    start = _start_value(item)
    gain = max(1, -(-(item.hit_points * _POINT - start) // item.build_frames))
    fewest = max(0, ((glance.hit_points - 1) * _POINT - start) // gain + 1)
    # A building that gains over a point a frame skips some values.
    most = max(fewest, (glance.hit_points * _POINT - start) // gain)
    youngest, oldest = fewest + _lag(item), most + _lag(item)
    if glance.hit_points == item.hit_points:
        oldest = duration_frames(item) - 1
    return _Reading(*glance, glance.frame - oldest, glance.frame - youngest)


def _check(item: Item, seen: list[Glance], absent_frame: int) -> None:
    if item.kind is not Kind.BUILDING:
        raise ComsatError(f"{item.label} is not a building.")
    if not seen:
        raise ComsatError("Give at least one sighting.")
    if not 0 <= absent_frame <= seen[0].frame:
        raise ComsatError("The site has to be empty before the building is first seen.")
    morphs = production_of(item) == Production.MORPHED_BUILDING
    limit = max(item.hit_points, item_named(item.made_by).hit_points if morphs else 0)
    for glance in seen:
        if not 0 < glance.hit_points <= limit:
            shields = " Leave out the shields." if item.race is Race.PROTOSS else ""
            raise ComsatError(
                f"{item.label} has from 1 to {limit} hit points, not {glance.hit_points}.{shields}"
            )


def _check_pace(item: Item, readings: list[_Reading]) -> None:
    for before, after in pairwise(readings):
        if after.last_start < before.first_start - 2 * _JITTER_FRAMES:
            raise ComsatError(
                f"{item.label} cannot go from {before.hit_points} to {after.hit_points} hit points "
                f"in {after.frame - before.frame} frames. Are these two buildings?"
            )
