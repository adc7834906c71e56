"""What a build may have in it: all that matters in a battle, and that the bot can make and use."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.combat.armies import Army, army_of, can_fight
from comsat.analytics.combat.units import field_of
from comsat.analytics.counter.lists import MACRO_HATCHERY, MOST_ENTRIES, Terms, new_game
from comsat.analytics.economy import needs, rules
from comsat.broodwar import ITEMS, Item, Kind, Race
from comsat.broodwar.bodies import BODIES
from comsat.broodwar.items import bwapi_names, index_of
from comsat.broodwar.tech_tree import all_prerequisites
from comsat.parsers.builds.bots import Bot

# Against a recording, which cannot punish it, more would always pay.
_MOST_DEPOTS, _MOST_HATCHERIES = 2, 4
_MOST_WORKERS = 60


@dataclass(frozen=True, slots=True, eq=False)
class Menu:
    """The lists are of entries. `fighters` has guns and detectors too."""

    race: Race
    bot: Bot | None
    worker: int
    supply_provider: int
    fighters: list[int]
    research: list[int]
    growth: list[int]  # depots and the refinery
    most: Integers

    def terms(self, end_frame: int) -> Terms:
        if self.bot is None:
            return Terms(new_game(self.race), self.most, end_frame)
        per_patch = float(self.bot.drones_per_patch) * (self.race is Race.ZERG)
        return Terms(new_game(self.race, self.bot.fewest_miners), self.most, end_frame, per_patch)


def menu_of(race: Race, bot: Bot | None) -> Menu:
    banned = bot.never_made | bot.unused if bot else frozenset[str]()
    researches = not bot or bot.researches
    own = [item for item in ITEMS if item.race is race and item.level == 1]

    def is_allowed(item: Item) -> bool:
        return not any(
            it.name in banned or "Infested" in it.made_by or (_is_research(it) and not researches)
            for it in (item, *all_prerequisites(item))
        )

    fighters = [item for item in own if _is_of_use(item) and is_allowed(item)]
    research = [item for item in own if improved_by(item) & {*fighters} and is_allowed(item)]
    growth = [rules.DEPOTS[race], rules.REFINERIES[race]]
    growth += [MACRO_HATCHERY] * bool(race is Race.ZERG and bot and bot.home_places)
    most = np.zeros(needs.NOTHING + 1, np.int32)
    makers = {item.made_by for item in fighters} | {ITEMS[rules.SUPPLY_PROVIDERS[race]].name}
    for wanted in (*fighters, *research):
        for item in (wanted, *all_prerequisites(wanted)):
            is_repeated = item in fighters or item.name in makers or "addon" in item.traits
            most[index_of(item.name)] = MOST_ENTRIES if is_repeated else 1
    worker, supply_provider = rules.WORKERS[race], rules.SUPPLY_PROVIDERS[race]
    most[worker], most[supply_provider] = _MOST_WORKERS, MOST_ENTRIES
    most[growth[:2]] = _MOST_HATCHERIES if race is Race.ZERG else _MOST_DEPOTS
    for name, count in bot.most.items() if bot else ():
        most[index_of(name)] = min(most[index_of(name)], count)
    entries = ([index_of(item.name) for item in some] for some in (fighters, research))
    return Menu(race, bot, worker, supply_provider, next(entries), next(entries), growth, most)


def _is_research(item: Item) -> bool:
    return item.kind in (Kind.TECH, Kind.UPGRADE)


def _is_of_use(item: Item) -> bool:
    """Whether it shoots, heals or detects. Workers and Overlords come for other reasons."""
    if not can_fight(item) or "worker" in item.traits or item.provides_halves:
        return False
    body = BODIES[item.name]
    helps = "detector" in item.traits or item.name in bwapi_names("medic", "comsat")
    return body.hits_ground or body.hits_air or helps


@cache
def improved_by(research: Item) -> frozenset[Item]:
    """The units that the battle model finds changed by it."""
    if not _is_research(research):
        return frozenset()
    units = [it for it in ITEMS if it.race is research.race and _is_of_use(it)]
    counts = dict.fromkeys(units, 1)
    plain, better = (field_of(army_of(counts, done), Army(())) for done in ([], [research]))
    has_other_weapons = (plain.weapons != better.weapons).reshape(len(units), -1).any(axis=1)
    is_changed = (plain.units != better.units) | has_other_weapons
    return frozenset(unit for unit, changed in zip(units, is_changed, strict=True) if changed)
