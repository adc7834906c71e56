"""The search's findings as rows: the steps that started, and each order with its verdict."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import DISPROVEN, PROVEN
from comsat.analytics.builds.hypothesis import NO_REASON
from comsat.analytics.builds.inference import Inferred
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import MAX_SUPPLY_HALVES, PLACED, RULES, TRAINED
from comsat.analytics.economy.state import NEVER
from comsat.analytics.places import SITE, Place, find_places
from comsat.broodwar import parse_time
from comsat.parsers import GameMap
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

ABSENT = -1

STEP = np.dtype(
    [
        ("item", "i2"),
        ("frame", "i4"),
        ("supply", "i2"),
        ("complete_frame", "i4"),
        ("ordered_frame", "i4"),
        ("cancel_frame", "i4"),
        ("confidence", "u1"),  # percent
        ("supply_sure", "?"),
        ("place", "u1"),
        ("tile_x", "i2"),
        ("tile_y", "i2"),
    ]
)
ORDER = np.dtype(
    [("item", "i2"), ("frame", "i4"), ("verdict", "u1"), ("count", "u1"), ("start_frame", "i4")]
)

_ALIKE_FRAMES = 120
_MINUTE_FRAMES = parse_time("1:00")
# A death may be this much earlier than it seems, and by this time some go unnoticed altogether.
_DEATH_ERROR_FRAMES = 200
_FIGHTING_FRAME = parse_time("6:00")


def step_rows(inferred: Inferred, game_map: GameMap, slot: int, enemies: set[int]) -> Rows:
    orders, attempts, (rulings, log) = inferred.orders, inferred.attempts, inferred.findings
    started = (log["frame"].astype(np.int64) << 32 | log["used_halves"]).argsort(kind="stable")
    started = started[: np.count_nonzero(log["frame"] <= inferred.end_frame)]
    moments = (attempts["unit"].astype(np.int64) << 8 | attempts["item"]) << 32 | attempts["frame"]
    votes = _votes(moments, moments.argsort(), rulings)
    sure_until = min(inferred.first_loss_frame - _DEATH_ERROR_FRAMES, _FIGHTING_FRAME)
    steps, sites = _steps(started, attempts, log, votes, orders.actions, orders.errands, sure_until)
    find_places(sites, game_map, slot, enemies)
    steps["place"][steps["tile_x"] != ABSENT] = sites["place"]
    return steps


@kernel
def _votes(moments: Rows, order: Rows, rulings: Rows) -> NDArray[np.float64]:
    """The accounts' vote for each attempt or a like one near it. `order` sorts the `moments`."""
    votes = np.empty(len(order))
    low = high = 0
    up_to_low = up_to_high = 0.0
    for number in order:
        while high < len(order) and moments[order[high]] < moments[number] + _ALIKE_FRAMES:
            up_to_high += float(rulings[order[high]]["chance"])
            high += 1
        while moments[order[low]] < moments[number] - _ALIKE_FRAMES:
            up_to_low += float(rulings[order[low]]["chance"])
            low += 1
        votes[number] = min(up_to_high - up_to_low, 1.0)
    return votes


@kernel
def _steps(
    started: Rows,
    attempts: Rows,
    log: Rows,
    votes: Rows,
    actions: Rows,
    errands: Rows,
    sure_until_frame: int,
) -> tuple[Rows, Rows]:
    """The steps, with no places yet, and the sites of those that have one."""
    steps, sites, site_count = np.empty(len(started), STEP), np.empty(len(started), SITE), 0
    for index in range(len(started)):
        step, attempt, entry = steps[index], attempts[started[index]], log[started[index]]
        action, rule = actions[attempt["action"]], RULES[attempt["item"]]
        step["item"], step["frame"] = attempt["item"], entry["frame"]
        step["supply"] = (min(entry["used_halves"], MAX_SUPPLY_HALVES) + 1) // 2
        step["supply_sure"] = entry["frame"] < sure_until_frame
        step["ordered_frame"] = action["frame"]
        cancel_frame = min(entry["cancel_frame"], attempt["cancel_frame"])
        cancelled = cancel_frame < NEVER
        step["complete_frame"] = ABSENT if cancelled else entry["frame"] + rule["frames"]
        step["cancel_frame"] = cancel_frame if cancelled else ABSENT
        step["confidence"] = round(100 * _confidence(attempt, votes[started[index]]))
        step["place"], step["tile_x"], step["tile_y"] = Place.NOWHERE.value, ABSENT, ABSENT
        if rule["method"] == PLACED:
            step["tile_x"], step["tile_y"] = min(action["x"], 255), min(action["y"], 255)
            site, errand = sites[site_count], errands[attempt["action"]]
            site["centre"], site["place"] = complex(errand["x"], errand["y"]), Place.NOWHERE.value
            site["item"], site["frame"], site["cancelled"] = step["item"], step["frame"], cancelled
            site_count += 1
    return steps, sites[:site_count]


def _confidence(attempt: Any, vote: float) -> float:
    """The vote, less what the model cannot see."""
    if attempt["odds"] == PROVEN:
        return 1.0
    if RULES[attempt["item"]]["method"] != TRAINED:
        return vote * 0.98
    # A wrong choice shifts all that queues behind it, and the bank grows ever less certain.
    minutes = min(max(attempt["frame"] / _MINUTE_FRAMES, 3.0), 15.0)
    return float(vote * (0.99 - (0.99 - 0.85) / (15 - 3) * (minutes - 3)))


def order_rows(inferred: Inferred) -> Rows:
    """One row for each production command, however many larvae it went to."""
    orders, (rulings, log) = inferred.orders, inferred.findings
    return _orders(
        orders.production,
        orders.actions,
        orders.items,
        inferred.attempts,
        rulings,
        log,
        inferred.end_frame,
    )


@kernel
def _orders(
    production: Rows,
    actions: Rows,
    items: Rows,
    attempts: Rows,
    rulings: Rows,
    log: Rows,
    end_frame: int,
) -> Rows:
    orders, number = np.empty(len(production), ORDER), 0
    for row in range(len(production)):
        order, index = orders[row], production[row]
        order["item"], order["frame"] = items[index], actions[index]["frame"]
        order["verdict"], order["count"], order["start_frame"] = Verdict.NO_MAKER.value, 0, ABSENT
        while number < len(attempts) and attempts[number]["action"] == index:
            attempt, entry = attempts[number], log[number]
            order["item"] = attempt["item"]
            if entry["frame"] <= end_frame:
                proven = attempt["odds"] == PROVEN
                order["verdict"] = Verdict.PROVEN.value if proven else Verdict.STARTED.value
                order["count"], order["start_frame"] = order["count"] + 1, entry["frame"]
            elif order["count"] == 0:
                order["verdict"] = _why_not(attempt, rulings[number], entry, end_frame)
            number += 1
    return orders


def _why_not(attempt: Any, ruling: Any, entry: Any, end_frame: int) -> int:
    if attempt["frame"] > end_frame:
        return Verdict.TOO_LATE.value
    if entry["cancel_frame"] < NEVER:
        return Verdict.CANCELLED_IN_QUEUE.value
    if ruling["accepted"]:
        return Verdict.LEFT_IN_QUEUE.value
    # For a site, the model's view of the money counts only where the orders left a doubt.
    settled = attempt["odds"] == DISPROVEN and attempt["doubt"] != Verdict.ORDERED_AGAIN.value
    return int(attempt["doubt"] if settled or ruling["reason"] == NO_REASON else ruling["reason"])
