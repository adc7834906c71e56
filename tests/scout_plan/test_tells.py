"""Threats, deadlines and tells, on builds that are written out here."""

import pytest

from comsat.analytics.scout_plan.answers import answer_to
from comsat.analytics.scout_plan.builds import Evidence, expected_builds, timing_of
from comsat.analytics.scout_plan.past_builds import PastBuild, PastEvent, Site
from comsat.analytics.scout_plan.tells import Signs
from comsat.analytics.scout_plan.threats import Danger, find_threats
from comsat.analytics.step import Step
from comsat.broodwar import Race, format_time, item_named, parse_time

ZERG, TERRAN, PROTOSS = Race.ZERG, Race.TERRAN, Race.PROTOSS
ANYWHERE = dict.fromkeys(Site, 0)


def played(name, steps, plan=None, events=()):
    """A step is `pool 1:40`, perhaps with a place. Proxies stand in the middle of the map."""
    made = []
    for step in steps.split(", "):
        word, time, *place = step.split()
        item, frame = item_named(word), parse_time(time)
        where = {"place": place[0], "tile_x": 60, "tile_y": 60} if place else {}
        made.append(Step(item, frame, 0, frame + item.build_frames, **where))
    race = made[0].item.race
    return PastBuild(name, race, name, None, plan, made, list(events), 20_000, 200j, 3800 + 3800j)


MUTA = played("Muta", "pool 1:40, extractor 1:55, lair 2:50, spire 4:00, muta 5:20")
LURKER = played("Lurker", "pool 1:40, extractor 1:55, lair 2:50, den 3:30, lurker 5:50")
GREEDY = played("Greedy", "hatch 1:40 natural, pool 2:00")
GATES = played("Gates", "gate 1:15, gate 1:50, zealot 2:00, zealot 2:30", "Heavy rush")
PROXY = played("Proxy", "gate 1:10 proxy, gate 1:20 proxy, zealot 1:50, zealot 2:00", "Proxy")
CORE = played("Core", "gate 1:15, assimilator 1:40, core 2:10")


def signs_of(name, own, others=(), plans=None):
    evidence = Evidence(own[0].race if own else others[0].race, 1, own, others, plans or {})
    return next(Signs(b) for b in expected_builds(evidence, TERRAN) if b.name == name)


def test_a_deadline_is_the_threat_plus_its_way_less_the_answer():
    [threat] = find_threats(MUTA, TERRAN)
    timing = timing_of(threat, TERRAN, 9000, 3335)
    # 600 frames in the egg, and 3,335 pixels by air at 6.67. A Bay takes 900, and a Turret 450.
    assert timing.arrival_frame == parse_time("5:20") + 600 + 500
    assert timing.answer.words == "Engineering Bay, Missile Turret"
    assert timing.answer.deadline_frame == pytest.approx(timing.arrival_frame - 1350, abs=5)


def test_what_walks_goes_by_ground_and_cannot_leave_an_island():
    [threat] = find_threats(GATES, TERRAN)
    assert timing_of(threat, TERRAN, 4000, 1000).arrival_frame == parse_time("2:30") + 600 + 1000
    assert timing_of(threat, TERRAN, None, 1000) is None


def test_the_answer_to_a_very_early_rush_includes_the_pool():
    early, late = (answer_to(Danger.GROUND, parse_time(t), ZERG, ZERG) for t in ("2:10", "3:30"))
    assert early.words == "Spawning Pool, Sunken Colony"
    assert late.words == "Creep Colony, Sunken Colony"


def test_corsairs_threaten_only_a_zerg():
    game = played("Sair", "gate 1:15, stargate 3:00, sair 4:00")
    assert [len(find_threats(game, race)) for race in (ZERG, TERRAN)] == [1, 0]


def test_a_first_attack_is_named_for_its_main_unit():
    attack = PastEvent("attack", parse_time("5:00"), "5 Dragoons, 1 Zealot")
    game = played("Goons", "gate 1:15, core 2:10, goon 3:00", events=[attack])
    assert [threat.name for threat in find_threats(game, TERRAN)] == ["Dragoon attack"]


def test_the_tell_is_what_the_other_builds_lack():
    tell = signs_of("Muta", [MUTA, LURKER] * 3).best(ANYWHERE, parse_time("5:00"), False)
    assert (tell.sign.words, tell.sign.site) == ("Spire", Site.MAIN)
    assert "4:00" <= format_time(tell.first_frame) <= "4:15"
    assert "4:57" <= format_time(tell.last_frame) <= "5:00"


def test_a_tell_after_the_deadline_is_none():
    assert signs_of("Muta", [MUTA, LURKER] * 3).best(ANYWHERE, parse_time("3:00"), False) is None


def test_a_worker_has_to_make_do_with_what_it_lives_to_see():
    fast = played("Muta", "pool 1:40, lingspeed 2:30, lair 2:50, spire 4:00, muta 5:20")
    signs = signs_of("Muta", [fast] * 5, [GREEDY, GREEDY, LURKER])
    assert signs.best(ANYWHERE, parse_time("5:00"), False).sign.words == "Lair"
    assert signs.best(ANYWHERE, parse_time("5:00"), True).sign.words == "Spire"


def test_a_proxy_is_told_by_what_the_main_lacks():
    tell = signs_of("Proxy", [PROXY, GATES, CORE] * 2).best(ANYWHERE, parse_time("2:20"), False)
    assert (tell.sign.words, tell.sign.site) == ("no Gateway", Site.MAIN)


def test_the_matchup_makes_up_five_games_and_leans_to_recorded_plans():
    assert signs_of("Proxy", [GATES] * 3, [PROXY, CORE]).build.share == pytest.approx(1 / 5)
    assert signs_of("Gates", [GATES] * 5, [PROXY, CORE]).build.share == 1
    assert signs_of("Proxy", [], [PROXY, GATES], {"Proxy": 9}).build.share == pytest.approx(0.95)
