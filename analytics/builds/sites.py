"""Buildings that a worker places.

The order is stamped when it is given. The worker still has to walk there, and may be called away,
blocked or short of money on arrival.
"""

from typing import Any

import numpy as np

from comsat.analytics.builds import movements
from comsat.analytics.builds.attempts import (
    ATTEMPT,
    DISPROVEN,
    LATENCY_FRAMES,
    PROVEN,
    begin_attempt,
    disprove,
)
from comsat.analytics.builds.orders import Orders
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import PLACED, RULES, WORKER_SPEED
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS, Race
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

# The least frames from order to start, and how far off in pixels the worker can stop walking.
_APPROACH = {Race.PROTOSS: (3, 70), Race.TERRAN: (13, 10), Race.ZERG: (35, 10)}
_LONGEST_WALK_FRAMES = 600
_RETRY_FRAMES = 700  # someone who wanted a building orders it again within this time
_QUICK_RETRY_FRAMES = 100
_UNDISTURBED_ODDS = 5.5  # any lower odds mean that the worker was called away
_MAP_TILES = 256
WALK_ERROR_FRAMES = 60

_COLUMNS = "width height least_frames reach protoss zerg can_lift"
BUILDINGS = np.array(
    [
        (
            *(item.tile_width, item.tile_height, *_APPROACH[item.race]),
            *(item.race is Race.PROTOSS, item.race is Race.ZERG, "can_lift" in item.traits),
        )
        for item in ITEMS
    ],
    [(name, "i4") for name in _COLUMNS.split()],
)
# An order for a new building.
PLACEMENT = np.dtype(
    [
        ("attempt", "i4"),
        ("item", "i4"),
        ("ordered_frame", "i4"),
        ("tile_x", "i4"),
        ("tile_y", "i4"),
        ("next_frame", "i4"),  # of the worker's next order
        ("next_errand", "i4"),
        ("reused_frame", "i4"),  # of the next order on any of its tiles
        ("reused_for", "i4"),  # that order's item
    ]
)


def site_attempts(orders: Orders) -> tuple[Rows, Rows]:
    """The attempts, each with odds from the orders around it, and their placements."""
    uses = orders.where(op.MORPH_BUILDING, op.RESEARCH, op.UPGRADE)
    was_building = np.zeros(len(orders.units) + 1, bool)
    was_building[orders.actions["unit"][uses]] = True
    return _sites(orders.making(PLACED), orders.actions, orders.errands, orders.items, was_building)


@kernel
def _sites(
    chosen: Rows, actions: Rows, errands: Rows, items: Rows, was_building: Rows
) -> tuple[Rows, Rows]:
    attempts, sites, count = np.empty(len(chosen), ATTEMPT), np.empty(len(chosen), PLACEMENT), 0
    for number, index in enumerate(chosen):
        attempt, action, item = attempts[number], actions[index], items[index]
        frame = action["frame"] + _approach_frames(item, errands[index]["distance"])
        begin_attempt(attempt, index, item, action["unit"], frame)
        if action["value"] == op.ORDER_LAND:
            disprove(attempt, Verdict.LANDING)
        elif action["value"] == op.ORDER_NYDUS_EXIT:  # it is free, and takes no Drone
            disprove(attempt, Verdict.NYDUS_EXIT)
        else:
            site, then = sites[count], errands[index]["next"]
            count += 1
            site["attempt"], site["item"], site["ordered_frame"] = number, item, action["frame"]
            site["tile_x"], site["tile_y"] = action["x"], action["y"]
            site["next_frame"] = actions[then]["frame"] if then >= 0 else NEVER
            site["next_errand"] = errands[then]["kind"] if then >= 0 else movements.NO_ERRAND
    tiles = np.full((_MAP_TILES, _MAP_TILES), count, np.int32)
    retry_frames = np.full(len(RULES), NEVER)
    builds_later = np.zeros(len(was_building), np.bool_)
    for number in range(count - 1, -1, -1):
        site = sites[number]
        attempt, item = attempts[site["attempt"]], site["item"]
        drone = attempt["unit"] if BUILDINGS[item]["zerg"] else -1
        _find_reuse(sites[:count], number, tiles)
        _weigh(site, attempt, retry_frames[item] - site["ordered_frame"])
        retry_frames[item] = site["ordered_frame"]
        if drone >= 0:
            _follow_drone(site, attempt, builds_later[drone], was_building[drone])
            builds_later[drone] = True
    return attempts, sites[:count]


def _approach_frames(item: int, pixels: int) -> int:
    walk_frames = max(pixels - BUILDINGS[item]["reach"], 0) / WORKER_SPEED
    return int(BUILDINGS[item]["least_frames"] + min(walk_frames, _LONGEST_WALK_FRAMES))


def _find_reuse(sites: Rows, number: int, tiles: Rows) -> None:
    """`tiles` has the first of the later orders on each, and gets this one."""
    site, first = sites[number], len(sites)
    building = BUILDINGS[site["item"]]
    for y in range(site["tile_y"], min(site["tile_y"] + building["height"], _MAP_TILES)):
        for x in range(site["tile_x"], min(site["tile_x"] + building["width"], _MAP_TILES)):
            first, tiles[y, x] = min(first, tiles[y, x]), number
    site["reused_frame"], site["reused_for"] = NEVER, -1
    if first < len(sites):
        site["reused_frame"], site["reused_for"] = (
            sites[first]["ordered_frame"],
            sites[first]["item"],
        )


def _weigh(site: Any, attempt: Any, retry_gap: int) -> None:
    """`retry_gap` is the wait for the next order of its kind."""
    item, ordered_frame, reused_frame = site["item"], site["ordered_frame"], site["reused_frame"]
    walk = attempt["frame"] - ordered_frame
    done_frame = ordered_frame + RULES[item]["frames"] + min(walk, WALK_ERROR_FRAMES)
    if reused_frame < done_frame:  # the game refuses a site that is taken
        again = site["reused_for"] == item and reused_frame <= attempt["frame"] + LATENCY_FRAMES
        disprove(attempt, Verdict.REPEATED if again else Verdict.SITE_REUSED)
        return
    if BUILDINGS[item]["protoss"]:
        odds = _weigh_probe(site, attempt, retry_gap)
    else:
        odds = _weigh_builder(site, attempt, retry_gap)
    attempt["odds"], disturbed = odds, odds < _UNDISTURBED_ODDS
    if reused_frame < NEVER:  # destroyed or lifted since? The likelier, the longer ago
        attempt["doubt"] = Verdict.SITE_REUSED.value
        soon = reused_frame < done_frame + _RETRY_FRAMES and not BUILDINGS[item]["can_lift"]
        attempt["odds"] -= 3.0 * soon + disturbed
    if disturbed:
        attempt["doubt"] = Verdict.CALLED_AWAY.value
        attempt["frame"] = max(min(attempt["frame"], site["next_frame"] - 1), ordered_frame + 1)


def _weigh_probe(site: Any, attempt: Any, retry_gap: int) -> float:
    """The odds, by the worker's next order. A Probe is often sent on within a few frames."""
    walk, late = attempt["frame"] - site["ordered_frame"], attempt["frame"] - site["next_frame"]
    if late <= -25:
        return _UNDISTURBED_ODDS
    retried = retry_gap < _QUICK_RETRY_FRAMES and walk > 12
    return float(max(2.5 - max(late, 0) / 15, -1.0) - retried)


def _weigh_builder(site: Any, attempt: Any, retry_gap: int) -> float:
    """The same for an SCV or a Drone, which stays until the building is done."""
    duration, is_drone = RULES[site["item"]]["frames"], BUILDINGS[site["item"]]["zerg"] > 0
    walk = attempt["frame"] - site["ordered_frame"]
    allowed = site["next_frame"] - site["ordered_frame"]
    if allowed > duration:
        if not is_drone and allowed < walk + duration - 2 * LATENCY_FRAMES:
            attempt["frame"] = site["next_frame"] - duration
        return _UNDISTURBED_ODDS
    if site["next_errand"] == movements.BUILD:
        return DISPROVEN
    # A click with a Hatchery selected sets its rally point.
    rallied = is_drone and RULES[site["item"]]["depot"] > 0 and allowed > walk
    if rallied and retry_gap > _RETRY_FRAMES:
        return _UNDISTURBED_ODDS
    odds = -2.0 if allowed < walk / 2 + 3 else 1.0 + rallied
    return float(odds - 2.5 * (retry_gap < _RETRY_FRAMES))


def _follow_drone(site: Any, attempt: Any, builds_later: bool, was_building: bool) -> None:
    """A Drone keeps its tag as a building, so it builds once, and what the tag does next tells."""
    if builds_later:
        if attempt["odds"] > DISPROVEN:
            disprove(attempt, Verdict.CALLED_AWAY)
    elif was_building:
        attempt["odds"] = PROVEN
    elif site["next_frame"] < NEVER and not RULES[site["item"]]["depot"]:
        attempt["odds"], attempt["doubt"] = min(attempt["odds"], -2.0), Verdict.CALLED_AWAY.value
