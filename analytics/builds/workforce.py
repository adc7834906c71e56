"""Income, from who was told to mine what. No worker mines until it is told to."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import Orders
from comsat.analytics.builds.movements import BUILD, GAS, GO, MINE, NO_ERRAND, RETURN
from comsat.analytics.economy import mining
from comsat.analytics.economy.rules import RULES, WORKER_SPEED
from comsat.analytics.economy.state import NEVER
from comsat.analytics.places import BASE_PIXELS, resource_table
from comsat.broodwar import Race, item_named
from comsat.parsers import GameMap
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

TICK_FRAMES = 16

_COMMAND_CENTER = item_named("Command Center").id
_MONEY_MAP_AMOUNT = 10_000
_JOB = np.dtype(
    [
        ("kind", "i4"),
        ("last_kind", "i4"),
        ("since", "i4"),
        ("busy_until", "i4"),
        ("mines_from", "i4"),
    ]
)


class Income(NamedTuple):
    """The running totals of minerals and gas at each tick."""

    minerals: NDArray[np.float64]
    gas: NDArray[np.float64]
    observed: bool  # false if no gather orders can be made out, as when the map is lost
    money_map: bool


def base_centres(orders: Orders, built: Rows, start: tuple[int, int] | None) -> Rows:
    """The x, y and frame of each depot, as it completes or lands."""
    depots = built.compress(RULES["depot"][built["item"]])
    sites = orders.errands.take(depots["action"])
    ready = depots["frame"] + RULES["frames"][depots["item"]]
    builds = orders.actions.take(orders.where(op.BUILD))
    landed = builds.compress(
        (builds["value"] == op.ORDER_LAND) & (builds["unit_type"] == _COMMAND_CENTER)
    )
    later = np.vstack(
        [
            np.column_stack([sites["x"], sites["y"], ready]),
            np.column_stack([landed["x"] * 32 + 64, landed["y"] * 32 + 48, landed["frame"]]),
        ]
    )
    return np.vstack([np.array([(*start, 0)] if start else [], np.int64).reshape(-1, 3), later])


def estimate_income(
    orders: Orders,
    built: Rows,
    lives: Rows,
    mining_frames: NDArray[np.int32],
    deaths: NDArray[np.int32],
    bases: Rows,
    game_map: GameMap,
    race: Race,
    end_frame: int,
) -> Income:
    """`built` are the buildings that probably started."""
    ticks = end_frame // TICK_FRAMES + 2
    rules = RULES.take(built["item"])
    done = built["frame"] + rules["frames"]
    free = {Race.TERRAN: np.minimum(done, built["cancel_frame"]), Race.ZERG: NEVER}
    free_frames = np.zeros(len(orders.actions), np.int32)
    free_frames[built["action"]] = free.get(race, built["frame"])
    stays_for_gas = np.zeros(len(orders.actions), bool)  # an SCV works the Refinery that it built
    stays_for_gas[built["action"]] = (rules["refinery"] == 1) & (race is Race.TERRAN)

    changes = np.zeros((BUILD + 1, ticks), np.int32)
    changes_at = np.minimum(done // TICK_FRAMES, ticks - 1)
    np.add.at(changes[BUILD], changes_at, rules["refinery"] * (built["cancel_frame"] == NEVER))
    fields = resource_table(game_map.minerals)
    across, down = bases[:, :1] - fields[:, 0], bases[:, 1:2] - fields[:, 1]
    near = across * across + down * down < BASE_PIXELS**2
    opens = np.where(near, bases[:, 2:], NEVER).min(axis=0, initial=NEVER) // TICK_FRAMES
    np.add.at(changes[GO], opens[opens < ticks], 1)

    totals = np.zeros((2, ticks))
    jobs = np.zeros(len(lives), _JOB)
    jobs["mines_from"] = mining_frames
    _assign(
        orders.actions,
        orders.errands,
        orders.members,
        lives,
        deaths,
        bases,
        free_frames,
        stays_for_gas,
        jobs,
        changes,
        totals,
    )
    ticks_at_first = np.arange(min(ticks, mining.FIRST_WAVES[0][-1] // TICK_FRAMES))
    steady_frames = np.interp(ticks_at_first * TICK_FRAMES, *mining.FIRST_WAVES)
    totals[0, ticks_at_first] = np.interp(steady_frames / TICK_FRAMES, np.arange(ticks), totals[0])
    first_minute = changes[MINE, : 1500 // TICK_FRAMES].cumsum().max()
    money_map = bool((fields[opens == 0, 2] > _MONEY_MAP_AMOUNT).any())
    return Income(totals[0] * mining.RACE_FACTORS[race], totals[1], first_minute >= 3, money_map)


@kernel
def _assign(
    actions: Rows,
    errands: Rows,
    members: Rows,
    lives: Rows,
    deaths: Rows,
    bases: Rows,
    free_frames: Rows,
    stays_for_gas: Rows,
    jobs: Rows,
    changes: Rows,
    totals: Rows,
) -> None:
    """`changes` is by tick: rows MINE and GAS get workers, GO has patches and BUILD refineries."""
    for index in range(len(actions)):
        action, errand = actions[index], errands[index]
        kind = errand["kind"] + 0
        if kind == NO_ERRAND:
            continue
        if (kind in (MINE, GAS)) and not _is_at_a_base(errand, bases):
            kind = GO  # a scout slips through a wall by clicking on minerals
        if kind == GO and action["target"] >= 0 and lives[action["target"]]["building"]:
            kind = RETURN
        for unit in members[action["first"] : action["first"] + action["count"]]:
            job = jobs[unit]
            if not job["mines_from"] <= action["frame"] <= deaths[unit]:
                continue
            if job["busy_until"] == NEVER and kind != BUILD and action["count"] > 1:
                continue  # it has become a building
            _reassign(job, kind, action, errand, changes)
            if kind == BUILD:
                job["busy_until"] = free_frames[index]
                if stays_for_gas[index]:
                    job["kind"], job["last_kind"], job["since"] = GAS, GAS, free_frames[index]
    for unit in range(len(jobs)):
        _close(jobs[unit], deaths[unit] + 0, changes)
    miners = gas_workers = patches = refineries = 0.0
    for tick in range(changes.shape[1] - 1):
        miners += changes[MINE, tick]
        gas_workers += changes[GAS, tick]
        patches += changes[GO, tick]
        refineries += changes[BUILD, tick]
        totals[0, tick + 1] = totals[0, tick] + TICK_FRAMES * mining.mineral_rate(miners, patches)
        totals[1, tick + 1] = totals[1, tick] + TICK_FRAMES * mining.gas_rate(
            gas_workers, refineries
        )


def _is_at_a_base(errand: Any, bases: Rows) -> bool:
    for base in range(len(bases)):
        dx, dy = errand["x"] - bases[base, 0], errand["y"] - bases[base, 1]
        if dx * dx + dy * dy < BASE_PIXELS**2:
            return True
    return False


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
