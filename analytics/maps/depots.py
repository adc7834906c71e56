"""Where a map's depots go, made out from its resources."""

import numpy as np

from comsat.analytics.arrays import Booleans
from comsat.analytics.maps.geometry import TILE_PIXELS, Grid, Points, air_pixels, is_near_any
from comsat.analytics.maps.terrain import Ground

BASE_PIXELS = 380  # a base's resources lie this near its depot
FEWEST_FIELDS = 4  # fewer are a wall, or a block on an island

_MOST_BASES = 200
_NEIGHBOUR_PIXELS = 200  # between the fields of one mineral line
_ONE_SITE_PIXELS = 256
_SEARCH_TILES = 10  # from the middle of a line to its depot
_DEPOT_WIDTH, _DEPOT_HEIGHT = 4, 3
_GAP_TILES = 3  # the game allows no depot nearer to a resource
_BAD_TILE_PIXELS = 24  # what an unbuildable tile under a site adds to each trip


def find_depots(
    ground: Grid, mains: Points, fields: Points, geysers: Points
) -> tuple[Points, Booleans]:
    """The mains and then the other bases, with whether each has gas."""
    depots, has_gas = np.empty(_MOST_BASES, np.complex128), np.empty(_MOST_BASES, np.bool_)
    count = len(mains)
    for at, main in enumerate(mains):
        depots[at], has_gas[at] = main, is_near_any(main, geysers, BASE_PIXELS)
    is_barred = np.zeros(ground.shape, np.bool_)
    _bar_sites(is_barred, fields, 2, 1)
    _bar_sites(is_barred, geysers, 4, 2)
    is_taken = np.empty(len(fields), np.bool_)
    for at, field in enumerate(fields):
        is_taken[at] = is_near_any(field, mains, BASE_PIXELS)
    line = np.empty(len(fields) + len(geysers), np.complex128)
    for first in range(len(fields)):
        if is_taken[first] or count == _MOST_BASES:
            continue
        size = line_size = _take_line(fields, is_taken, first, line)
        if line_size < FEWEST_FIELDS:
            continue
        for geyser in geysers:
            is_own = is_near_any(geyser, line[:line_size], BASE_PIXELS)
            if is_own and not is_near_any(geyser, mains, BASE_PIXELS):
                line[size] = geyser
                size += 1
        depots[count] = _best_site(ground, is_barred, line[:size])
        has_gas[count] = is_near_any(depots[count], line[line_size:size], BASE_PIXELS)
        # Minerals on two sides of a depot are one base.
        if not is_near_any(depots[count], depots[:count], _ONE_SITE_PIXELS):
            count += 1
    return depots[:count], has_gas[:count]


def _bar_sites(is_barred: Booleans, resources: Points, width: int, height: int) -> None:
    """Mark the top-left tiles of depots that would be too near these."""
    for centre in resources:
        left = int(centre.real / TILE_PIXELS - width / 2 + 0.5)
        top = int(centre.imag / TILE_PIXELS - height / 2 + 0.5)
        right, bottom = left + width + _GAP_TILES, top + height + _GAP_TILES
        for y in range(max(0, top - _GAP_TILES - _DEPOT_HEIGHT + 1), min(bottom, len(is_barred))):
            first = max(0, left - _GAP_TILES - _DEPOT_WIDTH + 1)
            for x in range(first, min(right, is_barred.shape[1])):
                is_barred[y, x] = True


def _take_line(fields: Points, is_taken: Booleans, first: int, line: Points) -> int:
    """Put the fields that are chained to the first into `line`, and count them."""
    line[0], is_taken[first], size, done = fields[first], True, 1, 0
    while done < size:
        for at in range(first, len(fields)):
            if not is_taken[at] and air_pixels(fields[at], line[done]) <= _NEIGHBOUR_PIXELS:
                line[size], is_taken[at] = fields[at], True
                size += 1
        done += 1
    return size


def _best_site(ground: Grid, is_barred: Booleans, resources: Points) -> complex:
    """The one with the shortest trips, of those that the game allows."""
    middle = 0j
    for resource in resources:
        middle += resource * (1 / len(resources))
    left, top = int(middle.real) // TILE_PIXELS - 2, int(middle.imag) // TILE_PIXELS - 1
    last_x = min(left + _SEARCH_TILES, ground.shape[1] - _DEPOT_WIDTH)
    last_y = min(top + _SEARCH_TILES, ground.shape[0] - _DEPOT_HEIGHT)
    best, least = middle, np.inf
    for y in range(max(0, top - _SEARCH_TILES), last_y + 1):
        for x in range(max(0, left - _SEARCH_TILES), last_x + 1):
            if is_barred[y, x]:
                continue
            site = complex(x + _DEPOT_WIDTH / 2, y + _DEPOT_HEIGHT / 2) * TILE_PIXELS
            pixels = 0.0
            for resource in resources:
                pixels += air_pixels(site, resource)
            if pixels < least:
                pixels += _BAD_TILE_PIXELS * len(resources) * _bad_tiles(ground, y, x)
                if pixels < least:
                    best, least = site, pixels
    return best


def _bad_tiles(ground: Grid, top: int, left: int) -> int:
    count = 0
    for y in range(top, top + _DEPOT_HEIGHT):
        for x in range(left, left + _DEPOT_WIDTH):
            count += ground[y, x] == Ground.BLOCKED or ground[y, x] == Ground.WALKABLE
    return count
