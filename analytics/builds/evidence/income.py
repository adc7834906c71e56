"""Income, from who was told to mine what. No worker mines until it is told to."""

from typing import Any, NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats, Integers
from comsat.analytics.builds.evidence.attempts import is_likely
from comsat.analytics.builds.evidence.depots import Depots
from comsat.analytics.economy import mining
from comsat.analytics.economy.rules import RULES
from comsat.analytics.maps.bases import BASE_PIXELS
from comsat.analytics.maps.geometry import Points, are_within, is_near_any
from comsat.analytics.maps.layout import Layout
from comsat.analytics.tracking.records import Task, Tracking, point_of, selected_units
from comsat.broodwar import Race
from comsat.broodwar.bodies import WORKER_SPEED
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

TICK_FRAMES = 16

_MONEY_MAP_AMOUNT = 10_000
_FIRST_MINUTE_TICKS = 1500 // TICK_FRAMES
# For each of the first ticks, the one by which a steady flow would have brought as much.
_STEADY_TICKS = (
    np.interp(
        range(0, mining.FIRST_WAVES[0][-1] - TICK_FRAMES + 1, TICK_FRAMES), *mining.FIRST_WAVES
    )
    / TICK_FRAMES
)
# How many more of each there are from a tick on.
_CHANGE = np.dtype([(name, "i4") for name in ("miners", "gas_workers", "patches", "refineries")])
# What a worker is gathering.
_JOB = np.dtype(
    [
        ("task", "i4"),  # MINE, GATHER_GAS or NONE
        ("last_task", "i4"),  # which it goes back to after returning its cargo
        ("since_frame", "i4"),
        ("free_frame", "i4"),  # from building something. NEVER if it has become the building
    ]
)
# What an order to build means for the worker.
_CONSTRUCTION = np.dtype([("free_frame", "i4"), ("stays_for_gas", "?")], align=True)


class Income(NamedTuple):
    """The running totals of minerals and gas at each tick."""

    minerals: Floats
    gas: Floats
    is_observed: bool  # false if no gather orders can be made out, as when the map is lost
    is_money_map: bool


def estimate_income(
    tracking: Tracking,
    layout: Layout,
    attempts: Rows,
    depots: Depots,
    uses: Rows,
    death_frames: Integers,
    race: Race,
    end_frame: int,
) -> Income:
    changes = np.zeros(end_frame // TICK_FRAMES + 2, _CHANGE)
    opening_ticks = _opening_ticks(layout.fields, depots)
    np.add.at(changes["patches"], opening_ticks[opening_ticks < len(changes)], 1)
    constructions = np.zeros(len(tracking.actions), _CONSTRUCTION)
    _record_constructions(attempts, race is Race.TERRAN, race is Race.ZERG, constructions, changes)
    _record_workers(tracking, uses, death_frames, depots.centres, constructions, changes)
    minerals, gas, first_miners = _running_totals(changes)
    early = _STEADY_TICKS[: len(changes)]
    minerals[: len(early)] = np.interp(early, np.arange(len(changes)), minerals)
    is_money_map = bool((layout.field_amounts[opening_ticks == 0] > _MONEY_MAP_AMOUNT).any())
    return Income(minerals * mining.RACE_FACTORS[race], gas, first_miners >= 3, is_money_map)


def _opening_ticks(fields: Points, depots: Depots) -> Integers:
    """When each mineral field first has a depot beside it."""
    is_near = are_within(fields, depots.centres[:, None], BASE_PIXELS)
    ticks = np.where(is_near, depots.ready_frames[:, None] // TICK_FRAMES, NEVER)
    return np.asarray(ticks.min(axis=0, initial=NEVER))


@kernel
def _record_constructions(
    attempts: Rows, is_terran: bool, is_zerg: bool, constructions: Rows, changes: Rows
) -> None:
    """When each builder is free again, and when each refinery opens."""
    for attempt in attempts:
        if not is_likely(attempt, Production.PLACED):
            continue
        rule, construction = RULES[attempt["item"]], constructions[attempt["action"]]
        done_frame = attempt["frame"] + rule["frames"]
        if is_terran:  # an SCV works the Refinery that it built
            construction["free_frame"] = min(done_frame, attempt["cancel_frame"])
            construction["stays_for_gas"] = rule["is_refinery"] == 1
        else:
            construction["free_frame"] = NEVER if is_zerg else attempt["frame"]
        if attempt["cancel_frame"] == NEVER:
            changes[_tick_of(done_frame, len(changes))]["refineries"] += rule["is_refinery"]


@kernel
def _record_workers(
    tracking: Tracking,
    uses: Rows,
    death_frames: Integers,
    depots: Points,
    constructions: Rows,
    changes: Rows,
) -> None:
    jobs = np.zeros(len(uses), _JOB)
    for row, action in enumerate(tracking.actions):
        if action["task"] == Task.NONE:
            continue
        for unit in selected_units(tracking, action):
            if not uses[unit]["mining_frame"] <= action["frame"] <= death_frames[unit]:
                continue
            job, construction = jobs[unit], constructions[row]
            task = _workers_task(action, tracking.units, depots)
            if job["free_frame"] == NEVER and task != Task.BUILD and action["selected_count"] > 1:
                continue  # it has become a building
            _reassign(job, task, action, changes)
            if task == Task.BUILD:
                job["free_frame"] = construction["free_frame"]
                if construction["stays_for_gas"]:
                    job["task"] = job["last_task"] = Task.GATHER_GAS
                    job["since_frame"] = construction["free_frame"]
    for unit in range(len(jobs)):
        _end_job(jobs[unit], death_frames[unit], changes)


def _workers_task(action: Any, units: Rows, depots: Points) -> int:
    task = int(action["task"])
    if _gathers(task) and not is_near_any(point_of(action), depots, BASE_PIXELS):
        task = Task.MOVE.value  # a scout slips through a wall by clicking on minerals
    if task == Task.MOVE and action["target"] >= 0 and units[action["target"]]["is_building"]:
        task = Task.RETURN_CARGO.value
    return task


def _gathers(task: int) -> bool:
    return task == Task.MINE or task == Task.GATHER_GAS


def _reassign(job: Any, task: int, action: Any, changes: Rows) -> None:
    frame = action["frame"]
    if task == Task.RETURN_CARGO:
        task = job["last_task"]
    if action["is_queued"] and not _gathers(task):
        return
    is_near = action["walk_pixels"] < BASE_PIXELS
    if _gathers(task) and task == job["task"] and is_near and job["free_frame"] <= frame:
        return
    _end_job(job, frame, changes)
    if not action["is_queued"]:
        job["free_frame"] = 0
    if _gathers(task) and job["free_frame"] != NEVER:
        arrival_frame = max(frame, job["free_frame"]) + int(action["walk_pixels"] / WORKER_SPEED)
        job["task"] = job["last_task"] = task
        job["since_frame"] = arrival_frame + mining.FIRST_LOAD_LAG_FRAMES


def _end_job(job: Any, frame: int, changes: Rows) -> None:
    if job["task"] != Task.NONE and job["since_frame"] < frame:
        began = changes[_tick_of(job["since_frame"], len(changes))]
        ended = changes[_tick_of(frame, len(changes))]
        if job["task"] == Task.MINE:
            began["miners"] += 1
            ended["miners"] -= 1
        else:
            began["gas_workers"] += 1
            ended["gas_workers"] -= 1
    job["task"] = Task.NONE


def _tick_of(frame: int, tick_count: int) -> int:
    return min(frame // TICK_FRAMES, tick_count - 1)


@kernel
def _running_totals(changes: Rows) -> tuple[Floats, Floats, float]:
    """Those of minerals and gas, and the most miners of the first minute."""
    minerals, gas = np.empty(len(changes)), np.empty(len(changes))
    mined = harvested = miners = gas_workers = patches = refineries = first_miners = 0.0
    for tick, change in enumerate(changes):
        minerals[tick], gas[tick] = mined, harvested
        miners += change["miners"]
        gas_workers += change["gas_workers"]
        patches += change["patches"]
        refineries += change["refineries"]
        mined += TICK_FRAMES * mining.mineral_rate(miners, patches)
        harvested += TICK_FRAMES * mining.gas_rate(gas_workers, refineries)
        if tick < _FIRST_MINUTE_TICKS:
            first_miners = max(first_miners, miners)
    return minerals, gas, first_miners
