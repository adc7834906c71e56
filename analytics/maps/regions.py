"""Which base's area each tile is in. Areas end at chokes and ramps, or at a base's reach."""

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.maps.footing import (
    BORDER,
    ROOM_PER_TILE,
    WALL,
    Footing,
    cell_centre,
    cell_of,
)
from comsat.analytics.maps.geometry import Grid, Points, air_pixels, tile_of

NO_BASE = 255

_UNCLAIMED = 254
_WIDE = 5 * ROOM_PER_TILE  # ground with this much room is no choke
_WIDE_UNBUILDABLE = 3 * ROOM_PER_TILE  # so that a broad ramp still ends a base


def find_regions(
    footing: Footing, height: int, width: int, depots: Points, reaches: Floats, waypoints: Points
) -> Grid:
    """A watershed: the bases and the open map flood the widest ground first, and walls last."""
    effort, room, is_buildable, row = footing
    regions = np.empty((height, width), np.uint8)
    owners = np.full(len(effort), _UNCLAIMED, np.uint8)
    # A queue for each width of ground, linked through `behind`. Cell 0 is border, and ends one.
    heads, tails = np.zeros(_WIDE + 3, np.int32), np.zeros(_WIDE + 3, np.int32)
    behind, level = np.zeros(len(effort), np.int32), _WIDE + 2
    for at in range(len(depots) + len(waypoints)):
        is_depot = at < len(depots)
        point = depots[at] if is_depot else waypoints[at - len(depots)]
        y, x = tile_of(regions, point)
        cell = cell_of(row, y, x)
        if owners[cell] == _UNCLAIMED and (is_depot or _is_out_of_reach(point, depots, reaches)):
            owners[cell] = at if is_depot else NO_BASE
            behind[cell], heads[level] = heads[level], cell
    while level >= 0:
        cell = heads[level]
        if cell == 0:
            level -= 1
            continue
        heads[level], owner = behind[cell], owners[cell]
        for step in (-row, -1, 1, row):
            beside = cell + step
            if owners[beside] != _UNCLAIMED or effort[beside] == BORDER:
                continue
            is_in_reach = (
                owner != NO_BASE
                and air_pixels(cell_centre(row, beside), depots[owner]) < reaches[owner]
            )
            owners[beside] = owner if is_in_reach else NO_BASE
            widest = _WIDE if is_buildable[beside] else _WIDE_UNBUILDABLE
            queue = 0 if effort[beside] == WALL else 1 + min(room[beside], widest)
            if heads[queue] == 0:
                heads[queue] = beside
            else:
                behind[tails[queue]] = beside
            tails[queue], level = beside, max(level, queue)
    for y in range(height):
        for x in range(width):
            owner = owners[cell_of(row, y, x)]
            regions[y, x] = NO_BASE if owner == _UNCLAIMED else owner
    return regions


def _is_out_of_reach(point: complex, depots: Points, reaches: Floats) -> bool:
    for at in range(len(depots)):  # noqa: SIM110 (Numba has no generators)
        if air_pixels(point, depots[at]) < reaches[at]:
            return False
    return True
