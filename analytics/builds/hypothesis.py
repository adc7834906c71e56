"""One account of which orders took effect: how well it explains each event, and where it leads."""

import math
from typing import Any

import numpy as np

from comsat.analytics.builds import events as ev
from comsat.analytics.builds.belief import BELIEF_FIELDS, appraise, earn, learn
from comsat.analytics.builds.habits import next_click_chance
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy import mining, state
from comsat.analytics.economy.rules import PLACED, QUEUE_LENGTH, RULES
from comsat.analytics.economy.state import NEVER, Economy
from comsat.broodwar.clock import FRAMES_PER_MINUTE
from comsat.parsers.replay.commands import Rows

ACCOUNT = np.dtype(
    [
        *BELIEF_FIELDS,
        ("score", "f8"),  # log likelihood
        ("signature", "i8"),  # of what it has made, in whatever order
        ("recent", "i8"),  # its latest choices, one bit each
        ("trail", "i4"),
        ("frame", "i4"),
        ("workers_seen", "i4"),
        ("fighters_seen", "i4"),
        ("fighters_ordered", "i4"),
        ("fighter_halves", "i4"),
        ("met_queue", "i4"),  # the queue whose current burst has worked, or -1
        ("losses", "i4"),
    ],
    align=True,
)

NO_REASON = 0

_LAST_PLACE = 254
_SUPPLY_ERROR_FRAMES = 40  # the start of a building, and so its end, is known about this well
_ONE_BASE_FRAMES = 7000


def pass_time(
    economy: Economy, account: Any, event: Any, observed: bool, tuning: Any, log: Rows
) -> None:
    frame, minerals, gas = event["frame"], event["minerals"], event["gas"]
    if not observed:
        frames = max(frame - account["frame"], 0)
        on_gas = mining.WORKERS_PER_GEYSER * economy["refineries"]
        patches = mining.PATCHES_PER_BASE * economy["depots"]
        minerals = frames * mining.mineral_rate(
            max(economy["workers"] - on_gas, 1.0), patches + 0.0
        )
        gas = frames * mining.gas_rate(on_gas + 0.0, economy["refineries"] + 0.0)
    drift = (1 + (frame / tuning["drift_frames"]) ** 2) * (1 if observed else 5)
    earn(economy, account, minerals, gas, drift, tuning)
    minutes = (frame - account["frame"]) / FRAMES_PER_MINUTE
    hoard = max(economy["minerals"], 0.0) / (tuning["usual_bank"] * drift)
    account["score"] -= minutes * tuning["hoarding"] * math.log(1 + hoard)
    state.advance(economy, frame, log)
    account["frame"] = frame


def weigh(economy: Economy, account: Any, event: Any, tuning: Any) -> tuple[float, float]:
    """The likelihoods that a START or TRAIN, once appraised, took effect and that it did not."""
    item = event["item"]
    afforded = account["mineral_chance"] * account["gas_chance"]
    possible = afforded * _room_chance(economy, account, event, tuning)
    if RULES[item]["method"] == PLACED:  # the money was there for the order; the walk is a guess
        possible = 0.5 + 0.5 * possible
    if event["kind"] == ev.START:
        prior = 1 / (1 + math.exp(-min(max(event["odds"], -50.0), 50.0)))
        return prior * possible, (1 - prior) * (1 - _otherwise_explained(event) * possible)
    backlog = state.backlog_frames(economy, event["queue"], event["frame"]) + 0.0
    gap, met = event["value"] + 0.0, account["met_queue"] == event["queue"]
    return (
        possible * next_click_chance(gap, backlog + RULES[item]["frames"], True, tuning),
        (1 - possible)
        * next_click_chance(gap, backlog, met, tuning)
        * _sent_anyway(economy, event, tuning),
    )


def _sent_anyway(economy: Economy, event: Any, tuning: Any) -> float:
    full = economy["queued_count"][event["queue"]] == QUEUE_LENGTH
    return 1.0 if full else float(tuning["blind_clicks"])


def _otherwise_explained(event: Any) -> float:
    """How surely a failure means that money or supply was short. A walk can fail in other ways."""
    return 0.0 if RULES[event["item"]]["method"] == PLACED else 0.9


def _room_chance(economy: Economy, account: Any, event: Any, tuning: Any) -> float:
    if event["kind"] == ev.TRAIN and economy["queued_count"][event["queue"]]:
        return 1.0 if economy["queued_count"][event["queue"]] < QUEUE_LENGTH else 0.0
    if not state.missing_halves(economy, event["item"]):
        return 1.0
    if _supply_due_frame(economy) < event["frame"] + _SUPPLY_ERROR_FRAMES:
        return 0.4
    return float(tuning["room_in_war"] if account["losses"] else tuning["room_in_peace"])


def _supply_due_frame(economy: Economy) -> int:
    soonest = NEVER
    for place in range(economy["under_way_count"]):
        if RULES[economy["under_way_item"][place]]["provides"]:
            soonest = min(soonest, economy["under_way_frame"][place])
    return soonest


def accept(economy: Economy, account: Any, event: Any, tuning: Any, log: Rows) -> None:
    item, frame, queue = event["item"], event["frame"], event["queue"]
    if RULES[item]["method"] != PLACED:
        learn(economy, account, item, 1.0, 0.0, tuning)
    needs_room_now = event["kind"] == ev.START or economy["queued_count"][queue] == 0
    timing_error = _supply_due_frame(economy) < frame + _SUPPLY_ERROR_FRAMES
    if needs_room_now and not timing_error and (account["losses"] or event["kind"] == ev.TRAIN):
        state.lose(economy, state.missing_halves(economy, item), frame, log)  # unnoticed deaths
    if event["kind"] == ev.TRAIN:
        state.enqueue(economy, queue, item, frame, event["attempt"], log)
        account["met_queue"] = queue if event["value"] <= tuning["burst_frames"] else -1
    else:
        state.begin(economy, item, frame, event["attempt"], log)
    if RULES[item]["halves"] > 0 and not RULES[item]["worker"]:
        account["fighters_ordered"] += 1
        account["fighter_halves"] += RULES[item]["halves"]
    account["signature"] += _mark(item, queue)


def _mark(item: int, queue: int) -> int:
    return (int(item) * 7919 + int(queue) * 104_729 + 1) ** 2 % 1_000_000_007


def reject(economy: Economy, account: Any, event: Any, tuning: Any) -> int:
    """Fail an appraised order. Gives the economy's likeliest reason for that, or NO_REASON."""
    item, room = event["item"], _room_chance(economy, account, event, tuning)
    mineral_chance, gas_chance = account["mineral_chance"], account["gas_chance"]
    blame = 1.0 if event["kind"] == ev.TRAIN else _otherwise_explained(event)
    if blame * room > 0:
        learn(economy, account, item, 1 - blame * room, 1.0, tuning)
    if event["kind"] == ev.TRAIN and event["value"] > tuning["burst_frames"]:
        account["met_queue"] = -1
    if room == 0:
        return Verdict.QUEUE_FULL.value
    if event["kind"] == ev.START and min(room, mineral_chance, gas_chance) > 0.5:
        return NO_REASON
    if room < min(mineral_chance, gas_chance):
        return Verdict.NO_SUPPLY.value
    return Verdict.NO_GAS.value if gas_chance < mineral_chance else Verdict.NO_MINERALS.value


def witness(economy: Economy, account: Any, event: Any, tuning: Any, log: Rows) -> None:
    """Take in an event that leaves no choice."""
    kind, frame, queue, item = event["kind"], event["frame"], event["queue"], event["item"]
    if kind == ev.AFFORDED:
        appraise(economy, account, item, tuning)
        account["score"] += math.log(account["mineral_chance"] * account["gas_chance"] + 1e-9)
        learn(economy, account, item, 1.0, 0.0, tuning)
    elif kind == ev.CANCEL:
        state.cancel(economy, item, event["value"])
    elif kind == ev.CANCEL_TRAINING:
        count = int(economy["queued_count"][queue])
        place = count - 1 if event["value"] == _LAST_PLACE else event["value"]
        if 0 <= place < count:
            account["signature"] -= _mark(economy["queued_item"][queue, place], queue)
            state.dequeue(economy, queue, place, frame, log)
        elif event["value"] != _LAST_PLACE:
            account["score"] -= 1.0
    elif kind == ev.IDLE:
        if state.backlog_frames(economy, queue, frame) > _SUPPLY_ERROR_FRAMES:
            account["score"] -= tuning["busy_when_idle"]
    elif kind == ev.WORKER_SEEN:
        _count_worker(economy, account, frame, tuning)
    elif kind == ev.FIGHTER_SEEN:
        if account["fighters_seen"] >= economy["fighters"]:
            account["score"] -= tuning["unmade_fighter"]
        else:
            account["fighters_seen"] += 1
    elif kind == ev.LOSS:
        halves = event["value"]
        if halves < 0 and not account["fighters_ordered"]:  # it was a building with a rally point
            return
        if halves < 0:
            halves = 2 * round(account["fighter_halves"] / max(2 * account["fighters_ordered"], 1))
        account["losses"] += 1
        state.lose(economy, halves, frame, log)
    # With no supply on its way, a queue would not be left stalled: deaths made room.
    if economy["stalled_count"] and account["losses"] and _supply_due_frame(economy) == NEVER:
        state.lose(economy, 2, frame, log)


def _count_worker(economy: Economy, account: Any, frame: int, tuning: Any) -> None:
    """Every worker has to be told to mine, and early on that happens as it comes out."""
    unseen = economy["workers"] - account["workers_seen"] - 1
    if unseen < 0:
        account["score"] -= tuning["unmade_worker"]
        return
    account["workers_seen"] += 1
    if account["workers_seen"] > 4:
        patience = 1 + (frame / _ONE_BASE_FRAMES) ** 2
        account["score"] -= tuning["unseen_worker"] * min(unseen, 3) / patience
