"""Armies as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.analytics import ArmyError, parse_army
from comsat.analytics.combat.armies import can_fight
from comsat.broodwar import ITEMS


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("12 marine +1, 2 medic", "12 Marines +1, 2 Medics"),
        ("12 Terran_Marine; 2 Terran_Medic", "12 Marines, 2 Medics"),
        ("12x marines and a medic with stim", "12 Marines, 1 Medic, Stim Packs"),
        ("marine x12 + 2 medics", "12 Marines, 2 Medics"),
        ("+1 zealot", "1 Zealot +1"),
        ("8 +2/+1 zealots", "8 Zealots +2/+1"),
        ("8 zealot 3-2-1", "8 Zealots +3/+2/+1"),
        ("8 zealot +1 armor", "8 Zealots +0/+1"),
        ("4 goon, 4 zealot, +1", "4 Dragoons +1, 4 Zealots +1"),
        ("4 marine, 2 vulture, +2 infantry weapons", "4 Marines +2, 2 Vultures"),
        ("4 marine, 2 scv, 1 turret, 3/2/1", "4 Marines +3/+2, 2 SCVs +0/+2, 1 Missile Turret"),
        ("2 reaver +3, 1 cannon +1/+1/+1", "2 Reavers, 1 Photon Cannon +0/+0/+1"),
        ("20 speedlings", "20 Zerglings, Zergling Speed"),
        ("4 ghost, cloak", "4 Ghosts, Personnel Cloaking"),
        ("cloak, 4 wraith", "4 Wraiths, Cloaking Field"),
        ("9 hydra with speed and range", "9 Hydralisks, Hydralisk Range, Hydralisk Speed"),
        ("8 zealot, 4 goon, speed", "8 Zealots, 4 Dragoons, Zealot Speed"),
        ("8 ling, adrenal", "8 Zerglings, Adrenal Glands"),
        ("8 ling, 4 hydra, +2 melee, +1 missile", "8 Zerglings +2, 4 Hydralisks +1"),
        ("6 goon (range)", "6 Dragoons, Dragoon Range"),
        ("3 Terran_Siege_Tank_Siege_Mode", "3 sieged Siege Tanks, Siege Mode"),
        ("3 Terran_Siege_Tank_Tank_Mode", "3 Siege Tanks, Siege Mode"),
        ("3 unsieged tanks", "3 unsieged Tanks"),
        ("4 Terran_Vulture_Spider_Mine, 2 mines", "4 Mines, 2 Mines"),
        ("2 sunken colonies, 0 ling, 1 ovie", "2 Sunken Colonies, 1 Overlord"),
    ],
)
def test_loose_typing(typed, meant):
    assert str(parse_army(typed)) == meant
    assert parse_army(meant) == parse_army(typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("12 marnie", "In '12 marnie'.*Did you mean 'Marine'"),
        ("", "has no units"),
        ("stim", "has no units"),
        ("401 ling", "at most 400 units"),
        ("9" * 30 + " ling", "at most 400 units"),
        ("-3 ling", "whole number"),
        ("2.5 ling", "whole number"),
        ("3 zealot +4", "up to \\+3"),
        ("4 marine with speed", "No unit of this army has an upgrade for speed"),
        ("12 marines 2 medics", "Put a comma between"),
        ("12 marine, infantry weapons 2", "like: \\+2 Infantry Weapons"),
        ("2 pylon", "takes no part"),
        ("4 stimmed zealots", "no upgrade for stim"),
    ],
)
def test_a_bad_army_is_explained(typed, words):
    with pytest.raises(ArmyError, match=words):
        parse_army(typed)


def test_every_unit_is_understood_by_each_of_its_names():
    for item in filter(can_fight, ITEMS):
        for name in (item.name, item.label, item.plural_label):
            assert parse_army(f"2 {name}").groups[0][:2] == (item, 2)


@given(st.lists(st.sampled_from([*"0123+-/x,; ()", "ling", "tank", "siege", "speed", "²"])))
def test_any_text_is_an_army_or_an_error(parts):
    try:
        army = parse_army("".join(parts))
    except ArmyError:
        return
    assert parse_army(str(army)) == army
