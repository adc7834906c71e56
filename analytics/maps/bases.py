"""A map's bases as players know them: mains, naturals and islands, by the clock."""

from bisect import bisect
from math import atan2, degrees
from typing import NamedTuple

from comsat.analytics.maps.routes import Routes, ground_pixels, is_connected

BASE_PIXELS = 380  # a base's resources lie this near its depot
FEWEST_FIELDS = 4  # fewer are a wall, or a block on an island
CENTRE = 0  # in place of an hour

_CENTRE_SHARE = 0.3  # of the way to the edge
# Where each hour ends, clockwise from the top. Players call the corners 1, 5, 7 and 11.
_HOUR_DEGREES = (15, 52, 70, 110, 128, 165, 195, 232, 250, 290, 308, 345)
_NO_GAS_DETOUR = 1.35  # a base with no geyser has to be this much nearer to pass for the natural


class Base(NamedTuple):
    centre: complex  # of its depot
    has_gas: bool
    clock: int  # 1 to 12, or CENTRE
    is_main: bool
    natural_of: int | None  # the main, by its place among the bases
    is_island: bool  # no main, or no other main, can be reached from it by ground


def clock_of(point: complex, height_tiles: int, width_tiles: int) -> int:
    right, up = point.real / (16 * width_tiles) - 1, 1 - point.imag / (16 * height_tiles)
    if right * right + up * up < _CENTRE_SHARE**2:
        return CENTRE
    return bisect(_HOUR_DEGREES, degrees(atan2(right, up)) % 360) or 12


def describe_bases(
    depots: list[complex], has_gas: list[bool], main_count: int, routes: Routes
) -> list[Base]:
    """The first `main_count` depots are the mains."""
    mains = depots[:main_count]
    is_linked = [[is_connected(routes, main, depot) for main in mains] for depot in depots]
    choices = sorted(
        (
            not is_linked[at][main],  # only a main on an island has its natural over the water
            ground_pixels(routes, mains[main], depots[at]) * (1 if has_gas[at] else _NO_GAS_DETOUR),
            at,
            main,
        )
        for at in range(main_count, len(depots))
        for main in range(main_count)
    )
    nearest_main = {at: main for *_, at, main in reversed(choices)}
    naturals = {main: at for *_, at, main in reversed(choices) if nearest_main[at] == main}
    natural_of = {at: main for main, at in naturals.items()}
    return [
        Base(
            depot,
            has_gas[at],
            clock_of(depot, *routes.nearest.shape),
            at < main_count,
            natural_of.get(at),
            _is_island(is_linked[at], at),
        )
        for at, depot in enumerate(depots)
    ]


def _is_island(is_linked_to_mains: list[bool], at: int) -> bool:
    others = is_linked_to_mains[:at] + is_linked_to_mains[at + 1 :]
    return bool(others) and not any(others)
