"""Build orders: what each player started, when, and at what supply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.summary import GameSummary, Player, summarize
from comsat.broodwar import ITEMS, Item, Kind, Race
from comsat.parsers import Replay
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

STEP = np.dtype([("item", "i2"), ("frame", "i4"), ("supply", "i2"), ("complete_frame", "i4")])

_REPEAT_FRAMES = 48
_KIND_BY_OPCODE = {
    op.BUILD: Kind.BUILDING,
    op.MORPH_BUILDING: Kind.BUILDING,
    op.TRAIN: Kind.UNIT,
    op.MORPH: Kind.UNIT,
    op.RESEARCH: Kind.TECH,
    op.UPGRADE: Kind.UPGRADE,
}
_INDEX = {(item.kind, item.id): index for index, item in enumerate(ITEMS) if item.level == 1}


class Step(NamedTuple):
    """One thing started. `supply` is as on screen, just before."""

    item: Item
    frame: int
    supply: int
    complete_frame: int


@dataclass(frozen=True, slots=True, eq=False)
class BuildOrder:
    player: Player
    step_rows: Rows

    @property
    def steps(self) -> Sequence[Step]:
        return [Step(ITEMS[item], *rest) for item, *rest in self.step_rows.tolist()]


def build_orders(replay: Replay, summary: GameSummary | None = None) -> list[BuildOrder]:
    """Each player's production orders, less quick repeats. Computers record no commands."""
    rows = replay.commands.rows
    production: NDArray[np.bool] = np.isin(rows["opcode"], list(_KIND_BY_OPCODE))
    ids = {participant.slot: participant.player_id for participant in replay.participants}
    return [
        BuildOrder(player, _steps(rows[production & (rows["player_id"] == ids[player.slot])]))
        for player in (summary or summarize(replay)).players
        if not player.observer and not player.computer
    ]


def _steps(rows: Rows) -> Rows:
    steps: list[tuple[int, int, int, int]] = []
    last_frames: dict[int, int] = {}
    halves = 8
    for frame, opcode, unit_type, value in rows[["frame", "opcode", "unit_type", "value"]].tolist():
        kind = _KIND_BY_OPCODE[opcode]
        index = _INDEX.get((kind, value if kind in (Kind.TECH, Kind.UPGRADE) else unit_type))
        if index is None or (opcode == op.BUILD and value == op.ORDER_LAND):
            continue
        repeated = frame - last_frames.get(index, -_REPEAT_FRAMES) < _REPEAT_FRAMES
        last_frames[index] = frame
        if not repeated:
            item = ITEMS[index]
            steps.append((index, frame, min(200, (halves + 1) // 2), frame + item.build_frames))
            halves += item.supply_halves * (2 if "two_per_egg" in item.traits else 1)
            halves -= 2 * (item.race is Race.ZERG and opcode == op.BUILD)
    return np.array(steps, STEP)
