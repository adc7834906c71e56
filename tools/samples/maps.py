"""The samples' maps. Half of each is described, and the other is that half turned round."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.maps.terrain import Ground
from tools.replay_writer import placed_unit, write_map

Tile = tuple[int, int]

MAP_TILES = 128
_TILE_IDS = {Ground.BLOCKED: 1600, Ground.WALKABLE: 4800, Ground.BUILDABLE: 3200}  # of Jungle
_MINERAL_FIELD, _GEYSER, _START = 176, 188, 214
_BUMP_TILES = 4  # the length of an edge's bumps


class Base(NamedTuple):
    """Minerals lie to the left and the geyser above, or with a `turn` of -1 right and below."""

    depot: Tile  # its top left
    turn: int = 1

    @property
    def centre(self) -> tuple[int, int]:
        return self.depot[0] * 32 + 64, self.depot[1] * 32 + 48

    @property
    def geyser(self) -> Tile:
        return self.depot[0], self.depot[1] + (-5 if self.turn > 0 else 6)

    @property
    def geyser_centre(self) -> tuple[int, int]:
        return self.centre[0], self.centre[1] - 176 * self.turn

    @property
    def fields(self) -> list[tuple[int, int]]:
        x, y = self.centre
        return [
            (x - self.turn * (192 + 32 * (n % 2)), y + self.turn * (32 * n - 96)) for n in range(8)
        ]

    @property
    def point(self) -> complex:
        return complex(*self.centre)

    @property
    def mineral_line(self) -> complex:
        return self.point - 120 * self.turn

    def turned(self) -> "Base":
        return Base((MAP_TILES - 4 - self.depot[0], MAP_TILES - 3 - self.depot[1]), -self.turn)


class Patch(NamedTuple):
    """A rounded box of ground, in tiles."""

    centre: complex
    half_width: int
    half_height: int


class Passage(NamedTuple):
    """A ramp, choke or bridge, in tiles. Nothing can be built on it."""

    start: complex
    end: complex
    width: int


class SampleMap(NamedTuple):
    name: bytes
    file: str
    own_bases: tuple[Base, ...]  # the first player's main, natural, third and the rest
    plateaus: tuple[Patch, ...]  # one for each of those
    plains: tuple[Patch, ...]
    rocks: tuple[Patch, ...]
    passages: tuple[Passage, ...]  # the main's ramp and the natural's choke come first
    battlefields: tuple[complex, ...]  # the tiles at which armies meet in the open

    def bases(self, slot: int) -> list[Base]:
        return [base.turned() if slot else base for base in self.own_bases]


def pixels_of(tile: complex, slot: int) -> complex:
    """A place of the described half, or the second player's match for it."""
    return 32 * (complex(MAP_TILES, MAP_TILES) - tile if slot else tile)


def write_bases(name: bytes, sides: Sequence[Sequence[Base]], tile_ids: Sequence[int]) -> bytes:
    """A map on which each slot starts at the first of its bases."""
    units = [placed_unit(_START, *bases[0].centre, slot) for slot, bases in enumerate(sides)]
    for base in (base for bases in sides for base in bases):
        units += [placed_unit(_MINERAL_FIELD, *field, amount=1500) for field in base.fields]
        units.append(placed_unit(_GEYSER, *base.geyser_centre, amount=5000))
    return write_map(name, MAP_TILES, units, tile_ids)


@cache
def chk_of(game_map: SampleMap) -> bytes:
    tile_ids = [_TILE_IDS[ground] for row in ground_of(game_map) for ground in row]
    return write_bases(game_map.name, [game_map.bases(0), game_map.bases(1)], tile_ids)


@cache
def ground_of(game_map: SampleMap) -> list[list[Ground]]:
    """By y and x."""
    y, x = np.mgrid[:MAP_TILES, :MAP_TILES] + 0.5
    bumps = _bumps(random.Random(game_map.name))

    def patch(shape: Patch, margin: int = 0) -> NDArray[np.bool_]:
        across = (x - shape.centre.real) / (shape.half_width + margin + bumps)
        down = (y - shape.centre.imag) / (shape.half_height + margin + bumps)
        return np.asarray(abs(across * across * across) + abs(down * down * down) < 1)

    def passage(way: Passage) -> NDArray[np.bool_]:
        right, down = x - way.start.real, y - way.start.imag
        dx, dy = (way.end - way.start).real, (way.end - way.start).imag
        share = np.clip((right * dx + down * dy) / (dx * dx + dy * dy), 0, 1)
        return np.asarray((right - share * dx) ** 2 + (down - share * dy) ** 2 < way.width**2 / 4)

    ground = np.full((MAP_TILES, MAP_TILES), Ground.BLOCKED)

    def paint(kind: Ground, shapes: Iterable[NDArray[np.bool_]]) -> None:
        for shape in shapes:
            ground[shape | shape[::-1, ::-1]] = kind

    paint(Ground.WALKABLE, map(patch, game_map.plains))
    paint(Ground.BLOCKED, map(patch, game_map.rocks))
    paint(Ground.BLOCKED, (patch(plateau, margin=3) for plateau in game_map.plateaus))  # cliffs
    paint(Ground.BUILDABLE, map(patch, game_map.plateaus))
    paint(Ground.WALKABLE, map(passage, game_map.passages))
    return [list(map(Ground, row)) for row in ground.tolist()]


def _bumps(dice: random.Random) -> NDArray[np.float64]:
    """Smooth noise, of a tile or so each way."""
    knots = MAP_TILES // _BUMP_TILES + 1
    noise = np.array([[dice.randint(-3, 3) / 2 for _ in range(knots)] for _ in range(knots)])
    before, past = np.divmod(np.arange(MAP_TILES), _BUMP_TILES)
    share = past[:, None] / _BUMP_TILES
    for _ in range(2):
        noise = (noise[before] * (1 - share) + noise[before + 1] * share).T
    return noise


MAPS = (
    SampleMap(
        b"\x03Twin \x04Mesa 1.1",
        "(2)TwinMesa1.1.scx",
        (Base((10, 11)), Base((11, 44)), Base((54, 9)), Base((10, 82)), Base((30, 114))),
        plateaus=(
            *(Patch(18 + 15j, 19, 16), Patch(15 + 46j, 14, 11), Patch(55 + 10j, 12, 10)),
            *(Patch(12 + 83j, 12, 10), Patch(31 + 116j, 13, 11)),
        ),
        plains=(Patch(64 + 64j, 40, 42), Patch(22 + 66j, 18, 7), Patch(24 + 100j, 22, 10)),
        rocks=(Patch(64 + 64j, 5, 5), Patch(43 + 76j, 4, 8), Patch(58 + 42j, 7, 3)),
        passages=(
            *(Passage(23 + 27j, 22 + 38j, 3), Passage(27 + 48j, 36 + 51j, 7)),
            *(Passage(60 + 18j, 62 + 28j, 5), Passage(22 + 83j, 32 + 82j, 5)),
            Passage(36 + 107j, 40 + 97j, 5),
        ),
        battlefields=(52 + 56j, 58 + 76j),
    ),
    SampleMap(
        b"Long Ravine 2.0",
        "(2)Long_Ravine_2.0.scx",
        (Base((10, 111)), Base((50, 115)), Base((10, 70)), Base((12, 14)), Base((8, 42))),
        plateaus=(
            *(Patch(17 + 110j, 18, 19), Patch(53 + 115j, 13, 12), Patch(13 + 72j, 13, 11)),
            *(Patch(15 + 14j, 14, 12), Patch(10 + 43j, 11, 10)),
        ),
        plains=(Patch(64 + 64j, 42, 16), Patch(56 + 88j, 25, 14), Patch(37 + 36j, 15, 24)),
        rocks=(Patch(47 + 47j, 11, 3), Patch(47 + 77j, 4, 4), Patch(70 + 82j, 6, 5)),
        passages=(
            *(Passage(31 + 104j, 45 + 107j, 3), Passage(57 + 105j, 58 + 95j, 7)),
            *(Passage(24 + 70j, 34 + 67j, 5), Passage(25 + 19j, 35 + 26j, 5)),
            Passage(19 + 43j, 29 + 42j, 4),
        ),
        battlefields=(64 + 64j, 57 + 76j),
    ),
    SampleMap(
        b"Cold Crossing",
        "(2)ColdCrossing.scx",
        (Base((9, 54)), Base((11, 90)), Base((12, 14)), Base((38, 115))),
        plateaus=(
            *(Patch(15 + 57j, 17, 20), Patch(15 + 92j, 14, 11), Patch(15 + 15j, 14, 12)),
            Patch(40 + 117j, 12, 10),
        ),
        plains=(Patch(46 + 58j, 14, 50), Patch(34 + 30j, 22, 8)),
        rocks=(Patch(46 + 52j, 3, 7), Patch(49 + 22j, 4, 4)),
        passages=(
            *(Passage(21 + 73j, 22 + 84j, 3), Passage(27 + 91j, 38 + 88j, 7)),
            *(Passage(26 + 19j, 37 + 25j, 5), Passage(45 + 109j, 47 + 99j, 5)),
            *(Passage(54 + 69j, 74 + 59j, 9), Passage(53 + 94j, 75 + 98j, 5)),
        ),
        battlefields=(64 + 64j, 48 + 74j),
    ),
)
