"""A hypothesis of which orders took effect: how well it explains each event, and where it leads."""

import math
from typing import Any

import numpy as np

from comsat.analytics.builds.evidence.unit_uses import UNKNOWN_HALVES
from comsat.analytics.builds.search.bank import (
    BELIEF_FIELDS,
    earn,
    set_chances_to_afford,
    update_belief,
)
from comsat.analytics.builds.search.events import EventKind
from comsat.analytics.builds.search.priors import Priors, next_click_chance
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy import mining, state
from comsat.analytics.economy.rules import QUEUE_LENGTH, RULES
from comsat.analytics.economy.state import Economy
from comsat.broodwar.clock import FRAMES_PER_MINUTE, NEVER
from comsat.broodwar.production import Production
from comsat.parsers.replay.commands import Rows

HYPOTHESIS = np.dtype(
    [
        *BELIEF_FIELDS,
        ("score", "f8"),  # log likelihood
        ("signature", "i8"),  # of what it has made, in whatever order
        ("recent_choices", "i8"),  # one bit each, set if the attempt took effect
        ("last_accepted", "i4"),  # its newest link in the search's list of accepted attempts
        ("frame", "i4"),
        ("workers_seen", "i4"),
        ("fighters_seen", "i4"),
        ("fighters_ordered", "i4"),
        ("fighter_halves", "i4"),
        ("served_queue", "i4"),  # the queue whose current burst has worked, or -1
        ("deaths", "i4"),
    ],
    align=True,
)

NO_REASON = 0

_LAST_PLACE = 254  # Escape cancels the last in the queue
_SUPPLY_ERROR_FRAMES = 40  # the start of a building, and so its end, is known about this well
_ONE_BASE_FRAMES = 7000


def start_hypothesis(hypothesis: Any, priors: Priors) -> None:
    """For a row of zeros."""
    hypothesis["efficiency"], hypothesis["efficiency_var"] = 1.0, priors.efficiency_var
    hypothesis["last_accepted"] = hypothesis["served_queue"] = -1


def pass_time(
    economy: Economy, hypothesis: Any, event: Any, is_observed: bool, priors: Priors, log: Rows
) -> None:
    """Bring the hypothesis up to the event. This comes before any of the functions below."""
    frame, minerals, gas = event["frame"], event["minerals"], event["gas"]
    if not is_observed:
        frames = max(frame - hypothesis["frame"], 0)
        on_gas = mining.WORKERS_PER_GEYSER * economy["refineries"]
        patches = mining.PATCHES_PER_BASE * economy["depots"]
        minerals = frames * mining.mineral_rate(max(economy["workers"] - on_gas, 1.0), patches)
        gas = frames * mining.gas_rate(on_gas, economy["refineries"])
    drift = (1 + (frame / priors.drift_frames) ** 2) * (1 if is_observed else 5)
    earn(economy, hypothesis, minerals, gas, drift, priors)
    minutes = (frame - hypothesis["frame"]) / FRAMES_PER_MINUTE
    hoard = max(economy["minerals"], 0.0) / (priors.usual_bank * drift)
    hypothesis["score"] -= minutes * priors.hoarding * math.log(1 + hoard)
    state.advance(economy, frame, log)
    hypothesis["frame"] = frame
    if is_choice(event) or event["kind"] == EventKind.AFFORDED:
        set_chances_to_afford(economy, hypothesis, event["item"], priors)


def is_choice(event: Any) -> bool:
    return bool(event["kind"] == EventKind.START or event["kind"] == EventKind.TRAIN)


def weigh(economy: Economy, hypothesis: Any, event: Any, priors: Priors) -> tuple[float, float]:
    """The likelihoods that a START or TRAIN took effect and that it did not."""
    item = event["item"]
    afforded = hypothesis["mineral_chance"] * hypothesis["gas_chance"]
    possible = afforded * _room_chance(economy, hypothesis, event, priors)
    if (
        RULES[item]["production"] == Production.PLACED
    ):  # the money was there for the order; the walk is a guess
        possible = 0.5 + 0.5 * possible
    if event["kind"] == EventKind.START:
        prior = 1 / (1 + math.exp(-min(max(event["log_odds"], -50.0), 50.0)))
        return prior * possible, (1 - prior) * (1 - _blame_on_shortage(event) * possible)
    backlog = float(state.backlog_frames(economy, event["queue"], event["frame"]))
    gap, worked = float(event["gap_frames"]), hypothesis["served_queue"] == event["queue"]
    return (
        possible * next_click_chance(gap, backlog + RULES[item]["frames"], True, priors),
        (1 - possible)
        * next_click_chance(gap, backlog, worked, priors)
        * _sent_anyway(economy, event, priors),
    )


def _sent_anyway(economy: Economy, event: Any, priors: Priors) -> float:
    full = economy["queued_count"][event["queue"]] == QUEUE_LENGTH
    return 1.0 if full else float(priors.blind_clicks)


def _blame_on_shortage(event: Any) -> float:
    """How surely a failure means that money or supply was short. A walk can fail in other ways."""
    return 0.0 if RULES[event["item"]]["production"] == Production.PLACED else 0.9


def _room_chance(economy: Economy, hypothesis: Any, event: Any, priors: Priors) -> float:
    if event["kind"] == EventKind.TRAIN and economy["queued_count"][event["queue"]]:
        return 1.0 if economy["queued_count"][event["queue"]] < QUEUE_LENGTH else 0.0
    if not state.missing_halves(economy, event["item"]):
        return 1.0
    if _supply_due_frame(economy) < event["frame"] + _SUPPLY_ERROR_FRAMES:
        return 0.4
    return float(priors.room_in_war if hypothesis["deaths"] else priors.room_in_peace)


def _supply_due_frame(economy: Economy) -> int:
    soonest = NEVER
    for place in range(economy["under_way_count"]):
        if RULES[economy["under_way_item"][place]]["provided_halves"]:
            soonest = min(soonest, economy["under_way_frame"][place])
    return soonest


def accept(economy: Economy, hypothesis: Any, event: Any, priors: Priors, log: Rows) -> None:
    item, frame, queue = event["item"], event["frame"], event["queue"]
    if RULES[item]["production"] != Production.PLACED:
        update_belief(economy, hypothesis, item, 1.0, 0.0, priors)
    needs_room_now = event["kind"] == EventKind.START or economy["queued_count"][queue] == 0
    timing_error = _supply_due_frame(economy) < frame + _SUPPLY_ERROR_FRAMES
    if (
        needs_room_now
        and not timing_error
        and (hypothesis["deaths"] or event["kind"] == EventKind.TRAIN)
    ):
        state.lose(economy, state.missing_halves(economy, item), frame, log)  # unnoticed deaths
    if event["kind"] == EventKind.TRAIN:
        state.enqueue(economy, queue, item, frame, event["attempt"], log)
        hypothesis["served_queue"] = queue if event["gap_frames"] <= priors.burst_frames else -1
    else:
        state.begin(economy, item, frame, event["attempt"], log)
    if RULES[item]["used_halves"] > 0 and not RULES[item]["is_worker"]:
        hypothesis["fighters_ordered"] += 1
        hypothesis["fighter_halves"] += RULES[item]["used_halves"]
    hypothesis["signature"] += _item_hash(item, queue)


def _item_hash(item: int, queue: int) -> int:
    return (int(item) * 7919 + int(queue) * 104_729 + 1) ** 2 % 1_000_000_007


def reject(economy: Economy, hypothesis: Any, event: Any, priors: Priors) -> int:
    """Fail a START or TRAIN. Gives the economy's likeliest reason for that, or NO_REASON."""
    item, room = event["item"], _room_chance(economy, hypothesis, event, priors)
    mineral_chance, gas_chance = hypothesis["mineral_chance"], hypothesis["gas_chance"]
    blame = 1.0 if event["kind"] == EventKind.TRAIN else _blame_on_shortage(event)
    if blame * room > 0:
        update_belief(economy, hypothesis, item, 1 - blame * room, 1.0, priors)
    if event["kind"] == EventKind.TRAIN and event["gap_frames"] > priors.burst_frames:
        hypothesis["served_queue"] = -1
    if room == 0:
        return Verdict.QUEUE_FULL.value
    if event["kind"] == EventKind.START and min(room, mineral_chance, gas_chance) > 0.5:
        return NO_REASON
    if room < min(mineral_chance, gas_chance):
        return Verdict.NO_SUPPLY.value
    return Verdict.NO_GAS.value if gas_chance < mineral_chance else Verdict.NO_MINERALS.value


def observe(economy: Economy, hypothesis: Any, event: Any, priors: Priors, log: Rows) -> None:
    """Take in an event that leaves no choice."""
    kind, frame, queue, item = event["kind"], event["frame"], event["queue"], event["item"]
    if kind == EventKind.AFFORDED:
        hypothesis["score"] += math.log(
            hypothesis["mineral_chance"] * hypothesis["gas_chance"] + 1e-9
        )
        update_belief(economy, hypothesis, item, 1.0, 0.0, priors)
    elif kind == EventKind.CANCEL:
        state.cancel(economy, item, event["start_frame"])
    elif kind == EventKind.CANCEL_TRAINING:
        count = int(economy["queued_count"][queue])
        place = count - 1 if event["queue_place"] == _LAST_PLACE else event["queue_place"]
        if 0 <= place < count:
            hypothesis["signature"] -= _item_hash(economy["queued_item"][queue, place], queue)
            state.dequeue(economy, queue, place, frame, log)
        elif event["queue_place"] != _LAST_PLACE:
            hypothesis["score"] -= 1.0
    elif kind == EventKind.IDLE:
        if state.backlog_frames(economy, queue, frame) > _SUPPLY_ERROR_FRAMES:
            hypothesis["score"] -= priors.busy_when_idle
    elif kind == EventKind.WORKER_SEEN:
        _count_worker(economy, hypothesis, frame, priors)
    elif kind == EventKind.FIGHTER_SEEN:
        if hypothesis["fighters_seen"] >= economy["fighters"]:
            hypothesis["score"] -= priors.unmade_fighter
        else:
            hypothesis["fighters_seen"] += 1
    elif kind == EventKind.DEATH:
        halves = event["supply_halves"]
        if (
            halves == UNKNOWN_HALVES and not hypothesis["fighters_ordered"]
        ):  # it was a building with a rally point
            return
        if halves == UNKNOWN_HALVES:
            halves = 2 * round(
                hypothesis["fighter_halves"] / max(2 * hypothesis["fighters_ordered"], 1)
            )
        hypothesis["deaths"] += 1
        state.lose(economy, halves, frame, log)
    # With no supply on its way, a queue would not be left stalled: deaths made room.
    if economy["stalled_count"] and hypothesis["deaths"] and _supply_due_frame(economy) == NEVER:
        state.lose(economy, 2, frame, log)


def _count_worker(economy: Economy, hypothesis: Any, frame: int, priors: Priors) -> None:
    """Every worker has to be told to mine, and early on that happens as it comes out."""
    unseen = economy["workers"] - hypothesis["workers_seen"] - 1
    if unseen < 0:
        hypothesis["score"] -= priors.unmade_worker
        return
    hypothesis["workers_seen"] += 1
    if hypothesis["workers_seen"] > 4:
        patience = 1 + (frame / _ONE_BASE_FRAMES) ** 2
        hypothesis["score"] -= priors.unseen_worker * min(unseen, 3) / patience
