"""What can be said of a build only beside its enemies': the plan, and whose gas it took."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from comsat.analytics.builds.forays import first_steal_frame, worker_rush
from comsat.analytics.builds.orders import Orders
from comsat.analytics.openings import Label
from comsat.analytics.scouting.bases import Home, find_homes
from comsat.analytics.scouting.gas import GasTiming, gas_timing
from comsat.analytics.scouting.plans import LAST_FRAME, Enemy, is_expansion, name_plan, site_of
from comsat.analytics.step import Step
from comsat.broodwar.tech_tree import THREATS
from comsat.parsers import GameMap
from comsat.parsers.replay.commands import Rows


class Side(NamedTuple):
    orders: Orders
    steps: list[Step]
    enemy_slots: set[int]


def read_sides(
    sides: Mapping[int, Side], game_map: GameMap, lives: Rows
) -> dict[int, tuple[Label, GasTiming]]:
    """By the slot of each side's start."""
    homes = find_homes(game_map)
    steps = {slot: sides[slot].steps if slot in sides else [] for slot in {*homes, *sides}}
    rivals = {slot: _as_enemy(home, steps[slot]) for slot, home in homes.items()}
    read = {}
    for slot, (orders, own, enemy_slots) in sides.items():
        enemies = [rivals[enemy] for enemy in sorted(enemy_slots) if enemy in rivals]
        mains = [enemy.home.main for enemy in enemies]
        home = rivals[slot].home if slot in rivals else None
        rush = home and worker_rush(orders, lives, home.main, mains, _army_frame(own))
        theirs = [step for enemy in enemy_slots for step in steps.get(enemy, ())]
        gas = gas_timing(own, mains, theirs, first_steal_frame(orders, mains))
        read[slot] = name_plan(own, home, enemies, rush), gas
    return read


def _as_enemy(home: Home, steps: Sequence[Step]) -> Enemy:
    """Where a player first expanded shows their natural better than the map does."""
    for step in steps:
        if is_expansion(step) and step.place == "natural":
            return Enemy(Home(home.main, site_of(step)), step.frame)
    return Enemy(home, None)


def _army_frame(steps: Sequence[Step]) -> int:
    fighters = (s.complete_frame for s in steps if s.item.name in THREATS["combat unit"])
    return min(next(filter(None, fighters), LAST_FRAME), LAST_FRAME)
