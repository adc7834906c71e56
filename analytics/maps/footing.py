"""The ground as a walker meets it, in flat arrays with a border, for floods to spread over."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.maps.geometry import TILE_PIXELS, Grid, Points, tile_of
from comsat.analytics.maps.terrain import Ground

# What it takes to cross a tile, in tiles of open ground.
OPEN = 1
_DOUBTFUL, _DOUBTFUL_BY_A_WALL = 3, 12  # an unknown tile may be a ramp, or more of the cliff
_MINERALS = 60  # they wall off back doors, until they are mined out
WALL, BORDER = 254, 255

ROOM_PER_TILE = 3
_ROOM_PER_DIAGONAL = 4


class Footing(NamedTuple):
    """A cell is a tile's place in these arrays."""

    effort: Grid
    room: Integers  # how far it is to anything but open ground, in ROOM_PER_TILE
    is_buildable: Grid
    row: int  # cells in a row


def find_footing(ground: Grid, fields: Points) -> Footing:
    height, width = ground.shape
    effort, row = ground_effort(ground), width + 2
    is_buildable = np.zeros(len(effort), np.uint8)
    for y in range(height):
        for x in range(width):
            is_buildable[cell_of(row, y, x)] = ground[y, x] == Ground.BUILDABLE
    room = _room(effort, row)
    add_minerals(effort, ground, fields)
    return Footing(effort, room, is_buildable, row)


def ground_effort(ground: Grid) -> Grid:
    """By cell. This is quick outside a kernel too."""
    height, width = ground.shape
    row = width + 2
    effort = np.full((height + 2) * row, BORDER, np.uint8)
    by_ground = np.full(4, OPEN, np.uint8)
    by_ground[Ground.UNKNOWN.value], by_ground[Ground.BLOCKED.value] = _DOUBTFUL, WALL
    for y in range(height):  # assigning to the slice would take seconds to compile
        np.positive(by_ground[ground[y]], effort[cell_of(row, y, 0) : cell_of(row, y, width)])
    for cell in np.flatnonzero(effort == _DOUBTFUL):
        effort[cell] = _effort_by_neighbours(effort, int(cell), row)
    return effort


def add_minerals(effort: Grid, ground: Grid, fields: Points) -> None:
    row = ground.shape[1] + 2
    for field in fields:
        for half in (-TILE_PIXELS // 2, TILE_PIXELS // 2):
            y, x = tile_of(ground, field + half)
            if effort[cell_of(row, y, x)] != WALL:
                effort[cell_of(row, y, x)] = _MINERALS


def _effort_by_neighbours(effort: Grid, cell: int, row: int) -> int:
    """For an unknown tile. One between open tiles is open, since no cliff is that thin."""
    left, right = effort[cell - 1], effort[cell + 1]
    above, below = effort[cell - row], effort[cell + row]
    if left == WALL or right == WALL or above == WALL or below == WALL:
        return _DOUBTFUL_BY_A_WALL
    return OPEN if left == right == OPEN or above == below == OPEN else _DOUBTFUL


def cell_of(row: int, y: int, x: int) -> int:
    return (y + 1) * row + x + 1


def cell_centre(row: int, cell: int) -> complex:
    return complex((cell % row - 0.5) * TILE_PIXELS, (cell // row - 0.5) * TILE_PIXELS)


def _room(effort: Grid, row: int) -> Integers:
    """A chamfer distance transform: one sweep down the map and one back up."""
    room = np.zeros(len(effort), np.int32)
    for cell in range(len(effort)):
        if effort[cell] == OPEN:
            beside = min(room[cell - 1], room[cell - row]) + ROOM_PER_TILE
            aslant = min(room[cell - row - 1], room[cell - row + 1]) + _ROOM_PER_DIAGONAL
            room[cell] = min(beside, aslant)
    for cell in range(len(effort) - 1, -1, -1):
        if effort[cell] == OPEN:
            beside = min(room[cell + 1], room[cell + row]) + ROOM_PER_TILE
            aslant = min(room[cell + row - 1], room[cell + row + 1]) + _ROOM_PER_DIAGONAL
            room[cell] = min(room[cell], beside, aslant)
    return room
