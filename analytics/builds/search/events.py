"""One army's evidence in time order, as the search reads it."""

from enum import IntEnum
from typing import Any

import numpy as np

from comsat.analytics.arrays import Floats, Integers
from comsat.analytics.builds.evidence.attempts import (
    DISPROVEN,
    LATENCY_FRAMES,
    builds_nothing,
    is_made_by,
)
from comsat.analytics.builds.evidence.gathering import Evidence
from comsat.analytics.builds.evidence.income import TICK_FRAMES
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.state import MAX_QUEUES
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar import Race
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows


class EventKind(IntEnum):
    """Events of one frame come in this order. Only START and TRAIN leave the search a choice."""

    DEATH = 0
    WORKER_SEEN = 1
    FIGHTER_SEEN = 2
    AFFORDED = 3  # the game let a building be ordered, so its price was in the bank
    IDLE = 4  # a building lifted off or began an add-on, so its queue was empty
    CANCEL_TRAINING = 5
    CANCEL = 6
    START = 7  # an attempt that goes through no queue
    TRAIN = 8
    END = 9


# A field is 0 in the kinds of event that it is not for.
EVENT = np.dtype(
    [
        ("frame", "i8"),
        ("kind", "i8"),
        ("minerals", "f8"),  # these two were gathered since the event before
        ("gas", "f8"),
        ("log_odds", "f8"),  # these three are of AFFORDED, CANCEL, START and TRAIN
        ("attempt", "i4"),
        ("item", "i4"),
        ("queue", "i4"),  # IDLE, CANCEL_TRAINING and TRAIN
        ("queue_place", "i4"),  # CANCEL_TRAINING
        ("gap_frames", "i4"),  # TRAIN: until the next order to the same building, or NEVER
        ("start_frame", "i4"),  # CANCEL
        ("supply_halves", "i4"),  # DEATH: as in the unit's use
    ],
    align=True,
)
_TRAINER = np.dtype([("queue", "i4"), ("last_event", "i4")])


def list_events(evidence: Evidence) -> Rows:
    tracking, race, end_frame, attempts, uses, death_frames, income = evidence
    counts_units = race is not Race.ZERG and income.is_observed  # eggs are known from their tags
    events = _unsorted_events(tracking, attempts, uses, death_frames, counts_units, end_frame)
    events = events.take((events["frame"] * len(EventKind) + events["kind"]).argsort(kind="stable"))
    events = events[: events["kind"].argmax() + 1]  # nothing comes after END
    _fill_in_income(events, income.minerals, income.gas)
    return np.asarray(events)


@kernel
def _unsorted_events(
    tracking: Tracking,
    attempts: Rows,
    uses: Rows,
    death_frames: Integers,
    counts_units: bool,
    end_frame: int,
) -> Rows:
    most = 3 * len(attempts) + 2 * len(uses) + 1
    for action in tracking.actions:
        most += int(_tells_of_queue(action))
    events = np.zeros(most, EVENT)
    trainers = _number_queues(attempts, len(uses))
    count = _add(events, 0, EventKind.END, end_frame)
    for row, attempt in enumerate(attempts):
        first, count = count, _add_attempt(events, count, attempt, trainers[attempt["unit"]])
        for event in events[first:count]:
            event["attempt"], event["item"] = row, attempt["item"]
            event["log_odds"] = attempt["log_odds"]
    for action in tracking.actions:
        queue, cancels = trainers[action["unit"]]["queue"], action["opcode"] == op.CANCEL_TRAIN
        if queue >= 0 and _tells_of_queue(action):
            events[count]["queue"] = queue
            events[count]["queue_place"] = action["queue_place"] if cancels else 0
            kind = EventKind.CANCEL_TRAINING if cancels else EventKind.IDLE
            count = _add(events, count, kind, action["frame"])
    for unit, use in enumerate(uses):
        if death_frames[unit] < NEVER and use["supply_halves"]:
            events[count]["supply_halves"] = use["supply_halves"]
            count = _add(events, count, EventKind.DEATH, death_frames[unit])
        if counts_units and use["is_own_unit"]:
            kind = EventKind.WORKER_SEEN if use["mining_frame"] < NEVER else EventKind.FIGHTER_SEEN
            count = _add(events, count, kind, tracking.units[unit]["first_task_frame"])
    return events[:count]


def _tells_of_queue(action: Any) -> bool:
    opcode = action["opcode"]
    adds_on = opcode == op.BUILD and action["order"] == op.ORDER_ADDON
    return bool(adds_on or opcode == op.LIFT_OFF or opcode == op.CANCEL_TRAIN)


def _number_queues(attempts: Rows, unit_count: int) -> Rows:
    """Each unit's queue, or -1. The last row is for orders with nothing selected."""
    trainers, trains = np.empty(unit_count + 1, _TRAINER), np.zeros(unit_count + 1, np.bool_)
    for attempt in attempts:
        trains[attempt["unit"]] |= is_made_by(attempt, Production.TRAINED)
    count = 0
    for unit in range(-1, unit_count):
        # Numbers are used again, since by then the first buildings are mostly gone.
        trainers[unit]["queue"] = count % MAX_QUEUES if trains[unit] else -1
        trainers[unit]["last_event"] = -1
        count += int(trains[unit])
    return trainers


def _add_attempt(events: Rows, count: int, attempt: Any, trainer: Any) -> int:
    frame = attempt["frame"]
    if is_made_by(attempt, Production.TRAINED):
        if trainer["last_event"] >= 0:
            before = events[trainer["last_event"]]
            before["gap_frames"] = frame - before["frame"]
        trainer["last_event"] = count
        events[count]["queue"], events[count]["gap_frames"] = trainer["queue"], NEVER
        count = _add(events, count, EventKind.TRAIN, frame)
    # An order that had to be given again shows that money or supply was short.
    elif attempt["log_odds"] > DISPROVEN or attempt["failure"] == Verdict.ORDERED_AGAIN:
        count = _add(events, count, EventKind.START, frame)
    if is_made_by(attempt, Production.PLACED) and not builds_nothing(attempt):
        clicked_frame = attempt["ordered_frame"] - LATENCY_FRAMES // 2
        count = _add(events, count, EventKind.AFFORDED, clicked_frame)
    if attempt["cancel_frame"] < NEVER:
        events[count]["start_frame"] = frame
        count = _add(events, count, EventKind.CANCEL, attempt["cancel_frame"])
    return count


def _add(events: Rows, count: int, kind: EventKind, frame: int) -> int:
    """Finish the event in the next free row, and give the new count."""
    events[count]["kind"], events[count]["frame"] = kind, frame
    return count + 1


@kernel
def _fill_in_income(events: Rows, minerals: Floats, gas: Floats) -> None:
    mined = harvested = 0.0
    for event in events:
        mined, mined_before = _total_at(event["frame"], minerals), mined
        harvested, harvested_before = _total_at(event["frame"], gas), harvested
        event["minerals"], event["gas"] = mined - mined_before, harvested - harvested_before


def _total_at(frame: int, totals: Floats) -> float:
    tick, frames = divmod(max(frame, 0), TICK_FRAMES)
    return float((totals[tick + 1] - totals[tick]) / TICK_FRAMES * frames + totals[tick])
