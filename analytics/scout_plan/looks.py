"""Which scout looks for which tell, once the enemy is found."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from comsat.analytics.maps.walks import Walks
from comsat.analytics.scout_plan.assignment import assign
from comsat.analytics.scout_plan.past_builds import AT_HOME, Site
from comsat.analytics.scout_plan.tells import Signs, Tell
from comsat.analytics.scout_plan.trips import Look, Spot, Trip, walk, walk_frames
from comsat.broodwar import parse_time

HOME_WORKER = "Home worker"  # looks round my own bases, and is not counted as a scout

_DRIFTING_FRAMES = parse_time("0:10")  # for an Overlord to see the rest of a main
_WORTH_MINING_FRAMES = parse_time("0:30")

Deadlines = Mapping[Signs, int]


class Worker(NamedTuple):
    """Where it is from `frame` on. It is mining unless it has a `trip`."""

    name: str
    point: complex
    frame: int
    trip: Trip | None = None


class _Stop(NamedTuple):
    site: Site
    first_frame: int
    last_frame: int
    tells: tuple[Tell, ...]


def overlord_looks(trips: Sequence[Trip], deadlines: Deadlines) -> Iterator[Look]:
    """For each trip, the tells that fall within the stay. A build is left to its clearest."""
    best: dict[Signs, tuple[Tell, Trip]] = {}
    for at, trip in enumerate(trips):
        leaves = [later.leave_frame for later in trips[at + 1 :] if later.scout == trip.scout]
        if (site := trip.spot.site) is None:
            continue
        first_frame = trip.arrive_frame + _DRIFTING_FRAMES * (site is Site.MAIN)
        for signs, deadline in deadlines.items():
            last_frame = min(deadline, trip.spot.closing_frame, *leaves)
            tell = signs.best({site: first_frame}, last_frame, True)
            if tell and (signs not in best or tell.clarity > best[signs][0].clarity):
                best[signs] = tell, trip
    for trip in trips:
        stops = _stops(tell for tell, chosen in best.values() if chosen == trip)
        yield from (Look(trip, stop.first_frame, stop.tells) for stop in stops)
        if not stops:
            yield Look(trip, trip.arrive_frame)


def worker_looks(
    walks: Walks,
    sites: Mapping[Site, Spot],
    workers: Sequence[Worker],
    deadlines: Deadlines,
    to_beat: Mapping[Signs, float],
) -> Iterator[Look]:
    """The most urgent looks are shared out, and then the rest from where that leaves the workers.

    A build gets no look unless one would be clearer than `to_beat`.
    """
    free, waiting = list(workers), dict(deadlines)
    while free:
        wanted = {sign.site for signs in waiting for sign in signs.signs} & sites.keys()
        trips = [{s: trip_to(walks, worker, sites[s]) for s in wanted} for worker in free]
        first_frames: dict[Site, int] = {}
        for worker, options in zip(free, trips, strict=True):
            for site, trip in options.items():
                if trip:
                    frame = max(trip.arrive_frame, worker.frame)
                    first_frames[site] = min(frame, first_frames.get(site, frame))
        tells = {
            tell: signs
            for signs, deadline in waiting.items()
            if (tell := signs.best(first_frames, deadline, flies=False))
            and tell.clarity > to_beat.get(signs, 0)
        }
        if not tells:
            return
        urgent: dict[Site, _Stop] = {}
        for stop in _stops(tells):
            urgent.setdefault(stop.site, stop)
        stops = [stop for stop in urgent.values() if stop.site in AT_HOME][:1]
        stops = stops or list(urgent.values())[: max(len(free) - 1, 1)]
        costs = [
            [_cost(worker, options[stop.site], stop) for stop in stops]
            for worker, options in zip(free, trips, strict=True)
        ]
        for at, which in assign(np.array(costs)):
            stop, trip = stops[which], trips[at][stops[which].site]
            assert trip
            trip = _without_waiting(walks, sites[Site.MY_MAIN].point, free[at], trip, stop)
            frame = max(trip.arrive_frame, free[at].frame, stop.first_frame)
            free[at] = Worker(trip.scout, trip.spot.point, frame, trip)
            for tell in stop.tells:
                del waiting[tells[tell]]
            yield Look(trip, frame, stop.tells)


def _stops(tells: Iterable[Tell]) -> list[_Stop]:
    """As few as can take in all the tells, the most urgent first."""
    stops: list[_Stop] = []
    for tell in sorted(tells, key=lambda tell: tell.last_frame):
        for at, (site, first_frame, last_frame, some) in enumerate(stops):
            if site is tell.sign.site and tell.first_frame <= last_frame:
                first_frame = max(first_frame, tell.first_frame)
                stops[at] = _Stop(site, first_frame, last_frame, (*some, tell))
                break
        else:
            stops.append(_Stop(tell.sign.site, tell.first_frame, tell.last_frame, (tell,)))
    return stops


def trip_to(walks: Walks, worker: Worker, spot: Spot) -> Trip | None:
    """None if that is not its job, or it cannot get in. One that is going there keeps its trip."""
    if (worker.name == HOME_WORKER) != (spot.site in AT_HOME):
        return None
    if worker.trip and worker.trip.spot.point == spot.point:
        trip = worker.trip._replace(spot=spot)
    elif path := walks.path(worker.point, spot.point):
        trip = walk(worker.name, spot, path, worker.frame)
    else:
        return None
    return trip if trip.arrive_frame <= spot.blocking_frame else None


def _cost(worker: Worker, trip: Trip | None, stop: _Stop) -> float:
    if trip is None or max(trip.arrive_frame, worker.frame) > stop.last_frame:
        return np.inf
    return max(trip.arrive_frame - worker.frame, 0)


def _without_waiting(walks: Walks, home: complex, worker: Worker, trip: Trip, stop: _Stop) -> Trip:
    """A worker mines for as long as it can, and goes back to it if the next look is far off."""
    back, out = walks.path(worker.point, home), walks.path(home, trip.spot.point)
    if not (back and out):
        return trip
    leave_frame = min(stop.first_frame, trip.spot.blocking_frame) - walk_frames(out)
    mining_frames = leave_frame - worker.frame - walk_frames(back)
    if mining_frames > (_WORTH_MINING_FRAMES if worker.trip else 0):
        return walk(worker.name, trip.spot, out, leave_frame)
    return trip
