"""What a unit does when it is free to decide."""

import numpy as np

from comsat.analytics.combat.damage import strike
from comsat.analytics.combat.moving import (
    STRIDE_FRAMES,
    keep_busy,
    place_share,
    touch,
    wait,
    walk,
)
from comsat.analytics.combat.records import (
    AIR,
    HARMLESS_THREAT,
    NOBODY,
    SET_UP,
    Field,
    Record,
    Role,
    Script,
    gap_between,
    rows_of_side,
    squared_distance,
)
from comsat.broodwar.weapons import MELEE_PIXELS

_BUNKER_RANGE = 64
_PATIENCE_FRAMES = 200  # for which a side that holds its ground waits for the other
_STIM_FRAMES, _STIM_HIT_POINTS, _LEAST_TO_STIM = 296, 10, 25
_SIEGE_FRAMES, _BURROW_FRAMES = 64, 20
_IDLE_FRAMES = 110  # after which what is set up moves on
_LEAST_SIEGE_GAP = 160
_MINE_TRIGGER = 96
_HEAL_RANGE, _HEAL_A_FRAME, _HEALED_FOR_ENERGY = 30, 200 / 256, 2
_ESCORT_GAP = 48
_UNLOAD_FRAMES = 16
_FAR_GAP = 160  # beyond its range, where a unit takes longer strides
_DETOUR = 9  # by squared distance: what is harmless or surrounded seems three times as far
# By script: the gap that a reloading unit seeks, as a share of its range.
_WANTED_GAPS = np.array([0, 1, 0.5, 1.5, 0.5, 0], np.float32)


def act(field: Field, row: int, frame: int) -> None:
    role = field.units[row]["role"]
    inside = field.units[row]["inside"]
    if inside != NOBODY and field.units[inside]["is_air"]:
        wait(field.units[row], frame, STRIDE_FRAMES)
    elif role == Role.TRANSPORT.value and _drop(field, row, frame):
        return
    elif role == Role.FIGHTER.value or role == Role.ARTILLERY.value:
        _fight(field, row, frame)
    elif role == Role.MINE.value:
        _lie_in_wait(field, row, frame)
    elif not (role == Role.MEDIC.value and _heal(field, row, frame)):
        _follow(field, row, frame)


def _weapon_against(field: Field, unit: Record, is_air: bool) -> Record:
    return field.weapons[unit["weapons"] + (AIR if is_air else SET_UP * unit["is_set_up"])]


def _range_against(field: Field, unit: Record, is_air: bool) -> float:
    reach = _weapon_against(field, unit, is_air)["range"]
    return float(reach + _BUNKER_RANGE * (unit["inside"] != NOBODY and reach >= 0))


def _choose(field: Field, unit: Record) -> tuple[int, int]:
    """The enemy in range with the most damage for its hit points, and the nearest one to go for."""
    ground, air = _range_against(field, unit, False), _range_against(field, unit, True)
    hits_ground = ground >= 0 or unit["role"] == Role.ARTILLERY.value
    least_range = _weapon_against(field, unit, False)["min_range"]
    is_melee = 0 <= ground <= MELEE_PIXELS and air < 0
    best, most, nearest, least = NOBODY, 0.0, NOBODY, np.inf
    first, end = rows_of_side(field, 1 - unit["side"])
    for row in range(first, end):
        enemy = field.units[row]
        if enemy["hit_points"] <= 0 or enemy["is_hidden"]:
            continue
        if not (air >= 0 if enemy["is_air"] else hits_ground):
            continue
        distance, radii = squared_distance(unit, enemy), unit["radius"] + enemy["radius"]
        reach = (air if enemy["is_air"] else ground) + radii
        is_surrounded = (
            is_melee and row != unit["touching"] and enemy["crowd"] + place_share(unit, enemy) > 1
        )
        if distance <= reach * reach and reach >= radii and not is_surrounded:
            worth = enemy["threat"] / (enemy["hit_points"] + enemy["shields"])
            if (
                worth > most
                and distance > unit["sight"] ** 2
                and not _is_seen(field, unit["side"], enemy)
            ):
                worth = 0.0
            if worth > most and not (least_range and distance < (least_range + radii) ** 2):
                best, most = row, worth
        if is_surrounded or enemy["threat"] < 2 * HARMLESS_THREAT:
            distance = (distance + _FAR_GAP * MELEE_PIXELS) * _DETOUR
        if distance < least:
            nearest, least = row, distance
    return best, nearest


def _fight(field: Field, row: int, frame: int) -> None:
    unit = field.units[row]
    best, nearest = _choose(field, unit)
    if nearest == NOBODY:
        _seek_detection(field, row, frame)
    elif unit["role"] == Role.ARTILLERY.value and _sets_up(field, unit, best, nearest, frame):
        return
    elif best != NOBODY and frame >= unit["loaded_frame"]:
        _shoot(field, unit, best, frame)
    elif unit["is_set_up"] or _is_holding(field, unit, frame):
        wait(unit, frame, max(unit["loaded_frame"] - frame, STRIDE_FRAMES // 2))
    elif frame < unit["loaded_frame"] and (best != NOBODY or _steps_back(unit)):
        _reload(field, row, nearest, frame)
    else:
        _approach(field, row, nearest, frame)


def _seek_detection(field: Field, row: int, frame: int) -> None:
    """With nothing to shoot at, it falls back on a Turret, a Cannon or a Spore, if there is one."""
    unit = field.units[row]
    first, end = rows_of_side(field, unit["side"])
    for other in field.units[first:end]:
        is_detector = other["is_alive"] and other["speed"] == 0 and other["detection"] > 0
        if is_detector and not (other["is_hidden"] or unit["is_set_up"]):
            ahead = gap_between(unit, other) - _ESCORT_GAP
            if ahead > 0:
                walk(field, row, other, ahead + unit["speed"], frame, STRIDE_FRAMES)
                return
            break
    wait(unit, frame, STRIDE_FRAMES)


def _is_holding(field: Field, unit: Record, frame: int) -> bool:
    progress = field.progress[0]
    holds = progress["second_holds"] if unit["side"] else progress["first_holds"]
    return bool(holds and progress["blow_frame"] < 0 and frame < _PATIENCE_FRAMES)


def _steps_back(unit: Record) -> bool:
    return bool(Script.KITE.value <= unit["script"] <= Script.BACK_FAR.value)


def _shoot(field: Field, unit: Record, target: int, frame: int) -> None:
    weapon = _weapon_against(field, unit, field.units[target]["is_air"])
    if unit["can_stim"] and frame >= unit["stim_frame"] and unit["hit_points"] > _LEAST_TO_STIM:
        unit["hit_points"] -= _STIM_HIT_POINTS
        unit["stim_frame"] = frame + _STIM_FRAMES
    if weapon["range"] <= MELEE_PIXELS and unit["inside"] == NOBODY:
        touch(field, unit, target)
    cooldown = weapon["cooldown_frames"]
    cooldown = (cooldown + 1) // 2 if frame < unit["stim_frame"] else cooldown
    unit["target"], unit["shot_frame"], unit["loaded_frame"] = target, frame, frame + cooldown
    keep_busy(unit, frame, min(unit["stop_frames"], cooldown))
    if unit["script"] == Script.ATTACK.value:
        wait(unit, frame, cooldown)
    field.progress[0]["blow_frame"] = frame
    strike(field, unit, weapon, target, frame)


def _reload(field: Field, row: int, nearest: int, frame: int) -> None:
    unit, enemy = field.units[row], field.units[nearest]
    reach, frames = _range_against(field, unit, enemy["is_air"]), unit["loaded_frame"] - frame
    ahead = gap_between(unit, enemy) - _WANTED_GAPS[unit["script"]] * max(reach, MELEE_PIXELS)
    goes_forward = unit["script"] >= Script.FORWARD.value
    if (_steps_back(unit) and ahead < 0) or (goes_forward and ahead > 1):
        touch(field, unit, NOBODY)
        pixels = ahead if goes_forward else -unit["speed"] * STRIDE_FRAMES
        walk(field, row, enemy, pixels, frame, min(frames, STRIDE_FRAMES))
    else:
        wait(unit, frame, min(frames, STRIDE_FRAMES) if _steps_back(unit) else frames)


def _approach(field: Field, row: int, nearest: int, frame: int) -> None:
    unit, enemy = field.units[row], field.units[nearest]
    reach = _range_against(field, unit, enemy["is_air"])
    if unit["role"] == Role.ARTILLERY.value and not enemy["is_air"]:
        reach = max(reach, 0.0)
    ahead = gap_between(unit, enemy) - max(reach - 4, 0.0)
    arrives = reach <= MELEE_PIXELS and ahead <= unit["speed"] * STRIDE_FRAMES
    touch(field, unit, NOBODY)
    if arrives and enemy["crowd"] + place_share(unit, enemy) <= 1:
        touch(field, unit, nearest)
    if ahead <= 0:  # it is there, and waits for a place
        wait(unit, frame, STRIDE_FRAMES)
    else:
        is_far = ahead > _FAR_GAP and unit["role"] == Role.FIGHTER.value
        walk(field, row, enemy, max(ahead, unit["speed"]), frame, STRIDE_FRAMES << is_far)


def _sets_up(field: Field, unit: Record, best: int, nearest: int, frame: int) -> bool:
    """A tank sieges and a Lurker burrows once the enemy is in range, and they get up when idle."""
    if unit["is_set_up"]:
        idle_frames = frame - max(unit["shot_frame"], unit["busy_frame"])
        changes = (
            best == NOBODY and idle_frames > _IDLE_FRAMES and not _is_holding(field, unit, frame)
        )
    else:
        gap = gap_between(unit, field.units[nearest])
        is_in_range = gap <= field.weapons[unit["weapons"] + SET_UP]["range"]
        is_in_range &= _is_seen(field, unit["side"], field.units[nearest])
        changes = is_in_range and (unit["can_burrow"] or gap >= _LEAST_SIEGE_GAP)
    if changes:
        unit["is_set_up"] = not unit["is_set_up"]
        if unit["can_burrow"]:
            unit["is_cloaked"] = unit["is_set_up"]
        keep_busy(unit, frame, _BURROW_FRAMES if unit["can_burrow"] else _SIEGE_FRAMES)
    return bool(changes)


def _lie_in_wait(field: Field, row: int, frame: int) -> None:
    """A mine sees what is cloaked, but not what hovers."""
    mine = field.units[row]
    first, end = rows_of_side(field, 1 - mine["side"])
    for target in range(first, end):
        enemy = field.units[target]
        reach = _MINE_TRIGGER + enemy["radius"]
        if (
            enemy["sets_off_mines"]
            and enemy["hit_points"] > 0
            and squared_distance(mine, enemy) <= reach * reach
        ):
            if mine["is_cloaked"]:  # it comes up, and can be shot before it runs
                mine["is_cloaked"] = mine["is_hidden"] = False
                keep_busy(mine, frame, STRIDE_FRAMES)
            else:
                _shoot(field, mine, target, frame)
            return
    mine["is_cloaked"] = True
    wait(mine, frame, STRIDE_FRAMES)


def _heal(field: Field, row: int, frame: int) -> bool:
    """The nearest wounded friend whom no other Medic tends."""
    medic, patient, least = field.units[row], NOBODY, np.inf
    first, end = rows_of_side(field, medic["side"])
    for other_row in range(first, end):
        other = field.units[other_row]
        is_wounded = other["is_organic"] and 0 < other["hit_points"] < other["most_hit_points"]
        is_free = other["healed_frame"] <= frame and other["inside"] == NOBODY and other_row != row
        if is_wounded and is_free and squared_distance(medic, other) < least:
            patient, least = other_row, squared_distance(medic, other)
    if patient == NOBODY or medic["energy"] < 1:
        return False
    other = field.units[patient]
    ahead = gap_between(medic, other) - _HEAL_RANGE
    if ahead > 0:
        walk(field, row, other, ahead + medic["speed"], frame, STRIDE_FRAMES)
        return True
    healed = min(other["most_hit_points"] - other["hit_points"], _HEAL_A_FRAME * STRIDE_FRAMES)
    other["hit_points"] += healed
    other["healed_frame"] = frame + STRIDE_FRAMES
    medic["energy"] -= healed / _HEALED_FOR_ENERGY
    keep_busy(medic, frame, STRIDE_FRAMES)
    return True


def _follow(field: Field, row: int, frame: int) -> None:
    """The fighter who is nearest to the enemy's side."""
    unit, leader, most = field.units[row], NOBODY, -np.inf
    first, end = rows_of_side(field, unit["side"])
    for other_row in range(first, end if unit["speed"] else first):
        other = field.units[other_row]
        forward = -other["x"] if unit["side"] else other["x"]
        if (
            other["is_alive"]
            and other["role"] <= Role.ARTILLERY.value
            and other["inside"] == NOBODY
            and forward > most
        ):
            leader, most = other_row, forward
    ahead = 0.0 if leader == NOBODY else gap_between(unit, field.units[leader]) - _ESCORT_GAP
    if ahead > 0:
        walk(field, row, field.units[leader], ahead + unit["speed"], frame, STRIDE_FRAMES)
    else:
        wait(unit, frame, STRIDE_FRAMES if unit["speed"] else _PATIENCE_FRAMES)


def _drop(field: Field, row: int, frame: int) -> bool:
    """Fly to the nearest tank, and unload one at a time: there, or sooner if badly hurt."""
    transport, cargo, tank, least = field.units[row], NOBODY, NOBODY, np.inf
    for other_row in range(len(field.units)):
        other = field.units[other_row]
        cargo = other_row if other["inside"] == row else cargo
        is_tank = other["role"] == Role.ARTILLERY.value and other["side"] != transport["side"]
        if (
            is_tank
            and other["is_alive"]
            and not other["is_hidden"]
            and squared_distance(transport, other) < least
        ):
            tank, least = other_row, squared_distance(transport, other)
    if cargo == NOBODY:
        transport["threat"] = HARMLESS_THREAT
        return False
    ahead = 0.0 if tank == NOBODY else gap_between(transport, field.units[tank])
    if ahead > _ESCORT_GAP and 2 * transport["hit_points"] > transport["most_hit_points"]:
        walk(field, row, field.units[tank], ahead, frame, STRIDE_FRAMES)
        return True
    unit = field.units[cargo]
    unit["inside"], unit["is_hidden"] = NOBODY, False
    unit["x"], unit["y"] = transport["x"], transport["y"] + unit["radius"] * (2 * (cargo % 3) - 2)
    keep_busy(unit, frame, STRIDE_FRAMES)
    keep_busy(transport, frame, _UNLOAD_FRAMES)
    return True


def _is_seen(field: Field, side: int, enemy: Record) -> bool:
    """A sieged tank shoots farther than it sees, and so needs a spotter."""
    first, end = rows_of_side(field, side)
    for row in range(first, end):
        other = field.units[row]
        reach = other["sight"] + enemy["radius"]
        if (
            other["is_alive"]
            and other["inside"] == NOBODY
            and squared_distance(other, enemy) <= reach * reach
        ):
            return True
    return False
