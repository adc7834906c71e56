"""Walking. A stride is taken at once, and the unit is then busy for as long as it takes."""

import numpy as np

from comsat.analytics.combat.records import (
    NOBODY,
    Field,
    Record,
    Role,
    rows_of_side,
    squared_distance,
)

STRIDE_FRAMES = 8
_BLOCKED_FRAMES = 20
_STIM_SPEED = 1.5
_MELEE_RING_SHARE = 0.75  # of the places around a target. Its friends stand in the rest
_CLOSEST_SHARE = 0.85  # of two radii: bodies are boxes, which pack better than circles
_AIR_SHARE = 0.5  # flyers stack, but drift apart
_TURNS = np.exp(1j * np.radians([0, 45, -45, 90, -90])).astype(np.complex64)


def wait(unit: Record, frame: int, frames: int) -> None:
    unit["wake_frame"] = frame + frames


def keep_busy(unit: Record, frame: int, frames: int) -> None:
    unit["wake_frame"] = unit["busy_frame"] = frame + frames


def walk(field: Field, row: int, goal: Record, pixels: float, frame: int, most_frames: int) -> None:
    """That far towards `goal`, or if below zero away from it, and around any friend in the way."""
    unit = field.units[row]
    speed = unit["speed"] * (_STIM_SPEED if frame < unit["stim_frame"] else 1.0)
    if field.progress[0]["blow_frame"] < 0 and unit["role"] != Role.TRANSPORT.value:
        speed = min(speed, unit["march_speed"])
    if speed == 0 or unit["inside"] != NOBODY:
        wait(unit, frame, STRIDE_FRAMES)
        return
    length = min(abs(pixels), speed * most_frames)
    stride = complex(goal["x"] - unit["x"], goal["y"] - unit["y"])
    stride *= np.sign(pixels) * length / max(np.sqrt(squared_distance(unit, goal)), 1e-3)
    # A melee unit with a place at its target needs no more room.
    blocked = 0 if unit["touching"] != NOBODY else _blocked_turns(field, row, stride, length)
    for turn in range(len(_TURNS)):
        if not blocked >> turn & 1:
            stride *= _TURNS[turn]
            unit["x"] += stride.real
            unit["y"] += stride.imag
            keep_busy(unit, frame, int(length / speed - 1e-3) + 1)
            return
    wait(unit, frame, _BLOCKED_FRAMES)


def _blocked_turns(field: Field, row: int, stride: complex, length: float) -> int:
    """A bit for each of the turns that would end on a friend."""
    unit, blocked = field.units[row], 0
    share = _AIR_SHARE if unit["is_air"] else _CLOSEST_SHARE
    first, end = rows_of_side(field, unit["side"])
    for other_row in range(first, end):
        other = field.units[other_row]
        room = share * (unit["radius"] + other["radius"])
        if squared_distance(unit, other) > (length + room) * (length + room):
            continue
        if other["is_alive"] and other["is_air"] == unit["is_air"] and other_row != row:
            apart = complex(other["x"] - unit["x"], other["y"] - unit["y"])
            for turn in range(len(_TURNS)):
                left = apart - stride * _TURNS[turn]
                blocked |= (left.real * left.real + left.imag * left.imag < room * room) << turn
    return blocked


def place_share(unit: Record, target: Record) -> float:
    """How much of the room around a target one melee attacker takes."""
    ring = _MELEE_RING_SHARE * np.pi * (unit["radius"] + target["radius"])
    return float(unit["radius"] / ring)


def touch(field: Field, unit: Record, target: int) -> None:
    """Take a place at an enemy's outline, or with NOBODY give it up."""
    if unit["touching"] != NOBODY:
        old = field.units[unit["touching"]]
        old["crowd"] -= place_share(unit, old)
    if target != NOBODY:
        new = field.units[target]
        new["crowd"] += place_share(unit, new)
    unit["touching"] = target
