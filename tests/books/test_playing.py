from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.replaying import building_errors
from comsat.analytics import compare_builds, play_build
from comsat.broodwar import Race, item_named, parse_time
from comsat.parsers import Build, BuildItem
from tests.books.lists import opening


def starts(build, name, **options):
    return [s for s in play_build(build, **options).started if s.item is item_named(name)]


@pytest.mark.parametrize(
    ("race", "lines", "name", "usual_time"),
    [
        ("Zerg", "pool", "pool", "0:38"),
        ("Zerg", "5 x drone, pool", "pool", "1:05"),
        ("Zerg", "5 x drone, overlord, 3 x drone, hatch", "hatch", "1:40"),
        ("Protoss", "4 x probe, pylon, 2 x probe, gate", "gate", "1:16"),
        ("Terran", "5 x scv, depot, 2 x scv, rax", "rax", "1:26"),
    ],
)
def test_standard_openings_come_when_players_expect(race, lines, name, usual_time):
    assert starts(opening(race, lines), name)[0].frame == pytest.approx(
        parse_time(usual_time), abs=120
    )


def test_one_building_trains_one_unit_at_a_time():
    frames = [s.frame for s in starts(opening("Terran", "6 x scv"), "scv")]
    assert [later - frame for frame, later in pairwise(frames[1:])] == [302] * 4


def test_a_hatchery_makes_a_larva_every_342_frames():
    lings = starts(
        opening("Zerg", "5 x drone, overlord, 3 x drone, pool, overlord, 9 x ling"), "ling"
    )
    assert (lings[-1].frame - lings[-2].frame, lings[-1].waited_for) == (342, "larva")


def test_an_item_waits_for_its_requirement_and_for_supply():
    build = opening("Protoss", "5 x probe, pylon, probe, gate, core")
    (pylon,), (gate,), (core,) = (starts(build, name) for name in ("pylon", "gate", "core"))
    assert starts(build, "probe")[-1].frame == pylon.frame + 521
    assert (core.frame, core.waited_for) == (gate.frame + 971, "requirement")


@pytest.mark.parametrize(
    ("race", "lines", "number", "words"),
    [
        ("Protoss", "6 x probe", 6, "no Pylon is on the way"),
        ("Protoss", "probe, go scout, gate", 2, "needs a Pylon"),
        ("Terran", "marine", 1, "needs a Barracks"),
        ("Terran", "rax, factory", 2, "needs gas, and so a Refinery"),
        ("Terran", "rax, refinery, factory, tank", 4, "needs a Machine Shop"),
        ("Terran", "rax, refinery, factory, 2 x shop", 5, "needs a spare Factory"),
        ("Terran", "2 x refinery", 2, "no geyser is free"),
        ("Terran", "rax, refinery, academy, 2 x stim", 5, "researched already"),
        ("Terran", "zealot", 1, "not Terran"),
        ("Zerg", "4 x evo", 4, "no worker"),
        ("Zerg", "sunken", 1, "needs a Spawning Pool"),
        ("Zerg", "2 x drone, pool, extractor, den, hydra, lurker", 7, "needs Lurker Aspect"),
    ],
)
def test_jams(race, lines, number, words):
    jam = play_build(opening(race, lines)).jam
    assert (jam.number, words in jam.reason) == (number, True)


def test_the_extractor_trick_passes_the_supply_limit_once():
    assert play_build(opening("Zerg", "5 x drone, go extractor trick drone")).jam is None
    assert play_build(opening("Zerg", "5 x drone, 2 x go extractor trick drone")).jam.number == 7


def test_a_colony_morphs_without_holding_up_the_list():
    build = opening("Zerg", "5 x drone, pool, sunken, drone")
    assert [s.item.label for s in play_build(build).started[-3:]] == [
        "Creep Colony",
        "Drone",
        "Sunken Colony",
    ]


def test_auto_supply_is_marked_as_added():
    assert [
        s.added for s in starts(opening("Protoss", "6 x probe"), "pylon", auto_supply=True)
    ] == [True]


def test_workers_come_off_gas_when_the_book_says_so():
    lines = "5 x drone, extractor, drone, pool, {}, ling speed, 2 x hatch"
    on_gas, off_gas = (
        starts(opening("Zerg", lines.format(go)), "hatch")[-1]
        for go in ("go start gas", "go gas until 100")
    )
    assert off_gas.frame < on_gas.frame - 500


def test_an_outline_gets_the_workers_that_its_supply_implies():
    build = Build("outline", Race.TERRAN, (BuildItem(item_named("rax"), frame=2161, supply=11),))
    (barracks,) = starts(build, "rax")
    assert (barracks.supply, len(starts(build, "depot"))) == (11, 1)


def test_builds_are_compared_by_the_nth_of_each_item():
    gate, core, forge = map(item_named, ("gate", "core", "forge"))
    pairings = compare_builds(
        [(gate, 110), (forge, 150), (gate, 280)],
        [(gate, 100), (core, 200), (gate, 300), (gate, 999)],
        500,
    )
    assert [(p.item, p.number, p.late_frames) for p in pairings] == [
        (gate, 1, 10),
        (forge, 1, None),
        (core, 1, None),
        (gate, 2, -20),
    ]


def test_professionals_builds_replay_within_four_seconds(shared_data):
    errors = sorted(
        abs(e)
        for path in shared_data.glob("truth/*/*.rep")
        if path.parent.name != "cherryvis"
        for e in building_errors(path, "kasobot")
    )
    assert len(errors) > 100
    assert errors[len(errors) // 2] <= parse_time("0:04")


WORDS = (
    "drone, 3 x drone, overlord, pool, ling, extractor, hatch, hatch @ macro, lair, den, hydra, "
    "sunken, spore, evo, ling speed, go scout, go stop gas, go gas until 50, "
    "go extractor trick drone"
)


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split(", ")), min_size=1, max_size=30), st.booleans())
def test_any_list_plays_through_or_jams(words, auto_supply):
    build = opening("Zerg", ", ".join(words))
    play = play_build(build, auto_supply=auto_supply)
    assert play.jam or len(play.started) >= len(build.items)
    assert [s.frame for s in play.started] == sorted(s.frame for s in play.started)
