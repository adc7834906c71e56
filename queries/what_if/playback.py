"""A simulated battle's middle trial, as what a viewer would see of it."""

from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.combat.battles import Battle, Control, play_back
from comsat.analytics.combat.records import AIR, NOBODY, SET_UP, Field
from comsat.parsers.replay.commands import Rows

MOST_UNIT_MOMENTS = 40_000  # a longer or larger battle is looked at less often
_LINGERING_FRAMES = 48  # after the last blow. A stalemate goes on for much longer
_BLOODLESS_FRAMES = 240
_FIELD_PIXELS = 9000  # a Comsat scans from beyond


class Stance(IntFlag):
    SET_UP = 1  # sieged or burrowed
    CLOAKED = 2
    UNDETECTED = 4
    ABSENT = 8  # in a Bunker or a transport, or far from the field


class Shots(NamedTuple):
    """In order of time. The others are rows of the units and of the weapons."""

    frames: Integers
    shooters: Integers
    targets: Integers
    weapons: Integers


@dataclass(frozen=True, slots=True, eq=False)
class BattlePlayback:
    """`units` are as they began. `x` to `stances` are by moment, and then by unit.

    Places are in pixels. The dead have no hit points.
    """

    units: Rows
    weapons: Rows
    frames: Integers
    x: Integers
    y: Integers
    hit_points: Integers
    shields: Integers
    stances: Integers
    shots: Shots


def battle_playback(battle: Battle, control: Control) -> BattlePlayback:
    """`control` is what the battle was fought with."""
    fields = _worth_watching(list(play_back(battle, control=control)))
    frames = np.array([field.progress["frame"][0] for field in fields])
    units = np.stack([field.units for field in fields])
    places = _places(units, frames)
    every = -(-units.size // MOST_UNIT_MOMENTS)
    kept = np.unique([*range(0, len(frames), every), len(frames) - 1])
    seen = units[kept]
    return BattlePlayback(
        units[0],
        fields[0].weapons,
        frames[kept],
        places[kept].real.round().astype(int),
        places[kept].imag.round().astype(int),
        np.ceil(seen["hit_points"].clip(0)).astype(int),
        seen["shields"].astype(int),
        _stances(seen),
        _shots(units),
    )


def _worth_watching(fields: list[Field]) -> list[Field]:
    blow_frame = fields[-1].progress["blow_frame"][0]
    end_frame = blow_frame + _LINGERING_FRAMES if blow_frame >= 0 else _BLOODLESS_FRAMES
    return [field for field in fields if field.progress["frame"][0] <= end_frame]


def _places(units: Rows, frames: Integers) -> Rows:
    """The model puts a unit at the end of its stride at once, and it is busy until it arrives."""
    places: Rows = units["x"] + 1j * units["y"]
    for at in range(1, len(frames)):
        passed = max(frames[at] - frames[at - 1], 1)
        share = passed / np.maximum(units["busy_frame"][at] - frames[at - 1], passed)
        share[(units["inside"][at - 1] != NOBODY)] = 1  # it may have been unloaded
        places[at] = places[at - 1] + share * (places[at] - places[at - 1])
    carriers = np.where(units["inside"] == NOBODY, np.arange(units.shape[1]), units["inside"])
    return np.take_along_axis(places, carriers, axis=1)


def _stances(units: Rows) -> Integers:
    is_absent = (units["inside"] != NOBODY) | (abs(units["x"]) > _FIELD_PIXELS)
    stances: Integers = (
        Stance.SET_UP.value * units["is_set_up"]
        + Stance.CLOAKED.value * units["is_cloaked"]
        + Stance.UNDETECTED.value * units["is_hidden"]
        + Stance.ABSENT.value * is_absent
    )
    return stances


def _shots(units: Rows) -> Shots:
    """No weapon fires twice between two moments."""
    moments, shooters = np.nonzero(np.diff(units["loaded_frame"], axis=0))
    fired = units[moments + 1, shooters]
    at_air = units["is_air"][0, fired["target"]]
    weapons = fired["weapons"] + np.where(at_air, AIR, SET_UP * fired["is_set_up"])
    order = fired["shot_frame"].argsort(kind="stable")
    columns = np.array([fired["shot_frame"], shooters, fired["target"], weapons], np.int32)
    return Shots(*columns[:, order])
