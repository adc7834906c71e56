"""How many of each kind of fighting unit a player had, over time."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.builds.build_order import InferredGame
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.broodwar import ITEMS
from comsat.broodwar.clock import FRAME_MS

MIX_SECONDS = 30  # warehouses hold counts at this interval, so it must not change


class UnitCounts(NamedTuple):
    slot: int
    name: str
    counts: list[int]  # from 0:00 on


def army_mix(game: InferredGame) -> list[UnitCounts]:
    """As with the army's value, each unit counts by the chance that it lived."""
    lives, paths = game.lives.rows, game.lives.paths
    ticks = np.arange(
        0, (len(paths.tick_starts) - 1) * paths.tick_frames, MIX_SECONDS * 1000 / FRAME_MS
    )
    ticks = np.ceil(ticks).astype(int) // paths.tick_frames
    bounds = paths.tick_starts[
        np.stack([ticks, ticks + 1], axis=1).clip(max=len(paths.tick_starts) - 1)
    ]
    if not len(bounds):
        return []
    rows = np.concatenate([np.arange(start, end) for start, end in bounds.tolist()])
    times = np.repeat(np.arange(len(bounds)), bounds[:, 1] - bounds[:, 0])
    of_life, alive = paths.moments["life"][rows], paths.moments["alive"][rows]
    kinds, kind_of_life = np.unique(lives["army"] * len(ITEMS) + lives["item"], return_inverse=True)
    counts = np.bincount(
        kind_of_life[of_life] * len(bounds) + times, alive, len(kinds) * len(bounds)
    )
    counts = counts.round().astype(int).reshape(len(kinds), len(bounds))
    armies = {army.army.start_slot: army for army in game.armies}
    found = []
    for kind, of_kind in zip(kinds.tolist(), counts.tolist(), strict=True):
        start_slot, item = divmod(kind, len(ITEMS))
        if KINDS["army_value"][item] and any(of_kind):
            army = armies[start_slot]
            played = army.army.end_frame * FRAME_MS // (1000 * MIX_SECONDS) + 1
            found.append(UnitCounts(army.build.player.slot, ITEMS[item].name, of_kind[:played]))
    return found
