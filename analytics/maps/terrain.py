"""What each tile of a map is, by the table that `tools.learn_terrain` learnt from real games."""

import csv
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.maps.geometry import MAX_MAP_TILES, Grid
from comsat.parsers import GameMap

TILE_IDS = 1 << 16
GROUND_SIGNS = "?#-."  # in the table, in the order of Ground

_LEAST_KNOWN_SHARE = 0.8
_LEAST_BUILDABLE_SHARE = 0.02

TileTable = Mapping[str, Grid]  # by tileset: the Ground of every tile id


class Ground(IntEnum):
    UNKNOWN = 0
    BLOCKED = 1
    WALKABLE = 2
    BUILDABLE = 3  # and walkable


class Terrain(NamedTuple):
    """If it is not known, all its ground is UNKNOWN and every distance is by air."""

    ground: Grid  # by y and x
    is_known: bool


def map_terrain(game_map: GameMap, table: TileTable) -> Terrain:
    ids = tile_ids(game_map)
    if game_map.tiles and game_map.tileset and game_map.tileset in table:
        ground = table[game_map.tileset].take(ids)
        if (
            np.count_nonzero(ground) >= _LEAST_KNOWN_SHARE * ground.size
            and np.count_nonzero(ground == Ground.BUILDABLE.value)
            >= _LEAST_BUILDABLE_SHARE * ground.size
        ):
            return Terrain(ground, True)
    return Terrain(np.zeros(ids.shape, np.uint8), False)


def tile_ids(game_map: GameMap) -> NDArray[np.uint16]:
    """By y and x. A lost map has a size that the game allows, and tiles of id 0."""
    sides = game_map.height_tiles, game_map.width_tiles
    height, width = (side if 0 < side <= MAX_MAP_TILES else MAX_MAP_TILES for side in sides)
    if len(game_map.tiles) != 2 * height * width:
        return np.zeros((height, width), np.uint16)
    return np.frombuffer(game_map.tiles, "<u2").reshape(height, width)


@cache
def learnt_table() -> TileTable:
    text = files("comsat.analytics.maps").joinpath("tiles.csv").read_text(encoding="utf-8")
    return parse_table(text.splitlines())


def parse_table(lines: Iterable[str]) -> TileTable:
    """Each sign of a row stands for `ids_per_sign` tile ids, from `first_id` on."""
    table: dict[str, Grid] = {}
    to_ground = bytes.maketrans(GROUND_SIGNS.encode(), bytes(Ground))
    for tileset, first_id, ids_per_sign, signs in list(csv.reader(lines))[1:]:
        if tileset not in table:
            table[tileset] = np.zeros(TILE_IDS, np.uint8)
        run = np.frombuffer(signs.encode().translate(to_ground), np.uint8).repeat(int(ids_per_sign))
        table[tileset][int(first_id) : int(first_id) + len(run)] = run
    return table
