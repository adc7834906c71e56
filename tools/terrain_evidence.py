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
from comsat.broodwar import ITEMS, Kind, parse_time
from comsat.parsers import GameMap, Replay
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import NO_UNIT_TYPE

_BEFORE_TRANSPORTS = parse_time("5:00")
_LAY_MINE, _REPAIR = 132, 34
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
    is_on_map = (y < seen.shape[1]) & (x < seen.shape[2]) & (actions["x"] + actions["y"] > 0)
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
    for row in np.flatnonzero(on_walker & (actions["frame"] < _BEFORE_TRANSPORTS)):
        if start := starts.get(tracking.units["army"][actions["target"][row]]):
            evidence.walks.add((start, (int(y[row]), int(x[row]))))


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
