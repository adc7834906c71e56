"""Lays waypoints over a map's ground, and finds the shortest ways between all of them."""

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.maps.footing import (
    BORDER,
    OPEN,
    ROOM_PER_TILE,
    WALL,
    Footing,
    cell_centre,
    cell_of,
)
from comsat.analytics.maps.geometry import TILE_PIXELS, Grid, Points, air_pixels
from comsat.analytics.maps.routes import NO_WAY, STEP_PIXELS, Routes, Table

_MOST_WAYPOINTS = 800
_FEWEST_TILES = 5  # of a patch with a waypoint of its own
_ENOUGH_ROOM = 2 * ROOM_PER_TILE
_SIGHT_SQUARES = 2.4  # takes in a knight's move, so that ways are within 3% of straight
_NEARLY_STRAIGHT = 1.05
_CORNER_CUTTING = 0.82  # a walk's length, against that of steps along the grid
_FAR = 1 << 28
_WALL_EFFORT = 1 << 12  # so that any way by ground is nearer than one through a wall


def find_routes(footing: Footing, height: int, width: int, square_tiles: int) -> Routes:
    """Each patch of open ground within each square of the map has one waypoint."""
    cells = _lay_waypoints(footing, height, width, square_tiles)
    waypoints = np.empty(len(cells), np.complex128)
    for at, cell in enumerate(cells):
        waypoints[at] = cell_centre(footing.row, cell)
    owners, efforts = _share_out(footing, cells)
    links = _link_neighbours(footing, waypoints, owners, efforts)
    _link_in_sight(footing, waypoints, links, _SIGHT_SQUARES * square_tiles * TILE_PIXELS)
    steps, following = _shortest_ways(links)
    _straighten(footing, waypoints, steps, following)
    nearest = np.empty((height, width), np.int16)
    for y in range(height):
        for x in range(width):
            nearest[y, x] = owners[cell_of(footing.row, y, x)]
    return Routes(waypoints, nearest, steps, following)


def _lay_waypoints(footing: Footing, height: int, width: int, square_tiles: int) -> Integers:
    effort, room, _, row = footing
    squares = np.full(len(effort), -1, np.int32)  # of the open cells that are in no patch yet
    for y in range(height):
        for left in range(0, width, square_tiles):
            square = y // square_tiles * width + left
            for cell in range(
                cell_of(row, y, left), cell_of(row, y, min(width, left + square_tiles))
            ):
                if effort[cell] == OPEN:
                    squares[cell] = square
    cells, count = np.full(_MOST_WAYPOINTS, cell_of(row, 0, 0), np.int32), 0
    patch = np.empty(square_tiles * square_tiles, np.int32)
    for first in range(len(effort)):
        square = squares[first]
        if square < 0 or count == _MOST_WAYPOINTS:
            continue
        patch[0], squares[first], size, done = first, -1, 1, 0
        while done < size:
            for step in (-row, -1, 1, row):
                if squares[patch[done] + step] == square:
                    patch[size] = patch[done] + step
                    squares[patch[size]] = -1
                    size += 1
            done += 1
        if size >= _FEWEST_TILES:
            cells[count] = _middle(patch[:size], room, row)
            count += 1
    return cells[: max(count, 1)]


def _middle(patch: Integers, room: Integers, row: int) -> int:
    """The most central cell, kept away from walls."""
    total = 0j
    for cell in patch:
        total += cell_centre(row, cell)
    middle, best, least = total * (1 / len(patch)), patch[0], np.inf
    for cell in patch:
        cramped = max(0, _ENOUGH_ROOM - room[cell]) * TILE_PIXELS / ROOM_PER_TILE
        misfit = air_pixels(cell_centre(row, cell), middle) + 1.5 * cramped
        if misfit < least:
            best, least = cell, misfit
    return int(best)


def _share_out(footing: Footing, cells: Integers) -> tuple[Integers, Integers]:
    """Each cell's nearest waypoint and the effort to get there. Ground is shared before walls."""
    effort, _, _, row = footing
    owners, efforts = np.zeros(len(effort), np.int32), np.full(len(effort), _FAR, np.int32)
    queue, is_queued = np.empty(len(effort), np.int32), np.zeros(len(effort), np.uint8)
    for owner, cell in enumerate(cells):
        owners[cell], efforts[cell] = owner, 0
    for too_hard in (WALL, BORDER):
        head, tail = 0, 0
        for cell in range(len(effort)):
            if efforts[cell] < _FAR:
                queue[tail], is_queued[cell] = cell, 1
                tail += 1
        while head != tail:
            cell = queue[head]
            head = head + 1 if head + 1 < len(queue) else 0
            is_queued[cell] = 0
            for step in (-row, -1, 1, row):
                beside = cell + step
                needed = efforts[cell] + (_WALL_EFFORT if too_hard == BORDER else effort[beside])
                if needed < efforts[beside] and effort[beside] < too_hard:
                    owners[beside], efforts[beside] = owners[cell], needed
                    if not is_queued[beside]:
                        queue[tail], is_queued[beside] = beside, 1
                        tail = tail + 1 if tail + 1 < len(queue) else 0
    return owners, efforts


def _link_neighbours(
    footing: Footing, waypoints: Points, owners: Integers, efforts: Integers
) -> Table:
    """The steps between waypoints whose ground touches."""
    links = np.full((len(waypoints), len(waypoints)), NO_WAY, np.int16)
    for cell in range(len(owners) - footing.row):
        for beside in (cell + 1, cell + footing.row):
            one, other, tiles = owners[cell], owners[beside], efforts[cell] + efforts[beside] + 1
            if one != other and tiles < _WALL_EFFORT:
                by_air = air_pixels(waypoints[one], waypoints[other])
                steps = int(max(by_air, tiles * TILE_PIXELS * _CORNER_CUTTING) / STEP_PIXELS)
                links[one, other] = links[other, one] = min(links[one, other], steps)
    return links


def _link_in_sight(footing: Footing, waypoints: Points, links: Table, most_pixels: float) -> None:
    effort, _, _, row = footing
    for one in range(len(waypoints)):
        for other in range(one):
            pixels = air_pixels(waypoints[one], waypoints[other])
            if pixels < most_pixels and is_clear(effort, row, waypoints[one], waypoints[other]):
                links[one, other] = links[other, one] = int(pixels / STEP_PIXELS)


def is_clear(effort: Grid, row: int, start: complex, end: complex) -> bool:
    """Whether the line is on open ground, at a sample for each tile of its longer side."""
    gap, at = (end - start) * (1 / TILE_PIXELS), start * (1 / TILE_PIXELS)
    samples = int(max(abs(gap.real), abs(gap.imag))) + 1
    stride = gap * (1 / samples)
    for _ in range(1, samples):
        at += stride
        if effort[cell_of(row, int(at.imag), int(at.real))] != OPEN:
            return False
    return True


def _shortest_ways(links: Table) -> tuple[Table, Table]:
    """Bellman-Ford with a queue. Links are so alike in length that few are tried twice."""
    count = len(links)
    linked, degrees = np.empty((count, count), np.uint16), np.zeros(count, np.uint16)
    for one in range(count):
        for other in range(count):
            if links[one, other] < NO_WAY:
                linked[one, degrees[one]] = other
                degrees[one] += 1
    steps, following = np.full((count, count), NO_WAY, np.int16), np.empty_like(links)
    queue, is_queued = np.empty(count + 1, np.uint16), np.zeros(count, np.uint8)
    for end in range(count):
        to_end = steps[end]
        for one in range(count):
            following[one, end] = end
        to_end[end], queue[0], head, tail = 0, end, 0, 1
        while head != tail:
            via = queue[head]
            head = head + 1 if head < count else 0
            is_queued[via], so_far = 0, np.int32(to_end[via])
            for at in range(degrees[via]):
                one = linked[via, at]
                if so_far + links[via, one] < to_end[one]:
                    to_end[one], following[one, end] = so_far + links[via, one], via
                    if not is_queued[one]:
                        queue[tail], is_queued[one] = one, 1
                        tail = tail + 1 if tail < count else 0
    return steps, following


def _straighten(footing: Footing, waypoints: Points, steps: Table, following: Table) -> None:
    effort, _, _, row = footing
    for one in range(len(waypoints)):
        for other in range(one):
            start, end = waypoints[one], waypoints[other]
            is_direct = steps[one, other] < _NEARLY_STRAIGHT * air_pixels(start, end) / STEP_PIXELS
            if is_direct and is_clear(effort, row, start, end):
                following[one, other], following[other, one] = other, one
