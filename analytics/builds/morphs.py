"""Eggs, cocoons and archons.

A larva keeps its tag and morphs once, and the game offers the morph only while it is a larva. So
the last burst of orders to a tag is the one that worked.
"""

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import DISPROVEN, LATENCY_FRAMES, PROVEN, Orders, new_rows
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import HATCHED, MERGED, MORPHED, RULES
from comsat.analytics.economy.state import NEVER
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_LARVA_ODDS = 4.0  # a larva whose last order failed must have died, or outlasted the game
_COCOON_ODDS = 1.5  # whereas a Hydralisk often just stays one
_MERGE_WALK_FRAMES = 30


def morph_attempts(orders: Orders, lives: Rows) -> Rows:
    rows = new_rows(orders, *orders.each_member(orders.making(HATCHED, MORPHED, MERGED)))
    if not len(rows):
        return rows
    method = RULES["method"][rows["item"]]
    cancels = _cancels(orders)
    # A cancelled cocoon can be morphed again, so each cancel opens a new stage of a unit's life.
    moments = rows["unit"].astype(np.int64) << 32 | rows["frame"]
    next_cancel = np.searchsorted(cancels, moments)
    stages = (rows["unit"].astype(np.int64) * 2 + (method != HATCHED)) << 32 | next_cancel
    worked, late = _first_of_last_burst(stages, rows["frame"])

    rows["odds"] = np.where(
        worked, np.where(method == HATCHED, _LARVA_ODDS, _COCOON_ODDS), DISPROVEN
    )
    rows["doubt"][~worked] = np.where(late, Verdict.REPEATED, Verdict.ORDERED_AGAIN)[~worked]
    ready_frame = rows["frame"] + RULES["frames"][rows["item"]] - LATENCY_FRAMES * 4
    lived = (method == HATCHED) & (lives["last_order"][rows["unit"]] > ready_frame)
    cancel = cancels[next_cancel]
    cancel_frame = cancel & 0xFFFFFFFF
    cancelled = worked & (cancel >> 32 == rows["unit"]) & (cancel_frame < ready_frame)
    rows["odds"][worked & (lived | cancelled)] = PROVEN
    rows["cancel_frame"] = np.where(cancelled & ~lived, cancel_frame, NEVER)
    rows["frame"] += np.where(method == MERGED, _MERGE_WALK_FRAMES, 1)
    _pair_templar(rows, np.flatnonzero(worked & (method == MERGED)))
    return rows


def _cancels(orders: Orders) -> NDArray[np.int64]:
    """Each cancel as unit and frame in one number, sorted, and closed by one for no unit."""
    chosen, units = orders.each_member(orders.where(op.CANCEL_MORPH))
    moments = units.astype(np.int64) << 32 | orders.actions["frame"][chosen]
    return np.append(np.sort(moments), 1 << 62)


def _first_of_last_burst(
    keys: NDArray[np.int64], frames: NDArray[np.int32]
) -> tuple[NDArray[np.bool], NDArray[np.bool]]:
    """Which order of each key worked, and which belong to the same burst as that one."""
    _, groups = np.unique(keys, return_inverse=True)
    last_frames = np.zeros(len(keys), frames.dtype)
    np.maximum.at(last_frames, groups, frames)
    late = frames >= last_frames[groups] - LATENCY_FRAMES
    candidates = np.flatnonzero(late)
    worked = np.zeros(len(keys), bool)
    worked[candidates[np.unique(groups[candidates], return_index=True)[1]]] = True
    return worked, late


def _pair_templar(rows: Rows, merging: NDArray[np.intp]) -> None:
    """Two templar make one archon, so every second one's attempt stands for the pair."""
    waiting_frame = -NEVER
    for index in merging:
        frame = rows["frame"][index]
        if frame - waiting_frame <= 2 * _MERGE_WALK_FRAMES:
            rows["odds"][index], waiting_frame = _LARVA_ODDS, -NEVER
        else:
            rows["odds"][index], rows["doubt"][index] = DISPROVEN, Verdict.NO_MAKER
            waiting_frame = frame
