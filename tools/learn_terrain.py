"""Learn the table of tiles from real games: uv run python -m tools.learn_terrain FOLDER

A kind of tile is walkable if it gets its share of the clicks around it, and buildable if it gets
its share of the buildings. docs/maps.md has the method.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import dist
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter, uniform_filter
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.special import expit

from comsat.analytics.arrays import Floats
from comsat.analytics.maps.geometry import TILE_PIXELS, Grid
from comsat.analytics.maps.layout import survey_map
from comsat.analytics.maps.terrain import GROUND_SIGNS, TILE_IDS, Ground, TileTable, tile_ids
from comsat.parsers import Replay, ReplayError, read_replay
from tools.terrain_evidence import MapEvidence, Sign, Tile, gather_evidence

TABLE_PATH = Path(__file__).parents[1] / "analytics/maps/tiles.csv"

# A group of 16 ids is one piece of terrain in several looks. From this id on, it is a row of a
# doodad such as a ramp, and each id is a piece of its own.
_GROUP_IDS, _FIRST_DOODAD_ID = 16, 1024 * 16
_PAIR_IDS, _PLAIN_SHARE = 2 * _GROUP_IDS, 0.4
_SIGNS_PER_ROW = 64
_ROUNDS = 8
_IN_MAIN_TILES = 20
_NEAR_TILES, _WIDE_TILES = 2.5, 25
# How often each sign falls on a tile that does not allow it, against one that does.
_STRAY_CLICKS = {Sign.STOOD: 0.1, Sign.SENT: 0.3, Sign.CLICKED: 0.6}
_STRAY_BUILDINGS = {Sign.BUILT: 0.03}
_POPULARITY_SHAPE = 12.0  # of a gamma distribution: kinds differ by about 30% for other reasons
_NEIGHBOURS_LOG_ODDS = 1.5  # if all of a kind's neighbours agree
_SURE_LOG_ODDS = 0.7
_MOST_SURPRISE = 12.0  # in log odds: a walk that is less likely than this was misread

Kinds = NDArray[np.intp]


def learn_table(maps: Sequence[MapEvidence]) -> TileTable:
    tilesets = sorted({str(each.game_map.tileset) for each in maps})
    return {
        tileset: _learn_tileset([each for each in maps if each.game_map.tileset == tileset])
        for tileset in tilesets
    }


def _kinds_by_id(grids: Sequence[NDArray[np.uint16]]) -> Kinds:
    """Groups come in pairs, left and right. Those of a plain, which tile downwards, are alike."""
    ids = np.arange(TILE_IDS)
    pairs = [grid.astype(np.intp) // _PAIR_IDS for grid in grids]
    repeats = _total([grid[1:] for grid in pairs], [grid[1:] == grid[:-1] for grid in pairs])
    is_plain = repeats > _PLAIN_SHARE * _total(pairs, [np.ones(grid.shape) for grid in pairs])
    alike = np.where(is_plain[ids // _PAIR_IDS], _PAIR_IDS, _GROUP_IDS)
    return np.where(ids < _FIRST_DOODAD_ID, ids - ids % alike, ids)


def _learn_tileset(maps: Sequence[MapEvidence]) -> Grid:
    grids = [tile_ids(each.game_map) for each in maps]
    kinds_by_id = _kinds_by_id(grids)
    kinds = [kinds_by_id[grid] for grid in grids]
    neighbours = _neighbour_shares(kinds)
    build = _fit(maps, kinds, neighbours, _STRAY_BUILDINGS, np.zeros(TILE_IDS))
    built = _total(kinds, [each.counts[Sign.BUILT] for each in maps])
    walk = _fit(maps, kinds, neighbours, _STRAY_CLICKS, np.where(built > 0, build.clip(0), 0))
    for each, grid in zip(maps, kinds, strict=True):
        _open_walks(each, grid, walk)
    ground = np.select(
        [walk <= -_SURE_LOG_ODDS, walk < _SURE_LOG_ODDS, build > _SURE_LOG_ODDS],
        [Ground.BLOCKED, Ground.UNKNOWN, Ground.BUILDABLE],
        Ground.WALKABLE,
    )
    return ground.astype(np.uint8)[kinds_by_id]


def _total(kinds: Sequence[Kinds], values: Sequence[Floats]) -> Floats:
    """The sum over all the tiles of each kind."""
    flat_kinds, flat_values = (np.concatenate(grids, axis=None) for grids in (kinds, values))
    return np.bincount(flat_kinds, flat_values, TILE_IDS).astype(float)


def _side_by_side(grid: Kinds) -> tuple[Kinds, Kinds]:
    """Every pair of tiles that share an edge, both ways round."""
    one = np.concatenate([grid[:-1], grid[:, :-1]], axis=None)
    other = np.concatenate([grid[1:], grid[:, 1:]], axis=None)
    return np.append(one, other), np.append(other, one)


def _neighbour_shares(kinds: Sequence[Kinds]) -> csr_array:
    """For each kind, the share that every other kind has of the tiles beside it."""
    one, other = np.concatenate([_side_by_side(grid) for grid in kinds], axis=1)
    one, other = one[one != other], other[one != other]
    return coo_array((1 / np.bincount(one)[one], (one, other)), (TILE_IDS, TILE_IDS)).tocsr()


def _fit(
    maps: Sequence[MapEvidence],
    kinds: Sequence[Kinds],
    neighbours: csr_array,
    strays: dict[Sign, float],
    prior: Floats,
) -> Floats:
    """The log odds that each kind allows these signs, by expectation maximisation.

    A tile's count is Poisson. Its mean is how busy the place is, times the kind's popularity,
    and less if the kind does not allow the sign.
    """
    counts = {sign: _total(kinds, [each.counts[sign] for each in maps]) for sign in strays}
    around = {sign: [_around(each.counts[sign]) for each in maps] for sign in strays}
    log_odds, allows, leaning = prior, np.ones(TILE_IDS), np.zeros(TILE_IDS)
    for _ in range(_ROUNDS):
        allowing = [_around(allows[grid]) for grid in kinds]
        log_odds = prior + _NEIGHBOURS_LOG_ODDS * (neighbours @ leaning)
        if_allowed = if_not = np.full(TILE_IDS, _POPULARITY_SHAPE)
        for sign, stray in strays.items():
            busy = [
                near / (stray + (1 - stray) * share)
                for near, share in zip(around[sign], allowing, strict=True)
            ]
            expected = _total(kinds, busy)
            if_allowed, if_not = if_allowed + expected, if_not + stray * expected
            log_odds -= counts[sign] * np.log(stray)
        log_odds -= (_POPULARITY_SHAPE + sum(counts.values())) * np.log(if_allowed / if_not)
        # Whole steps would make neighbours take turns.
        allows, leaning = (allows + expit(log_odds)) / 2, (leaning + np.tanh(log_odds / 2)) / 2
    return log_odds


def _around(values: Floats) -> Floats:
    """The wide part is what shows that a whole lake is shunned."""
    near, wide = gaussian_filter(values, _NEAR_TILES), uniform_filter(values, _WIDE_TILES)
    smooth: Floats = (near + wide) / 2
    return smooth


def _open_walks(evidence: MapEvidence, kinds: Kinds, walk: Floats) -> None:
    """A unit got from its start to where it was clicked on, so the likeliest way is walkable."""
    cells = np.arange(kinds.size).reshape(kinds.shape)
    one, other = _side_by_side(cells)
    walks = evidence.walks | _walks_between_mains(evidence)
    for start in sorted({start for start, _ in walks}):
        log_odds = walk[kinds.ravel()]
        efforts = 0.01 + np.logaddexp(0, -log_odds)
        graph = coo_array((efforts[other], (one, other)), (kinds.size, kinds.size))
        surprise, previous = dijkstra(graph, indices=cells[start], return_predecessors=True)
        ends = [cells[end] for origin, end in walks if origin == start]
        for cell in ends:
            if log_odds[cell] < _SURE_LOG_ODDS or surprise[cell] > _MOST_SURPRISE:
                continue
            while (cell := previous[cell]) >= 0:
                walk[kinds.flat[cell]] = max(log_odds[cell], _SURE_LOG_ODDS)


def _walks_between_mains(evidence: MapEvidence) -> set[tuple[Tile, Tile]]:
    """Maps are fair, so if one player could walk to another's main, all of them can."""
    bases = survey_map(evidence.game_map, {}).bases
    points = [base.centre / TILE_PIXELS for base in bases if base.is_main]
    mains = [(int(point.imag), int(point.real)) for point in points]
    has_crossed = any(
        dist(end, main) < _IN_MAIN_TILES < dist(start, main)
        for start, end in evidence.walks
        for main in mains
    )
    return {(mains[0], main) for main in mains[1:] if has_crossed}


def table_lines(table: TileTable) -> Iterator[str]:
    yield "tileset,first_id,ids_per_sign,signs"
    for tileset, ground in table.items():
        for start, stop, ids in (
            (0, _FIRST_DOODAD_ID, _GROUP_IDS),
            (_FIRST_DOODAD_ID, TILE_IDS, 1),
        ):
            for first in range(start, stop, ids * _SIGNS_PER_ROW):
                row = ground[first : first + ids * _SIGNS_PER_ROW : ids]
                if signs := "".join(GROUND_SIGNS[kind] for kind in row).rstrip(GROUND_SIGNS[0]):
                    yield f"{tileset},{first},{ids},{signs}"


def read_replays(folder: Path) -> Iterator[Replay]:
    for path in sorted(folder.rglob("*.rep")):
        with suppress(ReplayError):
            yield read_replay(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds real replays, at any depth")
    maps = gather_evidence(read_replays(parser.parse_args().folder))
    if not maps:
        parser.error("The folder has no replays with terrain.")
    lines = table_lines(learn_table(maps))
    TABLE_PATH.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
    print(f"Learnt {TABLE_PATH.name} from {len(maps)} maps.")


if __name__ == "__main__":
    main()
