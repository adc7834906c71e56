"""Points and distances. A point is a complex number: x + yj, in pixels from the top left."""

from collections.abc import Iterable
from math import inf, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Booleans, Floats
from comsat.broodwar import Item

TILE_PIXELS = 32
MAX_MAP_TILES = 256

Points = NDArray[np.complex128]
Grid = NDArray[np.uint8]


def tile_of(grid: NDArray[Any], point: complex) -> tuple[int, int]:
    """The y and x of a point's tile, or of the nearest if it is off the map."""
    y = min(max(int(point.imag / TILE_PIXELS), 0), grid.shape[0] - 1)
    x = min(max(int(point.real / TILE_PIXELS), 0), grid.shape[1] - 1)
    return y, x


def air_pixels(start: complex, end: complex) -> float:
    """In a kernel this is several times faster than `abs`."""
    gap = end - start
    return sqrt(gap.real * gap.real + gap.imag * gap.imag)


def building_centre(building: Item, tile_x: int, tile_y: int) -> complex:
    """From its top-left tile."""
    x, y = tile_x + building.tile_width / 2, tile_y + building.tile_height / 2
    return complex(x * TILE_PIXELS, y * TILE_PIXELS)


def distance_to_nearest(point: complex, others: Iterable[complex]) -> float:
    pixels = inf
    for other in others:
        pixels = min(pixels, abs(point - other))
    return pixels


def distances_to_nearest(points: Points, others: Points) -> Floats:
    distances: Floats = abs(others[:, None] - points).min(axis=0, initial=inf)
    return distances


def is_near_any(point: complex, others: Points, pixels: int) -> bool:
    for other in others:
        gap = point - other
        if gap.real * gap.real + gap.imag * gap.imag < pixels * pixels:
            return True
    return False


def are_within(points: Points, others: Points | complex, pixels: int) -> Booleans:
    gaps = points - others
    return gaps.real * gaps.real + gaps.imag * gaps.imag < pixels * pixels
