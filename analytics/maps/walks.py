"""A few ways over a map's tiles, for a question that cannot wait for Numba to load.

`Routes` has all the ways of a map at once, which only a kernel can work out quickly.
"""

from itertools import pairwise

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.maps.footing import (
    OPEN,
    WALL,
    add_minerals,
    cell_centre,
    cell_of,
    ground_effort,
)
from comsat.analytics.maps.geometry import Points, tile_of
from comsat.analytics.maps.terrain import Terrain
from comsat.analytics.maps.waypoints import is_clear

Path = tuple[complex, ...]  # the corners of a way, with both its ends

_MOVES = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_STRIDE_TILES = 2  # between the points at which a way may bend


def path_pixels(path: Path) -> float:
    return sum(abs(end - start) for start, end in pairwise(path))


def point_on(path: Path, pixels: float) -> complex:
    """Where a walker is after so many pixels."""
    for start, end in pairwise(path):
        if pixels < abs(end - start):
            return (
                start + (end - start) * max(pixels, 0) / abs(end - start) if pixels > 0 else start
            )
        pixels -= abs(end - start)
    return path[-1]


class Walks:
    """Where the terrain is not known, every way is straight."""

    def __init__(self, terrain: Terrain, fields: Points) -> None:
        self._terrain, self._row = terrain, terrain.ground.shape[1] + 2
        self._effort = ground_effort(terrain.ground)
        add_minerals(self._effort, terrain.ground, fields)
        self._open = np.flatnonzero(self._effort == OPEN)
        self._steps = np.array([down * self._row + right for down, right in _MOVES])
        self._costs = self._step_costs()
        self._floods: dict[int, Floats] = {}
        self._paths: dict[tuple[complex, complex], Path | None] = {}

    def path(self, start: complex, end: complex) -> Path | None:
        """None if there is no way by ground. Ways to or from one point are found together."""
        if start == end or not self._terrain.is_known:
            return start, end
        if (start, end) not in self._paths:
            if self._cell(start) in self._floods and self._cell(end) not in self._floods:
                start, end = end, start
                back = self.path(start, end)
                return back and back[::-1]
            found = self._paths[start, end] = self._way(start, end)
            self._paths[end, start] = found and found[::-1]
        return self._paths[start, end]

    def _cell(self, point: complex) -> int:
        """A point that is not on ground counts as the nearest that is."""
        cell = cell_of(self._row, *tile_of(self._terrain.ground, point))
        if self._effort[cell] < WALL or not len(self._open):
            return cell
        (ys, xs), (y, x) = np.divmod(self._open, self._row), divmod(cell, self._row)
        return int(self._open[np.hypot(ys - y, xs - x).argmin()])

    def _step_costs(self) -> Floats:
        """By cell and move. Nothing squeezes between two corners."""
        effort = np.where(self._effort < WALL, self._effort, np.inf)

        def beside(down: int, right: int) -> Floats:
            return np.roll(effort, -(down * self._row + right))

        costs = []
        for down, right in _MOVES:
            hardest = np.maximum.reduce([beside(down, right), beside(down, 0), beside(0, right)])
            costs.append(np.maximum(hardest, effort) * abs(complex(down, right)))
        return np.stack(costs, axis=1)

    def _flood(self, source: int) -> Floats:
        """The effort from each cell to the source, by Bellman-Ford on a whole front at a time."""
        if source not in self._floods:
            efforts = np.full(len(self._effort), np.inf)
            efforts[source], front = 0, np.array([source])
            places = np.empty(len(efforts), np.intp)
            while len(front):
                cells = front[:, None] + self._steps
                needed = efforts[front, None] + self._costs[front]
                is_better = needed < efforts[cells] - 1e-6
                cells = cells[is_better]
                np.minimum.at(efforts, cells, needed[is_better])
                places[cells] = order = np.arange(len(cells))
                front = cells[places[cells] == order]  # each once, without np.unique's sorting
            self._floods[source] = efforts
        return self._floods[source]

    def _way(self, start: complex, end: complex) -> Path | None:
        efforts, cells = self._flood(self._cell(end)), [self._cell(start)]
        if efforts[cells[0]] == np.inf:
            return None
        while efforts[cell := cells[-1]]:
            move = (efforts[cell + self._steps] + self._costs[cell]).argmin()
            cells.append(cell + int(self._steps[move]))
        points = [cell_centre(self._row, cell) for cell in cells[1:-1:_STRIDE_TILES]]
        corners = [start]
        for point, following in pairwise([*points, end]):
            if not is_clear(self._effort, self._row, corners[-1], following):
                corners.append(point)
        return *corners, end
