"""Distances and ways by ground, from a table. Kernels can call these functions too."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.maps.geometry import Points, air_pixels, tile_of

NO_WAY = 30_000  # in `steps`
STEP_PIXELS = 4

Table = NDArray[np.int16]


class Routes(NamedTuple):
    """The shortest ways between a few hundred waypoints. By air, there is only one."""

    waypoints: Points
    nearest: Table  # by a tile's y and x: its waypoint
    steps: Table  # from a waypoint to another, in units of STEP_PIXELS
    following: Table  # from a waypoint to another: the next on the way, or that other if in sight


def is_connected(routes: Routes, start: complex, end: complex) -> bool:
    """Whether there is a way by ground. A point that is not on ground counts as the nearest."""
    return bool(routes.steps[_waypoint_at(routes, start), _waypoint_at(routes, end)] < NO_WAY)


def ground_pixels(routes: Routes, start: complex, end: complex) -> float:
    """How far it is to walk, or to fly where there is no way by ground."""
    first, last = _waypoint_at(routes, start), _waypoint_at(routes, end)
    second, last_but_one = routes.following[first, last], routes.following[last, first]
    by_air = air_pixels(start, end)
    if second == last:
        return by_air
    # The points lie beside their waypoints, which makes the first and last legs longer or shorter.
    points = routes.waypoints
    pixels = float(routes.steps[first, last]) * STEP_PIXELS
    pixels += air_pixels(start, points[second]) - air_pixels(points[first], points[second])
    pixels += air_pixels(end, points[last_but_one]) - air_pixels(points[last], points[last_but_one])
    return max(pixels, by_air)


def next_waypoint(routes: Routes, start: complex, end: complex) -> complex:
    """The point to head for, which is `end` once the way there is straight.

    Ask again on getting there. Asking part of the way, where the line cuts the corner of a cliff,
    can send a walker back. `point_along` has no such trouble.
    """
    last = _waypoint_at(routes, end)
    following = routes.following[_waypoint_at(routes, start), last]
    return end if following == last else complex(routes.waypoints[following])


def point_along(routes: Routes, start: complex, end: complex, pixels: float) -> complex:
    """Where a walker is after so many pixels of the way."""
    while start != end:
        goal = next_waypoint(routes, start, end)
        leg = air_pixels(start, goal)
        if pixels < leg:
            return start + (goal - start) * (max(pixels, 0.0) / leg)
        start, pixels = goal, pixels - leg
    return end


def _waypoint_at(routes: Routes, point: complex) -> int:
    return int(routes.nearest[tile_of(routes.nearest, point)])
