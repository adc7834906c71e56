"""Finding the enemy: who tries which start, in what order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comsat.analytics.maps.walks import Walks
from comsat.analytics.scout_plan.assignment import assign
from comsat.analytics.scout_plan.overlords import Overlords
from comsat.analytics.scout_plan.past_builds import Site
from comsat.analytics.scout_plan.trips import Spot, Start, Trip, walk
from comsat.broodwar.clock import NEVER, parse_time

_SHORTEST_FLIGHT_FRAMES = parse_time("2:00")  # a start that a worker sees sooner is left to it


class Search(NamedTuple):
    """`known_frames` has, for each start, when I would know that the enemy is there."""

    walks: list[Trip]
    overlords: Overlords
    known_frames: dict[Start, int]


def search_order(
    walks: Walks,
    home: Start,
    starts: Sequence[Start],
    workers: Sequence[str],
    flown_to: Spot | None,
) -> list[Trip]:
    """The trips of workers who leave at frame 0, each time to the nearest starts that are left.

    The start that the first Overlord flies to comes last.
    """
    reached = [start.main for start in starts if walks.path(home.main.point, start.main.point)]
    places = dict.fromkeys(workers, (home.main.point, 0))
    trips: list[Trip] = []
    for left in ([s for s in reached if s != flown_to], [s for s in reached if s == flown_to]):
        while left and workers:
            options = [
                [walk(name, to, walks.path(point, to.point) or (), frame) for to in left]
                for name, (point, frame) in places.items()
            ]
            costs = np.array([[trip.arrive_frame for trip in row] for row in options], float)
            for worker, spot in assign(costs):
                trips.append(trip := options[worker][spot])
                places[trip.scout] = trip.spot.point, trip.arrive_frame
                left.remove(trip.spot)
    return trips


def search(
    home: Start, starts: Sequence[Start], walks: Sequence[Trip], overlords: Overlords
) -> Search:
    """Until one start is left, which needs no search. Spare Overlords watch my natural."""
    seen_frames = {start.main: NEVER for start in starts}
    seen_frames |= {trip.spot: trip.arrive_frame for trip in walks}
    spare = [
        Spot(Site.MY_NATURAL.value, it.point, Site.MY_NATURAL, "proxies and rushes")
        for it in [home.natural]
        if it
    ]
    frame = 0
    while len(left := [spot for spot, seen in seen_frames.items() if seen > frame]) > 1:
        aims = {trip.scout: trip.spot for trip in overlords.trips}.values()
        far = [s for s in left if s in aims or seen_frames[s] > frame + _SHORTEST_FLIGHT_FRAMES]
        overlords = overlords.sent(frame, [far, spare])
        flights = {trip.scout: trip for trip in overlords.trips}.values()
        arrivals = [(t.arrive_frame, t.spot) for t in flights if t.spot in left]
        news = [*overlords.hatch_frames, *seen_frames.values()]
        frame = min([NEVER, *(at for at in news if at > frame), *(at for at, _ in arrivals)])
        seen_frames |= {spot: at for at, spot in arrivals if at <= frame}
    return Search(
        [trip for trip in walks if trip.leave_frame < frame],
        overlords.until(frame),
        {start: min(seen_frames[start.main], frame) for start in starts},
    )
