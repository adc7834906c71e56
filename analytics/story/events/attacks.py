"""Move-outs, attacks, harassment and rushes, from a look at the armies every few seconds."""

from typing import Any, NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats, Integers
from comsat.analytics.maps.geometry import air_pixels
from comsat.analytics.story.events.forces import (
    Forces,
    count_fighters,
    count_forces,
    disband,
    follow_orders,
    middle_of,
    muster,
    new_forces,
    value_of,
)
from comsat.analytics.story.events.log import NOBODY, STRUCK_OUT, EventKind, Log, add_entry
from comsat.analytics.story.events.rushes import first_start_frame, rush_item
from comsat.analytics.story.events.territory import (
    Territory,
    base_near,
    enemy_at,
    holder_at,
    holders_at,
    pixels_from_bases,
)
from comsat.analytics.story.events.whereabouts import moments_at
from comsat.analytics.tracking.lives.records import Paths
from comsat.analytics.tracking.records import Tracking, point_of
from comsat.broodwar import parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.limits import SLOTS
from comsat.parsers.replay.commands import Rows

# A fight, with the two largest armies in it that are enemies, by start slot.
CLASH = np.dtype([(name, "i4") for name in ("frame", "end_frame", "x", "y", "one", "other")])
LEAST_CLASH_VALUE = 500  # on each side

_PAUSE_FRAMES = parse_time("0:45")  # after which it is another attack
_HARASS_PAUSE_FRAMES = parse_time("1:00")
_ARRIVING_FRAMES = parse_time("0:20")  # for the rest of an army to catch up with its front
_LEAST_ATTACK_VALUE, _LEAST_ATTACK_SHARE, _SURE_ATTACK_VALUE = 240, 0.25, 1000
_LEAST_RAIDER_VALUE, _MOST_RAIDER_VALUE = 140, 3000  # two Vultures, and 15 Mutalisks
_RAIDER_SHARE = 0.75
_FEWEST_ATTACKERS = 1.5  # each counts by the chance that it is alive
_LEAST_RUN_BY_VALUE, _RUN_BY_ZERGLINGS = 190, 5
_LEAST_OUT_VALUE, _OUT_SHARE, _HOME_SHARE = 400, 0.5, 0.15
_SAME_FORCE_PIXELS, _SAME_FORCE_SHARE = 1000, 0.75

_ARMY = np.dtype([("out_frame", "i4"), ("has_rushed", "?")], align=True)


class _Watch(NamedTuple):
    land: Territory
    lives: Rows
    log: Log
    armies: Rows
    attacks: Integers  # the latest entries, by army and target
    harassments: Integers
    attacked_frames: Integers  # the latest, by army and home


def log_attacks(
    land: Territory, tracking: Tracking, lives: Rows, paths: Paths, clashes: Rows, log: Log
) -> None:
    """The log must already have the drops and Recalls, whose units make no second event."""
    forces = new_forces(lives, len(land.depots), len(tracking.units))
    armies = np.zeros(SLOTS, _ARMY)
    attacks, harassments = np.full((SLOTS, SLOTS), -1), np.full((SLOTS, SLOTS), -1)
    attacked_frames = np.full((SLOTS, len(land.depots)), -NEVER)
    watch = _Watch(land, lives, log, armies, attacks, harassments, attacked_frames)
    for state in armies:
        state["out_frame"] = -NEVER
    raids, out, teams = forces.raids, forces.out, land.teams
    action = clash = 0
    for frame in range(0, land.end_frames.max(), paths.tick_frames):
        moments = moments_at(paths, frame)
        action = follow_orders(forces.orders, tracking, action, frame)
        count_forces(forces, land, lives, moments, frame)
        for army in range(SLOTS):
            if teams[army] == NOBODY:
                continue
            if out[army]["value"]:
                _watch_move_out(watch, forces, army, frame, moments)
            disband(out[army])
            for base in range(raids.shape[1]):
                force = raids[army, base]
                if force["weight"]:
                    if force["value"] or force["workers"] > 1:  # more than a scout
                        _watch_raid(watch, forces, army, base, frame, moments)
                    disband(force)
        while clash < len(clashes) and clashes[clash]["frame"] <= frame:
            _watch_clash(watch, clashes[clash], moments)
            clash += 1
    _strike_doubles(log)


def _strike_doubles(log: Log) -> None:
    """A harassment with the time and make-up of an attack is that army, seen at a second base."""
    entries = log.entries[: log.length[0]]
    for row, raid in enumerate(entries):
        if raid["kind"] != EventKind.HARASS:
            continue
        for other, attack in enumerate(entries):
            is_own = attack["kind"] == EventKind.ATTACK and attack["army"] == raid["army"]
            if is_own and abs(attack["frame"] - raid["frame"]) <= _ARRIVING_FRAMES:
                both, _ = value_of(np.minimum(log.units[row], log.units[other]))
                either, _ = value_of(np.maximum(log.units[row], log.units[other]))
                if both >= _SAME_FORCE_SHARE * either:
                    raid["kind"] = STRUCK_OUT


def _watch_move_out(watch: _Watch, forces: Forces, army: int, frame: int, moments: Rows) -> None:
    """An army has to have come home, or died, before it can move out again."""
    force, state, log = forces.out[army], watch.armies[army], watch.log
    value, whole = force["value"], forces.marching_values[army]
    is_out = frame - state["out_frame"] <= _PAUSE_FRAMES
    if value < (_HOME_SHARE * whole if is_out else max(_OUT_SHARE * whole, _LEAST_OUT_VALUE)):
        return
    if is_out:
        state["out_frame"] = frame
        return
    units, point = muster(army, middle_of(force), watch.lives, moments)
    if value_of(units)[0] >= max(_OUT_SHARE * value, _LEAST_OUT_VALUE):
        state["out_frame"] = frame
        if enemy_at(watch.land, army, point, frame) == NOBODY:  # or it is an attack already
            row = add_entry(log, EventKind.MOVE_OUT.value, frame, army, NOBODY, point)
            _add_units(log.units[row], units)


def _watch_raid(
    watch: _Watch, forces: Forces, army: int, base: int, frame: int, moments: Rows
) -> None:
    force, land, log = forces.raids[army, base], watch.land, watch.log
    target, point, value = int(holders_at(land, frame)[base]), middle_of(force), force["value"]
    item = rush_item(force, forces.values[army], army, frame, watch.lives)
    if item >= 0 and not watch.armies[army]["has_rushed"]:
        watch.armies[army]["has_rushed"] = True
        start_frame = first_start_frame(watch.lives, army, item) if value else frame
        row = add_entry(log, EventKind.RUSH.value, start_frame, army, target, point)
        log.entries[row]["item"] = item
    is_raiders = _are_raiders(value, force["raider_value"])
    least = max(_LEAST_ATTACK_VALUE, _LEAST_ATTACK_SHARE * forces.values[army])
    is_at_workers = force["mineral_line_value"] > 0
    can_attack = not is_raiders and force["fighters"] >= _FEWEST_ATTACKERS
    if item >= 0 or (can_attack and value >= min(least, _SURE_ATTACK_VALUE)):
        row = _attack(watch, army, target, point, frame, land.homes[base], value)
    elif value >= _LEAST_RAIDER_VALUE if is_raiders else _is_run_by(force):
        row = _harassment(watch, army, target, point, frame, land.homes[base], is_at_workers)
    else:
        return
    if row < 0:
        return
    entry = log.entries[row]
    entry["last_frame"] = max(entry["last_frame"], frame)
    if frame - entry["frame"] <= _ARRIVING_FRAMES:
        units, _ = muster(army, point, watch.lives, moments)
        if item >= 0 and not value:
            units[item] = force["workers"]
        _add_units(log.units[row], units)
        whole, raider_value = value_of(units)
        is_army = whole >= _SURE_ATTACK_VALUE and not _are_raiders(whole, raider_value)
        if is_army and entry["kind"] == EventKind.HARASS:
            watch.attacked_frames[army, land.homes[base]] = frame
            _promote(watch, row)


def _are_raiders(value: float, raider_value: float) -> bool:
    return _RAIDER_SHARE * value <= raider_value and value <= _MOST_RAIDER_VALUE


def _is_run_by(force: Any) -> bool:
    value, zerglings = force["mineral_line_value"], round(force["zerglings"])
    return bool(value >= _LEAST_RUN_BY_VALUE or (value > 0 and zerglings >= _RUN_BY_ZERGLINGS))


def _attack(
    watch: _Watch, army: int, target: int, point: complex, frame: int, home: int, value: float
) -> int:
    """The entry that a force belongs to, or -1. Moving on to another base is a new attack."""
    log, row, raid = watch.log, watch.attacks[army, target], watch.harassments[army, target]
    goes_on = frame - watch.attacked_frames[army, home] <= _PAUSE_FRAMES
    if not goes_on and (row < 0 or frame - log.entries[row]["frame"] > _PAUSE_FRAMES):
        if value < _SURE_ATTACK_VALUE and _was_carried(watch.land, log, army, home, frame):
            return -1
        if raid >= 0 and _is_vanguard(log.entries[raid], point, frame):
            _promote(watch, raid)
        else:
            row = add_entry(log, EventKind.ATTACK.value, frame, army, target, point)
            watch.attacks[army, target] = row
    watch.attacked_frames[army, home] = frame
    return int(watch.attacks[army, target])


def _harassment(
    watch: _Watch,
    army: int,
    target: int,
    point: complex,
    frame: int,
    home: int,
    is_at_workers: bool,
) -> int:
    """The entry that a force belongs to, or -1. Raiders go from base to base in one harassment."""
    log, row = watch.log, watch.harassments[army, target]
    if row >= 0 and frame - log.entries[row]["last_frame"] <= _HARASS_PAUSE_FRAMES:
        return int(row)
    is_attacking = frame - watch.attacked_frames[army, home] <= _PAUSE_FRAMES
    attack = watch.attacks[army, target]
    if attack >= 0 and _is_vanguard(log.entries[attack], point, frame):  # it spans two bases
        return -1
    if is_attacking or not is_at_workers or _was_carried(watch.land, log, army, home, frame):
        return -1
    watch.harassments[army, target] = add_entry(
        log, EventKind.HARASS.value, frame, army, target, point
    )
    return int(watch.harassments[army, target])


def _is_vanguard(entry: Any, point: complex, frame: int) -> bool:
    is_near = air_pixels(point, point_of(entry)) < _SAME_FORCE_PIXELS
    return bool(is_near and frame - entry["frame"] <= _ARRIVING_FRAMES)


def _promote(watch: _Watch, row: int) -> None:
    """What looked like harassment was the front of an army."""
    entry = watch.log.entries[row]
    entry["kind"], watch.harassments[entry["army"], entry["target"]] = EventKind.ATTACK.value, -1
    watch.attacks[entry["army"], entry["target"]] = row


def _add_units(units: Floats, seen: Floats) -> None:
    for item in range(len(units)):
        units[item] = max(units[item], seen[item])


def _was_carried(land: Territory, log: Log, army: int, home: int, frame: int) -> bool:
    for entry in log.entries[: log.length[0]]:
        is_lift = EventKind.DROP <= entry["kind"] <= EventKind.NYDUS and entry["army"] == army
        is_now = entry["frame"] - _ARRIVING_FRAMES <= frame <= entry["last_frame"] + _PAUSE_FRAMES
        if is_lift and is_now:
            base = base_near(land, point_of(entry))
            if base != NOBODY and land.homes[base] == home:
                return True
    return False


def _watch_clash(watch: _Watch, clash: Any, moments: Rows) -> None:
    """Of two armies that meet, the attacker is the one that is farther from its bases."""
    log, frame, point = watch.log, clash["frame"], point_of(clash)
    depots, holders = watch.land.depots, holders_at(watch.land, frame)
    army, target = clash["one"], clash["other"]
    own_pixels = pixels_from_bases(depots, holders, army, point)
    if own_pixels < pixels_from_bases(depots, holders, target, point):
        army, target = target, army
    for row in (watch.attacks[army, target], watch.attacks[target, army]):
        if row >= 0 and frame - log.entries[row]["last_frame"] <= _PAUSE_FRAMES:
            log.entries[row]["last_frame"] = max(log.entries[row]["last_frame"], clash["end_frame"])
            return
    row = watch.harassments[army, target]
    is_harassing = row >= 0 and frame - log.entries[row]["last_frame"] <= _ARRIVING_FRAMES
    if is_harassing or holder_at(watch.land, point, frame) != NOBODY:  # a raid, if anything
        return
    units, _ = muster(army, point, watch.lives, moments)
    value, raider_value = value_of(units)
    can_attack = (
        not _are_raiders(value, raider_value) and count_fighters(units) >= _FEWEST_ATTACKERS
    )
    if can_attack and value >= _LEAST_ATTACK_VALUE:
        row = add_entry(log, EventKind.ATTACK.value, frame, army, target, point)
        watch.attacks[army, target], log.entries[row]["last_frame"] = row, clash["end_frame"]
        _add_units(log.units[row], units)
