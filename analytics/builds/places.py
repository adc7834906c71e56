"""Where a building stands, in players' terms."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.economy.rules import RULES
from comsat.parsers import GameMap
from comsat.parsers.replay.commands import Rows

BASE_PIXELS = 380  # a base's resources lie this near its depot
_FEWEST_FIELDS = 4  # fewer are a wall, or a block on an island
_HOME_PIXELS = 1100  # a main and its natural
_AROUND_A_BASE_PIXELS = 640


class Place(IntEnum):
    NOWHERE = 0  # not placed by a worker
    HOME = 1
    EXPANSION = 2
    PROXY = 3


def find_places(
    items: NDArray[np.int32], sites: Rows, game_map: GameMap, slot: int, enemies: set[int]
) -> NDArray[np.uint8]:
    """The place of each of a player's buildings. `sites` are their centres, in the order built."""
    places = np.full(len(items), Place.HOME, np.uint8)
    starts = {start.slot: complex(start.x, start.y) for start in game_map.starts}
    if slot not in starts or not len(items):
        return places
    points = sites["x"] + 1j * sites["y"]
    fields = np.array([complex(field.x, field.y) for field in game_map.minerals])
    unclaimed = abs(fields - starts[slot]) > BASE_PIXELS
    to_enemy = np.min([abs(points - starts[e]) for e in enemies if e in starts] or [np.inf], axis=0)
    to_home = abs(points - starts[slot])
    far = (to_home > _HOME_PIXELS) & (to_home > 0.55 * to_enemy)
    for index in np.flatnonzero(RULES["depot"][items]):
        near = abs(fields - points[index]) < BASE_PIXELS
        if (near & unclaimed).sum() >= _FEWEST_FIELDS:
            places[index] = Place.EXPANSION
            unclaimed &= ~near
            far &= abs(points - points[index]) > _AROUND_A_BASE_PIXELS
    places[far] = Place.PROXY
    return places
