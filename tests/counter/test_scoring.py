"""The score prefers what a player would."""

from comsat.analytics.counter.lists import mend_list
from comsat.analytics.counter.menu import menu_of
from comsat.analytics.counter.scoring import Candidate, Judge
from comsat.analytics.counter.their_builds import expected_builds
from comsat.analytics.counter.wording import sentence
from comsat.broodwar import Race, item_named, parse_time
from comsat.broodwar.items import index_of
from tests.counter.games import DARK_TEMPLAR, FOUR_POOL, past_game


def result(race, game, *names):
    terms = menu_of(race, None).terms(parse_time("6:00"))
    judge = Judge(race, expected_builds([game], frozenset()), terms.end_frame, trials=10, seed=0)
    return judge.result(Candidate(terms, mend_list(terms, [*map(index_of, names)])), *judge.builds)


def test_a_hold_in_players_words():
    game = past_game("Late", "3:50 ling x3", [("attack", "4:20", "6 Zerglings")], end="4:30")
    [fought] = result(Race.TERRAN, game, *["scv"] * 6, "bunker", *["marine"] * 4).fights
    assert sentence(fought) == "Holds the 4:20 Zerglings with 4 Marines and a Bunker"


def test_an_army_without_detection_falls_to_dark_templar():
    fights = result(Race.TERRAN, DARK_TEMPLAR, *["scv"] * 8, *["marine"] * 8).fights
    assert sentence(fights[-1]).startswith("Falls to the 5:50 Dark Templar with")


def test_workers_are_no_free_army():
    greedy = result(Race.TERRAN, FOUR_POOL, *["scv"] * 14, *["marine"] * 4)
    safe = result(
        Race.TERRAN, FOUR_POOL, *["scv"] * 4, "rax", "depot", *["marine"] * 4, *["scv"] * 10
    )
    assert greedy.fights[0].defence.lost[item_named("scv")] >= 2
    assert safe.score > 1.2 * greedy.score


def test_losses_are_missing_from_the_next_fight():
    events = [("attack", time, "5 Zealots") for time in ("5:00", "5:20")]
    game = past_game("Zealots", "4:10 zealot x10", events, end="5:20")
    first, second = result(Race.PROTOSS, game, *["probe"] * 6, *["zealot"] * 6).fights
    assert str(first.defence.defenders) == "6 Zealots"
    lost = first.defence.lost[item_named("zealot")]
    [left] = [g.count for g in second.defence.defenders.groups if g.item.label == "Zealot"]
    assert (lost > 0, left) == (True, 6 - lost)


def test_guns_alone_are_worse_than_an_army_at_the_same_price():
    game, start = past_game("Late", "4:30 ling x2", end="6:00"), ["probe"] * 10
    guns = result(Race.PROTOSS, game, *start, "cannon", "cannon")
    army = result(Race.PROTOSS, game, *start, *["zealot"] * 3)
    assert guns.holds == army.holds == 1
    assert army.score > 1.2 * guns.score


def test_one_unit_that_they_cannot_hit_does_not_hold_an_army():
    game = past_game("Zealots", "5:10 zealot x8", [("attack", "6:00", "8 Zealots")], end="6:00")
    [fought] = result(
        Race.TERRAN, game, *["scv"] * 8, "rax", "refinery", "factory", "starport", "wraith"
    ).fights
    assert "Wraith" in sentence(fought)
    assert fought.defence.holds == 0
