"""The map stage: from a map's starts and resources to what the later stages ask of it."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.maps.bases import Base, find_bases
from comsat.analytics.maps.geometry import MAX_MAP_TILES, TILE_PIXELS, Points
from comsat.parsers import GameMap, Resource

_SMALLEST_AMOUNT = 200  # fields with less only block a path
_GRID_TILES = MAX_MAP_TILES + 8  # with room for the pictures of resources at the edge


class ResourceKind(IntEnum):
    NONE = 0
    MINERALS = 1
    GAS = 2


class Layout(NamedTuple):
    """Its arrays are shared between the games of a map, so they must not be changed."""

    mains: dict[int, complex]  # by slot
    bases: list[Base]  # the others
    fields: Points
    field_amounts: NDArray[np.int64]
    resource_tiles: NDArray[np.uint8]  # by y and x: the ResourceKind that a click there can hit


def map_layout(game_map: GameMap) -> Layout:
    mains = {start.slot: complex(start.x, start.y) for start in game_map.starts}
    layout = _without_slots(frozenset(mains.values()), game_map.minerals, game_map.geysers)
    return layout._replace(mains=mains)


@lru_cache(64)  # a ladder has few maps, though each game shuffles the slots
def _without_slots(
    mains: frozenset[complex], minerals: tuple[Resource, ...], geysers: tuple[Resource, ...]
) -> Layout:
    fields, gas = _centres(minerals), _centres(geysers)
    amounts = np.array([field.amount for field in minerals], np.int64)
    starts = np.array(list(mains), np.complex128)
    bases = find_bases(starts, fields[amounts >= _SMALLEST_AMOUNT], gas)
    return Layout({}, bases, fields, amounts, _resource_tiles(fields, gas))


def _centres(resources: tuple[Resource, ...]) -> Points:
    return np.array([complex(resource.x, resource.y) for resource in resources], np.complex128)


def _resource_tiles(fields: Points, geysers: Points) -> NDArray[np.uint8]:
    """A resource's picture reaches beyond the tile of its centre."""
    tiles = np.zeros((_GRID_TILES, _GRID_TILES), np.uint8)
    for kind, centres, rows in (
        (ResourceKind.MINERALS, fields, range(-1, 2)),
        (ResourceKind.GAS, geysers, range(-2, 1)),
    ):
        x, y = centres.real.astype(int) // TILE_PIXELS, centres.imag.astype(int) // TILE_PIXELS
        for down in rows:
            for across in range(-2, 2):
                tiles[(y + down) % _GRID_TILES, (x + across) % _GRID_TILES] = kind
    return tiles
