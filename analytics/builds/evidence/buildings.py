"""Buildings that a worker places.

The order is stamped when it is given. The worker still has to walk there, and may be called away,
blocked or short of money on arrival.
"""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Booleans, Integers
from comsat.analytics.builds.evidence.attempts import (
    ATTEMPT,
    DISPROVEN,
    LATENCY_FRAMES,
    PROVEN,
    begin_attempt,
    disprove,
    is_made_by,
)
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import RULES, item_table
from comsat.analytics.maps.geometry import MAX_MAP_TILES
from comsat.analytics.tracking.records import Task, Tracking
from comsat.broodwar import Item, Race
from comsat.broodwar.bodies import WORKER_SPEED
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

# The least frames from order to start, and how far off in pixels the worker can stop walking.
_APPROACH = {Race.PROTOSS: (3, 70), Race.TERRAN: (13, 10), Race.ZERG: (35, 10)}
_LONGEST_WALK_FRAMES = 600
_RETRY_FRAMES = 700  # someone who wanted a building orders it again within this time
_QUICK_RETRY_FRAMES = 100
_UNDISTURBED_LOG_ODDS = 5.5  # any lower odds mean that the worker was called away
WALK_ERROR_FRAMES = 60


def _building(item: Item) -> dict[str, int]:
    least_frames, reach_pixels = _APPROACH[item.race]
    return {
        "tile_width": item.tile_width,
        "tile_height": item.tile_height,
        "least_frames": least_frames,
        "reach_pixels": reach_pixels,
        "is_protoss": item.race is Race.PROTOSS,
        "is_zerg": item.race is Race.ZERG,
        "can_lift": "can_lift" in item.traits,
    }


BUILDINGS = item_table(_building)
# An order for a new building, with what came after it.
PLACEMENT = np.dtype(
    [
        ("attempt", "i4"),
        ("item", "i4"),
        ("ordered_frame", "i4"),
        ("tile_x", "i4"),
        ("tile_y", "i4"),
        ("next_frame", "i4"),  # of the worker's next order
        ("next_task", "i4"),
        ("reused_frame", "i4"),  # of the next order on any of its tiles
        ("reused_for", "i4"),  # that order's item
    ]
)


@kernel
def building_attempts(tracking: Tracking) -> tuple[Rows, Rows]:
    """The attempts, each with odds from the orders around it, and their placements."""
    actions = tracking.actions
    attempts, attempt_count = np.empty(len(actions), ATTEMPT), 0
    placements, placement_count = np.empty(len(actions), PLACEMENT), 0
    was_building = np.zeros(len(tracking.units) + 1, np.bool_)  # the last is for no known unit
    for row, action in enumerate(actions):
        if action["opcode"] in (op.MORPH_BUILDING, op.RESEARCH, op.UPGRADE):
            was_building[action["unit"]] = True
        if not is_made_by(action, Production.PLACED):
            continue
        attempt = attempts[attempt_count]
        begin_attempt(attempt, row, action)
        attempt["frame"] += _approach_frames(action["item"], action["walk_pixels"])
        if action["order"] == op.ORDER_LAND:
            disprove(attempt, Verdict.LANDING)
        elif action["order"] == op.ORDER_NYDUS_EXIT:  # it is free, and takes no Drone
            disprove(attempt, Verdict.NYDUS_EXIT)
        else:
            _describe(placements[placement_count], attempt_count, action, actions)
            placement_count += 1
        attempt_count += 1
    _weigh_latest_first(placements[:placement_count], attempts, was_building)
    return attempts[:attempt_count], placements[:placement_count]


def _describe(site: Any, attempt_row: int, action: Any, actions: Rows) -> None:
    site["attempt"], site["item"] = attempt_row, action["item"]
    site["ordered_frame"] = action["frame"]
    site["tile_x"], site["tile_y"] = action["tile_x"], action["tile_y"]
    site["next_frame"], site["next_task"] = NEVER, Task.NONE
    if action["next_action"] >= 0:
        following = actions[action["next_action"]]
        site["next_frame"], site["next_task"] = following["frame"], following["task"]


def _weigh_latest_first(sites: Rows, attempts: Rows, was_building: Booleans) -> None:
    tiles = np.full((MAX_MAP_TILES, MAX_MAP_TILES), len(sites), np.int32)
    retry_frames = np.full(len(RULES), NEVER)
    builds_later = np.zeros(len(was_building), np.bool_)
    for row in range(len(sites) - 1, -1, -1):
        site = sites[row]
        attempt, item = attempts[site["attempt"]], site["item"]
        _find_reuse(sites, row, tiles)
        _weigh(site, attempt, retry_frames[item] - site["ordered_frame"])
        retry_frames[item] = site["ordered_frame"]
        drone = attempt["unit"]
        if BUILDINGS[item]["is_zerg"] and drone >= 0:
            _follow_drone(site, attempt, builds_later[drone], was_building[drone])
            builds_later[drone] = True


def _approach_frames(item: int, pixels: int) -> int:
    walk_frames = max(pixels - BUILDINGS[item]["reach_pixels"], 0) / WORKER_SPEED
    return int(BUILDINGS[item]["least_frames"] + min(walk_frames, _LONGEST_WALK_FRAMES))


def _find_reuse(sites: Rows, row: int, tiles: Integers) -> None:
    """`tiles` has the first of the later orders on each, and gets this one."""
    site, first = sites[row], len(sites)
    building = BUILDINGS[site["item"]]
    for y in range(site["tile_y"], min(site["tile_y"] + building["tile_height"], MAX_MAP_TILES)):
        for x in range(site["tile_x"], min(site["tile_x"] + building["tile_width"], MAX_MAP_TILES)):
            first, tiles[y, x] = min(first, tiles[y, x]), row
    site["reused_frame"], site["reused_for"] = NEVER, -1
    if first < len(sites):
        site["reused_frame"] = sites[first]["ordered_frame"]
        site["reused_for"] = sites[first]["item"]


def _weigh(site: Any, attempt: Any, retry_gap: int) -> None:
    """`retry_gap` is the wait for the next order of its kind."""
    item, ordered_frame, reused_frame = site["item"], site["ordered_frame"], site["reused_frame"]
    walk = attempt["frame"] - ordered_frame
    done_frame = ordered_frame + RULES[item]["frames"] + min(walk, WALK_ERROR_FRAMES)
    if reused_frame < done_frame:  # the game refuses a site that is taken
        again = site["reused_for"] == item and reused_frame <= attempt["frame"] + LATENCY_FRAMES
        disprove(attempt, Verdict.REPEATED if again else Verdict.SITE_REUSED)
        return
    if BUILDINGS[item]["is_protoss"]:
        odds = _weigh_probe(site, attempt, retry_gap)
    else:
        odds = _weigh_builder(site, attempt, retry_gap)
    attempt["log_odds"], disturbed = odds, odds < _UNDISTURBED_LOG_ODDS
    if reused_frame < NEVER:  # destroyed or lifted since? The likelier, the longer ago
        attempt["failure"] = Verdict.SITE_REUSED
        soon = reused_frame < done_frame + _RETRY_FRAMES and not BUILDINGS[item]["can_lift"]
        attempt["log_odds"] -= 3.0 * soon + disturbed
    if disturbed:
        attempt["failure"] = Verdict.CALLED_AWAY
        attempt["frame"] = max(min(attempt["frame"], site["next_frame"] - 1), ordered_frame + 1)


def _weigh_probe(site: Any, attempt: Any, retry_gap: int) -> float:
    """The odds, by the worker's next order. A Probe is often sent on within a few frames."""
    walk, late = attempt["frame"] - site["ordered_frame"], attempt["frame"] - site["next_frame"]
    if late <= -25:
        return _UNDISTURBED_LOG_ODDS
    retried = retry_gap < _QUICK_RETRY_FRAMES and walk > 12
    return float(max(2.5 - max(late, 0) / 15, -1.0) - retried)


def _weigh_builder(site: Any, attempt: Any, retry_gap: int) -> float:
    """The same for an SCV or a Drone, which stays until the building is done."""
    duration, is_drone = RULES[site["item"]]["frames"], BUILDINGS[site["item"]]["is_zerg"] > 0
    walk = attempt["frame"] - site["ordered_frame"]
    allowed = site["next_frame"] - site["ordered_frame"]
    if allowed > duration:
        if not is_drone and allowed < walk + duration - 2 * LATENCY_FRAMES:
            attempt["frame"] = site["next_frame"] - duration
        return _UNDISTURBED_LOG_ODDS
    if site["next_task"] == Task.BUILD:
        return DISPROVEN
    # A click with a Hatchery selected sets its rally point.
    rallied = is_drone and RULES[site["item"]]["is_depot"] > 0 and allowed > walk
    if rallied and retry_gap > _RETRY_FRAMES:
        return _UNDISTURBED_LOG_ODDS
    odds = -2.0 if allowed < walk / 2 + 3 else 1.0 + rallied
    return float(odds - 2.5 * (retry_gap < _RETRY_FRAMES))


def _follow_drone(site: Any, attempt: Any, builds_later: bool, was_building: bool) -> None:
    """A Drone keeps its tag as a building, so it builds once, and what the tag does next tells."""
    if builds_later:
        if attempt["log_odds"] > DISPROVEN:
            disprove(attempt, Verdict.CALLED_AWAY)
    elif was_building:
        attempt["log_odds"] = PROVEN
    elif site["next_frame"] < NEVER and not RULES[site["item"]]["is_depot"]:
        attempt["log_odds"], attempt["failure"] = (
            min(attempt["log_odds"], -2.0),
            Verdict.CALLED_AWAY,
        )
