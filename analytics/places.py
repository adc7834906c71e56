"""Where a building stands, in players' terms."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Points
from comsat.analytics.economy.rules import RULES
from comsat.broodwar import parse_time
from comsat.parsers import GameMap, Resource
from comsat.parsers.replay.commands import Rows

BASE_PIXELS = 380  # a base's resources lie this near its depot
FEWEST_FIELDS = 4  # fewer are a wall, or a block on an island
_HOME_PIXELS = 1100  # a main and its natural
_NATURAL_PIXELS = 1400
_LAST_PROXY_FRAME = parse_time("6:00")
_AROUND_A_BASE_PIXELS = 640


class Place(IntEnum):
    NOWHERE = 0  # not placed by a worker, or the map is lost
    HOME = 1
    NATURAL = 2
    EXPANSION = 3
    PROXY = 4
    AFIELD = 5  # far from home, too late to be called a proxy


@lru_cache(64)  # a ladder has few maps
def resource_table(resources: tuple[Resource, ...]) -> NDArray[np.int64]:
    """A row of x, y and amount for each."""
    table = np.fromiter(chain.from_iterable(resources), np.int64).reshape(-1, 3)
    table.flags.writeable = False
    return table


def distance_to_nearest(points: Points, others: Points | Sequence[complex]) -> NDArray[np.float64]:
    gaps = np.asarray(others)[:, None] - points  # NumPy is quick along the longer side
    distances: NDArray[np.float64] = abs(gaps).min(axis=0, initial=np.inf)
    return distances


def find_places(
    items: NDArray[np.int32],
    frames: NDArray[np.int32],
    cancelled: NDArray[np.bool_],
    sites: Rows,
    game_map: GameMap,
    slot: int,
    enemies: set[int],
) -> NDArray[np.uint8]:
    """The place of each of a player's buildings. `sites` are their centres, in the order built."""
    places = np.full(len(items), Place.HOME, np.uint8)
    starts = {start.slot: complex(start.x, start.y) for start in game_map.starts}
    if slot not in starts or not len(items):
        return np.full(len(items), Place.NOWHERE, np.uint8)
    points = sites["x"] + 1j * sites["y"]
    is_depot = RULES["depot"][items] == 1
    minerals = resource_table(game_map.minerals if is_depot.any() else ())
    fields = minerals[:, 0] + 1j * minerals[:, 1]
    unclaimed = abs(fields - starts[slot]) > BASE_PIXELS
    to_enemy = np.min([abs(points - starts[e]) for e in enemies if e in starts] or [np.inf], axis=0)
    to_home = abs(points - starts[slot])
    far = (to_home > _HOME_PIXELS) & (to_home > 0.55 * to_enemy)
    has_natural = False
    for index in np.flatnonzero(is_depot):
        near = abs(fields - points[index]) < BASE_PIXELS
        if (near & unclaimed).sum() < FEWEST_FIELDS:
            continue
        to_base = abs(points - points[index])
        if to_home[index] < _NATURAL_PIXELS and not has_natural:
            places[(to_base < np.minimum(to_home, _AROUND_A_BASE_PIXELS)) & ~is_depot] = (
                Place.NATURAL
            )
            places[index], has_natural = Place.NATURAL, not cancelled[index]
        else:
            places[index] = Place.EXPANSION
        unclaimed &= ~near | cancelled[index]
        far &= to_base > _AROUND_A_BASE_PIXELS
    for depot in points[
        is_depot & (frames > _LAST_PROXY_FRAME)
    ]:  # at a base that we cannot make out
        far &= abs(points - depot) > _AROUND_A_BASE_PIXELS
    is_gas = RULES["refinery"][items] == 1
    is_proxy = (frames <= _LAST_PROXY_FRAME) & (~is_gas | (to_enemy < _NATURAL_PIXELS))
    places[far] = np.where(is_proxy, Place.PROXY, Place.AFIELD)[far]
    return places
