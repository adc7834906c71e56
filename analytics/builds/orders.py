"""Each order to make something, with its verdict, from the search's findings."""

from typing import Any

import numpy as np

from comsat.analytics.builds.evidence.attempts import DISPROVEN, PROVEN
from comsat.analytics.builds.evidence.gathering import Evidence
from comsat.analytics.builds.search.beam import Findings
from comsat.analytics.builds.search.hypothesis import NO_REASON
from comsat.analytics.builds.steps import ABSENT
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.step import Order
from comsat.broodwar import ITEMS
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

ORDER = np.dtype(
    [
        ("item", "i2"),
        ("frame", "i4"),
        ("verdict", "u1"),
        ("started_count", "u1"),
        ("start_frame", "i4"),
    ]
)


def order_rows(evidence: Evidence, findings: Findings) -> Rows:
    """One row for each command, however many larvae it went to."""
    return _orders(evidence.tracking.actions, evidence.attempts, *findings, evidence.end_frame)


@kernel
def _orders(actions: Rows, attempts: Rows, decisions: Rows, log: Rows, end_frame: int) -> Rows:
    orders, count, row = np.empty(len(actions), ORDER), 0, 0
    for action_row, action in enumerate(actions):
        if action["item"] < 0:
            continue
        order = orders[count]
        count += 1
        order["item"], order["frame"] = action["item"], action["frame"]
        order["verdict"], order["started_count"], order["start_frame"] = Verdict.NO_MAKER, 0, ABSENT
        while row < len(attempts) and attempts[row]["action"] == action_row:
            attempt, entry = attempts[row], log[row]
            order["item"] = attempt["item"]  # which has an upgrade's level
            if entry["frame"] <= end_frame:
                is_proven = attempt["log_odds"] == PROVEN
                order["verdict"] = Verdict.PROVEN if is_proven else Verdict.STARTED
                order["started_count"] += 1
                order["start_frame"] = entry["frame"]
            elif order["started_count"] == 0:
                order["verdict"] = _why_not(attempt, decisions[row], entry, end_frame)
            row += 1
    return orders[:count].copy()


def _why_not(attempt: Any, decision: Any, entry: Any, end_frame: int) -> int:
    if attempt["frame"] > end_frame:
        return Verdict.TOO_LATE.value
    if entry["cancel_frame"] < NEVER:
        return Verdict.CANCELLED_IN_QUEUE.value
    if decision["accepted"]:
        return Verdict.LEFT_IN_QUEUE.value
    # For a site, the model's view of the money counts only where the orders left a doubt.
    settled = attempt["log_odds"] == DISPROVEN and attempt["failure"] != Verdict.ORDERED_AGAIN
    return int(
        attempt["failure"] if settled or decision["reason"] == NO_REASON else decision["reason"]
    )


def orders_from(rows: Rows) -> list[Order]:
    orders = []
    for item, frame, number, started_count, start_frame in rows.tolist():
        verdict, start = Verdict(number), None if start_frame == ABSENT else start_frame
        orders.append(
            Order(ITEMS[item], frame, verdict.words, verdict.reason, started_count, start)
        )
    return orders
