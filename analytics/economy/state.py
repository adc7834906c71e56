"""The bank, supply, queues and things under way, and how time and orders change them.

An economy is one NumPy record, so that a kernel can keep and copy many. Whoever drives it adds the
income. Each thing ordered has its start written to its row of `log`, unless `log` is empty.
"""

from typing import Any, TypeAlias

import numpy as np

from comsat.analytics.economy import rules
from comsat.analytics.economy.rules import QUEUE_LENGTH, RULES
from comsat.broodwar import Race
from comsat.broodwar.clock import NEVER
from comsat.parsers.replay.commands import Rows

MAX_QUEUES = 48
_MAX_UNDER_WAY = 40

Economy: TypeAlias = Any  # a record of ECONOMY

ECONOMY = np.dtype(
    [
        ("minerals", "f8"),
        ("gas", "f8"),
        ("next_frame", "i8"),  # nothing completes before this
        ("used_halves", "i4"),
        ("provided_halves", "i4"),
        ("workers", "i4"),  # these four count what has been completed
        ("fighters", "i4"),
        ("depots", "i4"),
        ("refineries", "i4"),
        ("queue_count", "i4"),
        ("stalled_count", "i4"),
        ("under_way_count", "i4"),
        ("under_way_frame", "i4", _MAX_UNDER_WAY),
        ("under_way_item", "u1", _MAX_UNDER_WAY),
        ("due_frame", "i4", MAX_QUEUES),  # NEVER while a queue is empty, or waits for supply
        ("queued_count", "u1", MAX_QUEUES),
        ("queued_item", "u1", (MAX_QUEUES, QUEUE_LENGTH)),
        ("queued_log_row", "u2", (MAX_QUEUES, QUEUE_LENGTH)),
    ],
    align=True,
)
LOG_ENTRY = np.dtype([("frame", "i4"), ("used_halves", "i4"), ("cancel_frame", "i4")])
MAX_LOG_ROWS = 1 << 16


def new_economy(race: Race) -> Rows:
    """The start of a melee game, as an array of one."""
    economy = np.zeros(1, ECONOMY)
    economy["used_halves"], economy["provided_halves"] = rules.starting_supply(race)
    economy["minerals"], economy["workers"] = rules.STARTING_MINERALS, rules.STARTING_WORKERS
    economy["depots"] = 1
    economy["next_frame"] = economy["due_frame"] = NEVER
    return economy


def missing_halves(economy: Economy, item: int) -> int:
    needed_halves = RULES[item]["used_halves"]
    return rules.missing_halves(needed_halves, economy["used_halves"], economy["provided_halves"])


def pay(economy: Economy, item: int, share: float) -> None:
    price = RULES[item]
    economy["minerals"] -= share * float(price["minerals"])
    economy["gas"] -= share * float(price["gas"])


def begin(economy: Economy, item: int, frame: int, log_row: int, log: Rows) -> None:
    """Start anything that does not go through a training queue."""
    pay(economy, item, 1.0)
    _take_supply(economy, item, frame, log_row, log)
    rule, count = RULES[item], economy["under_way_count"]
    if not (rule["provided_halves"] or rule["is_worker"] or rule["is_refinery"]):
        return  # the economy is the same once it is done
    if count == _MAX_UNDER_WAY:
        _complete(economy, item)
        return
    economy["under_way_frame"][count] = frame + rule["frames"]
    economy["under_way_item"][count] = item
    economy["under_way_count"] += 1
    economy["next_frame"] = min(economy["next_frame"], frame + rule["frames"])


def cancel(economy: Economy, item: int, start_frame: int) -> None:
    """Undo `begin`. A building returns three quarters of its cost, anything else all of it."""
    pay(economy, item, -0.75 if RULES[item]["is_building"] else -1.0)
    economy["used_halves"] -= RULES[item]["used_halves"]
    for place in range(economy["under_way_count"]):
        due = economy["under_way_frame"][place] == start_frame + RULES[item]["frames"]
        if due and economy["under_way_item"][place] == item:
            _remove_under_way(economy, place)
            break


def enqueue(economy: Economy, queue: int, item: int, frame: int, log_row: int, log: Rows) -> None:
    """A unit is paid for at once, but takes supply only when its training begins."""
    pay(economy, item, 1.0)
    place = economy["queued_count"][queue]
    economy["queued_item"][queue, place] = item
    economy["queued_log_row"][queue, place] = log_row
    economy["queued_count"][queue] += 1
    economy["queue_count"] = max(economy["queue_count"], queue + 1)
    if place == 0:
        _train_next(economy, queue, frame + 1, log)


def dequeue(economy: Economy, queue: int, place: int, frame: int, log: Rows) -> None:
    """Cancel a queued unit, for a full refund."""
    item = economy["queued_item"][queue, place]
    pay(economy, item, -1.0)
    if len(log):
        log[economy["queued_log_row"][queue, place]]["cancel_frame"] = frame
    if place == 0 and economy["due_frame"][queue] != NEVER:
        economy["used_halves"] -= RULES[item]["used_halves"]
    _remove_queued(economy, queue, place)
    if place == 0:
        _train_next(economy, queue, frame + 1, log)


def lose(economy: Economy, halves: int, frame: int, log: Rows) -> None:
    """Units die, which may let a stalled queue go on."""
    economy["used_halves"] = max(economy["used_halves"] - halves, 0)
    _retry_stalled(economy, frame, log)


def backlog_frames(economy: Economy, queue: int, frame: int) -> int:
    """How long a queue will stay busy, if supply allows."""
    stalled = economy["due_frame"][queue] == NEVER
    frames = 0 if stalled else economy["due_frame"][queue] - frame
    for place in range(0 if stalled else 1, economy["queued_count"][queue]):
        frames += RULES[economy["queued_item"][queue, place]]["frames"] + 1
    return int(frames)


def advance(economy: Economy, frame: int, log: Rows) -> None:
    """Complete, in order, everything that is due by `frame`."""
    while economy["next_frame"] <= frame:
        now = economy["next_frame"]
        for place in range(economy["under_way_count"] - 1, -1, -1):
            if economy["under_way_frame"][place] <= now:
                _complete(economy, economy["under_way_item"][place])
                _remove_under_way(economy, place)
                _retry_stalled(economy, now, log)
        soonest = NEVER
        for queue in range(economy["queue_count"]):
            if economy["due_frame"][queue] <= now:
                _complete(economy, economy["queued_item"][queue, 0])
                _remove_queued(economy, queue, 0)
                _train_next(economy, queue, now + 1, log)
            soonest = min(soonest, economy["due_frame"][queue])
        for place in range(economy["under_way_count"]):
            soonest = min(soonest, economy["under_way_frame"][place])
        economy["next_frame"] = soonest


def _train_next(economy: Economy, queue: int, frame: int, log: Rows) -> None:
    economy["due_frame"][queue] = NEVER
    if economy["queued_count"][queue] == 0:
        return
    item = economy["queued_item"][queue, 0]
    if missing_halves(economy, item):
        economy["stalled_count"] += 1
        return
    _take_supply(economy, item, frame, economy["queued_log_row"][queue, 0], log)
    economy["due_frame"][queue] = frame + RULES[item]["frames"]
    economy["next_frame"] = min(economy["next_frame"], economy["due_frame"][queue])


def _retry_stalled(economy: Economy, frame: int, log: Rows) -> None:
    if economy["stalled_count"]:
        economy["stalled_count"] = 0
        for queue in range(economy["queue_count"]):
            if economy["due_frame"][queue] == NEVER:
                _train_next(economy, queue, frame, log)


def _take_supply(economy: Economy, item: int, frame: int, log_row: int, log: Rows) -> None:
    if len(log):
        log[log_row]["frame"] = frame
        log[log_row]["used_halves"] = economy["used_halves"]
    economy["used_halves"] = max(economy["used_halves"] + RULES[item]["used_halves"], 0)


def _complete(economy: Economy, item: int) -> None:
    rule = RULES[item]
    economy["provided_halves"] += rule["provided_halves"]
    economy["workers"] += rule["is_worker"]
    economy["fighters"] += rule["used_halves"] > 0 and not rule["is_worker"]
    economy["depots"] += rule["is_depot"]
    economy["refineries"] += rule["is_refinery"]


def _remove_queued(economy: Economy, queue: int, place: int) -> None:
    economy["queued_count"][queue] -= 1
    for later in range(place, economy["queued_count"][queue]):
        economy["queued_item"][queue, later] = economy["queued_item"][queue, later + 1]
        economy["queued_log_row"][queue, later] = economy["queued_log_row"][queue, later + 1]


def _remove_under_way(economy: Economy, place: int) -> None:
    economy["under_way_count"] -= 1
    economy["under_way_frame"][place] = economy["under_way_frame"][economy["under_way_count"]]
    economy["under_way_item"][place] = economy["under_way_item"][economy["under_way_count"]]
