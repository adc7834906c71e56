"""What each side had at a fight, in scripted games and in made-up rows."""

from dataclasses import replace

import numpy as np
import pytest

from comsat.analytics import Fight, Fighter, parse_army, tell_story
from comsat.analytics.builds.steps import ABSENT, STEP
from comsat.analytics.combat.armies import Army, Group
from comsat.analytics.combat.unit_research import research_for
from comsat.analytics.combat.units import field_of
from comsat.analytics.story.fight_armies import army_texts
from comsat.analytics.story.fights import FIGHTING_ITEMS, find_fights
from comsat.analytics.story.wording import Player
from comsat.analytics.tracking.lives.records import LIFE, MOMENT, Paths
from comsat.broodwar import ITEMS, Kind, item_named
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.queries import QueryError, StoryCoverage
from comsat.queries.one_game.narrative import GameStory
from comsat.queries.what_if.real_fights import real_fight
from tests.story.test_lives import lost_battle
from tests.support import parsed

HERE, AFAR = 1000, 3000


def test_the_armies_of_a_scripted_fight():
    (fight,) = tell_story(parsed(lost_battle())).fights
    assert [one.army for one in fight.fighters] == ["3 Zealots", "6 Zerglings"]


def counted(*units):
    """One side's counts at a fight of two ticks. Each unit is its name and how it differs."""
    rows = [("ling", {"army": 1, "dies": 0.5})] * 4 + list(units)
    lives, moments = np.zeros(len(rows), LIFE), np.zeros((2, len(rows)), MOMENT)
    moments["life"], moments["x"], moments["alive"] = range(len(rows)), HERE, 1
    moments["is_near_enemy"], lives["until_frame"], lives["death_frame"] = True, NEVER, NEVER
    for row, (name, fields) in enumerate(rows):
        lives["item"][row] = index_of(name)
        for field, value in fields.items():
            (moments if field in MOMENT.names else lives)[field][..., row] = value
    starts = np.array([0, len(rows), 2 * len(rows)], np.int32)
    _, (counts,) = find_fights(lives, Paths(96, moments.ravel(), starts))
    return {item.label: n for item, n in zip(FIGHTING_ITEMS, counts[0], strict=True) if n}


def test_the_most_at_once_count_by_their_chance_to_live():
    leaving, coming = {"x": (HERE, AFAR)}, {"x": (AFAR, HERE)}
    units = [("marine", leaving), ("marine", coming), ("marine", {"alive": 0.5}), ("medic", coming)]
    assert counted(*units, ("tank", {"x": AFAR})) == {"Marine": 1.5, "Medic": 1}


def test_workers_count_if_they_attack_and_defences_once_finished():
    workers = [("scv", {}), ("scv", {}), ("scv", {"is_attacking": True})]
    buildings = [("bunker", {}), ("turret", {"ready_frame": 500}), ("barracks", {})]
    assert counted(*workers, *buildings) == {"SCV": 1, "Bunker": 1}


def test_a_comsat_counts_from_anywhere_and_a_vessel_only_there():
    afar = {"x": AFAR}
    assert counted(("comsat", afar), ("comsat", afar), ("vessel", afar)) == {"Comsat Station": 1}
    assert counted(("comsat", afar | {"ready_frame": 500})) == {}
    assert counted(("comsat", afar | {"death_frame": 0})) == {}


def texts(units, frames, *research):
    counts = np.zeros((len(frames), len(FIGHTING_ITEMS)), np.float32)
    for name, count in units.items():
        counts[:, FIGHTING_ITEMS.index(item_named(name))] = count
    steps = np.zeros(len(research), STEP)
    for step, (name, level, complete_frame, cancel_frame) in zip(steps, research, strict=True):
        step["item"] = ITEMS.index(item_named(name, level))
        step["complete_frame"], step["cancel_frame"] = complete_frame, cancel_frame
    return army_texts(counts, frames, steps)


def test_research_counts_once_finished_and_for_the_units_that_it_helps():
    research = [
        ("Terran_Infantry_Weapons", 1, 1000, ABSENT),
        ("Terran_Infantry_Weapons", 2, 3000, ABSENT),
        ("Terran_Vehicle_Plating", 1, 3000, ABSENT),
        ("Tank_Siege_Mode", 1, 1500, ABSENT),
        ("Stim_Packs", 1, 2500, ABSENT),
        ("U_238_Shells", 1, 100, 50),
        ("Ion_Thrusters", 1, 100, ABSENT),
    ]
    assert texts({"marine": 7.6, "tank": 2.2, "medic": 0.4}, [999, 2000, 3000], *research) == [
        "8 Marines, 2 unsieged Tanks",
        "8 Marines +1, 2 Siege Tanks, Siege Mode",
        "8 Marines +2, 2 Siege Tanks +0/+1, Siege Mode, Stim Packs",
    ]


def test_a_comsat_alone_is_no_army():
    assert texts({"comsat": 1}, [0]) == [""]


def test_every_unit_is_read_back_with_its_research():
    for item in FIGHTING_ITEMS:
        research = [(name, 1, 0, ABSENT) for name in research_for(item)]
        (text,) = texts({item.name: 2, "drone": 2}, [1], *research)
        army = parse_army(text)
        assert {group.item for group in army.groups} == {item, item_named("drone")}, text
        assert army.research == research_for(item), text


def test_no_research_that_the_model_uses_is_dropped():
    everything = frozenset(i.name for i in ITEMS if i.kind in (Kind.TECH, Kind.UPGRADE))
    for item in FIGHTING_ITEMS:
        army = Army((Group(item, 1),), research_for(item))
        kept, whole = (field_of(one, one) for one in (army, replace(army, research=everything)))
        assert kept.units.tolist() == whole.units.tolist(), item.name
        assert kept.weapons.tolist() == whole.weapons.tolist(), item.name


def told(teams, *fights):
    """Each fight has a loss and an army for each player."""
    players = [Player(slot, "ABCD"[slot], team) for slot, team in enumerate(teams)]
    fights = [
        Fight(100 * at, 100 * at + 50, 0, 0, "the centre", tuple(fighters))
        for at, parts in enumerate(fights)
        for fighters in [[Fighter(n, 100, lost, 0, 0, a) for n, (lost, a) in enumerate(parts)]]
    ]
    return GameStory("", 1000, StoryCoverage(None), players, fights, [], None, {}, [])


def test_a_team_is_pooled_and_the_worse_off_comes_first():
    parts = [
        (0, "4 Zealots"),
        (200, "5 Marines, Stim Packs"),
        (0, "2 Zealots"),
        (90, "3 Marines +1"),
    ]
    sides = real_fight(told([1, 2, 1, 2], parts), [1]).sides
    assert [(side.names, str(side.army)) for side in sides] == [
        ("B and D", "5 Marines, 3 Marines +1, Stim Packs"),
        ("A and C", "6 Zealots"),
    ]


def test_a_fight_that_flares_up_has_the_most_of_each_unit():
    story = told(
        [1, 2], [(100, "9 Marines, 1 Medic"), (0, "")], [(50, "4 Marines, 3 Medics"), (0, "")]
    )
    real = real_fight(story, [1, 2])
    assert [str(side.army) for side in real.sides] == ["9 Marines, 3 Medics", ""]
    assert real.fight.fighters[0].lost_value == 150


def test_a_third_side_is_named_and_left_out():
    real = real_fight(
        told([1, 2, 3], [(10, "1 Drone"), (300, "5 Zealots"), (400, "9 Marines")]), [1]
    )
    assert ([side.names for side in real.sides], real.bystanders) == (["C", "B"], ("A",))


@pytest.mark.parametrize(("number", "words"), [(0, "no fight 0"), (2, "no fight 2"), (1, "older")])
def test_a_fight_that_cannot_be_fought_again(number, words):
    with pytest.raises(QueryError, match=words):
        real_fight(told([1, 2], [(100, None), (0, None)]), [number])
