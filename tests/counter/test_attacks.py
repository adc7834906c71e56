"""What is expected of an opponent."""

from collections import Counter

import pytest

from comsat.analytics.counter.attacks import attacks_of
from comsat.analytics.counter.their_builds import MOST_BUILDS, expected_builds
from comsat.broodwar import FRAME_MS, item_named, parse_time
from tests.counter.games import FOUR_POOL, past_game


def labels(attack):
    return {item.label: count for item, count in attack.counts.items()}


def test_a_recorded_attack_is_as_it_was_with_the_research_of_its_time():
    ready = "3:00 goon x4, 4:00 dragoon range, 7:00 zealot speed"
    game = past_game("Goons", ready, [("attack", "4:10", "3 Dragoons, 1 Zealot")])
    [attack] = [attack for attack in attacks_of(game) if attack.is_recorded]
    assert (attack.frame, labels(attack)) == (parse_time("4:10"), {"Dragoon": 3, "Zealot": 1})
    assert attack.army(Counter()).research == {"Singularity_Charge"}


def test_with_no_attack_on_record_their_units_walk_over():
    first, *later = attacks_of(past_game("Quiet", "2:00 zealot, 4:00 zealot x2", end="6:00"))
    assert 40 < (first.frame - parse_time("2:00")) * FRAME_MS / 1000 < 60
    assert (first.is_recorded, labels(first)) == (False, {"Zealot": 1})
    assert (later[-1].frame, labels(later[-1])) == (parse_time("6:00"), {"Zealot": 3})


def test_a_lurker_uses_up_its_hydralisk():
    last = attacks_of(past_game("Lurkers", "4:00 hydra x3, 6:00 lurker x2"))[-1]
    assert labels(last) == {"Hydralisk": 1, "Lurker": 2}


def test_a_drop_has_what_fits():
    events = [("drop", "6:00", "1 Shuttle with Reaver, Zealots")]
    game = past_game("Drop", "3:00 zealot x6, 5:30 reaver", events)
    [drop] = [attack for attack in attacks_of(game) if attack.is_recorded]
    assert (labels(drop), drop.is_raid) == ({"Reaver": 1, "Zealot": 2}, True)


def test_their_dead_do_not_come_again():
    army = attacks_of(FOUR_POOL)[-1].army(Counter({item_named("ling"): 6}))
    assert str(army) == "6 Zerglings"  # of twelve


def test_recent_games_and_my_matchup_count_for_more():
    names = ["Old"] + ["Usual"] * 9 + ["New"]
    games = [past_game(name, "3:00 ling", game_id=str(at)) for at, name in enumerate(names)]
    shares = {build.game.name: build.share for build in expected_builds(games, frozenset())}
    assert shares["New"] == pytest.approx(2 * shares["Old"])
    builds = expected_builds(games, frozenset({"10"}))
    shares = {build.game.name: build.share for build in builds}
    assert shares["New"] < shares["Old"]
    assert (len(builds), sum(b.share for b in builds)) == (MOST_BUILDS, pytest.approx(1))
