"""Where a map's depots go, made out from its resources."""

import numpy as np

from comsat.analytics.arrays import Booleans
from comsat.analytics.maps.bases import BASE_PIXELS, FEWEST_FIELDS
from comsat.analytics.maps.geometry import TILE_PIXELS, Grid, Points, air_pixels, is_near_any
from comsat.analytics.maps.terrain import Ground, Terrain

_MOST_BASES = 200
_GAPS_PIXELS = (200, 400)  # between the fields of a line, and then between those left over
_GEYSER_PIXELS = 330
_ONE_SITE_PIXELS = 256
_DEPOT_PIXELS, _SEARCH_TILES = 210, 10  # from the middle of a line to its depot: about, and at most
_DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)
_DEPOT_WIDTH, _DEPOT_HEIGHT = 4, 3
_GAP_TILES = 3  # the game allows no depot nearer to a resource
_BAD_TILE_PIXELS = 24  # what an unbuildable tile under a site adds to each trip


def find_depots(
    terrain: Terrain, mains: Points, fields: Points, geysers: Points
) -> tuple[Points, Booleans]:
    """The mains and then the other bases, with whether each has gas."""
    ground, is_known = terrain
    depots, count = np.empty(_MOST_BASES, np.complex128), len(mains)
    for at, main in enumerate(mains):
        depots[at] = main
    is_barred = np.zeros(ground.shape, np.bool_)
    _bar_sites(is_barred, fields, 2, 1)
    _bar_sites(is_barred, geysers, 4, 2)
    is_taken = np.empty(len(fields), np.bool_)
    line = np.empty(len(fields) + len(geysers), np.complex128)
    for gap_pixels in _GAPS_PIXELS:
        for at, field in enumerate(fields):
            is_taken[at] = is_near_any(field, depots[:count], BASE_PIXELS)
        for first in range(len(fields)):
            size = 0 if is_taken[first] else _take_line(fields, is_taken, first, gap_pixels, line)
            if size < FEWEST_FIELDS or count == _MOST_BASES:
                continue
            own_fields = line[:size]
            for geyser in geysers:
                if _is_geyser_of(own_fields, geyser, fields):
                    line[size] = geyser
                    size += 1
            if is_known:
                depots[count] = _best_site(ground, is_barred, line[:size])
            else:
                depots[count] = _likely_site(own_fields, line[:size])
            # Minerals on two sides of a depot are one base.
            if not is_near_any(depots[count], depots[:count], _ONE_SITE_PIXELS):
                count += 1
    has_gas = np.zeros(count, np.bool_)
    for geyser in geysers:
        if is_near_any(geyser, depots[:count], _GEYSER_PIXELS):
            has_gas[_nearest(geyser, depots[:count])] = True
    return depots[:count], has_gas


def _is_geyser_of(line: Points, geyser: complex, fields: Points) -> bool:
    """One across a cliff can be as near as a base's own, but is nearer still to other minerals."""
    if not is_near_any(geyser, line, BASE_PIXELS):
        return False
    return bool(line[_nearest(geyser, line)] == fields[_nearest(geyser, fields)])


def _nearest(point: complex, others: Points) -> int:
    best, least = 0, np.inf
    for at, other in enumerate(others):
        if air_pixels(point, other) < least:
            best, least = at, air_pixels(point, other)
    return best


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


def _take_line(
    fields: Points, is_taken: Booleans, first: int, gap_pixels: int, line: Points
) -> int:
    """Put the fields that are chained to the first into `line`, and count them."""
    line[0], is_taken[first], size, done = fields[first], True, 1, 0
    while done < size:
        for at in range(first, len(fields)):
            if not is_taken[at] and air_pixels(fields[at], line[done]) <= gap_pixels:
                line[size], is_taken[at] = fields[at], True
                size += 1
        done += 1
    return size


def _best_site(ground: Grid, is_barred: Booleans, resources: Points) -> complex:
    """The one with the shortest trips, of those that the game allows."""
    middle = _middle(resources)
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


def _likely_site(fields: Points, resources: Points) -> complex:
    """Resources curve around their depot, so it stands where all are about equally far."""
    best, least = 0j, np.inf
    for direction in _DIRECTIONS:
        site, misfit = _middle(fields) + _DEPOT_PIXELS * direction, 0.0
        for resource in resources:
            misfit += (air_pixels(site, resource) - _DEPOT_PIXELS) ** 2
        if misfit < least:
            best, least = site, misfit
    return best


def _middle(points: Points) -> complex:
    total = 0j
    for point in points:
        total += point
    return total * (1 / len(points))


def _bad_tiles(ground: Grid, top: int, left: int) -> int:
    count = 0
    for y in range(top, top + _DEPOT_HEIGHT):
        for x in range(left, left + _DEPOT_WIDTH):
            count += ground[y, x] == Ground.BLOCKED or ground[y, x] == Ground.WALKABLE
    return count
