"""Every unit and building that was started, with its tag and with what is sure about its end."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.tracking.lives.clues import find_clues
from comsat.analytics.tracking.lives.identities import match_buildings, match_units
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import LIFE, Sides
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_DRONE = index_of("Drone")
_MERGE_FRAMES = 240  # from the order, at most
_START_ERROR_FRAMES = 60


@kernel
def list_lives(tracking: Tracking, starts: Rows, sides: Sides, place_bits: int) -> Rows:
    """A row of LIFE for each, in the order of `starts`, which is that of time."""
    clues = find_clues(tracking, place_bits, sides.hatches)
    lives = _begin_lives(starts, sides)
    match_units(tracking, clues, lives)
    latest = np.full(len(tracking.units) + 1, -1, np.int32)  # each tag's life. The last is for none
    _follow_morphs(lives, clues, latest, Role.FIGHTER)
    match_buildings(tracking.units, clues, lives)
    _follow_morphs(lives, clues, latest, Role.BUILDING)
    for life in lives:
        _bound_end(life, tracking.units, clues, lives, latest)
    _note_rebuilt_sites(lives)
    return lives


def _begin_lives(starts: Rows, sides: Sides) -> Rows:
    fast_frames = np.full((len(sides.teams), len(KINDS) + 1), NEVER)  # the last is for no upgrade
    for start in starts:
        if start["cancel_frame"] == NEVER:
            done_frame = start["frame"] + KINDS[start["item"]]["frames"]
            army, item = start["army"], start["item"]
            fast_frames[army, item] = min(fast_frames[army, item], done_frame)
    lives, count = np.empty(2 * len(starts), LIFE), 0
    for start in starts:
        kind, is_cancelled = KINDS[start["item"]], start["cancel_frame"] < NEVER
        # A cancelled Extractor gives back a Drone with another tag.
        is_trick = is_cancelled and kind["is_refinery"] and kind["made_by"] == _DRONE
        if is_cancelled and not is_trick:
            continue
        for number in range(kind["count"] + is_trick):
            life = lives[count]
            count += 1
            life["army"], life["item"], life["maker"] = start["army"], start["item"], start["maker"]
            life["start_frame"], life["x"], life["y"] = start["frame"], start["x"], start["y"]
            life["ready_frame"] = 0 if start["frame"] < 0 else start["frame"] + kind["frames"]
            life["until_frame"] = start["cancel_frame"]
            life["fast_frame"] = fast_frames[start["army"], kind["speed_upgrade"]]
            life["unit"] = life["former"] = -1
            if is_trick and number:
                life["item"], life["until_frame"] = _DRONE, NEVER
                life["ready_frame"] = start["cancel_frame"]
            elif kind["production"] == Production.HATCHED and number == 0:
                life["unit"] = start["maker"]  # the second of a pair gets a new tag
    return lives[:count]


def _follow_morphs(lives: Rows, clues: Rows, latest: Integers, made_from: int) -> None:
    """End the lives that others grew out of: first those of units, and then of buildings."""
    latest[:] = -1
    for row, life in enumerate(lives):
        kind = KINDS[life["item"]]
        if made_from == Role.BUILDING:
            morphs = kind["production"] == Production.MORPHED_BUILDING
        else:
            morphs = kind["production"] in (Production.MORPHED, Production.MERGED)
            morphs |= kind["made_by"] == _DRONE
        if morphs:
            former = _end_former(lives, row, latest[life["maker"]])
            life["former"], life["unit"] = former, -1 if kind["is_refinery"] else life["maker"]
            if former >= 0 and made_from == Role.BUILDING:
                life["x"], life["y"] = lives[former]["x"], lives[former]["y"]
            if kind["production"] == Production.MERGED:
                _merge(lives, row, clues)
        if life["unit"] >= 0:
            latest[life["unit"]] = row


def _end_former(lives: Rows, row: int, likeliest: int) -> int:
    """If the tag is not known as the right thing, it was one of those that were never seen."""
    life, former = lives[row], -1
    if likeliest >= 0 and _can_become(lives[likeliest], life):
        former = likeliest
    else:
        for other in range(row - 1, -1, -1):
            if lives[other]["unit"] < 0 and _can_become(lives[other], life):
                former = other
                break
    if former >= 0:
        lives[former]["until_frame"] = life["start_frame"]
    return former


def _can_become(former: Any, life: Any) -> bool:
    return bool(
        former["army"] == life["army"]
        and former["item"] == KINDS[life["item"]]["made_by"]
        and former["until_frame"] == NEVER
        and former["ready_frame"] <= life["start_frame"] + _START_ERROR_FRAMES
    )


def _merge(lives: Rows, row: int, clues: Rows) -> None:
    """End the second templar. The archon has the tag of whichever is heard of later."""
    life, partner = lives[row], -1
    for other in range(row):
        unit = lives[other]["unit"]
        is_told = (
            unit >= 0 and abs(clues[unit]["merge_frame"] - life["start_frame"]) < _MERGE_FRAMES
        )
        if is_told and _can_become(lives[other], life):
            partner = other
    partner = _end_former(lives, row, partner)
    unit = lives[partner]["unit"] if partner >= 0 else -1
    if unit >= 0 and (life["unit"] < 0 or _outlasts(clues[unit], clues[life["unit"]])):
        life["unit"] = unit


def _outlasts(clue: Any, other: Any) -> bool:
    if clue["heard_frame"] != other["heard_frame"]:
        return bool(clue["heard_frame"] > other["heard_frame"])
    return bool(clue["successor"] < 0 or 0 <= other["successor"] < clue["successor"])


def _bound_end(life: Any, units: Rows, clues: Rows, lives: Rows, latest: Integers) -> None:
    is_building = KINDS[life["item"]]["role"] == Role.BUILDING
    life["heard_frame"] = max(life["start_frame"] if is_building else life["ready_frame"], 0)
    life["gone_frame"], life["death_frame"], life["death_chance"] = NEVER, NEVER, 0.0
    if life["until_frame"] < NEVER:
        life["heard_frame"] = life["until_frame"]
    elif life["unit"] >= 0:
        clue = clues[life["unit"]]
        life["heard_frame"] = max(life["heard_frame"], clue["heard_frame"])
        if clue["successor"] < 0:
            return
        frame, successor = units[clue["successor"]]["first_seen_frame"], latest[clue["successor"]]
        if successor >= 0 and KINDS[lives[successor]["item"]]["production"] == Production.TRAINED:
            frame -= KINDS[lives[successor]["item"]]["frames"] - _START_ERROR_FRAMES
        life["heard_frame"] = min(
            life["heard_frame"], max(frame, units[life["unit"]]["last_seen_frame"])
        )
        life["gone_frame"] = max(frame, life["heard_frame"])


def _note_rebuilt_sites(lives: Rows) -> None:
    """A building that cannot fly was gone when another was put on its tiles."""
    for row, old in enumerate(lives):
        kind = KINDS[old["item"]]
        stays = kind["role"] == Role.BUILDING and not kind["can_lift"]
        if stays and old["x"] >= 0 and old["until_frame"] == NEVER:
            for new in lives[row + 1 :]:
                if KINDS[new["item"]]["production"] == Production.PLACED and _overlap(old, new):
                    old["gone_frame"] = min(old["gone_frame"], new["start_frame"])
                    old["heard_frame"] = min(old["heard_frame"], old["gone_frame"])
                    break


def _overlap(one: Any, other: Any) -> bool:
    a, b = KINDS[one["item"]], KINDS[other["item"]]
    return bool(
        abs(one["x"] - other["x"]) < a["half_width_pixels"] + b["half_width_pixels"]
        and abs(one["y"] - other["y"]) < a["half_height_pixels"] + b["half_height_pixels"]
    )
