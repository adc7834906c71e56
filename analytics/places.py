"""Where a building stands, in players' terms."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Points
from comsat.analytics.economy.rules import RULES
from comsat.broodwar import parse_time
from comsat.parsers import GameMap, Resource
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

BASE_PIXELS = 380  # a base's resources lie this near its depot
FEWEST_FIELDS = 4  # fewer are a wall, or a block on an island
_HOME_PIXELS = 1100  # a main and its natural
_NATURAL_PIXELS = 1400
_LAST_PROXY_FRAME = parse_time("6:00")
_AROUND_A_BASE_PIXELS = 640

# A building that a worker placed, with its centre.
SITE = np.dtype(
    [("centre", "c16"), ("item", "i4"), ("frame", "i4"), ("cancelled", "?"), ("place", "u1")],
    align=True,
)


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


def distances_to_nearest(points: Points, others: Points | Sequence[complex]) -> NDArray[np.float64]:
    gaps = np.asarray(others)[:, None] - points  # NumPy is quick along the longer side
    distances: NDArray[np.float64] = abs(gaps).min(axis=0, initial=np.inf)
    return distances


def distance_to_nearest(point: complex, others: Points) -> float:
    pixels = inf
    for other in others:
        pixels = min(pixels, abs(point - other))
    return pixels


def is_within(across: float, down: float, pixels: int) -> bool:
    return bool(across * across + down * down < pixels * pixels)


def find_places(sites: Rows, game_map: GameMap, slot: int, enemies: set[int]) -> None:
    """Fill in the place of each of a player's buildings, which come in the order built."""
    starts = {start.slot: complex(start.x, start.y) for start in game_map.starts}
    if slot in starts:
        enemy_mains = np.array([starts[e] for e in enemies if e in starts], np.complex128)
        _place(sites, resource_table(game_map.minerals), starts[slot], enemy_mains)


@kernel
def _place(sites: Rows, fields: Rows, main: complex, enemy_mains: Points) -> None:
    claimed, far = np.empty(len(fields), np.bool_), np.empty(len(sites), np.bool_)
    claimed[:] = False
    _claim(main, fields, claimed)
    for index in range(len(sites)):
        sites[index]["place"], centre = Place.HOME.value, sites[index]["centre"]
        to_enemy = distance_to_nearest(centre, enemy_mains)
        far[index] = abs(centre - main) > max(_HOME_PIXELS, 0.55 * to_enemy)
    has_natural = False
    for depot in sites:
        if not RULES[depot["item"]]["depot"]:
            continue
        is_base = _free_fields(depot["centre"], fields, claimed) >= FEWEST_FIELDS
        if is_base and not has_natural and abs(depot["centre"] - main) < _NATURAL_PIXELS:
            _settle_natural(sites, depot["centre"], main)
            depot["place"], has_natural = Place.NATURAL.value, not depot["cancelled"]
        elif is_base:
            depot["place"] = Place.EXPANSION.value
        if is_base and not depot["cancelled"]:
            _claim(depot["centre"], fields, claimed)
        # A depot too late for a proxy is at a base that we cannot make out.
        if is_base or depot["frame"] > _LAST_PROXY_FRAME:
            for index in range(len(sites)):
                far[index] &= abs(sites[index]["centre"] - depot["centre"]) > _AROUND_A_BASE_PIXELS
    for index in range(len(sites)):
        if far[index]:
            is_proxy = _is_proxy(sites[index], enemy_mains)
            sites[index]["place"] = Place.PROXY.value if is_proxy else Place.AFIELD.value


def _claim(depot: complex, fields: Rows, claimed: Rows) -> None:
    for field in range(len(fields)):
        claimed[field] |= _is_mined_from(depot, fields, field)


def _free_fields(depot: complex, fields: Rows, claimed: Rows) -> int:
    count = 0
    for field in range(len(fields)):
        count += not claimed[field] and _is_mined_from(depot, fields, field)
    return count


def _is_mined_from(depot: complex, fields: Rows, field: int) -> bool:
    return is_within(fields[field, 0] - depot.real, fields[field, 1] - depot.imag, BASE_PIXELS)


def _settle_natural(sites: Rows, natural: complex, main: complex) -> None:
    for site in sites:
        reach = min(abs(site["centre"] - main), _AROUND_A_BASE_PIXELS)
        if abs(site["centre"] - natural) < reach and not RULES[site["item"]]["depot"]:
            site["place"] = Place.NATURAL.value


def _is_proxy(site: Any, enemy_mains: Points) -> bool:
    """A refinery has to be near the enemy for that."""
    near_enemy = distance_to_nearest(site["centre"], enemy_mains) < _NATURAL_PIXELS
    could_be = near_enemy or not RULES[site["item"]]["refinery"]
    return bool(could_be and site["frame"] <= _LAST_PROXY_FRAME)
