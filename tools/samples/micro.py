"""What a sample player does with units that are in a fight."""

from comsat.parsers.replay import opcodes as op
from tools import clicks
from tools.samples.macro import Macro
from tools.samples.player import Player, xy
from tools.samples.units import Unit, middle_of, nearest, value_in, within

_STORM_ORDER = 142
_STORM_PIXELS, _STORM_DAMAGE, _STORM_ENERGY_FRAMES = 64, 70, 1200
_PULL_FRAMES = 240


def fight(player: Player, frame: int, units: list[Unit], enemies: list[Unit]) -> None:
    """Cast, siege, stim, and pick targets for a few units at a time."""
    dice = player.dice
    army = [unit for unit in units if unit.is_attacking and unit in player.army]
    targets = [enemy for enemy in enemies if not enemy.is_building] or enemies
    if not army:
        return
    if "Tank_Siege_Mode" in player.research and any(not enemy.flies for enemy in enemies):
        tanks = [unit for unit in army if unit.label == "Siege Tank" and not unit.is_sieged]
        player.order(frame, tanks, clicks.SIEGE)
        for tank in tanks:
            tank.is_sieged, tank.way = True, []
    if "Stim_Packs" in player.research and dice.random() < 0.15:
        player.order(frame, [unit for unit in army if unit.label == "Marine"], clicks.STIM)
    for unit in army:
        if unit.label == "Reaver" and dice.random() < 0.2:
            player.order(frame, [unit], clicks.BUILD_SCARAB)
        elif unit.label == "High Templar" and "Psionic_Storm" in player.research:
            _storm(player, frame, unit, targets)
    if dice.random() < 0.7:
        boxed = within(army, dice.choice(army).point, 130)[:12]
        target = nearest(targets, boxed[0].point)
        click = dice.choice(
            [
                clicks.right_click(*xy(target.point), target.tag),
                clicks.aim(op.ORDER_ATTACK_MOVE, *xy(player.near(target.point, 40))),
            ]
        )
        player.order(frame + dice.randrange(12), boxed, click)


def pull_workers(macro: Macro, frame: int, units: list[Unit], enemies: list[Unit]) -> None:
    """With no army at hand, miners fight a few walkers and run from anything else."""
    player = macro.player
    armed = [enemy for enemy in enemies if enemy.weapon and not enemy.is_worker]
    guards = [unit for unit in units if unit.weapon and not unit.is_worker]
    if not armed or value_in(guards) >= value_in(armed) or player.dice.random() < 0.6:
        return
    threat = middle_of(armed)
    if workers := within(macro.miners(frame), threat, 260)[:12]:
        macro.borrow(workers, frame, frame + _PULL_FRAMES)
        fights = value_in(armed) <= value_in(workers) and not any(unit.flies for unit in armed)
        refuge = max(player.bases[:2], key=lambda base: int(abs(base.point - threat))).point
        player.send(frame, workers, threat if fights else refuge, attack=fights)


def _storm(player: Player, frame: int, templar: Unit, enemies: list[Unit]) -> None:
    in_range = [enemy for enemy in within(enemies, templar.point, 330) if not enemy.is_building]
    if len(in_range) >= 2 and templar.busy_frame <= frame:
        templar.busy_frame, point = frame + _STORM_ENERGY_FRAMES, middle_of(in_range)
        player.order(frame, [templar], clicks.aim(_STORM_ORDER, *xy(point)))
        for enemy in within(in_range, point, _STORM_PIXELS):
            enemy.health -= _STORM_DAMAGE
