"""Whose base a point is at, as the game goes on. A base is known by its place in the layout's."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.builds.build_order import InferredGame
from comsat.analytics.maps.geometry import (
    MAX_MAP_TILES,
    TILE_PIXELS,
    Grid,
    Points,
    air_pixels,
    tile_of,
)
from comsat.analytics.maps.regions import NO_BASE
from comsat.analytics.story.events.log import NOBODY, EventKind, Log, add_entry
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.records import point_of
from comsat.broodwar import parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.limits import SLOTS
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_PERIOD_FRAMES, _MOST_PERIODS = 120, 5000
_DOORSTEP_PIXELS = 640  # from a depot. An army this near is at the base, though not in it
_CELL_TILES = 2
_CELL_PIXELS = _CELL_TILES * TILE_PIXELS
_CELLS = MAX_MAP_TILES // _CELL_TILES
_ON_SITE_PIXELS = 256
_RUINS_FRAMES = parse_time("0:45")  # a base outlasts its depot, whose end is only estimated


class Territory(NamedTuple):
    regions: Grid
    cells: Rows  # by `cell_of`: the base that it is in or at the door of, or NOBODY
    depots: Points
    homes: Integers  # by base: a natural's main, or else itself
    starts: Integers  # by base: the slot that starts there, or NOBODY
    teams: Integers  # by start slot, or NOBODY
    end_frames: Integers  # by start slot
    holders: Rows  # by period and base: a start slot, or NOBODY
    mined_frames: Integers  # by base: when it first had a depot, or NEVER


def unclaimed_territory(game: InferredGame, slots: Collection[int]) -> Territory:
    """Those of the `slots` that have no army are computers, each taken for a team of its own."""
    layout, sides = game.layout, game.lives.sides
    teams, end_frames = sides.teams.copy(), sides.end_frames.copy()
    starts = np.full(len(layout.bases), NOBODY, np.int32)
    last_frame = int(end_frames.max())
    for slot in slots:
        if teams[slot] == NOBODY:
            teams[slot], end_frames[slot] = SLOTS + slot, last_frame
        if slot in layout.main_bases:
            starts[layout.main_bases[slot]] = slot
    homes = [at if b.natural_of is None else b.natural_of for at, b in enumerate(layout.bases)]
    return Territory(
        layout.regions,
        np.full(_CELLS * _CELLS, NOBODY, np.int16),
        np.array([base.centre for base in layout.bases], np.complex128),
        np.array(homes, np.int32),
        starts,
        teams,
        end_frames,
        np.empty((min(last_frame // _PERIOD_FRAMES + 1, _MOST_PERIODS), len(homes)), np.int8),
        np.where(starts == NOBODY, np.int32(NEVER), np.int32(0)),
    )


def claim_territory(land: Territory, lives: Rows, actions: Rows, log: Log) -> None:
    """A main and its natural are the starter's until they leave, and any base its last builder's.

    A Command Center that lands at a new base is logged as an expansion.
    """
    _mark_cells(land.cells, land.regions, land.depots)
    land.holders[:] = NOBODY
    since_frames = np.full(land.holders.shape, -NEVER, np.int32)
    for base, home in enumerate(land.homes):
        if land.starts[home] != NOBODY:
            _hold(land, since_frames, base, land.starts[home], -NEVER, NEVER)
    built_frames = np.full((SLOTS, len(land.depots)), NEVER)
    for life in lives:
        if KINDS[life["item"]]["is_depot"]:
            placed = life
            for _ in range(2):  # a Hive was a Lair, which was a Hatchery
                if placed["former"] >= 0 and KINDS[lives[placed["former"]]["item"]]["is_depot"]:
                    placed = lives[placed["former"]]
            base, army = _site_at(land, point_of(placed)), life["army"]
            if base != NOBODY and placed["x"] >= 0:
                end_frame = min(life["until_frame"], life["death_frame"] + _RUINS_FRAMES)
                _hold(land, since_frames, base, army, life["start_frame"], end_frame)
                built_frames[army, base] = min(built_frames[army, base], life["start_frame"])
    for action in actions:
        if action["order"] == op.ORDER_LAND and action["opcode"] == op.BUILD:
            item, frame, army = action["item"], action["frame"], action["army"]
            base = _site_at(land, point_of(action))
            is_new = base != NOBODY and frame < built_frames[army, base]
            if is_new and item >= 0 and KINDS[item]["is_depot"]:
                built_frames[army, base] = frame
                _hold(land, since_frames, base, army, frame, NEVER)
                row = add_entry(log, EventKind.EXPAND.value, frame, army, NOBODY, point_of(action))
                log.entries[row]["item"] = item
    for base in range(len(land.depots)):
        land.mined_frames[base] = min(land.mined_frames[base], built_frames[:, base].min())


def base_in(regions: Grid, point: complex) -> int:
    """The base whose area a point is in, or NOBODY."""
    base = int(regions[tile_of(regions, point)])
    return NOBODY if base == NO_BASE else base


def cell_of(point: complex) -> int:
    y, x = max(int(point.imag), 0) // _CELL_PIXELS, max(int(point.real), 0) // _CELL_PIXELS
    return min(y, _CELLS - 1) * _CELLS + min(x, _CELLS - 1)


def base_near(land: Territory, point: complex) -> int:
    """The base that a point is in or at the door of, or NOBODY."""
    return int(land.cells[cell_of(point)])


def holder_at(land: Territory, point: complex, frame: int) -> int:
    base = base_near(land, point)
    return NOBODY if base == NOBODY else int(holders_at(land, frame)[base])


def holders_at(land: Territory, frame: int) -> Rows:
    holders: Rows = land.holders[_period(land, frame)]
    return holders


def enemy_at(land: Territory, army: int, point: complex, frame: int) -> int:
    """The enemy whose base a point is at, or NOBODY."""
    holder = holder_at(land, point, frame)
    return holder if holder != NOBODY and land.teams[holder] != land.teams[army] else NOBODY


def only_enemy(land: Territory, army: int, frame: int) -> int:
    """The one enemy who is still playing, or NOBODY if there are several."""
    enemy, count = NOBODY, 0
    for slot, team in enumerate(land.teams):
        if team != NOBODY and team != land.teams[army] and frame <= land.end_frames[slot]:
            enemy, count = slot, count + 1
    return enemy if count == 1 else NOBODY


def pixels_from_bases(depots: Points, holders: Rows, army: int, point: complex) -> float:
    pixels = np.inf
    for base in range(len(depots)):
        if holders[base] == army:
            pixels = min(pixels, air_pixels(point, depots[base]))
    return pixels


def _period(land: Territory, frame: int) -> int:
    return min(max(frame, 0) // _PERIOD_FRAMES, len(land.holders) - 1)


def _hold(
    land: Territory, since_frames: Integers, base: int, army: int, frame: int, end_frame: int
) -> None:
    last = _period(land, min(end_frame, land.end_frames[army]))
    for period in range(_period(land, frame), last + 1):
        if frame >= since_frames[period, base]:
            land.holders[period, base], since_frames[period, base] = army, frame


def _site_at(land: Territory, point: complex) -> int:
    for base, depot in enumerate(land.depots):
        if air_pixels(point, depot) < _ON_SITE_PIXELS:
            return base
    return NOBODY


def _mark_cells(cells: Rows, regions: Grid, depots: Points) -> None:
    reach = _DOORSTEP_PIXELS // _CELL_PIXELS
    least = np.full(len(cells), reach * reach + 1, np.int16)
    for base, depot in enumerate(depots):
        row, column = divmod(cell_of(depot), _CELLS)
        for y in range(max(row - reach, 0), min(row + reach + 1, _CELLS)):
            for x in range(max(column - reach, 0), min(column + reach + 1, _CELLS)):
                square, cell = (y - row) * (y - row) + (x - column) * (x - column), y * _CELLS + x
                if square < least[cell]:
                    least[cell], cells[cell] = square, base
    for y in range(regions.shape[0] // _CELL_TILES):
        for x in range(regions.shape[1] // _CELL_TILES):
            if regions[y * _CELL_TILES, x * _CELL_TILES] != NO_BASE:
                cells[y * _CELLS + x] = regions[y * _CELL_TILES, x * _CELL_TILES]
