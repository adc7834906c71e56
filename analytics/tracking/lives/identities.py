"""Which tag belongs to each thing that was started."""

import math
from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers, Singles
from comsat.analytics.tracking.lives.clues import ABILITY_USERS
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production
from comsat.parsers.replay.commands import Rows

_START_ERROR_FRAMES = 120
_LONGEST_UNSEEN_FRAMES = 8000
_IMPOSSIBLE = -12.0  # log odds
_CLICK_MARGIN_PIXELS = 8


def match_units(tracking: Tracking, clues: Rows, lives: Rows) -> None:
    """Give tags to the units that have none from a larva.

    The second round knows what each was picked together with, since like is kept with like.
    """
    units = tracking.units
    is_free = np.empty(len(units), np.bool_)
    for row, unit in enumerate(units):
        moves = (unit["is_mobile"] or unit["is_worker"]) and not unit["is_building"]
        is_free[row] = moves or clues[row]["build_count"] > 0  # a Drone becomes a building
    waiting, count = np.empty(len(lives), np.int32), 0
    for row, life in enumerate(lives):
        kind = KINDS[life["item"]]
        if life["unit"] >= 0:
            is_free[life["unit"]] = False
        elif kind["role"] != Role.BUILDING and kind["production"] <= Production.HATCHED:
            waiting[count] = row
            count += 1
    free, waiting = np.flatnonzero(is_free), waiting[:count]
    company = np.zeros((len(units), 0), np.float32)
    _match(units, clues, lives, free, waiting, company)
    company = _company(tracking, lives)
    for untagged in waiting:
        lives[untagged]["unit"] = -1
    _match(units, clues, lives, free, waiting, company)


def _match(
    units: Rows, clues: Rows, lives: Rows, free: Rows, waiting: Integers, company: Singles
) -> None:
    """The tags that showed what they are choose first."""
    for is_telling in (True, False):
        first = 0
        for row in free:
            unit, clue = units[row], clues[row]
            if is_telling != (clue["ability"] > 0 or _works(clue)):
                continue
            seen_frame, best, best_odds = unit["first_seen_frame"], -1, _IMPOSSIBLE
            while first < len(waiting) and (
                lives[waiting[first]]["start_frame"] < seen_frame - _LONGEST_UNSEEN_FRAMES
            ):
                first += 1
            for candidate in waiting[first:]:
                life = lives[candidate]
                if life["start_frame"] > seen_frame:
                    break
                if life["unit"] < 0 and life["army"] == unit["army"]:
                    odds = _kind_odds(clue, life["item"])
                    if odds > _IMPOSSIBLE:
                        odds += _time_odds(seen_frame, clue, life)
                        if company.shape[1]:
                            odds += math.log(0.1 + company[row, life["item"]])
                    if odds > best_odds:
                        best, best_odds = candidate, odds
            if best >= 0:
                lives[best]["unit"] = row


def _works(clue: Any) -> bool:
    """Soldiers too are sent to minerals now and then."""
    return bool(clue["build_count"] or 4 * clue["gather_count"] > clue["task_count"])


def _kind_odds(clue: Any, item: int) -> float:
    if clue["ability"]:
        return 0.0 if ABILITY_USERS[clue["ability"], item] else _IMPOSSIBLE
    if KINDS[item]["role"] == Role.WORKER:
        return 0.0 if _works(clue) else -1.5 if clue["gather_count"] else -4.0
    return _IMPOSSIBLE if clue["build_count"] else -4.0 * _works(clue)


def _time_odds(seen_frame: int, clue: Any, life: Any) -> float:
    wait_frames = seen_frame - life["ready_frame"]
    odds = -math.log(1 + wait_frames / 300) if wait_frames > 0 else wait_frames / 60
    if clue["new_place_frame"] >= 0 and KINDS[life["item"]]["production"] == Production.TRAINED:
        early_frames = clue["new_place_frame"] - max(life["start_frame"], 0)
        odds -= min(early_frames / 100 if early_frames > 0 else -early_frames / 40, 4.0)
    if life["start_frame"] < clue["made_after_frame"] - _START_ERROR_FRAMES and (
        clue["made_after_frame"] > 0
    ):
        odds -= 3.0
    return odds


def _company(tracking: Tracking, lives: Rows) -> Singles:
    """By tag and item: that item's share among those that the tag was picked with."""
    items = np.full(len(tracking.units), -1)
    for life in lives:
        if life["unit"] >= 0:
            items[life["unit"]] = life["item"]
    company, totals = np.zeros((len(items), len(KINDS)), np.float32), np.ones(len(items))
    picks, first = tracking.picks, 0
    while first < len(picks):
        together = picks[first : first + picks[first]["count"]]
        for pick in together:
            for other in together:
                if other["unit"] != pick["unit"] and items[other["unit"]] >= 0:
                    company[pick["unit"], items[other["unit"]]] += 1
                    totals[pick["unit"]] += 1
        first += len(together)
    for unit, total in enumerate(totals):
        for item in range(len(KINDS)):
            company[unit, item] /= total
    return company


def match_buildings(units: Rows, clues: Rows, lives: Rows) -> None:
    """Give tags to the buildings that have none from a Drone: by clicks on them, or by use."""
    is_free = np.empty(len(units), np.bool_)
    for row, unit in enumerate(units):
        is_free[row] = unit["is_building"] or not unit["is_mobile"]
    untagged, count = np.empty(len(lives), np.int32), 0
    for row, life in enumerate(lives):
        if life["unit"] >= 0:
            is_free[life["unit"]] = False
        elif KINDS[life["item"]]["role"] == Role.BUILDING and life["x"] >= 0:
            untagged[count] = row
            count += 1
    for is_clicked in (True, False):
        for row, clue in enumerate(clues):
            unit = units[row]
            if not is_free[row] or (unit["clicked_x"] if is_clicked else clue["building"]) < 0:
                continue
            best, best_gap = -1, NEVER
            for candidate in untagged[:count]:
                life = lives[candidate]
                if life["unit"] < 0 and _may_be(life, unit, clue, is_clicked):
                    made_frame = clue["new_place_frame"]
                    if made_frame < 0:
                        made_frame = unit["first_seen_frame"] - KINDS[life["item"]]["frames"]
                    gap = abs(made_frame - max(life["start_frame"], 0))
                    if gap < best_gap:
                        best, best_gap = candidate, gap
            if best >= 0:
                lives[best]["unit"], is_free[row] = row, False


def _may_be(life: Any, unit: Any, clue: Any, is_clicked: bool) -> bool:
    kind = KINDS[life["item"]]
    # A refinery has its geyser's tag.
    seen_frame = unit["last_seen_frame"] if kind["is_refinery"] else unit["first_seen_frame"]
    if life["start_frame"] > seen_frame + _START_ERROR_FRAMES:
        return False
    if unit["army"] >= 0 and unit["army"] != life["army"]:
        return False
    is_its_kind = clue["building"] == life["item"] or (
        clue["building"] >= 0 and KINDS[clue["building"]]["is_depot"] and kind["is_depot"]
    )
    if not is_clicked:
        return bool(is_its_kind)
    return bool(
        (clue["building"] < 0 or is_its_kind or kind["production"] == Production.PLACED)
        and abs(unit["clicked_x"] - life["x"]) <= kind["half_width_pixels"] + _CLICK_MARGIN_PIXELS
        and abs(unit["clicked_y"] - life["y"]) <= kind["half_height_pixels"] + _CLICK_MARGIN_PIXELS
    )
