"""One army's story in time order, as the search reads it."""

from typing import Any

import numpy as np

from comsat.analytics.builds.attempts import DISPROVEN, LATENCY_FRAMES
from comsat.analytics.builds.orders import Orders
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.builds.workforce import TICK_FRAMES, Income
from comsat.analytics.economy.rules import PLACED, RULES, TRAINED
from comsat.analytics.economy.state import MAX_QUEUES, NEVER
from comsat.broodwar import Race
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

# Events of one frame come in this order.
(
    LOSS,  # value: supply halves, or -1 for a fighter of unknown type
    WORKER_SEEN,
    FIGHTER_SEEN,
    AFFORDED,  # the game let a building be ordered, so its price was in the bank
    IDLE,  # a building lifted off or began an add-on, so its queue was empty
    CANCEL_TRAINING,  # value: the place in the queue
    CANCEL,  # value: the frame of the start
    START,
    TRAIN,  # value: frames until the next order to the same building
    END,
) = range(10)

EVENT = np.dtype(
    [
        ("frame", "i8"),
        ("kind", "i8"),
        ("attempt", "i8"),
        ("item", "i8"),
        ("queue", "i8"),
        ("value", "i8"),
        ("odds", "f8"),
        ("minerals", "f8"),  # gathered since the event before
        ("gas", "f8"),
    ]
)
_MAKER = np.dtype([("queue", "i4"), ("last_event", "i4")])


def story_of(
    orders: Orders,
    attempts: Rows,
    lives: Rows,
    roles: Rows,
    deaths: Rows,
    income: Income,
    race: Race,
    end_frame: int,
) -> Rows:
    counts_heads = race is not Race.ZERG and income.observed  # eggs are known from their tags
    events = _events(orders.actions, attempts, lives, roles, deaths, counts_heads, end_frame)
    order = (events["frame"] * (END + 1) + events["kind"]).argsort(kind="stable")
    story: Rows = events.take(order)
    return story[: _fill_in_income(story, income.minerals, income.gas)]


@kernel
def _events(
    actions: Rows,
    attempts: Rows,
    lives: Rows,
    roles: Rows,
    deaths: Rows,
    counts_heads: bool,
    end_frame: int,
) -> Rows:
    events = np.empty(3 * len(attempts) + len(actions) + 2 * len(lives) + 1, EVENT)
    makers = np.empty(len(lives) + 1, _MAKER)  # the last is for orders with nothing selected
    _number_queues(attempts, makers)
    count = _add(events, 0, END, end_frame, 0, 0)
    for number in range(len(attempts)):
        ordered_frame = actions[attempts[number]["action"]]["frame"]
        first, count = count, _add_attempt(events, count, attempts[number], ordered_frame, makers)
        for event in events[first:count]:
            event["attempt"], event["item"] = number, attempts[number]["item"]
            event["odds"] = attempts[number]["odds"]
    for action in actions:
        opcode, queue = action["opcode"], makers[action["unit"]]["queue"] + 0
        idles = opcode == op.LIFT_OFF or (opcode == op.BUILD and action["value"] == op.ORDER_ADDON)
        if queue >= 0 and (idles or opcode == op.CANCEL_TRAIN):
            kind = IDLE if idles else CANCEL_TRAINING
            count = _add(events, count, kind, action["frame"] + 0, queue, action["value"] + 0)
    for unit in range(len(lives)):
        role = roles[unit]
        if deaths[unit] < NEVER and role["halves"]:
            count = _add(events, count, LOSS, deaths[unit] + 0, 0, role["halves"] + 0)
        if counts_heads and role["mobile"]:
            kind = WORKER_SEEN if role["mining_frame"] < NEVER else FIGHTER_SEEN
            count = _add(events, count, kind, lives[unit]["first_order"] + 0, 0, 0)
    return events[:count]


def _number_queues(attempts: Rows, makers: Rows) -> None:
    for maker in makers:
        maker["queue"] = maker["last_event"] = -1
    for attempt in attempts:
        if RULES[attempt["item"]]["method"] == TRAINED:
            makers[attempt["unit"]]["queue"] = 0
    count = 0
    for unit in range(-1, len(makers) - 1):
        if makers[unit]["queue"] == 0:
            makers[unit]["queue"] = count % MAX_QUEUES  # by then the first are mostly gone
            count += 1


def _add_attempt(events: Rows, count: int, attempt: Any, ordered_frame: int, makers: Rows) -> int:
    method, frame, doubt = RULES[attempt["item"]]["method"], attempt["frame"] + 0, attempt["doubt"]
    if method == TRAINED:
        maker = makers[attempt["unit"]]
        if maker["last_event"] >= 0:
            before = events[maker["last_event"]]
            before["value"] = frame - before["frame"]
        maker["last_event"] = count
        count = _add(events, count, TRAIN, frame, maker["queue"] + 0, NEVER)
    # An order that had to be given again shows that money or supply was short.
    elif attempt["odds"] > DISPROVEN or doubt == Verdict.ORDERED_AGAIN.value:
        count = _add(events, count, START, frame, 0, 0)
    if method == PLACED and doubt != Verdict.LANDING.value and doubt != Verdict.NYDUS_EXIT.value:
        count = _add(events, count, AFFORDED, ordered_frame - LATENCY_FRAMES // 2, 0, 0)
    if attempt["cancel_frame"] < NEVER:
        count = _add(events, count, CANCEL, attempt["cancel_frame"] + 0, 0, frame)
    return count


def _add(events: Rows, count: int, kind: int, frame: int, queue: int, value: int) -> int:
    event = events[count]
    event["kind"], event["frame"], event["queue"], event["value"] = kind, frame, queue, value
    event["attempt"], event["item"], event["odds"] = 0, 0, 0.0
    return count + 1


@kernel
def _fill_in_income(events: Rows, minerals: Rows, gas: Rows) -> int:
    """Gives the number of events up to the end of the game."""
    mined = harvested = 0.0
    for index in range(len(events)):
        event = events[index]
        mined, mined_before = _total_at(event["frame"], minerals), mined
        harvested, harvested_before = _total_at(event["frame"], gas), harvested
        event["minerals"], event["gas"] = mined - mined_before, harvested - harvested_before
        if event["kind"] == END:
            break
    return index + 1


def _total_at(frame: int, totals: Rows) -> float:
    tick, frames = divmod(max(frame, 0), TICK_FRAMES)
    return float((totals[tick + 1] - totals[tick]) / TICK_FRAMES * frames + totals[tick])
