"""From bare lists, each race finds the answers that every player knows."""

import pytest

from comsat.analytics import play_build
from comsat.analytics.counter.countering import evolve_counter
from comsat.analytics.counter.wording import counts_of
from comsat.broodwar import Race, parse_time
from tests.counter.games import DARK_TEMPLAR, DRAGOON, FOUR_POOL, LATE_ZERGLINGS, MUTALISKS

DETECTORS = {"Comsat Station", "Missile Turret", "Science Vessel", "Photon Cannon", "Observer"}
ANTI_AIR = {
    Race.TERRAN: {"Marine", "Goliath", "Missile Turret", "Wraith", "Valkyrie"},
    Race.PROTOSS: {"Dragoon", "Photon Cannon", "Corsair", "Archon", "Scout"},
    Race.ZERG: {"Hydralisk", "Spore Colony", "Scourge", "Mutalisk"},
}
EARLY_DEFENDERS = {"Marine", "Zealot", "Photon Cannon", "Zergling", "Sunken Colony"}


def evolved(race, game, evaluations=1400):
    return evolve_counter(race, [game], evaluations=evaluations).seen.counter


def defenders_at_the_attack(counter):
    """Of the one on record, which has to be held, by a build that has an economy too."""
    [fought] = [one for one in counter.results[0].fights if one.attack.is_recorded]
    assert fought.defence.holds >= 0.7
    assert sum("worker" in entry.item.traits for entry in counter.build.items) >= 10
    return {item.label for item in counts_of(fought.defence.defenders)}


def first_defender_frame(counter):
    started = play_build(counter.build).started
    return min(one.complete_frame for one in started if one.item.label in EARLY_DEFENDERS)


@pytest.mark.parametrize("race", Race)
def test_detection_against_dark_templar(race):
    seeing = {"Overlord", "Spore Colony"} if race is Race.ZERG else DETECTORS
    assert defenders_at_the_attack(evolved(race, DARK_TEMPLAR)) & seeing


@pytest.mark.parametrize("race", Race)
def test_anti_air_against_mutalisks(race):
    assert defenders_at_the_attack(evolved(race, MUTALISKS)) & ANTI_AIR[race]


@pytest.mark.parametrize("race", Race)
def test_early_defence_against_a_4_pool(race):
    counter = evolved(race, FOUR_POOL, evaluations=2000)
    assert defenders_at_the_attack(counter) & EARLY_DEFENDERS
    assert first_defender_frame(counter) <= parse_time("2:20")


@pytest.mark.parametrize("seed", range(4))
def test_a_short_search_does_not_leave_a_4_pool_to_the_drones(seed):
    counter = evolve_counter(Race.ZERG, [FOUR_POOL], evaluations=200, seed=seed).seen.counter
    assert first_defender_frame(counter) <= parse_time("2:20")


def test_no_answer_is_made_without_its_threat():
    assert not {e.item.label for e in evolved(Race.TERRAN, DRAGOON).build.items} & DETECTORS
    assert first_defender_frame(evolved(Race.ZERG, LATE_ZERGLINGS)) > parse_time("2:40")


def test_the_later_games_are_not_seen_until_it_is_scored_on_them():
    games = [DRAGOON, DARK_TEMPLAR]
    found = evolve_counter(Race.TERRAN, games, later_games=1, evaluations=1200)
    assert found.unseen.counter.results[0].fights[-1].defence.holds == 0
    assert found.seen.counter.holds > 0.9
