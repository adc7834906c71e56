"""Naturals and ways against real games: uv run python -m benchmarks.terrain FOLDER

Each figure is given by air, with the table of tiles as it is, and with a table learnt without
the map that is being scored. The versions of a map are left out together.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics import Step, build_orders, summarize
from comsat.analytics.maps.bases import BASE_PIXELS, FEWEST_FIELDS
from comsat.analytics.maps.expansions import NATURAL_PIXELS, natural_of
from comsat.analytics.maps.geometry import TILE_PIXELS
from comsat.analytics.maps.layout import Layout, survey_map, with_starts
from comsat.analytics.maps.routes import is_connected
from comsat.analytics.maps.terrain import Ground, TileTable, learnt_table, tile_ids
from comsat.analytics.step import centre_of
from comsat.analytics.teams import SHARED_ARMY_TYPES
from comsat.parsers import GameMap, Replay
from tools.learn_terrain import learn_table, read_replays
from tools.terrain_evidence import MapEvidence, Sign, gather_evidence

TOLERANCE_PIXELS = 256
_SAME_MAP_SHARE = 0.5  # of tiles in the same group


class FirstExpansion(NamedTuple):
    game_map: GameMap
    slot: int
    centre: complex
    is_scored: bool  # in a duel, and near home. Others are often hidden, or on an ally's ground


def first_expansions(replay: Replay) -> list[FirstExpansion]:
    """Each player's first depot at minerals other than their main's, wherever that was."""
    starts = {start.slot: complex(start.x, start.y) for start in replay.map.starts}
    fields = np.array([complex(field.x, field.y) for field in replay.map.minerals])
    found = []
    players = [player for player in summarize(replay).players if not player.observer]
    for build in build_orders(replay) if replay.game_type not in SHARED_ARMY_TYPES else []:
        if (slot := build.player.slot) in starts:
            reach = NATURAL_PIXELS if len(players) == 2 else 0
            new_fields = fields[abs(fields - starts[slot]) >= BASE_PIXELS]
            found += [
                FirstExpansion(replay.map, slot, centre, abs(centre - starts[slot]) < reach)
                for centre in _depots(build.steps)
                if (abs(new_fields - centre) < BASE_PIXELS).sum() >= FEWEST_FIELDS
            ][:1]
    return found


def _depots(steps: Sequence[Step]) -> list[complex]:
    kept = (step for step in steps if "depot" in step.item.traits and step.cancel_frame is None)
    return [centre for step in kept if (centre := centre_of(step))]


def is_at_natural(expansion: FirstExpansion, layout: Layout) -> bool:
    natural = natural_of(with_starts(layout, expansion.game_map.starts), expansion.slot)
    return natural is not None and abs(natural - expansion.centre) < TOLERANCE_PIXELS


def ceiling(expansions: Sequence[FirstExpansion]) -> int:
    """How many are right if each start's natural is where its players most often went."""
    by_start: dict[tuple[bytes, int, int], list[complex]] = defaultdict(list)
    for game_map, slot, centre, _ in expansions:
        start = next(start for start in game_map.starts if start.slot == slot)
        by_start[game_map.tiles, start.x, start.y].append(centre)
    return sum(
        max(sum(abs(one - other) < TOLERANCE_PIXELS for other in centres) for one in centres)
        for centres in by_start.values()
    )


def held_out_tables(maps: Sequence[MapEvidence]) -> dict[bytes, TileTable]:
    """By a map's tiles: the table that the other maps of its tileset give."""
    tables: dict[bytes, TileTable] = {}
    for game_map in (each.game_map for each in maps):
        if game_map.tiles not in tables:
            peers = [each for each in maps if each.game_map.tileset == game_map.tileset]
            table = learn_table([each for each in peers if not _are_alike(each.game_map, game_map)])
            tables |= {
                each.game_map.tiles: table for each in peers if _are_alike(each.game_map, game_map)
            }
    return tables


def _are_alike(one: GameMap, other: GameMap) -> bool:
    groups, others = tile_ids(one) >> 4, tile_ids(other) >> 4
    return groups.shape == others.shape and bool((groups == others).mean() > _SAME_MAP_SHARE)


def report(
    maps: Sequence[MapEvidence],
    expansions: Sequence[FirstExpansion],
    table_for: Callable[[GameMap], TileTable],
) -> None:
    missed = [
        each
        for each in expansions
        if not is_at_natural(each, survey_map(each.game_map, table_for(each.game_map)))
    ]
    misses = Counter(each.game_map.name for each in missed if each.is_scored)
    scored, total = sum(each.is_scored for each in expansions), len(expansions)
    print(f"  first expansions at the natural: {_share(total - len(missed), total)}")
    print(f"  of those near home in a duel: {_share(scored - misses.total(), scored)}")
    print("    missed on", ", ".join(f"{name} {count}" for name, count in misses.most_common()))
    layouts = [(each, survey_map(each.game_map, table_for(each.game_map))) for each in maps]
    known = [(each, layout) for each, layout in layouts if layout.terrain.is_known]
    print(f"  maps with known terrain: {_share(len(known), len(maps))}")
    if not known:
        return
    ground = np.concatenate([layout.terrain.ground for _, layout in known], axis=None)
    built, stood = (
        np.concatenate([each.counts[sign] > 0 for each, _ in known], axis=None)
        for sign in (Sign.BUILT, Sign.STOOD)
    )
    for name, tiles in (("all", ground), ("built on", ground[built]), ("stood on", ground[stood])):
        shares = (f"{kind.name.lower()} {(tiles == kind).mean():.1%}" for kind in Ground)
        print(f"  tiles, {name}: {', '.join(shares)}")
    walks = [
        is_connected(layout.routes, *(complex(x + 0.5, y + 0.5) * TILE_PIXELS for y, x in walk))
        for each, layout in known
        for walk in each.walks
    ]
    print(f"  walks that have a way: {_share(sum(walks), len(walks))}")


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / max(total, 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds real replays, at any depth")
    replays = list(read_replays(parser.parse_args().folder))
    maps = gather_evidence(replays)
    expansions = [each for replay in replays for each in first_expansions(replay)]
    scored = [each for each in expansions if each.is_scored]
    print(f"At best, with one natural for each start: {_share(ceiling(scored), len(scored))}")
    print("By air")
    report(maps, expansions, lambda _: {})
    print("With the table")
    report(maps, expansions, lambda _: learnt_table())
    print("With each map left out")
    tables = held_out_tables(maps)
    report(maps, expansions, lambda game_map: tables.get(game_map.tiles, {}))


if __name__ == "__main__":
    main()
