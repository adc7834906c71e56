"""Playing a battle forward, from one unit's decision to the next."""

import numpy as np

from comsat.analytics.arrays import Integers, Singles
from comsat.analytics.combat.moving import touch
from comsat.analytics.combat.placing import place_armies
from comsat.analytics.combat.records import NOBODY, Field, Role, rows_of_side, squared_distance
from comsat.analytics.combat.scripts import act
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel

LAST_FRAME = 7200
STALEMATE_FRAMES = 600  # without a blow
_LOOK_FRAMES = 8
_CLOAKING_FIELD = 160


@kernel
def fight_scripted(start: Field, seeds: Integers) -> tuple[Singles, Integers]:
    """For each seed: the hit points that each unit has left, and the frame of the last blow."""
    left = np.empty((len(seeds), len(start.units)), np.float32)
    frames = np.empty(len(seeds), np.int32)
    field = Field(start.units.copy(), start.weapons, start.progress.copy())
    for trial in range(len(seeds)):
        restore(field, start)
        place_armies(field, seeds[trial])
        advance(field, LAST_FRAME)
        for row in range(len(field.units)):
            left[trial, row] = field.units[row]["hit_points"]
        frames[trial] = field.progress[0]["blow_frame"]
    return left, frames


@kernel
def place(field: Field, seed: int) -> None:
    place_armies(field, seed)


@kernel
def play_until(field: Field, end_frame: int) -> None:
    advance(field, end_frame)


def restore(field: Field, saved: Field) -> None:
    for row in range(len(saved.units)):
        field.units[row] = saved.units[row]
    field.progress[0] = saved.progress[0]


def advance(field: Field, end_frame: int) -> None:
    """Until then, or until one side has nothing armed, or neither can get at the other."""
    progress = field.progress[0]
    while progress["frame"] < end_frame and not progress["is_over"]:
        frame, next_frame = progress["frame"], end_frame
        if progress["has_cloak"]:
            next_frame = min(end_frame, frame + _LOOK_FRAMES - frame % _LOOK_FRAMES)
            if frame % _LOOK_FRAMES == 0:
                _detect(field)
        # So that neither side is first, the order turns, and those who die in a frame act in it.
        for turn in range(len(field.units)):
            row = len(field.units) - 1 - turn if (frame + progress["leading_side"]) % 2 else turn
            unit = field.units[row]
            if unit["wake_frame"] <= frame:
                act(field, row, frame)
            next_frame = min(next_frame, unit["wake_frame"])
        if progress["blow_frame"] == frame or frame == 0:
            progress["is_over"] = _bury(field, 0) | _bury(field, 1)
        if frame >= LAST_FRAME or frame - progress["blow_frame"] > STALEMATE_FRAMES:
            progress["is_over"] = True
        progress["frame"] = next_frame


def _bury(field: Field, side: int) -> bool:
    """Gives whether the side is beaten."""
    first, end = rows_of_side(field, side)
    is_beaten = True
    for row in range(first, end):
        unit = field.units[row]
        if unit["hit_points"] > 0:
            is_beaten &= not unit["is_armed"]
        elif unit["is_alive"]:
            unit["is_alive"], unit["wake_frame"] = False, NEVER
            touch(field, unit, NOBODY)
            for inside in field.units[first : end if unit["role"] >= Role.BUNKER.value else first]:
                if inside["inside"] == row:
                    inside["inside"], inside["is_hidden"] = NOBODY, False
                    if unit["is_air"]:
                        inside["hit_points"], inside["is_alive"], inside["wake_frame"] = (
                            0,
                            False,
                            NEVER,
                        )
    return is_beaten


def _detect(field: Field) -> None:
    for unit in field.units:
        if unit["inside"] == NOBODY:
            unit["is_hidden"] = unit["is_cloaked"]
    for arbiter in field.units:
        if arbiter["cloaks_others"] and arbiter["is_alive"]:
            for unit in field.units:
                is_covered = (
                    unit["side"] == arbiter["side"]
                    and unit["speed"] > 0
                    and not unit["cloaks_others"]
                )
                if (
                    is_covered
                    and squared_distance(arbiter, unit) <= (_CLOAKING_FIELD + unit["radius"]) ** 2
                ):
                    unit["is_hidden"] = True
    for detector in field.units:
        if detector["detection"] > 0 and detector["is_alive"]:
            for unit in field.units:
                is_enemy = (
                    unit["side"] != detector["side"]
                    and unit["inside"] == NOBODY
                    and unit["speed"] > 0
                )
                reach = detector["detection"] + detector["radius"] + unit["radius"]
                if (
                    is_enemy
                    and unit["is_hidden"]
                    and squared_distance(detector, unit) <= reach * reach
                ):
                    unit["is_hidden"] = False
