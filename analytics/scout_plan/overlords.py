"""Overlords and their posts, shared out again whenever one hatches or something is learnt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from comsat.analytics.scout_plan.assignment import assign
from comsat.analytics.scout_plan.past_builds import AT_HOME
from comsat.analytics.scout_plan.trips import Spot, Trip, fly
from comsat.broodwar import parse_time
from comsat.broodwar.clock import FRAMES_PER_MINUTE

_SHORTEST_WATCH_FRAMES = parse_time("0:10")
_RANK_COST = 100_000  # more than any flights, so that the better spots are filled first


@dataclass(frozen=True)
class Overlords:
    home: complex
    hatch_frames: Sequence[int]
    trips: tuple[Trip, ...] = ()

    def until(self, frame: int) -> "Overlords":
        """Without the trips that have not begun before then."""
        return replace(self, trips=tuple(trip for trip in self.trips if trip.leave_frame < frame))

    def sent(self, frame: int, ranks: Sequence[Sequence[Spot]]) -> "Overlords":
        """With those that have hatched sent to the spots, of which the first ranks matter most.

        A flight costs the fourth power of its minutes, so the longest is kept short: the Overlord
        that is ahead moves on, and the new one takes its place.
        """
        spots = [spot for rank in ranks for spot in rank]
        rank_costs = [_RANK_COST * at for at, rank in enumerate(ranks) for _ in rank]
        trips = self.until(frame).trips
        scouts = [f"Overlord {n + 1}" for n, at in enumerate(self.hatch_frames) if at <= frame]
        latest = {trip.scout: trip for trip in trips}
        options = [[self._trip(s, latest.get(s), to, spots, frame) for to in spots] for s in scouts]
        costs = np.array([[_cost(trip, frame) for trip in row] for row in options])
        pairs = assign(costs.reshape(len(scouts), len(spots)) + rank_costs)
        chosen = (options[scout][spot] for scout, spot in pairs)
        return replace(self, trips=(*trips, *(trip for trip in chosen if trip not in trips)))

    def _trip(
        self, scout: str, last: Trip | None, spot: Spot, spots: Sequence[Spot], frame: int
    ) -> Trip:
        if last is None:
            return fly(scout, spot, self.home, frame)
        if last.spot == spot:
            return last
        is_wanted = last.spot in spots and last.spot.site not in AT_HOME
        if is_wanted and frame < last.spot.closing_frame:  # it has its look there first
            frame = max(frame, last.arrive_frame)
        return fly(scout, spot, last.point_at(frame), frame)


def _cost(trip: Trip, frame: int) -> float:
    if max(trip.arrive_frame + _SHORTEST_WATCH_FRAMES, frame + 1) > trip.spot.closing_frame:
        return np.inf
    return (max(trip.arrive_frame - frame, 0) / FRAMES_PER_MINUTE) ** 4
