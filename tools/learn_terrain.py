"""Learn the table of tiles from real games: uv run python -m tools.learn_terrain FOLDER

A kind of tile is walkable if it gets its share of the clicks around it, and buildable if it gets
its share of the buildings. docs/maps.md has the method.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.special import expit

from comsat.analytics.arrays import Floats
from comsat.analytics.maps.geometry import Grid
from comsat.analytics.maps.terrain import GROUND_SIGNS, TILE_IDS, Ground, TileTable, tile_ids
from comsat.parsers import Replay, ReplayError, read_replay
from tools.terrain_evidence import MapEvidence, Sign, gather_evidence

TABLE_PATH = Path(__file__).parents[1] / "analytics/maps/tiles.csv"

# A group of 16 ids is one piece of terrain in several looks. From this id on, it is a row of a
# doodad such as a ramp, and each id is a piece of its own.
_GROUP_IDS, _FIRST_DOODAD_ID = 16, 1024 * 16
_SIGNS_PER_ROW = 64
_ROUNDS = 8
_AROUND_TILES = 3.0
# How often each sign falls on a tile that does not allow it, against one that does.
_STRAY_CLICKS = {Sign.STOOD: 0.2, Sign.SENT: 0.35, Sign.CLICKED: 0.55}
_STRAY_BUILDINGS = {Sign.BUILT: 0.03}
_NEIGHBOURS_LOG_ODDS = 2.0  # if all of a kind's neighbours agree
_SURE_LOG_ODDS = 0.7

Kinds = NDArray[np.intp]


def learn_table(maps: Sequence[MapEvidence]) -> TileTable:
    tilesets = sorted({str(each.game_map.tileset) for each in maps})
    return {
        tileset: _learn_tileset([each for each in maps if each.game_map.tileset == tileset])
        for tileset in tilesets
    }


def _kinds_of(ids: NDArray[np.uint16]) -> Kinds:
    return np.where(ids < _FIRST_DOODAD_ID, ids - ids % _GROUP_IDS, ids).astype(np.intp)


def _learn_tileset(maps: Sequence[MapEvidence]) -> Grid:
    kinds = [_kinds_of(tile_ids(each.game_map)) for each in maps]
    neighbours = _neighbour_shares(kinds)
    build = _fit(maps, kinds, neighbours, _STRAY_BUILDINGS, np.zeros(TILE_IDS))
    built = _total(kinds, [each.counts[Sign.BUILT] for each in maps])
    walk = _fit(maps, kinds, neighbours, _STRAY_CLICKS, np.where(built > 0, build.clip(0), 0))
    for each, grid in zip(maps, kinds, strict=True):
        _open_walks(each, grid, walk)
    ground = np.select(
        [walk <= -_SURE_LOG_ODDS, walk < _SURE_LOG_ODDS, build > 0],
        [Ground.BLOCKED, Ground.UNKNOWN, Ground.BUILDABLE],
        Ground.WALKABLE,
    )
    return ground.astype(np.uint8)[_kinds_of(np.arange(TILE_IDS, dtype=np.uint16))]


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

    A tile's count is Poisson. Its mean is how busy the place is, less if the tile is in the way.
    """
    counts = {sign: _total(kinds, [each.counts[sign] for each in maps]) for sign in strays}
    around = {sign: [_around(each.counts[sign]) for each in maps] for sign in strays}
    log_odds, allows = prior, expit(prior)
    for _ in range(_ROUNDS):
        allows = (allows + expit(log_odds)) / 2  # a whole step makes neighbours take turns
        allowing = [_around(allows[grid]) for grid in kinds]
        log_odds = prior + _NEIGHBOURS_LOG_ODDS * (neighbours @ (2 * allows - 1))
        for sign, stray in strays.items():
            busy = [
                near / (stray + (1 - stray) * share)
                for near, share in zip(around[sign], allowing, strict=True)
            ]
            log_odds -= counts[sign] * np.log(stray) + _total(kinds, busy) * (1 - stray)
    return log_odds


def _around(values: Floats) -> Floats:
    smooth: Floats = gaussian_filter(values, _AROUND_TILES)
    return smooth


def _open_walks(evidence: MapEvidence, kinds: Kinds, walk: Floats) -> None:
    """A unit got from its start to where it was clicked on, so the likeliest way is walkable."""
    cells = np.arange(kinds.size).reshape(kinds.shape)
    one, other = _side_by_side(cells)
    for start in sorted({start for start, _ in evidence.walks}):
        log_odds = walk[kinds.ravel()]
        efforts = 0.01 + np.logaddexp(0, -log_odds)
        graph = coo_array((efforts[other], (one, other)), (kinds.size, kinds.size))
        _, previous = dijkstra(graph, indices=cells[start], return_predecessors=True)
        ends = [cells[end] for origin, end in evidence.walks if origin == start]
        for cell in (end for end in ends if log_odds[end] > _SURE_LOG_ODDS):
            while (cell := previous[cell]) >= 0:
                walk[kinds.flat[cell]] = max(log_odds[cell], _SURE_LOG_ODDS)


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
