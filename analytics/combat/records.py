"""A battle as arrays, which a kernel can copy and play on. Distances are in pixels."""

from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from comsat.parsers.replay.commands import Rows

Record: TypeAlias = Any


class Role(IntEnum):
    FIGHTER = 0
    ARTILLERY = 1  # sieges or burrows to fire
    MINE = 2
    MEDIC = 3
    ESCORT = 4  # has no weapon, and follows the army
    BUNKER = 5
    TRANSPORT = 6


class Splash(IntEnum):
    NONE = 0
    ALL = 1  # hurts its own side too
    ENEMIES = 2
    AIR = 3
    LINE = 4
    BOUNCE = 5


class Script(IntEnum):
    """Each shoots at the most damage for the fewest hit points. They differ while reloading."""

    ATTACK = 0
    KITE = 1
    BACK_CLOSE = 2
    BACK_FAR = 3
    FORWARD = 4
    FORWARD_FAR = 5


# A unit's weapons are three rows in turn.
GROUND, AIR, SET_UP = 0, 1, 2
NOBODY = -1
HARMLESS_THREAT = 1e-3

WEAPON = np.dtype(
    [
        ("range", "f4"),  # below zero for none
        ("min_range", "f4"),
        ("damage", "f4"),
        ("splash_inner", "f4"),
        ("splash_middle", "f4"),
        ("splash_outer", "f4"),
        ("cooldown_frames", "i2"),
        ("blows", "i1"),
        ("damage_type", "i1"),
        ("splash", "i1"),
        ("is_suicide", "?"),
    ],
    align=True,
)
UNIT = np.dtype(
    [
        ("x", "f4"),
        ("y", "f4"),
        ("radius", "f4"),
        ("hit_points", "f4"),
        ("shields", "f4"),
        ("threat", "f4"),  # damage a frame
        ("crowd", "f4"),  # the share of its outline that melee attackers have taken
        ("is_air", "?"),
        ("is_hidden", "?"),  # cloaked and undetected, or in a Bunker
        ("is_alive", "?"),  # to the end of the frame in which it is killed
        ("side", "i1"),
        ("wake_frame", "i4"),  # when it next decides what to do
        ("busy_frame", "i4"),  # the end of what it cannot break off
        ("loaded_frame", "i4"),
        ("shot_frame", "i4"),
        ("stim_frame", "i4"),  # when that wears off
        ("hurt_frame", "i4"),  # up to which it has regenerated
        ("healed_frame", "i4"),  # until which a Medic tends it
        ("most_hit_points", "f4"),
        ("most_shields", "f4"),
        ("speed", "f4"),
        ("march_speed", "f4"),  # until the first blow, an army keeps together
        ("energy", "f4"),
        ("sight", "f4"),
        ("detection", "f4"),  # its range
        ("value", "f4"),
        ("weapons", "i2"),  # its first row
        ("group", "i2"),
        ("target", "i2"),
        ("touching", "i2"),  # the enemy at whose outline it has a place
        ("inside", "i2"),  # the Bunker or the transport that it is in
        ("role", "i1"),
        ("script", "i1"),
        ("size", "i1"),
        ("space", "i1"),
        ("armor", "i1"),
        ("shield_armor", "i1"),
        ("stop_frames", "i1"),  # for which a shot keeps it still
        ("is_armed", "?"),
        ("is_worker", "?"),
        ("is_set_up", "?"),
        ("is_cloaked", "?"),
        ("cloaks_others", "?"),
        ("can_burrow", "?"),
        ("can_stim", "?"),
        ("is_organic", "?"),
        ("regenerates", "?"),
        ("sets_off_mines", "?"),
    ],
    align=True,
)
PROGRESS = np.dtype(
    [
        ("frame", "i4"),
        ("blow_frame", "i4"),  # of the latest, or below zero
        ("second_start", "i4"),  # the row of the second army's first unit
        ("leading_side", "i4"),  # which acts first in even frames
        ("first_holds", "?"),  # it has something that cannot move, and waits beside that
        ("second_holds", "?"),
        ("has_cloak", "?"),
        ("is_over", "?"),
    ],
    align=True,
)


class Field(NamedTuple):
    """`progress` has one row."""

    units: Rows
    weapons: Rows
    progress: Rows


def rows_of_side(field: Field, side: int) -> tuple[int, int]:
    start = int(field.progress[0]["second_start"])
    return (0, start) if side == 0 else (start, len(field.units))


def squared_distance(one: Record, other: Record) -> float:
    across, down = one["x"] - other["x"], one["y"] - other["y"]
    return across * across + down * down  # type: ignore[no-any-return]


def gap_between(one: Record, other: Record) -> float:
    """From edge to edge."""
    return np.sqrt(squared_distance(one, other)) - one["radius"] - other["radius"]  # type: ignore[no-any-return]
