"""Attempts to make units: by training, and as eggs, cocoons and archons.

A larva keeps its tag and morphs once, and the game offers the morph only while it is a larva. So
the last burst of orders to a tag is the one that worked.
"""

from typing import Any

import numpy as np

from comsat.analytics.builds.attempts import (
    ATTEMPT,
    DISPROVEN,
    LATENCY_FRAMES,
    PROVEN,
    begin_attempt,
)
from comsat.analytics.builds.orders import Orders
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import HATCHED, MERGED, MORPHED, RULES, TRAINED
from comsat.analytics.economy.state import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_LARVA_ODDS = 4.0  # a larva whose last order failed must have died, or outlasted the game
_COCOON_ODDS = 1.5  # whereas a Hydralisk often just stays one
_MERGE_WALK_FRAMES = 30

# A unit's orders of one kind, back to a cancel: a cancelled cocoon can be morphed again.
_STAGE = np.dtype([("cancel_frame", "i4"), ("last_frame", "i4"), ("worked", "i4")])


def unit_attempts(orders: Orders, lives: Rows) -> Rows:
    """Those to morph, and those to train, which only the search can weigh."""
    return _attempts(orders.actions, orders.items, orders.production, orders.members, lives)


@kernel
def _attempts(actions: Rows, items: Rows, production: Rows, members: Rows, lives: Rows) -> Rows:
    most = 0
    for index in production:
        most += max(int(actions[index]["count"]), 1)
    attempts, count = np.empty(most, ATTEMPT), 0
    for index in production:
        action, item = actions[index], items[index]
        method = RULES[item]["method"]
        if method == TRAINED:
            begin_attempt(attempts[count], index, item, action["unit"], action["frame"])
            count += 1
        elif method in (HATCHED, MORPHED, MERGED):
            for unit in members[action["first"] : action["first"] + action["count"]]:
                begin_attempt(attempts[count], index, item, unit, action["frame"])
                count += 1
    attempts = attempts[:count]
    _find_last_bursts(attempts, actions, members, np.empty((len(lives), 2), _STAGE))
    waiting_frame = -NEVER
    for attempt in attempts:
        method, worked = RULES[attempt["item"]]["method"], attempt["odds"] > DISPROVEN
        if method != TRAINED:
            _weigh(attempt, lives[attempt["unit"]])
        if method == MERGED and worked:
            waiting_frame = _pair_templar(attempt, waiting_frame)
    return attempts


def _find_last_bursts(attempts: Rows, actions: Rows, members: Rows, stages: Rows) -> None:
    """Disprove all but the first order of each, and give that one its unit's next cancel."""
    for unit in range(len(stages)):
        _end_stages(stages[unit], NEVER)
    later = len(actions) - 1
    for number in range(len(attempts) - 1, -1, -1):
        attempt = attempts[number]
        method, frame = RULES[attempt["item"]]["method"], attempt["frame"]
        if method == TRAINED:
            continue
        while later >= 0 and actions[later]["frame"] >= frame:
            action = actions[later]
            if action["opcode"] == op.CANCEL_MORPH:
                for unit in members[action["first"] : action["first"] + action["count"]]:
                    _end_stages(stages[unit], action["frame"] + 0)
            later -= 1
        stage = stages[attempt["unit"], int(method != HATCHED)]
        if stage["worked"] < 0:
            stage["last_frame"] = frame
        elif frame >= stage["last_frame"] - LATENCY_FRAMES:
            _disprove(attempts[stage["worked"]], Verdict.REPEATED.value)
        else:
            _disprove(attempt, Verdict.ORDERED_AGAIN.value)
            continue
        stage["worked"], attempt["cancel_frame"] = number, stage["cancel_frame"]


def _end_stages(stages: Rows, cancel_frame: int) -> None:
    for stage in stages:
        stage["cancel_frame"], stage["worked"] = cancel_frame, -1


def _disprove(attempt: Any, verdict: int) -> None:
    attempt["odds"], attempt["doubt"], attempt["cancel_frame"] = DISPROVEN, verdict, NEVER


def _weigh(attempt: Any, life: Any) -> None:
    rule = RULES[attempt["item"]]
    ready_frame = attempt["frame"] + rule["frames"] - LATENCY_FRAMES * 4
    attempt["frame"] += _MERGE_WALK_FRAMES if rule["method"] == MERGED else 1
    if attempt["odds"] == DISPROVEN:
        return
    lived = rule["method"] == HATCHED and life["last_order"] > ready_frame
    cancelled = attempt["cancel_frame"] < ready_frame
    if lived or cancelled:
        attempt["odds"] = PROVEN
    else:
        attempt["odds"] = _LARVA_ODDS if rule["method"] == HATCHED else _COCOON_ODDS
    if lived or not cancelled:
        attempt["cancel_frame"] = NEVER


def _pair_templar(attempt: Any, waiting_frame: int) -> int:
    """Two templar make one archon, so every second one's attempt stands for the pair.

    Gives the frame of the templar that now waits for another.
    """
    if attempt["frame"] - waiting_frame <= 2 * _MERGE_WALK_FRAMES:
        attempt["odds"] = _LARVA_ODDS
        return -NEVER
    attempt["odds"], attempt["doubt"] = DISPROVEN, Verdict.NO_MAKER.value
    return int(attempt["frame"])
