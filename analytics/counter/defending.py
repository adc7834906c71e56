"""One attack on my base, fought in the battle model with what I have then."""

from collections import Counter
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.combat.armies import CLOAKS, TANK, Army, army_of, can_fight
from comsat.analytics.combat.fighting import fight_scripted
from comsat.analytics.combat.records import Script
from comsat.analytics.combat.units import field_of
from comsat.analytics.counter.attacks import is_dangerous
from comsat.broodwar import ITEMS, Item, Kind, item_named, parse_time
from comsat.broodwar.bodies import BODIES, value_of
from comsat.broodwar.limits import BUNKER_SPACE
from comsat.broodwar.tech_tree import THREATS
from comsat.broodwar.weapons import MELEE_PIXELS, WEAPONS

MOST_PULLED_WORKERS = 12

# Attackers who cannot shoot back stand still in the model. In a game they would raze the base.
_SLOW_FRAMES = parse_time("0:30")
_LEAST_HARM = 0.6  # of an attack that is only just lost
_WORKERS_FOR_ATTACKER = 3
# They also run into guns. Real ones go round, unless there are units to chase them.
_RUN_BY_HARM, _CHASING_SHARE = 0.2, 0.5
_BUNKER, _MARINE, _COMSAT, _OBSERVER = map(item_named, ("bunker", "marine", "comsat", "observer"))
# The model's attackers run into massed workers. Real ones pick them off, unless an army is there.
_PULL_HARM, _NO_ARMY_HARM = 0.1, 0.45


class Defence(NamedTuple):
    """Means of the trials. `harm` is from 0, if it is held, to 1 if no attacker falls."""

    defenders: Army
    pulled_workers: int
    holds: float
    harm: float
    lost: Counter[Item]
    lost_value: float
    killed: Counter[Item]
    through_value: float  # of the attackers that are left


def defend(owned: Integers, worker: Item, attackers: Army, seeds: Integers) -> Defence:
    """`owned` counts each item. Workers join only if the army alone would not do."""
    counts = {ITEMS[at]: int(owned[at]) for at in owned.nonzero()[0].tolist()}
    workers = counts.pop(worker, 0)
    research = [item for item in counts if not can_fight(item)]
    counts = _without_idle(counts, attackers)
    best = fight(army_of(counts, research), attackers, seeds)
    their_value = _value(attackers, is_dangerous)
    on_foot = sum(group.count for group in attackers.groups if "flyer" not in group.item.traits)
    pulled = min(workers, _WORKERS_FOR_ATTACKER * on_foot)
    if best.harm > _PULL_HARM and pulled:
        helped = fight(army_of(counts | {worker: pulled}, research), attackers, seeds)
        uncovered = max(1 - _value(best.defenders, _shoots) / their_value, 0)
        helped = _harmed(helped, _PULL_HARM + _NO_ARMY_HARM * uncovered)
        best = helped if helped.holds > best.holds and helped.harm < best.harm else best
    if any(
        group.item.kind is Kind.BUILDING and _shoots(group.item) for group in best.defenders.groups
    ):
        chasers = _value(best.defenders, lambda item: item.name in THREATS["combat unit"])
        best = _harmed(best, _RUN_BY_HARM * max(1 - chasers / (_CHASING_SHARE * their_value), 0))
    return best


def _harmed(defence: Defence, harm: float) -> Defence:
    return defence._replace(harm=harm + (1 - harm) * defence.harm)


def _without_idle(counts: dict[Item, int], attackers: Army) -> dict[Item, int]:
    """Attackers would ignore a gun or detector that cannot hit or reveal them, or is empty."""
    flies = {"flyer" in group.item.traits for group in attackers.groups}
    is_cloaked = has_cloak(attackers)
    kept = {
        item: count
        for item, count in counts.items()
        if (item.kind is not Kind.BUILDING and item is not _OBSERVER)
        or not can_fight(item)
        or (is_cloaked and ("detector" in item.traits or item is _COMSAT))
        or (True in flies and BODIES[item.name].hits_air)
        or (False in flies and BODIES[item.name].hits_ground)
    }
    if _BUNKER in kept:
        kept[_BUNKER] = min(kept[_BUNKER], ceil(kept.get(_MARINE, 0) / BUNKER_SPACE))
    return kept


def has_cloak(army: Army) -> bool:
    names = {group.item.name for group in army.groups}
    return bool(names & THREATS["cloak"]) or any(CLOAKS.get(n) in army.research for n in names)


def _shoots(item: Item) -> bool:
    return (is_dangerous(item) or BODIES[item.name].hits_air) and item is not _BUNKER


def _is_melee(item: Item) -> bool:
    weapon = BODIES[item.name].ground_weapon
    return bool(weapon) and WEAPONS[weapon].max_range <= MELEE_PIXELS


def _value(army: Army, counts: Callable[[Item], bool]) -> int:
    return sum(group.count * value_of(group.item) for group in army.groups if counts(group.item))


def _ready(army: Army) -> Army:
    """Tanks at home are sieged."""
    if "Tank_Siege_Mode" not in army.research:
        return army
    return Army(tuple(g._replace(is_sieged=g.item is TANK) for g in army.groups), army.research)


def fight(defenders: Army, attackers: Army, seeds: Integers) -> Defence:
    """The attackers have something that can hurt a base, and it is held once all that is dead.

    Those that shoot from afar kite an army that mostly cannot.
    """
    defenders = _ready(defenders)
    groups, mine = (*defenders.groups, *attackers.groups), len(defenders.groups)
    values = np.array([value_of(group.item) for group in groups], float)
    dangers = values * [at >= mine and is_dangerous(g.item) for at, g in enumerate(groups)]
    field = field_of(defenders, attackers)
    if 2 * _value(defenders, _is_melee) > _value(defenders, _shoots):
        kites = np.array([at >= mine and not _is_melee(g.item) for at, g in enumerate(groups)])
        field.units["script"][kites[field.units["group"]]] = Script.KITE
    left, frames = fight_scripted(field, seeds)
    group_of = field.units["group"]
    danger, is_dead = dangers[group_of], left <= 0
    # A wounded attacker counts for less, so that nearly holding is better than not.
    strength = ~is_dead * (1 + left / field.units["most_hit_points"]) / 2
    overtime = np.clip(frames / _SLOW_FRAMES - 1, 0, 1)
    through = np.maximum(strength @ danger / danger.sum(), overtime)
    harm = (through > 0) * _LEAST_HARM + (1 - _LEAST_HARM) * through
    deaths = np.bincount(group_of, is_dead.sum(axis=0) / len(seeds))
    dead = [(g.item, int(count + 0.5)) for g, count in zip(groups, deaths.tolist(), strict=True)]
    return Defence(
        defenders,
        sum(group.count for group in defenders.groups if "worker" in group.item.traits),
        int(np.count_nonzero(through == 0)) / len(seeds),
        float(harm.sum() / len(seeds)),
        Counter({item: count for item, count in dead[:mine] if count}),
        float(deaths[:mine] @ values[:mine]),
        Counter({item: count for item, count in dead[mine:] if count}),
        float(through.sum() / len(seeds) * danger.sum()),
    )
