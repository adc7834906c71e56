"""What a shot does: shields, armour, sizes, splash and bounces."""

import numpy as np

from comsat.analytics.combat.records import (
    NOBODY,
    Field,
    Record,
    Splash,
    rows_of_side,
    squared_distance,
)

# By damage type (normal, explosive, concussive), and then by size.
_SIZE_SHARES = np.array([[1, 1, 1], [0.5, 0.75, 1], [1, 0.5, 0.25]], np.float32)
_LEAST_DAMAGE = 0.5
_ZERG_REGENERATION, _SHIELD_REGENERATION = 4 / 256, 7 / 256  # a frame
_BOUNCE_PIXELS = 96


def strike(field: Field, unit: Record, weapon: Record, target: int, frame: int) -> None:
    victim, splash = field.units[target], weapon["splash"]
    hurt(victim, weapon, 1.0, frame)
    if splash == Splash.BOUNCE.value:
        _bounce(field, weapon, target, frame)
    elif splash == Splash.LINE.value:
        _run_along(field, unit, weapon, target, frame)
    elif splash != Splash.NONE.value:
        _spread(field, weapon, target, frame)
    if weapon["is_suicide"]:
        unit["hit_points"] = 0


def hurt(victim: Record, weapon: Record, share: float, frame: int) -> None:
    """Shields take a blow first, whatever the size. Armour counts against each blow."""
    if victim["hit_points"] <= 0:
        return
    rested_frames, victim["hurt_frame"] = frame - victim["hurt_frame"], frame
    shields = min(victim["shields"] + rested_frames * _SHIELD_REGENERATION, victim["most_shields"])
    hit_points = victim["hit_points"] + rested_frames * _ZERG_REGENERATION * victim["regenerates"]
    hit_points = min(hit_points, victim["most_hit_points"])
    for _ in range(weapon["blows"]):
        damage, absorbed = weapon["damage"] * share, 0.0
        if shields >= 1:
            damage = max(damage - victim["shield_armor"], _LEAST_DAMAGE)
            absorbed = min(damage, shields)
            shields -= absorbed
        damage = max(damage - absorbed - victim["armor"], 0.0)
        damage *= _SIZE_SHARES[weapon["damage_type"], victim["size"]]
        hit_points -= damage if absorbed else max(damage, _LEAST_DAMAGE)
    victim["hit_points"], victim["shields"] = hit_points, shields


def _spread(field: Field, weapon: Record, target: int, frame: int) -> None:
    """In full, by half and by a quarter. What is burrowed feels only the innermost ring."""
    centre, splash = field.units[target], weapon["splash"]
    first, end = rows_of_side(field, centre["side"])
    if splash == Splash.ALL.value:
        first, end = 0, len(field.units)
    for row in range(first, end):
        other = field.units[row]
        reach = weapon["splash_outer"] + other["radius"]
        if squared_distance(centre, other) > reach * reach or row == target:
            continue
        if other["is_air"] != centre["is_air"] or other["inside"] != NOBODY:
            continue
        pixels = np.sqrt(squared_distance(centre, other)) - other["radius"]
        if pixels <= weapon["splash_inner"] and splash != Splash.AIR.value:
            hurt(other, weapon, 1.0, frame)
        elif not (other["is_set_up"] and other["is_cloaked"]):
            hurt(other, weapon, 0.5 if pixels <= weapon["splash_middle"] else 0.25, frame)


def _run_along(field: Field, lurker: Record, weapon: Record, target: int, frame: int) -> None:
    """Spines run their whole range, through every enemy in line."""
    victim = field.units[target]
    length = max(np.sqrt(squared_distance(lurker, victim)), 1.0)
    along_x, along_y = (victim["x"] - lurker["x"]) / length, (victim["y"] - lurker["y"]) / length
    first, end = rows_of_side(field, victim["side"])
    for row in range(first, end):
        other = field.units[row]
        x, y = other["x"] - lurker["x"], other["y"] - lurker["y"]
        width = weapon["splash_inner"] + other["radius"]
        is_in_line = abs(x * along_y - y * along_x) <= width
        is_exposed = not other["is_air"] and other["inside"] == NOBODY and row != target
        if is_in_line and is_exposed and 0 <= x * along_x + y * along_y <= weapon["range"] + width:
            hurt(other, weapon, 1.0, frame)


def _bounce(field: Field, weapon: Record, target: int, frame: int) -> None:
    """Twice, each time to the nearest other enemy and at a third."""
    first, end = rows_of_side(field, field.units[target]["side"])
    last, share = target, 1.0
    for _ in range(2):
        nearest, least = NOBODY, np.inf
        for row in range(first, end):
            other = field.units[row]
            if other["hit_points"] > 0 and not other["is_hidden"] and row != target and row != last:
                distance, reach = (
                    squared_distance(field.units[last], other),
                    _BOUNCE_PIXELS + other["radius"],
                )
                if distance < least and distance <= reach * reach:
                    nearest, least = row, distance
        if nearest == NOBODY:
            return
        last, share = nearest, share / 3
        hurt(field.units[last], weapon, share, frame)
