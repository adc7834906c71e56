"""Later orders prove earlier ones: the game offers nothing whose requirements are not complete."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import DISPROVEN, LATENCY_FRAMES, PROVEN
from comsat.analytics.builds.orders import Orders
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import INDEX, RULES, TRAINED
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS, Item
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

# So many of the item must have started by the frame.
NEED = np.dtype([("item", "i4"), ("count", "i4"), ("frame", "i4")])

_RESCUED_ODDS = 3.0
_EXTRACTOR = INDEX["Zerg_Extractor", 1]
_MOST_REQUIREMENTS = 4


def _requirements(item: Item) -> list[int]:
    """Its maker first, and -1 after the last."""
    names = item.made_by, *item.requires, *["Protoss_Pylon"] * ("needs_psi" in item.traits)
    known = [INDEX[name, 1] for name in names if (name, 1) in INDEX]
    return known + [-1] * (_MOST_REQUIREMENTS - len(known))


_REQUIREMENTS = np.array([_requirements(item) for item in ITEMS])


def needed_by(orders: Orders, depot: int) -> Rows:
    """The first `depot` is had from the start."""
    return _needs(orders.production, orders.actions, orders.items, len(orders.units), depot)


@kernel
def _needs(production: Rows, actions: Rows, items: Rows, unit_count: int, depot: int) -> Rows:
    """The first of a thing is needed by whatever requires it, and each further one as it trains."""
    needs, total = np.empty(len(RULES) + len(production), NEED), 0
    is_needed, trainers = np.zeros(len(RULES), np.bool_), np.zeros(len(RULES), np.int32)
    has_trained = np.zeros(unit_count + 1, np.bool_)  # the last is for no known building
    for index in production:
        item, frame, unit = items[index], actions[index]["frame"], actions[index]["unit"]
        for required in _REQUIREMENTS[item]:
            if required >= 0 and required != depot and not is_needed[required]:
                is_needed[required] = True
                _note(needs[total], required, 1, frame)
                total += 1
        if RULES[item]["method"] == TRAINED and not has_trained[unit]:
            has_trained[unit], maker = True, _REQUIREMENTS[item, 0]
            if maker >= 0:
                trainers[maker] += 1
                if trainers[maker] > 1:
                    _note(needs[total], maker, trainers[maker] - int(maker == depot), frame)
                    total += 1
    return needs[:total]


def _note(need: Any, item: int, count: int, ready_frame: int) -> None:
    need["item"], need["count"], need["frame"] = item, count, ready_frame - RULES[item]["frames"]


def indispensable(orders: Orders, attempts: Rows, needs: Rows) -> NDArray[np.bool]:
    """The attempts whose buildings must have been completed, there being no others in time."""
    return _indispensable(needs, attempts, orders.actions)


def prove_requirements(orders: Orders, attempts: Rows, needs: Rows) -> None:
    """Raise the odds of the attempts that later orders depend on."""
    _prove(needs, attempts, orders.actions)


@kernel
def _indispensable(needs: Rows, attempts: Rows, actions: Rows) -> NDArray[np.bool]:
    needed, candidates = np.zeros(len(attempts), np.bool_), np.empty(len(attempts), np.int32)
    for need in needs:
        count, _ = _list_candidates(need, attempts, actions, candidates)
        if count <= need["count"]:
            for number in candidates[:count]:
                needed[number] = True
    return needed


@kernel
def _prove(needs: Rows, attempts: Rows, actions: Rows) -> None:
    candidates = np.empty(len(attempts), np.int32)
    for need in needs:
        count, last = _list_candidates(need, attempts, actions, candidates)
        if count == 0 and last >= 0 and need["count"] == 1:  # so the last worked after all
            candidates[0], count = last, 1
        _require(need, attempts, candidates[:count])


def _list_candidates(need: Any, attempts: Rows, actions: Rows, candidates: Rows) -> tuple[int, int]:
    """Fill in the attempts that can meet it. Gives their count, and the last disproven or -1."""
    count, last_disproven = 0, -1
    for number, attempt in enumerate(attempts):
        if attempt["item"] != need["item"] or not _may_stand(attempt):
            continue
        if actions[attempt["action"]]["frame"] > need["frame"] + LATENCY_FRAMES:
            continue
        if attempt["odds"] > DISPROVEN:
            candidates[count] = number
            count += 1
        else:
            last_disproven = number
    return count, last_disproven


def _may_stand(attempt: Any) -> bool:
    doubt = attempt["doubt"]
    is_new = doubt != Verdict.LANDING.value and doubt != Verdict.NYDUS_EXIT.value
    return bool(is_new and attempt["cancel_frame"] == NEVER)


def _require(need: Any, attempts: Rows, candidates: Rows) -> None:
    if len(candidates) <= need["count"]:
        for number in candidates:
            attempt = attempts[number]
            attempt["odds"], attempt["frame"] = PROVEN, min(attempt["frame"], need["frame"])
        return
    lacking = need["count"] + 0
    for number in candidates:
        lacking -= int(attempts[number]["odds"] >= 0)
    for _ in range(lacking):
        best, best_odds = -1, DISPROVEN
        for number in candidates:
            if best_odds < attempts[number]["odds"] < 0:
                best, best_odds = number, attempts[number]["odds"]
        attempts[best]["odds"] = _RESCUED_ODDS


def time_extractor_tricks(orders: Orders, attempts: Rows, eggs: Rows) -> None:
    """An Extractor that is begun and cancelled frees supply for an egg, so it came first."""
    for number in np.flatnonzero(
        (attempts["item"] == _EXTRACTOR) & (attempts["cancel_frame"] < NEVER)
    ):
        attempt, frames = attempts[number], eggs["frame"][eggs["odds"] > 0]
        ordered_frame = orders.actions["frame"][attempt["action"]]
        between = frames[(ordered_frame + 1 < frames) & (frames <= attempt["cancel_frame"])]
        if len(between):
            attempt["frame"] = min(attempt["frame"], between.max() - 1)
