import json
from itertools import pairwise

import pytest

from comsat import queries
from comsat.analytics.planetwars import rules
from comsat.analytics.planetwars.outcome import outcome_of
from comsat.parsers import read_planetwars
from comsat.parsers.planetwars.reader import parse_planetwars
from tests.planetwars.games import BY_HAND, played
from tests.records.files import write
from tests.support import comsat


def test_the_rules_give_every_turn_of_the_real_games(shared_data):
    files, turns, forfeits = sorted(shared_data.glob("records/planetwars/*/*.txt")), 0, 0
    for game in map(read_planetwars, files):
        planets, states, _ = game.playback
        if outcome_of(game).dropped:  # the engine takes the fleets away in that turn
            states, forfeits = states[:-1], forfeits + 1
        for before, after in pairwise(states):
            stepped = rules.step(planets, before, rules.launched(after))
            assert (stepped[:2], sorted(stepped.fleets)) == (after[:2], sorted(after.fleets))
            turns += 1
    assert (len(files), turns, forfeits) == (19, 1867, 1)


@pytest.mark.parametrize(
    ("first", "second", "after"),
    [(10, 0, (0, 0)), (11, 0, (1, 1)), (30, 30, (0, 0)), (30, 18, (1, 12)), (4, 6, (0, 4))],
)
def test_the_largest_force_keeps_its_lead_over_the_second(first, second, after):
    orders = [(1, 0, 2, first), (1, 1, 2, second)]
    last = played([(0, 1, 50, 0), (4, 2, 50, 0), (2, 0, 10, 5)], orders, 2).states[-1]
    assert (last.owners[2], last.ships[2]) == after


def test_a_trip_of_one_turn_lands_in_the_turn_of_its_launch():
    last = played([(0, 1, 50, 2), (1, 2, 5, 3)], [(1, 0, 1, 20)], 1).states[-1]
    assert last == ((1, 1), (32, 12), ())


def test_the_forecast_is_of_the_turn_in_which_the_last_fleet_lands(tmp_path):
    file = write(tmp_path / "game.txt", BY_HAND)
    rows = json.loads(
        comsat("planetwars", "forecast", file, "--turn", 1, "--format", "json").stdout
    )
    assert [(r["planet"], r["owner"], r["ships"]) for r in rows] == [
        (0, 1, 25),
        (1, 2, 65),
        (2, 1, 30),
    ]
    assert queries.planetwars_forecast(parse_planetwars(BY_HAND), 0)["ships"].to_list() == [
        50,
        50,
        10,
    ]
    refused = comsat("planetwars", "forecast", file, "--turn", 5)
    assert (refused.returncode, "turns 0 to 4" in refused.stderr) == (1, True)
