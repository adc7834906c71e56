"""Classify plans and gas steals, which take both sides' builds to tell."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from comsat.analytics.maps.expansions import Site, find_home
from comsat.analytics.maps.layout import Layout
from comsat.analytics.openings import Label
from comsat.analytics.scouting.gas import GasTiming, gas_timing
from comsat.analytics.scouting.plans import LAST_FRAME, is_expansion, name_plan
from comsat.analytics.scouting.worker_attacks import first_steal_frame, worker_rush
from comsat.analytics.step import Step, centre_of
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar.tech_tree import THREATS


class Side(NamedTuple):
    tracking: Tracking  # with its own actions alone
    steps: list[Step]
    enemy_slots: set[int]
    end_frame: int


def classify_sides(sides: Mapping[int, Side], layout: Layout) -> dict[int, tuple[Label, GasTiming]]:
    """Each side's plan and gas, by the slot of its start."""
    steps = defaultdict(list, {slot: side.steps for slot, side in sides.items()})
    slots = {*sides}.union(*(side.enemy_slots for side in sides.values())) & layout.mains.keys()
    homes = {slot: find_home(layout, slot, _depot_sites(steps[slot])) for slot in slots}
    classified = {}
    for slot, (tracking, own, enemy_slots, end_frame) in sides.items():
        home, enemies = homes.get(slot), [homes[e] for e in sorted(enemy_slots) if e in homes]
        mains = [enemy.main for enemy in enemies]
        rush = home and worker_rush(tracking, home.main, mains, _last_worker_rush_frame(own))
        theirs = [step for enemy in enemy_slots for step in steps[enemy]]
        gas = gas_timing(own, mains, theirs, first_steal_frame(tracking.actions, mains))
        classified[slot] = name_plan(own, home, enemies, rush, end_frame, layout), gas
    return classified


def _depot_sites(steps: Sequence[Step]) -> list[Site]:
    return [
        Site(step.item, centre, step.frame, step.cancel_frame is not None)
        for step in steps
        if "depot" in step.item.traits and (centre := centre_of(step))
    ]


def _last_worker_rush_frame(steps: Sequence[Step]) -> int:
    """Once there is an army or an expansion, workers that fight are only helping or defending."""
    fighters = (s.complete_frame for s in steps if s.item.name in THREATS["combat unit"])
    expansions = (step.frame for step in steps if is_expansion(step))
    return min([LAST_FRAME, *filter(None, fighters), *expansions])
