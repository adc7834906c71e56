"""A tick of walking and shooting."""

from math import sqrt

from tools.samples.player import Player
from tools.samples.units import SIEGED_TANK, TICK_FRAMES, Unit, Weapon
from tools.samples.ways import rounded

SIGHT_PIXELS = 320

_LUCKY_EDGE, _MOST_LUCK = 2.2, 40.0  # in strength, which is damage times health
_HEALING = 12  # by a Medic in a tick
# How much farther off a target may be, and still be shot before one that does not shoot back.
_WORKER_PIXELS, _BUILDING_PIXELS = 150, 400


def walk(unit: Unit) -> None:
    pixels = unit.speed * TICK_FRAMES
    while unit.way and (left := abs(unit.way[0] - unit.point)) <= pixels:
        unit.point, pixels = unit.way.pop(0), pixels - left
    if unit.way:
        unit.point = rounded(unit.point + (unit.way[0] - unit.point) * pixels / left)


def in_contact(first: Player, second: Player) -> tuple[list[Unit], list[Unit]]:
    """The units of each that are near the other's."""
    ours, theirs = first.units, second.units
    for _ in range(2):  # a quick way to rule most out
        theirs = _in_box_around(theirs, ours)
        ours = _in_box_around(ours, theirs)
    ours, theirs = ([unit for unit in units if _can_die(unit)] for units in (ours, theirs))
    reach = SIEGED_TANK.range_pixels
    ours = [one for one in ours if any(abs(one.point - two.point) < reach for two in theirs)]
    theirs = [two for two in theirs if any(abs(one.point - two.point) < reach for one in ours)]
    return ours, theirs


def luck_for(lucky: list[Unit], others: list[Unit]) -> float:
    """What to multiply one side's damage by, and divide the other's by, for it to win."""
    own, other = _strength(lucky), _strength(others)
    return sqrt(min(max(_LUCKY_EDGE * other / own, 1), _MOST_LUCK)) if own else 1


def shoot(player: Player, units: list[Unit], enemies: list[Unit], luck: float) -> list[Unit]:
    """Each fires or closes in. Gives those that did, which so walk no further in this tick."""
    busy = []
    for unit in units:
        if unit.label == "Medic" and unit.is_attacking:
            busy += [unit] * _heal(units, luck)
        weapon = SIEGED_TANK if unit.is_sieged else unit.weapon
        if not (weapon and unit.is_attacking and (target := _target(unit, weapon, enemies))):
            continue
        gap = abs(target.point - unit.point) - weapon.range_pixels - 32 * target.is_building
        if gap > 0:
            if unit.is_sieged or unit.is_building:
                continue
            if not (unit.flies or player.ways.is_clear(unit.point, target.point)):
                continue
            pixels = min(gap, unit.speed * TICK_FRAMES)
            way = target.point - unit.point
            unit.point = rounded(unit.point + way * pixels / abs(way))
            unit.has_strayed = True
        if gap < unit.speed * TICK_FRAMES / 2 or gap <= 0:
            target.health -= weapon.damage * luck * (0.4 + 0.6 * player.dice.random())
        busy.append(unit)
    return busy


def _target(unit: Unit, weapon: Weapon, enemies: list[Unit]) -> Unit | None:
    best, least = None, 10_000
    for enemy in enemies:
        pixels = int(abs(enemy.point - unit.point))
        can_hit = weapon.hits_air if enemy.flies else weapon.hits_ground
        if can_hit and enemy.health > 0 and pixels < max(SIGHT_PIXELS, weapon.range_pixels):
            if enemy.is_worker or not enemy.weapon:
                pixels += _BUILDING_PIXELS if enemy.is_building else _WORKER_PIXELS
            if pixels < least:
                best, least = enemy, pixels
    return best


def _heal(units: list[Unit], luck: float) -> bool:
    marines = [unit for unit in units if unit.label == "Marine" and unit.health > 0]
    if marines:
        hurt = min(marines, key=lambda marine: marine.health)
        hurt.health = min(hurt.health + _HEALING * luck, hurt.item.hit_points)
    return bool(marines)


def _strength(units: list[Unit]) -> float:
    armed = [(unit.weapon, unit) for unit in units if unit.weapon and unit.is_attacking]
    return sum(weapon.damage for weapon, _ in armed) * sum(int(unit.health) for _, unit in armed)


def _can_die(unit: Unit) -> bool:
    """A sample game is given up before the main's depot or a refinery falls."""
    return not (unit.is_aboard or unit.serial == 1 or "refinery" in unit.item.traits)


def _in_box_around(units: list[Unit], others: list[Unit]) -> list[Unit]:
    if not others:
        return []
    xs, ys = [unit.point.real for unit in others], [unit.point.imag for unit in others]
    reach = SIEGED_TANK.range_pixels
    left, right, top, bottom = min(xs) - reach, max(xs) + reach, min(ys) - reach, max(ys) + reach
    return [u for u in units if left < u.point.real < right and top < u.point.imag < bottom]
