"""The battle model, against what every player knows."""

import csv
import io
import json

import numpy as np
import pytest

from comsat import queries
from comsat.analytics import ArmyError, fight_battle, parse_army
from comsat.analytics.combat.armies import can_fight
from comsat.analytics.combat.battles import play_back
from comsat.analytics.combat.damage import hurt, strike
from comsat.analytics.combat.records import AIR, GROUND, SET_UP
from comsat.analytics.combat.units import field_of
from comsat.broodwar import ITEMS
from tests.records.files import write
from tests.support import comsat


def field(first, second):
    return field_of(parse_army(first), parse_army(second))


def wins(first, second, **options):
    return fight_battle(first, second, **{"trials": 40} | options).first_wins


@pytest.mark.parametrize(
    ("attacker", "victim", "hits"),
    [
        ("zealot", "ling", 3),
        ("zealot +1", "ling", 2),
        ("zealot +1", "ling +0/+1", 3),
        ("vulture", "probe", 2),
        ("vulture", "drone", 3),  # it regenerates between two shots
        ("vulture +1", "drone", 2),
        ("vulture", "marine", 2),
        ("dt", "probe", 1),
        ("dt", "scv", 2),
        ("dt", "drone", 1),
        ("lurker", "marine", 2),
        ("lurker", "marine +0/+1", 3),
        ("sunken", "marine", 2),
        ("sieged tank", "ling", 1),
        ("sieged tank", "ling +0/+1", 2),
        ("sieged tank +1", "ling +0/+1", 1),
        ("sieged tank +2", "tank +0/+2", 2),
        ("goon", "marine", 4),
        ("scv, +3", "marine", 8),  # no upgrade raises its 5
        ("scourge", "vessel", 2),
        ("scourge", "muta", 2),
        ("reaver", "hydra", 1),
        ("muta", "scv", 7),
    ],
)
def test_hits_to_kill(attacker, victim, hits):
    units, weapons, _ = field(attacker, victim)
    weapon = weapons[AIR if units[1]["is_air"] else SET_UP if units[0]["is_set_up"] else GROUND]
    count = 0
    while units[1]["hit_points"] > 0:
        hurt(units[1], weapon, 1.0, count * int(weapon["cooldown_frames"]))
        count += 1
    assert count == hits


def damage_in_a_row(attacker, victims, xs, weapon=GROUND):
    """What one shot at the first victim does to each."""
    row = field(attacker, victims)
    row.units["x"] = [-150, *xs]
    strike(row, row.units[0], row.weapons[weapon], 1, 0)
    return (row.units["most_hit_points"] - row.units["hit_points"])[1:].tolist()


def test_splash_bounce_and_spines():
    assert damage_in_a_row("sieged tank", "4 vulture", [0, 40, 55, 80], SET_UP) == [
        *(0.75 * 70 / share for share in (1, 2, 4)),
        0,
    ]
    assert damage_in_a_row("muta", "4 marine", [0, 40, 80, 120]) == pytest.approx([9, 3, 1, 0])
    assert damage_in_a_row("lurker", "3 marine", [0, -80, 200], SET_UP) == [20, 20, 0]


@pytest.mark.parametrize(
    ("loses", "helped", "enemy"),
    [
        ("12 marine", "12 marine, comsat", "2 dt"),
        ("8 goon", "8 goon, observer", "2 lurker"),
        ("12 marine, 2 medic", "12 marine, 2 medic, stim", "24 ling"),
        ("8 marine", "8 marine, 4 medic", "9 marine"),
        ("4 marine", "4 marine, bunker", "7 ling"),
        ("6 zealot", "6 zealot +1", "20 ling"),
        ("8 unsieged tank", "8 sieged tank", "16 hydra"),
        ("4 wraith", "4 cloaked wraith", "8 goliath"),
        ("12 zealot", "3 goon", "1 muta"),
        ("6 goon", "5 goon, arbiter", "12 zealot"),
    ],
)
def test_what_turns_a_battle(loses, helped, enemy):
    assert wins(loses, enemy) < 0.5 < wins(helped, enemy)


def test_mines_stop_zealots_but_not_what_hovers():
    assert fight_battle("1 zealot", "6 mines, 1 sunken").first_left.groups == ()
    assert fight_battle("3 archon", "6 mines, 1 sunken").first_left.groups[0].count == 3


def test_a_comsat_is_no_survivor():
    assert queries.battle("2 marine, comsat", "8 lurker")["first_left"].item() == ""


def test_armies_that_cannot_touch_each_other_draw():
    assert wins("6 corsair", "6 zealot") == 0.5
    assert wins("3 dropship", "1 marine") == 0


@pytest.mark.parametrize(("untouchable", "enemy"), [("1 muta", "30 zealot"), ("1 dt", "80 zealot")])
def test_what_cannot_be_hit_wins_however_long_it_takes(untouchable, enemy):
    assert wins(untouchable, enemy, trials=4) == 1
    assert wins(enemy, untouchable, trials=4) == 0


@pytest.mark.parametrize("army", ["8 goon", "12 ling", "4 sieged tank, 4 vulture", "6 muta"])
def test_neither_side_is_favoured(army):
    assert wins(army, army, trials=2000) == pytest.approx(0.5, abs=0.035)


def test_only_so_many_zerglings_reach_one_zealot():
    moments = play_back(fight_battle("1 zealot +0/+3/+3", "40 ling", trials=1))
    strikers = max((m.units["shot_frame"][1:] > 0).sum() for m in moments)
    assert 4 <= strikers <= 8


def test_every_unit_fights_to_an_end():
    for item in filter(can_fight, ITEMS):
        battle = fight_battle(f"3 {item.name}, 2 marine", "3 hydra, 2 muta, overlord", trials=2)
        assert 0 < battle.frames < 3000, item.name


def test_the_playback_ends_as_the_battle_did():
    battle = fight_battle("6 zealot, 2 dt", "14 hydra, 2 lurker, overlord")
    *_, last = play_back(battle)
    left = [
        group.count for army in (battle.first_left, battle.second_left) for group in army.groups
    ]
    assert sum(left) == np.count_nonzero(last.units["hit_points"] > 0)
    assert last.progress["blow_frame"][0] == battle.frames


@pytest.mark.parametrize("scripts", [2, 6])
def test_evolution_beats_the_plain_script_and_repeats(scripts):
    options = {"control": "evolution", "scripts": scripts, "trials": 10}
    battle = fight_battle("16 goon", "16 goon", **options)
    assert battle.first_wins >= 0.8
    assert fight_battle("16 goon", "16 goon", **options) == battle


def test_evolution_finds_that_vultures_kite_zealots():
    assert wins("4 vulture", "5 zealot") < 0.1
    assert wins("4 vulture", "5 zealot", control="evolution", trials=5) > 0.7


def test_too_large_for_evolution():
    with pytest.raises(ArmyError, match="at most 200 units"):
        fight_battle("150 ling", "60 marine", control="evolution")


def test_the_command_says_that_it_is_simulated_and_what_is_left_out():
    done = comsat("battle", "4 ht, 6 zealot", "10 hydra")
    assert "Simulated" in done.stderr
    assert "Storm" in done.stderr
    [row] = json.loads(comsat("battle", "9 marine", "1 ling", "--format", "json").stdout)
    assert (row["first_wins"], row["first_left"], row["basis"]) == (1, "9 Marines", "simulated")


def test_a_file_of_battles(tmp_path):
    text = "note;Attacker;Defender\r\na;9 marine, 1 medic;1 ling\r\n\r\nb;1 ling;9 marine\r\n"
    path = write(tmp_path / "a.csv", text.encode("utf-16"))
    rows = csv.DictReader(io.StringIO(comsat("battle", "--file", path, "--format", "csv").stdout))
    assert [float(row["first_wins"]) for row in rows] == [1, 0]
    write(path, "attacker,defender\n1 ling,1 ling\n1 ling,1 lingg\n")
    assert "line 3: In '1 lingg'" in comsat("battle", "--file", path).stderr
    write(path, "attacker,defender\n1 ling, 2 hydra,1 ling\n")
    assert "put each army in quotes" in comsat("battle", "--file", path).stderr


def test_real_battles_are_foretold_better_than_by_the_dearer_army(shared_data):
    path = shared_data / "truth/battles/battles.csv"
    won = [row["winner"] == "attacker" for row in csv.DictReader(path.read_text().splitlines())]
    assert ((queries.battles(path)["first_wins"] > 0.5).to_numpy() == won).mean() > 0.837
