"""The plan for one of my starts: the search, and what follows for each start of the enemy's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from comsat.analytics.economy.rules import STARTING_WORKERS
from comsat.analytics.maps.walks import Walks, path_pixels
from comsat.analytics.scout_plan.builds import Build, Timing, timing_of
from comsat.analytics.scout_plan.looks import (
    HOME_WORKER,
    Deadlines,
    Worker,
    overlord_looks,
    trip_to,
    worker_looks,
)
from comsat.analytics.scout_plan.overlords import Overlords
from comsat.analytics.scout_plan.past_builds import PastBuild, Site
from comsat.analytics.scout_plan.search import Search, search, search_order
from comsat.analytics.scout_plan.spots import (
    blocking_frame,
    closing_frames,
    known_proxy,
    overlord_posts,
    sites_of,
)
from comsat.analytics.scout_plan.tells import FRAMES, TICK_FRAMES, Signs
from comsat.analytics.scout_plan.trips import Look, Spot, Start, Trip, walk
from comsat.broodwar import Race, item_named, parse_time

_EARLIEST_LEAVE_FRAME = parse_time("0:30")
_USUAL_LEAVE_FRAME = parse_time("1:30")  # where no tell gives a reason for another
_LAST_POSTING_FRAME = parse_time("5:30")
_SLACK_FRAMES = parse_time("0:06")  # to get from a main's depot to what stands around it
# A scout costs the share of the income that it would have mined, which is more the sooner it goes.
# At this rate, leaving at 1:30 instead of 2:30 has to tell the build in one more game of seven.
_MINING_WORTH = 0.4
_WORKER_FRAMES = item_named("scv").build_frames
_OVERLORD_EDGE = 1.15  # a worker's look has to be this much clearer than an Overlord's


class Field(NamedTuple):
    """A map, as far as scouting goes."""

    terrain_id: str
    walks: Walks
    starts: Sequence[Start]


class Scouts(NamedTuple):
    race: Race
    workers: int
    hatch_frames: Sequence[int] = ()  # of the Overlords


class Branch(NamedTuple):
    """What to do from `known_frame` on, if the enemy is at that start."""

    enemy: Start
    known_frame: int
    looks: list[Look]
    timings: dict[Build, Timing]  # of the builds that can come from there


class Plan(NamedTuple):
    home: Start
    search: list[Trip]
    branches: list[Branch]


def plan_scouting(
    field: Field, home: Start, scouts: Scouts, builds: Sequence[Signs], games: Sequence[PastBuild]
) -> Plan:
    """`games` show where the enemy has put proxies, and when they can shoot an Overlord."""
    starts = [start for start in field.starts if start != home]
    timings = {start: _timings(field, home, start, scouts.race, builds) for start in starts}
    deadlines = {
        start: {s: some[s.build].answer.deadline_frame for s in builds if s.build in some}
        for start, some in timings.items()
    }
    names = [f"Worker {number + 1}" for number in range(scouts.workers)]
    overlords = Overlords(home.main.point, scouts.hatch_frames)
    if len(starts) > 1:
        overlords = overlords.sent(0, [[start.main for start in starts]])
    flight = next(iter(overlords.trips), None)
    order = search_order(field.walks, home, starts, names, flight and flight.spot)
    blocking, closing = blocking_frame(games), closing_frames(games)
    leave_frame = _best_leave_frame(order, flight, deadlines, blocking)
    walks = [walk(t.scout, t.spot, t.path, t.leave_frame + leave_frame) for t in order]
    found = search(home, starts, walks, overlords)
    proxy, branches = known_proxy(games, field.terrain_id, home), []
    for enemy, frame in found.known_frames.items():
        sites = sites_of(field.walks, home, enemy, proxy, blocking)
        posts = overlord_posts(field.walks, home, enemy, sites, closing)
        looks = list(overlord_looks(_flights(found.overlords, frame, posts), deadlines[enemy]))
        seen = {tell.build: tell.clarity for look in looks for tell in look.tells}
        to_beat = {signs: _OVERLORD_EDGE * seen.get(signs.build, 0) for signs in builds}
        workers = [_worker(name, found, frame, home, leave_frame) for name in names]
        at_home = [Worker(HOME_WORKER, home.main.point, frame)] * bool(names)
        looks += worker_looks(field.walks, sites, workers + at_home, deadlines[enemy], to_beat)
        if not any(look.trip.spot.site in (Site.MAIN, Site.NATURAL) for look in looks):
            looks += _plain_look(field.walks, workers, enemy)
        looks.sort(key=lambda look: (look.trip.leave_frame, look.frame, look.trip.scout))
        branches.append(Branch(enemy, frame, looks, timings[enemy]))
    trips = sorted([*found.walks, *found.overlords.trips], key=lambda t: (t.leave_frame, t.scout))
    return Plan(home, trips, sorted(branches, key=lambda branch: branch.known_frame))


def _flights(searching: Overlords, frame: int, posts: Sequence[Spot]) -> list[Trip]:
    """From the frame at which the enemy is found. A flight of the search to a post goes on."""
    by_point = {post.point: post for post in posts}
    latest = {trip.scout: trip for trip in searching.until(frame).trips}.values()
    kept = [trip._replace(spot=by_point.get(trip.spot.point, trip.spot)) for trip in latest]
    posted = replace(searching, trips=tuple(kept))
    changes = {*posted.hatch_frames, *(post.closing_frame for post in posts)}
    for moment in [frame, *sorted(at for at in changes if frame < at <= _LAST_POSTING_FRAME)]:
        posted = posted.sent(moment, [[post] for post in posts])
    return [trip for trip in posted.trips if trip.spot in posts]


def _timings(
    field: Field, home: Start, enemy: Start, race: Race, builds: Sequence[Signs]
) -> dict[Build, Timing]:
    path = field.walks.path(enemy.main.point, home.main.point)
    pixels = path_pixels(path) if path else None, abs(enemy.main.point - home.main.point)
    return {s.build: timing for s in builds if (timing := timing_of(s.build.threat, race, *pixels))}


def _best_leave_frame(
    order: Sequence[Trip],
    flight: Trip | None,
    deadlines: Mapping[Start, Deadlines],
    blocking_frame: int,
) -> int:
    """The one that tells the most, over the starts where they may be, for the mining it costs."""

    def ticks(frames: int | np.ndarray) -> np.ndarray:
        return np.asarray(np.minimum(-(-frames // TICK_FRAMES), len(FRAMES) - 1))

    leave_frames = FRAMES[FRAMES >= _EARLIEST_LEAVE_FRAME]
    arrivals = {trip.spot: trip.arrive_frame + _SLACK_FRAMES for trip in order}
    gains = np.zeros(len(leave_frames))
    for start, some in deadlines.items():
        if start.main not in arrivals:
            continue
        frames, outside = leave_frames + arrivals[start.main], [Site.NATURAL] * bool(start.natural)
        for signs, deadline in some.items():
            told = np.where(
                frames <= blocking_frame,
                signs.clarities(deadline, False, [Site.MAIN, *outside])[ticks(frames)],
                signs.clarities(deadline, False, outside)[ticks(frames)],
            )
            if flight and flight.spot == start.main:
                from_above = signs.clarities(deadline, True, [Site.MAIN])[
                    ticks(flight.arrive_frame)
                ]
                told = np.maximum(told - from_above, 0)
            gains += signs.build.worth * told / len(deadlines)
    if not gains.any():
        return _USUAL_LEAVE_FRAME
    worths = gains + _MINING_WORTH * np.log(STARTING_WORKERS + leave_frames / _WORKER_FRAMES)
    return int(leave_frames[np.where(gains >= gains.max() / 2, worths, -np.inf).argmax()])


def _worker(name: str, found: Search, frame: int, home: Start, leave_frame: int) -> Worker:
    trips = [trip for trip in found.walks if trip.scout == name and trip.leave_frame < frame]
    if not trips:
        return Worker(name, home.main.point, max(frame, leave_frame))
    return Worker(name, trips[-1].point_at(frame), frame, trips[-1])


def _plain_look(walks: Walks, workers: Sequence[Worker], enemy: Start) -> list[Look]:
    """With no tell to go for, the nearest worker still sees what they have."""
    spot = enemy.main._replace(site=Site.MAIN, purpose="their opening")
    trips = [trip for worker in workers if (trip := trip_to(walks, worker, spot))]
    nearest = sorted(trips, key=lambda trip: trip.arrive_frame)[:1]
    return [Look(trip, trip.arrive_frame) for trip in nearest]
