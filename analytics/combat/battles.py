"""A battle's outcome, from many seeded placements; and one of them, moment by moment."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from os import cpu_count
from typing import Literal, get_args

import numpy as np

from comsat.analytics.arrays import Booleans, Floats, Integers, Singles
from comsat.analytics.combat.armies import Army, ArmyError, parse_army
from comsat.analytics.combat.evolution import STEP_FRAMES, evolve_step, scratch_copy
from comsat.analytics.combat.fighting import (
    LAST_FRAME,
    STALEMATE_FRAMES,
    fight_scripted,
    place,
    play_until,
)
from comsat.analytics.combat.records import AIR, GROUND, SET_UP, Field, Role, Script
from comsat.analytics.combat.units import field_of, left_out
from comsat.broodwar import item_named
from comsat.broodwar.reprs import short_repr

Control = Literal["script", "evolution"]
Chooser = Callable[[Field, int, int], None]  # gives a side its scripts, from a seed

MOST_TRIALS = 10_000
MOST_EVOLVED_UNITS = 200  # of both armies
_FEWEST_EVALUATIONS, MOST_EVALUATIONS = 8, 1000
EVALUATIONS = 60  # plans tried at each step
_SCRIPTED_TRIALS, _EVOLVED_TRIALS, _FEWEST_TRIALS = 100, 20, 4
_UNITS_FOR_ALL_TRIALS = {"script": 150, "evolution": 40}  # time goes by the square of the units
_LOOK_FRAMES = 4
_COMSAT = item_named("comsat")


@short_repr
@dataclass(frozen=True, slots=True)
class Battle:
    """All is simulated. `first_wins` is the share of the `trials` that the first army won.

    What is left, and after how many `frames`, is from the middle trial, which has that `seed`.
    """

    first: Army
    second: Army
    first_wins: float
    first_left: Army
    second_left: Army
    frames: int
    trials: int
    seed: int
    left_out: tuple[str, ...]


def fight_battle(
    first: Army | str,
    second: Army | str,
    *,
    control: Control = "script",
    scripts: int = len(Script),
    evaluations: int = EVALUATIONS,
    trials: int | None = None,
    seed: int = 0,
) -> Battle:
    """The second army follows the plain script, and so does the first unless it is evolved.

    Evolution tries `evaluations` plans at each step, from a portfolio of 2 or 6 `scripts`.
    """
    first, second = (parse_army(it) if isinstance(it, str) else it for it in (first, second))
    start, choosers = field_of(first, second), _choosers(control, scripts, evaluations)
    if control == "evolution" and len(start.units) > MOST_EVOLVED_UNITS:
        raise ArmyError(f"Evolution takes at most {MOST_EVOLVED_UNITS} units in all.")
    trials = _usual_trials(control, len(start.units)) if trials is None else trials
    if not (0 < trials <= MOST_TRIALS and 0 <= seed < 2**30):
        raise ArmyError(f"The trials are from 1 to {MOST_TRIALS:,}, and a seed is below 2^30.")
    seeds = np.arange(seed, seed + trials, dtype=np.int32)
    left, frames = fight_with(start, seeds, choosers) if choosers else fight_scripted(start, seeds)
    leads = leads_of(start, left, frames)
    middle = int(leads.argsort(kind="stable")[trials // 2])
    alive = np.bincount(start.units["group"], left[middle] > 0).astype(int).tolist()
    return Battle(
        first,
        second,
        float((np.sign(leads).mean() + 1) / 2),
        _survivors(first, alive),
        _survivors(second, alive[len(first.groups) :]),
        max(int(frames[middle]), 0),
        trials,
        int(seeds[middle]),
        tuple(left_out(first, second)),
    )


def leads_of(start: Field, left: Singles, frames: Integers) -> Floats:
    """In each trial, the value of the first army's armed survivors less that of the second's.

    Armies that never touch each other, such as Corsairs and Zealots, draw.
    """
    units = start.units
    values = units["value"] * units["is_armed"]
    is_left = left > 0
    for trial in np.flatnonzero(frames >= LAST_FRAME - STALEMATE_FRAMES):  # time ran out
        is_left[trial] &= ~_doomed(start, is_left[trial])
    leads: Floats = is_left @ np.where(units["side"] == 0, values, -values).astype(float)
    is_one_sided = len(set(units["side"][units["is_armed"]])) < 2
    return leads if is_one_sided else leads * (frames >= 0)


def _doomed(start: Field, is_alive: Booleans) -> Booleans:
    """Those that can be chased down by an enemy which nothing of their side can hit."""
    units, is_doomed = start.units, np.zeros_like(is_alive)
    chases = (units["role"] <= Role.ARTILLERY) & (units["speed"] > 0)
    for side in (0, 1):
        own, enemies = is_alive & (units["side"] == side), is_alive & (units["side"] != side)
        is_safe = own & ~_can_be_hit(start, enemies, enemies)
        is_doomed |= enemies & _can_be_hit(start, is_safe & chases, own)
    return is_doomed


def _can_be_hit(start: Field, shooters: Booleans, spotters: Booleans) -> Booleans:
    units, has_weapon = start.units, start.weapons["range"] >= 0
    rows = units["weapons"][shooters]
    hits_ground = (has_weapon[rows + GROUND] | has_weapon[rows + SET_UP]).any()
    is_seen: Booleans = ~units["is_cloaked"] | units["detection"][spotters].any()
    is_in_reach: Booleans = np.where(units["is_air"], has_weapon[rows + AIR].any(), hits_ground)
    return is_seen & is_in_reach


def _usual_trials(control: Control, units: int) -> int:
    most = _SCRIPTED_TRIALS if control == "script" else _EVOLVED_TRIALS
    return min(
        most, max(_FEWEST_TRIALS, round(most * (_UNITS_FOR_ALL_TRIALS[control] / units) ** 2))
    )


def _survivors(army: Army, counts: list[int]) -> Army:
    """A Comsat scans from home, so it is none."""
    groups = zip(army.groups, counts, strict=False)
    left = (g._replace(count=n) for g, n in groups if n and g.item is not _COMSAT)
    return Army(tuple(left), army.research)


def _choosers(control: Control, scripts: int, evaluations: int) -> list[Chooser]:
    if control not in get_args(Control):
        raise ArmyError(f"The control is script or evolution, not '{control}'.")
    if (
        scripts not in (2, len(Script))
        or not _FEWEST_EVALUATIONS <= evaluations <= MOST_EVALUATIONS
    ):
        raise ArmyError(
            "Evolution takes 2 or 6 scripts,"
            f" and {_FEWEST_EVALUATIONS} to {MOST_EVALUATIONS:,} evaluations."
        )
    return [evolving(scripts, evaluations)] * (control == "evolution")


def evolving(scripts: int, evaluations: int) -> Chooser:
    return lambda field, side, seed: evolve_step(field, side, scripts, evaluations, seed)


def fight_with(
    start: Field, seeds: Integers, choosers: Sequence[Chooser]
) -> tuple[Singles, Integers]:
    """As `fight_scripted`, with a chooser for the first side, and perhaps one for the second."""
    with ThreadPoolExecutor(cpu_count()) as threads:
        try:
            ends = list(threads.map(partial(_last_moment, start, choosers), seeds.tolist()))
        finally:
            threads.shutdown(cancel_futures=True)
    left = np.array([end.units["hit_points"] for end in ends])
    return left, np.array([end.progress["blow_frame"][0] for end in ends], np.int32)


def _last_moment(start: Field, choosers: Sequence[Chooser], seed: int) -> Field:
    *_, field = _moments(start, choosers, seed, STEP_FRAMES)
    return field


def _moments(start: Field, choosers: Sequence[Chooser], seed: int, frames: int) -> Iterator[Field]:
    """One field, which is played on by so many frames each time."""
    place(field := scratch_copy(start), seed)
    for frame in count(0, frames):
        yield field
        if field.progress["is_over"][0]:
            return
        for side, choose in enumerate(choosers if frame % STEP_FRAMES == 0 else ()):
            choose(field, side, (seed * 7919 + 2 * frame + side) % 2**31)
        play_until(field, frame + frames)


def play_back(
    battle: Battle,
    *,
    control: Control = "script",
    scripts: int = len(Script),
    evaluations: int = EVALUATIONS,
) -> Iterator[Field]:
    """The middle trial of a battle that was fought with these settings, every four frames."""
    start, choosers = (
        field_of(battle.first, battle.second),
        _choosers(control, scripts, evaluations),
    )
    return map(scratch_copy, _moments(start, choosers, battle.seed, _LOOK_FRAMES))
