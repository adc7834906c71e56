"""What a building does by itself: research, add-ons, and morphs such as a Lair.

The game hides these buttons while the work goes on, so a further order disproves the one before.
"""

from typing import Any

import numpy as np

from comsat.analytics.builds.evidence.attempts import (
    ATTEMPT,
    LATENCY_FRAMES,
    PROVEN,
    begin_attempt,
    disprove,
)
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import RULES
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar import ITEMS
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.limits import MOST_UPGRADE_LEVELS
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_LOG_ODDS = 5.0  # a player whose order failed nearly always gives it again
_IS_CANCEL = np.isin(
    np.arange(256),
    [
        op.CANCEL_RESEARCH,
        op.CANCEL_UPGRADE,
        op.CANCEL_ADDON,
        op.CANCEL_MORPH,
        op.CANCEL_CONSTRUCTION,
    ],
)
_IS_OWN_WORK = np.isin(
    RULES["production"], [Production.RESEARCHED, Production.ADDED_ON, Production.MORPHED_BUILDING]
)
_MAKERS = np.array([ITEM_INDEX.get((item.made_by, 1), -1) for item in ITEMS])
# Each level of an item, from the first. -1 is past its last.
_LEVELS = np.array(
    [
        [ITEM_INDEX.get((item.name, done + 1), -1) for done in range(MOST_UPGRADE_LEVELS + 1)]
        for item in ITEMS
    ]
)


@kernel
def research_attempts(tracking: Tracking) -> Rows:
    attempts, count = np.empty(len(tracking.actions), ATTEMPT), 0
    # The latest attempt of each building, of which the last is for no known building.
    by_building = np.full(len(tracking.units) + 1, -1, np.int32)
    by_level = np.full((len(_LEVELS), MOST_UPGRADE_LEVELS), -1, np.int32)
    for row, action in enumerate(tracking.actions):
        item, frame, unit = action["item"], action["frame"], action["unit"]
        if not (_IS_CANCEL[action["opcode"]] if item < 0 else _IS_OWN_WORK[item]):
            continue
        is_known = by_building[unit] >= 0
        before = attempts[max(by_building[unit], 0)]
        is_busy = is_known and _is_under_way(before, frame)
        if item < 0:
            if is_busy:
                before["log_odds"], before["cancel_frame"] = PROVEN, frame
            continue
        attempt, production = attempts[count], RULES[item]["production"]
        count += 1
        begin_attempt(attempt, row, action)
        attempt["frame"] += production == Production.ADDED_ON
        attempt["log_odds"] = _LOG_ODDS
        if is_busy:
            is_alike = RULES[before["item"]]["production"] == production
            if is_alike and frame - before["frame"] <= LATENCY_FRAMES:
                disprove(attempt, Verdict.REPEATED)
                continue
            disprove(before, Verdict.ORDERED_AGAIN)
        if production == Production.RESEARCHED:
            _take_next_level(attempts, count - 1, by_level[item])
        elif is_known and _is_same_morph(before, attempt):
            disprove(before, Verdict.ORDERED_AGAIN)
        by_building[unit] = count - 1
    return attempts[:count]


def _is_in_effect(attempt: Any) -> bool:
    return bool(attempt["log_odds"] > 0 and attempt["cancel_frame"] == NEVER)


def _is_under_way(attempt: Any, frame: int) -> bool:
    done_frame = attempt["frame"] + RULES[attempt["item"]]["frames"]
    return _is_in_effect(attempt) and bool(frame < done_frame - LATENCY_FRAMES)


def _is_same_morph(before: Any, attempt: Any) -> bool:
    """A building morphs once, while an add-on can be lost and built again."""
    one, other = before["item"], attempt["item"]
    morphs = RULES[one]["production"] == RULES[other]["production"] == Production.MORPHED_BUILDING
    return bool(morphs and _MAKERS[one] == _MAKERS[other] and before["cancel_frame"] == NEVER)


def _take_next_level(attempts: Rows, number: int, earlier: Rows) -> None:
    """An upgrade's order names no level. `earlier` has the attempt at each, or -1."""
    attempt, done = attempts[number], 0
    for other in earlier:
        if other >= 0 and _is_in_effect(attempts[other]):
            earlier[done] = other
            done += 1
    if done:
        last = attempts[earlier[done - 1]]
        if _is_under_way(last, attempt["frame"]) or _LEVELS[attempt["item"], done] < 0:
            disprove(last, Verdict.ORDERED_AGAIN)
            done -= 1
    attempt["item"] = _LEVELS[attempt["item"], done]
    earlier[done:] = -1
    earlier[done] = number
