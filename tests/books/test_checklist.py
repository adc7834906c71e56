"""A list is repaired without its waits, which has to find the jams that playing it would."""

import random

import pytest

from comsat.analytics.books.production_manager import Checklist, ProductionManager
from comsat.analytics.economy import rules
from comsat.broodwar import ITEMS, Race
from comsat.parsers import Build, BuildItem


@pytest.mark.parametrize("race", Race)
@pytest.mark.parametrize("seed", range(5))
def test_it_meets_the_same_jams_at_the_same_supply(race, seed):
    dice, own = random.Random(seed), [item for item in ITEMS if item.race is race]
    usual = [ITEMS[rules.WORKERS[race]]] * 20 + [ITEMS[rules.SUPPLY_PROVIDERS[race]]] * 4
    entries = [BuildItem(usual[0])] * 4 + [*map(BuildItem, dice.choices(own + usual, k=400))]
    build = Build("random", race, tuple(entries))
    timed, untimed = ProductionManager(build), Checklist(build)
    jams = [timed.play(entry) for entry in entries]
    assert [untimed.play(entry) for entry in entries] == jams
    assert 0 < jams.count(None) < len(jams)
    assert [(one.item, one.supply) for one in untimed.finish()] == [
        (one.item, one.supply) for one in timed.finish()
    ]
