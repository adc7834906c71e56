"""What real games show about the tiles of their maps: where things stood, and where they went."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from comsat.analytics import summarize
from comsat.analytics.arrays import Booleans, Floats
from comsat.analytics.maps.geometry import TILE_PIXELS
from comsat.analytics.maps.terrain import tile_ids
from comsat.analytics.tracking.armies import find_armies
from comsat.analytics.tracking.records import Tracking
from comsat.analytics.tracking.selections import follow_selections
from comsat.broodwar import ITEMS, Kind
from comsat.parsers import GameMap, Replay
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import MAX_FRAME, NO_UNIT_TYPE, Rows

_UNLOAD_ALL = 0x28
_REPAIR, _UNLOAD_AT, _LAY_MINE, _RECALL = 34, 112, 132, 137  # the engine's orders
_GROUND_UNITS_COMMANDS = ("siege", "unsiege", "burrow", "unburrow", "stim", "return cargo")
_GROUND_UNITS_OPCODES = [code for code, name in op.NAMES.items() if name in _GROUND_UNITS_COMMANDS]
_FOOTPRINTS = {
    item.id: (item.tile_height, item.tile_width)
    for item in ITEMS
    if item.kind is Kind.BUILDING and "refinery" not in item.traits  # a geyser can lie anywhere
}

Tile = tuple[int, int]  # y and x


class Sign(IntEnum):
    BUILT = 0
    STOOD = 1  # a ground unit was clicked on there, or told to lay a mine
    SENT = 2  # ground units were
    CLICKED = 3  # any other order, rally point or unloading


@dataclass
class MapEvidence:
    game_map: GameMap
    counts: Floats  # by Sign, y and x: in how many games
    walks: set[tuple[Tile, Tile]] = field(default_factory=set)  # from a start


def gather_evidence(replays: Iterable[Replay]) -> list[MapEvidence]:
    maps: dict[tuple[str, bytes], MapEvidence] = {}
    for replay in replays:
        game_map = replay.map
        if game_map.tileset and game_map.tiles:
            blank = MapEvidence(game_map, np.zeros((len(Sign), *tile_ids(game_map).shape)))
            _add_game(maps.setdefault((game_map.tileset, game_map.tiles), blank), replay)
    return list(maps.values())


def _add_game(evidence: MapEvidence, replay: Replay) -> None:
    players = [player for player in summarize(replay).players if not player.observer]
    tracking = follow_selections(replay.commands, find_armies(replay, players))
    actions, seen = tracking.actions, np.zeros(evidence.counts.shape, bool)
    walks, is_for_walkers = _ground_units(tracking)
    y, x = actions["y"] // TILE_PIXELS, actions["x"] // TILE_PIXELS
    is_on_map = (
        (y < replay.map.height_tiles)
        & (x < replay.map.width_tiles)
        & (actions["x"] + actions["y"] > 0)
    )
    is_click = is_on_map & np.isin(actions["opcode"], (op.RIGHT_CLICK, op.TARGETED_ORDER))
    on_ground = is_click & (actions["target"] < 0) & (actions["unit_type"] == NO_UNIT_TYPE)
    on_walker = is_click & np.isin(actions["target"], np.flatnonzero(walks))
    for sign, shows in (
        (Sign.STOOD, on_walker | is_click & (actions["order"] == _LAY_MINE)),
        (Sign.SENT, on_ground & is_for_walkers),
        (Sign.CLICKED, on_ground & ~is_for_walkers),
    ):
        seen[sign, y[shows], x[shows]] = True
    placed = actions[actions["opcode"] == op.BUILD][["unit_type", "tile_y", "tile_x"]]
    for unit_type, top, left in placed.tolist():
        height, width = _FOOTPRINTS.get(unit_type, (0, 0))
        seen[Sign.BUILT, top : top + height, left : left + width] = True
    evidence.counts += seen
    starts = {s.slot: (s.y // TILE_PIXELS, s.x // TILE_PIXELS) for s in replay.map.starts}
    is_built = (
        is_on_map & (actions["opcode"] == op.BUILD) & (actions["order"] <= op.ORDER_PROBE_BUILD)
    )
    for army, start in starts.items():
        is_own = actions["army"] == army
        is_there = is_own & is_built
        is_there |= on_walker & np.isin(
            actions["target"], np.flatnonzero(tracking.units["army"] == army)
        )
        is_there &= actions["frame"] < _first_flight_frame(actions[is_own])
        evidence.walks |= {
            (start, end) for end in zip(y[is_there].tolist(), x[is_there].tolist(), strict=True)
        }


def _first_flight_frame(actions: Rows) -> int:
    """Until then, all that an army has on the ground has walked from its start."""
    flies = np.isin(actions["opcode"], (op.UNLOAD, _UNLOAD_ALL)) | np.isin(
        actions["order"], (_UNLOAD_AT, _RECALL, op.ORDER_LAND, op.ORDER_NYDUS_EXIT)
    )
    return int(actions["frame"][flies].min(initial=MAX_FRAME))


def _ground_units(tracking: Tracking) -> tuple[Booleans, Booleans]:
    """Which units surely walk, and which actions went mostly to such units."""
    actions, walks = tracking.actions, np.zeros(len(tracking.units), bool)
    opcode, order = actions["opcode"], actions["order"]
    shows_walker = (
        np.isin(opcode, _GROUND_UNITS_OPCODES)
        | (opcode == op.TARGETED_ORDER) & np.isin(order, (_LAY_MINE, _REPAIR, op.ORDER_GATHER))
        | (opcode == op.BUILD) & (order <= op.ORDER_PROBE_BUILD)
    )
    rows = np.repeat(np.arange(len(actions)), actions["selected_count"])
    walks[tracking.selections[shows_walker[rows]]] = True
    walks[actions["target"][(opcode == op.UNLOAD) & (actions["target"] >= 0)]] = True
    walkers = np.bincount(rows, walks[tracking.selections], len(actions))
    return walks, 2 * walkers >= np.maximum(actions["selected_count"], 1)
