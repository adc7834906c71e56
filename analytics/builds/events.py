"""One army's story in time order, as the search reads it."""

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import DISPROVEN, LATENCY_FRAMES, Orders, join_rows
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.builds.workforce import TICK_FRAMES, Income
from comsat.analytics.economy.rules import PLACED, RULES, TRAINED
from comsat.analytics.economy.state import MAX_QUEUES, NEVER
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


def events_of(kind: int, frames: NDArray[np.integer], **columns: object) -> Rows:
    events = np.zeros(len(frames), EVENT)
    events["kind"], events["frame"] = kind, frames
    for name, values in columns.items():
        events[name] = values
    return events


def order_events(orders: Orders, attempts: Rows) -> list[Rows]:
    numbers = np.arange(len(attempts))
    method = RULES["method"][attempts["item"]]
    trained, doubts = method == TRAINED, attempts["doubt"]
    # An order that had to be given again shows that money or supply was short.
    telling = (attempts["odds"] > DISPROVEN) | (doubts == Verdict.ORDERED_AGAIN)
    real_site = (method == PLACED) & (doubts != Verdict.LANDING) & (doubts != Verdict.NYDUS_EXIT)

    def about(
        kind: int, chosen: NDArray[np.bool], frames: NDArray[np.int32], **more: object
    ) -> Rows:
        items, odds = attempts["item"][chosen], attempts["odds"][chosen]
        return events_of(
            kind, frames[chosen], attempt=numbers[chosen], item=items, odds=odds, **more
        )

    cancelled = attempts["cancel_frame"] < NEVER
    queues, gaps, queue_of = _queues(attempts.compress(trained), len(orders.units))
    ordered_frames = orders.actions["frame"][attempts["action"]]
    events = [
        about(TRAIN, trained, attempts["frame"], queue=queues, value=gaps),
        about(START, telling & ~trained, attempts["frame"]),
        about(AFFORDED, real_site, ordered_frames - LATENCY_FRAMES // 2),
        about(CANCEL, cancelled, attempts["cancel_frame"], value=attempts["frame"][cancelled]),
    ]
    builds = orders.actions.take(orders.where(op.BUILD, op.LIFT_OFF))
    makes_idle = (builds["opcode"] == op.LIFT_OFF) | (builds["value"] == op.ORDER_ADDON)
    for kind, actions in (
        (CANCEL_TRAINING, orders.actions.take(orders.where(op.CANCEL_TRAIN))),
        (IDLE, builds.compress(makes_idle)),
    ):
        actions = actions.compress(queue_of[actions["unit"]] >= 0)
        events.append(
            events_of(
                kind, actions["frame"], queue=queue_of[actions["unit"]], value=actions["value"]
            )
        )
    return events


def _queues(training: Rows, unit_count: int) -> tuple[Rows, Rows, Rows]:
    """Each order's queue and the frames until that queue's next order, and each unit's queue."""
    makers, queues = np.unique(training["unit"], return_inverse=True)
    queue_of = np.full(unit_count + 1, -1, np.int32)
    queue_of[makers] = np.arange(len(makers)) % MAX_QUEUES  # by then the first are mostly gone
    order = np.argsort(queues, kind="stable")
    gaps = np.full(len(training), NEVER, np.int32)
    same = queues[order[1:]] == queues[order[:-1]]
    gaps[order[:-1][same]] = np.diff(training["frame"][order])[same]
    return queues % MAX_QUEUES, gaps, queue_of


def in_order(parts: list[Rows], income: Income, end_frame: int) -> Rows:
    events = join_rows([*parts, events_of(END, np.array([end_frame]))])
    events = events.take(np.lexsort((events["kind"], events["frame"])))
    events = events[: np.searchsorted(events["frame"], end_frame, "right")]
    ticks = np.arange(len(income.minerals), dtype=float) * TICK_FRAMES
    for name, totals in (("minerals", income.minerals), ("gas", income.gas)):
        events[name] = so_far = np.interp(events["frame"], ticks, totals)
        events[name][1:] -= so_far[:-1]
    return events
