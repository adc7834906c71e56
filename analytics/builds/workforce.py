"""Income, from who was told to mine what. No worker mines until it is told to."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import is_likely
from comsat.analytics.builds.depots import is_near_a_base
from comsat.analytics.builds.movements import BUILD, GAS, GO, MINE, NO_ERRAND, RETURN
from comsat.analytics.builds.orders import Orders
from comsat.analytics.economy import mining
from comsat.analytics.economy.rules import PLACED, RULES, WORKER_SPEED
from comsat.analytics.economy.state import NEVER
from comsat.analytics.places import BASE_PIXELS, is_within, resource_table
from comsat.broodwar import Race
from comsat.parsers import GameMap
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
_JOB = np.dtype([("kind", "i4"), ("last_kind", "i4"), ("since", "i4"), ("busy_until", "i4")])
# What an order to build means for the worker.
_TASK = np.dtype([("free_frame", "i4"), ("stays_for_gas", "?")], align=True)


class Income(NamedTuple):
    """The running totals of minerals and gas at each tick."""

    minerals: NDArray[np.float64]
    gas: NDArray[np.float64]
    observed: bool  # false if no gather orders can be made out, as when the map is lost
    money_map: bool


def estimate_income(
    orders: Orders,
    attempts: Rows,
    lives: Rows,
    roles: Rows,
    deaths: NDArray[np.int32],
    bases: Rows,
    game_map: GameMap,
    race: Race,
    end_frame: int,
) -> Income:
    ticks = end_frame // TICK_FRAMES + 2
    # By tick: the rows MINE and GAS count workers, GO patches and BUILD refineries.
    changes = np.zeros((BUILD + 1, ticks), np.int32)
    tasks = np.zeros(len(orders.actions), _TASK)
    fields = resource_table(game_map.minerals)
    money_map = _open_up(
        attempts, bases, fields, race is Race.TERRAN, race is Race.ZERG, tasks, changes
    )
    jobs = np.zeros(len(lives), _JOB)
    _assign(
        orders.actions,
        orders.errands,
        orders.members,
        lives,
        roles,
        deaths,
        bases,
        tasks,
        jobs,
        changes,
    )
    minerals, gas, first_miners = _gather(changes)
    early = _STEADY_TICKS[:ticks]
    minerals[: len(early)] = np.interp(early, np.arange(ticks), minerals)
    return Income(minerals * mining.RACE_FACTORS[race], gas, first_miners >= 3, money_map)


@kernel
def _open_up(
    attempts: Rows,
    bases: Rows,
    fields: Rows,
    is_terran: bool,
    is_zerg: bool,
    tasks: Rows,
    changes: Rows,
) -> bool:
    """Enter the patches, the refineries and the builders' tasks. Tells if it is a money map."""
    last_tick, money_map = changes.shape[1] - 1, False
    for attempt in attempts:
        if not is_likely(attempt, PLACED):
            continue
        rule, task = RULES[attempt["item"]], tasks[attempt["action"]]
        done_frame = attempt["frame"] + rule["frames"]
        if is_terran:  # an SCV works the Refinery that it built
            task["free_frame"] = min(done_frame, attempt["cancel_frame"])
            task["stays_for_gas"] = rule["refinery"] == 1
        else:
            task["free_frame"] = NEVER if is_zerg else attempt["frame"]
        if attempt["cancel_frame"] == NEVER:
            changes[BUILD, min(done_frame // TICK_FRAMES, last_tick)] += rule["refinery"]
    for field in range(len(fields)):
        tick = NEVER
        for base in bases:
            if is_within(fields[field, 0] - base["x"], fields[field, 1] - base["y"], BASE_PIXELS):
                tick = min(tick, base["frame"] // TICK_FRAMES)
        if tick <= last_tick:
            changes[GO, tick] += 1
        money_map = money_map or (tick == 0 and fields[field, 2] > _MONEY_MAP_AMOUNT)
    return bool(money_map)


@kernel
def _assign(
    actions: Rows,
    errands: Rows,
    members: Rows,
    lives: Rows,
    roles: Rows,
    deaths: Rows,
    bases: Rows,
    tasks: Rows,
    jobs: Rows,
    changes: Rows,
) -> None:
    """Enter the workers."""
    for index in range(len(actions)):
        action, errand, task = actions[index], errands[index], tasks[index]
        kind = errand["kind"] + 0
        if kind == NO_ERRAND:
            continue
        x, y = errand["x"] + 0, errand["y"] + 0
        if (kind in (MINE, GAS)) and not is_near_a_base(x, y, bases, BASE_PIXELS):
            kind = GO  # a scout slips through a wall by clicking on minerals
        if kind == GO and action["target"] >= 0 and lives[action["target"]]["building"]:
            kind = RETURN
        for unit in members[action["first"] : action["first"] + action["count"]]:
            job = jobs[unit]
            if not roles[unit]["mining_frame"] <= action["frame"] <= deaths[unit]:
                continue
            if job["busy_until"] == NEVER and kind != BUILD and action["count"] > 1:
                continue  # it has become a building
            _reassign(job, kind, action, errand, changes)
            if kind == BUILD:
                job["busy_until"] = task["free_frame"]
                if task["stays_for_gas"]:
                    job["kind"], job["last_kind"], job["since"] = GAS, GAS, task["free_frame"]
    for unit in range(len(jobs)):
        _close(jobs[unit], deaths[unit] + 0, changes)


@kernel
def _gather(changes: Rows) -> tuple[NDArray[np.float64], NDArray[np.float64], float]:
    """The running totals of minerals and gas, and the most miners of the first minute."""
    minerals, gas = np.empty(changes.shape[1]), np.empty(changes.shape[1])
    mined = harvested = miners = gas_workers = patches = refineries = first_miners = 0.0
    for tick in range(changes.shape[1]):
        minerals[tick], gas[tick] = mined, harvested
        miners += changes[MINE, tick]
        gas_workers += changes[GAS, tick]
        patches += changes[GO, tick]
        refineries += changes[BUILD, tick]
        mined += TICK_FRAMES * mining.mineral_rate(miners, patches)
        harvested += TICK_FRAMES * mining.gas_rate(gas_workers, refineries)
        if tick < _FIRST_MINUTE_TICKS:
            first_miners = max(first_miners, miners)
    return minerals, gas, first_miners


def _reassign(job: Any, kind: int, action: Any, errand: Any, changes: Rows) -> None:
    frame = action["frame"] + 0
    if kind == RETURN:  # it then goes back to what it was gathering
        kind = job["last_kind"]
    gathers = kind in (MINE, GAS)
    if action["queued"] and not gathers:
        return
    near = errand["distance"] < BASE_PIXELS
    if gathers and kind == job["kind"] and near and job["busy_until"] <= frame:
        return
    _close(job, frame, changes)
    if not action["queued"]:
        job["busy_until"] = 0
    if gathers and job["busy_until"] != NEVER:
        walk = int(errand["distance"] / WORKER_SPEED)
        job["kind"] = job["last_kind"] = kind
        job["since"] = max(frame, job["busy_until"]) + walk + mining.FIRST_LOAD_LAG_FRAMES


def _close(job: Any, frame: int, changes: Rows) -> None:
    last_tick = changes.shape[1] - 1
    if job["kind"] != NO_ERRAND and job["since"] < frame:
        changes[job["kind"], min(job["since"] // TICK_FRAMES, last_tick)] += 1
        changes[job["kind"], min(frame // TICK_FRAMES, last_tick)] -= 1
    job["kind"] = NO_ERRAND
