"""Attempts to make units: by training, and as eggs, cocoons and archons.

A larva keeps its tag and morphs once, and the game offers the morph only while it is a larva. So
the last burst of orders to a tag is the one that worked.
"""

from typing import Any

import numpy as np

from comsat.analytics.builds.evidence.attempts import (
    ATTEMPT,
    DISPROVEN,
    LATENCY_FRAMES,
    PROVEN,
    begin_attempt,
    disprove,
    is_made_by,
)
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import RULES
from comsat.analytics.tracking.records import Tracking, selected_units
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_LARVA_LOG_ODDS = 4.0  # a larva whose last order failed must have died, or outlasted the game
_COCOON_LOG_ODDS = 1.5  # whereas a Hydralisk often just stays one
_MERGE_WALK_FRAMES = 30

_IS_MORPH = np.isin(
    RULES["production"], [Production.HATCHED, Production.MORPHED, Production.MERGED]
)
# A unit's last burst of orders before a cancel, since a cancelled cocoon can be morphed again.
_BURST = np.dtype([("first_attempt", "i4"), ("last_frame", "i4"), ("cancel_frame", "i4")])


@kernel
def unit_attempts(tracking: Tracking) -> Rows:
    """Those to morph, and those to train, which only the search can weigh."""
    attempts = np.empty(len(tracking.actions) + len(tracking.selections), ATTEMPT)
    count = 0
    for row, action in enumerate(tracking.actions):
        if is_made_by(action, Production.TRAINED):
            begin_attempt(attempts[count], row, action)
            count += 1
        elif action["item"] >= 0 and _IS_MORPH[action["item"]]:
            for unit in selected_units(tracking, action):
                begin_attempt(attempts[count], row, action)
                attempts[count]["unit"] = unit
                count += 1
    attempts = attempts[:count]
    _keep_last_bursts(attempts, tracking)
    waiting_frame = -NEVER
    for attempt in attempts:
        if _IS_MORPH[attempt["item"]]:
            _weigh(attempt, tracking.units[attempt["unit"]])
        if is_made_by(attempt, Production.MERGED) and attempt["log_odds"] > DISPROVEN:
            waiting_frame = _pair_templar(attempt, waiting_frame)
    return attempts


def _keep_last_bursts(attempts: Rows, tracking: Tracking) -> None:
    """Disprove all but the first order of each, and give that one its unit's next cancel."""
    # Each unit has two: as a larva, and as what the larva became.
    bursts = np.empty((len(tracking.units), 2), _BURST)
    for unit in range(len(bursts)):
        _forget_bursts(bursts[unit], NEVER)
    later = len(tracking.actions) - 1
    for row in range(len(attempts) - 1, -1, -1):
        attempt, frame = attempts[row], attempts[row]["frame"]
        if not _IS_MORPH[attempt["item"]]:
            continue
        while later >= 0 and tracking.actions[later]["frame"] >= frame:
            action = tracking.actions[later]
            if action["opcode"] == op.CANCEL_MORPH:
                for unit in selected_units(tracking, action):
                    _forget_bursts(bursts[unit], action["frame"])
            later -= 1
        burst = bursts[attempt["unit"], 0 if is_made_by(attempt, Production.HATCHED) else 1]
        if burst["first_attempt"] < 0:
            burst["last_frame"] = frame
        elif frame >= burst["last_frame"] - LATENCY_FRAMES:
            disprove(attempts[burst["first_attempt"]], Verdict.REPEATED)
            attempts[burst["first_attempt"]]["cancel_frame"] = NEVER
        else:
            disprove(attempt, Verdict.ORDERED_AGAIN)
            continue
        burst["first_attempt"], attempt["cancel_frame"] = row, burst["cancel_frame"]


def _forget_bursts(bursts: Rows, cancel_frame: int) -> None:
    for burst in bursts:
        burst["cancel_frame"], burst["first_attempt"] = cancel_frame, -1


def _weigh(attempt: Any, unit: Any) -> None:
    rule = RULES[attempt["item"]]
    ready_frame = attempt["frame"] + rule["frames"] - LATENCY_FRAMES * 4
    attempt["frame"] += _MERGE_WALK_FRAMES if rule["production"] == Production.MERGED else 1
    if attempt["log_odds"] == DISPROVEN:
        return
    lived = rule["production"] == Production.HATCHED and unit["last_task_frame"] > ready_frame
    cancelled = attempt["cancel_frame"] < ready_frame
    if lived or cancelled:
        attempt["log_odds"] = PROVEN
    else:
        attempt["log_odds"] = (
            _LARVA_LOG_ODDS if rule["production"] == Production.HATCHED else _COCOON_LOG_ODDS
        )
    if lived or not cancelled:
        attempt["cancel_frame"] = NEVER


def _pair_templar(attempt: Any, waiting_frame: int) -> int:
    """Two templar make one archon, so every second one's attempt stands for the pair.

    Gives the frame of the templar that now waits for another.
    """
    if attempt["frame"] - waiting_frame <= 2 * _MERGE_WALK_FRAMES:
        attempt["log_odds"] = _LARVA_LOG_ODDS
        return -NEVER
    disprove(attempt, Verdict.NO_MAKER)
    return int(attempt["frame"])
