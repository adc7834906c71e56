"""The map stage: from a map's tiles, starts and resources to what the later stages ask of it."""

from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Booleans
from comsat.analytics.maps.bases import BASE_PIXELS, FEWEST_FIELDS, Base, describe_bases
from comsat.analytics.maps.depots import find_depots
from comsat.analytics.maps.footing import find_footing
from comsat.analytics.maps.geometry import (
    MAX_MAP_TILES,
    TILE_PIXELS,
    Grid,
    Points,
    are_within,
    tile_of,
)
from comsat.analytics.maps.regions import NO_BASE, find_regions
from comsat.analytics.maps.routes import Routes
from comsat.analytics.maps.terrain import Ground, Terrain, TileTable, learnt_table, map_terrain
from comsat.analytics.maps.waypoints import find_routes
from comsat.parsers import GameMap, Resource, StartLocation
from comsat.parsers.kernel import kernel

_SMALLEST_AMOUNT = 200  # fields with less only block a path
_GRID_TILES = MAX_MAP_TILES + 8  # with room for the pictures of resources at the edge
_SQUARE_TILES = 8  # between waypoints, or more on a large map
_SQUARES_ACROSS = 16
# How far a base's area can reach from its depot.
_MAIN_PIXELS, _MAIN_BY_AIR_PIXELS, _EXPANSION_PIXELS = 1250, 768, 480


class ResourceKind(IntEnum):
    NONE = 0
    MINERALS = 1
    GAS = 2


class Layout(NamedTuple):
    """Its arrays are shared between the games of a map, so they must not be changed."""

    mains: dict[int, complex]  # the starts, by slot
    bases: list[Base]  # the mains come first
    fields: Points
    field_amounts: NDArray[np.int64]
    resource_tiles: NDArray[np.uint8]  # by y and x: the ResourceKind that a click there can hit
    terrain: Terrain
    regions: Grid  # by y and x: a place in `bases`, or NO_BASE
    routes: Routes
    main_bases: dict[int, int]  # by slot: a place in `bases`. An observer's start has none


def map_layout(game_map: GameMap) -> Layout:
    starts = tuple(sorted(start._replace(slot=0) for start in game_map.starts))
    return with_starts(_without_slots(replace(game_map, name="", starts=starts)), game_map.starts)


def base_at(layout: Layout, point: complex) -> int | None:
    """The base whose area a point is in, by its place in `layout.bases`."""
    at = int(layout.regions[tile_of(layout.regions, point)])
    return None if at == NO_BASE else at


def main_of(layout: Layout, at: int) -> int | None:
    """The main that this base is, or is the natural of."""
    return at if layout.bases[at].is_main else layout.bases[at].natural_of


def with_starts(layout: Layout, starts: tuple[StartLocation, ...]) -> Layout:
    mains = {start.slot: complex(start.x, start.y) for start in starts}
    places = {base.centre: at for at, base in enumerate(layout.bases) if base.is_main}
    main_bases = {slot: places[main] for slot, main in mains.items() if main in places}
    return layout._replace(mains=mains, main_bases=main_bases)


@lru_cache(16)  # a ladder has few maps, though each game shuffles the slots
def _without_slots(game_map: GameMap) -> Layout:
    return survey_map(game_map, learnt_table())


def survey_map(game_map: GameMap, table: TileTable) -> Layout:
    """A layout by this table of tiles, with nobody's slot in it yet."""
    terrain = map_terrain(game_map, table)
    fields, gas = _centres(game_map.minerals), _centres(game_map.geysers)
    amounts = np.array([field.amount for field in game_map.minerals], np.int64)
    rich = np.unique(fields[amounts >= _SMALLEST_AMOUNT])  # money maps stack hundreds on one spot
    mains = _playable_starts(game_map.starts, rich)
    if terrain.is_known:
        ground, walls, main_pixels = terrain.ground, fields, _MAIN_PIXELS
        square_tiles = max(_SQUARE_TILES, isqrt(ground.size) // _SQUARES_ACROSS)
    else:  # a plain, with one waypoint
        ground = np.full_like(terrain.ground, Ground.BUILDABLE)
        walls, main_pixels, square_tiles = fields[:0], _MAIN_BY_AIR_PIXELS, MAX_MAP_TILES
    depots, has_gas, routes, regions = _survey(
        Terrain(ground, terrain.is_known), mains, rich, gas, walls, square_tiles, main_pixels
    )
    bases = describe_bases(depots.tolist(), has_gas.tolist(), len(mains), routes)
    clickable = _resource_tiles(fields, gas)
    return Layout({}, bases, fields, amounts, clickable, terrain, regions, routes, {})


@kernel
def _survey(
    terrain: Terrain,
    mains: Points,
    fields: Points,
    geysers: Points,
    walls: Points,
    square_tiles: int,
    main_pixels: int,
) -> tuple[Points, Booleans, Routes, Grid]:
    height, width = terrain.ground.shape
    depots, has_gas = find_depots(terrain, mains, fields, geysers)
    footing = find_footing(terrain.ground, walls)
    routes = find_routes(footing, height, width, square_tiles)
    reaches = np.empty(len(depots))
    for at in range(len(depots)):
        reaches[at] = main_pixels if at < len(mains) else _EXPANSION_PIXELS
    regions = find_regions(footing, height, width, depots, reaches, routes.waypoints)
    return depots, has_gas, routes, regions


def _playable_starts(starts: tuple[StartLocation, ...], fields: Points) -> Points:
    """Maps for observers give them starts too: in a huddle, or with no minerals."""
    points = np.unique(np.array([complex(start.x, start.y) for start in starts], np.complex128))
    has_minerals = are_within(points, fields[:, None], BASE_PIXELS).sum(axis=0) >= FEWEST_FIELDS
    is_apart = are_within(points, points[:, None], BASE_PIXELS).sum(axis=0) == 1
    for is_playable in (has_minerals & is_apart, has_minerals):
        if is_playable.sum() >= 2:
            return points.compress(is_playable)
    return points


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
