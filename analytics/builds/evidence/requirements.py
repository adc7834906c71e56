"""Later orders prove earlier ones: the game offers nothing whose requirements are not complete."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Booleans, Integers
from comsat.analytics.builds.evidence.attempts import (
    DISPROVEN,
    LATENCY_FRAMES,
    PROVEN,
    builds_nothing,
)
from comsat.analytics.economy.rules import RULES
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar import ITEMS, Item
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.production import Production
from comsat.broodwar.spells import SPELLS
from comsat.broodwar.tech_tree import requirements
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

# So many of the item must have started by the frame.
NEED = np.dtype([("item", "i4"), ("count", "i4"), ("frame", "i4")])

_RESCUED_LOG_ODDS = 3.0
_MOST_REQUIREMENTS = 4


def _required_items(item: Item) -> list[int]:
    """Its maker first, and -1 after the last."""
    names = item.made_by, *requirements(item)
    known = [ITEM_INDEX[name, 1] for name in names if (name, 1) in ITEM_INDEX]
    return known + [-1] * (_MOST_REQUIREMENTS - len(known))


_REQUIREMENTS = np.array([_required_items(item) for item in ITEMS])
# The research that a command shows, or -1. Lurkers burrow with none, and two techs give a cloak.
_TECHS_BY_OPCODE = {op.STIM: "Stim_Packs", op.SIEGE: "Tank_Siege_Mode"}
_TECHS_BY_ORDER = {op.ORDER_PLACE_MINE: "Spider_Mines"} | {
    order: spell.tech for order, spell in SPELLS.items() if spell.tech
}
_TECH_OF_OPCODE, _TECH_OF_ORDER = (
    np.array([ITEM_INDEX[techs[at], 1] if at in techs else -1 for at in range(256)])
    for techs in (_TECHS_BY_OPCODE, _TECHS_BY_ORDER)
)


@kernel
def find_needs(tracking: Tracking, depot: int) -> Rows:
    """A thing's first is needed by what requires or uses it, and each further one as it trains.

    The first `depot` is had from the start.
    """
    needs, total = np.empty(len(RULES) + len(tracking.actions), NEED), 0
    is_needed, trainers = np.zeros(len(RULES), np.bool_), np.zeros(len(RULES), np.int32)
    has_trained = np.zeros(len(tracking.units) + 1, np.bool_)  # the last is for no known building
    for action in tracking.actions:
        item, frame, unit = action["item"], action["frame"], action["unit"]
        if item < 0:
            is_aimed = action["opcode"] == op.TARGETED_ORDER
            tech = (
                _TECH_OF_ORDER[action["order"]] if is_aimed else _TECH_OF_OPCODE[action["opcode"]]
            )
            if tech >= 0 and not is_needed[tech]:
                is_needed[tech] = True
                _set_need(needs[total], tech, 1, frame)
                total += 1
            continue
        for required in _REQUIREMENTS[item]:
            if required >= 0 and required != depot and not is_needed[required]:
                is_needed[required] = True
                _set_need(needs[total], required, 1, frame)
                total += 1
        if RULES[item]["production"] == Production.TRAINED and not has_trained[unit]:
            has_trained[unit], maker = True, _REQUIREMENTS[item, 0]
            if maker >= 0:
                trainers[maker] += 1
                if trainers[maker] > 1:
                    _set_need(needs[total], maker, trainers[maker] - int(maker == depot), frame)
                    total += 1
    return needs[:total]


def _set_need(need: Any, item: int, count: int, ready_frame: int) -> None:
    need["item"], need["count"], need["frame"] = item, count, ready_frame - RULES[item]["frames"]


@kernel
def find_indispensable(needs: Rows, attempts: Rows) -> Booleans:
    """The attempts whose buildings must have been completed, there being no others in time."""
    needed, candidates = np.zeros(len(attempts), np.bool_), np.empty(len(attempts), np.int32)
    for need in needs:
        count, _ = _list_candidates(need, attempts, candidates)
        if count <= need["count"]:
            for row in candidates[:count]:
                needed[row] = True
    return needed


@kernel
def prove_needs(needs: Rows, attempts: Rows) -> None:
    """Raise the odds of the attempts that later orders depend on."""
    candidates = np.empty(len(attempts), np.int32)
    for need in needs:
        count, last = _list_candidates(need, attempts, candidates)
        if count == 0 and last >= 0 and need["count"] == 1:  # so the last worked after all
            candidates[0], count = last, 1
        _require(need, attempts, candidates[:count])


def _list_candidates(need: Any, attempts: Rows, candidates: Integers) -> tuple[int, int]:
    """Fill in the attempts that can meet it. Gives their count, and the last disproven or -1."""
    count, last_disproven = 0, -1
    for row, attempt in enumerate(attempts):
        if attempt["item"] != need["item"] or builds_nothing(attempt):
            continue
        is_late = attempt["ordered_frame"] > need["frame"] + LATENCY_FRAMES
        if is_late or attempt["cancel_frame"] < NEVER:
            continue
        if attempt["log_odds"] > DISPROVEN:
            candidates[count] = row
            count += 1
        else:
            last_disproven = row
    return count, last_disproven


def _require(need: Any, attempts: Rows, candidates: Integers) -> None:
    if len(candidates) <= need["count"]:
        for row in candidates:
            attempt = attempts[row]
            attempt["log_odds"], attempt["frame"] = PROVEN, min(attempt["frame"], need["frame"])
        return
    lacking = need["count"]
    for row in candidates:
        lacking -= int(attempts[row]["log_odds"] >= 0)
    for _ in range(lacking):
        best, best_odds = -1, DISPROVEN
        for row in candidates:
            if best_odds < attempts[row]["log_odds"] < 0:
                best, best_odds = row, attempts[row]["log_odds"]
        attempts[best]["log_odds"] = _RESCUED_LOG_ODDS
