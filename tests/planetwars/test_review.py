import pytest

from comsat.analytics.planetwars.review import review
from tests.planetwars.games import played

HOMES = [(0, 1, 100, 5), (12, 2, 100, 5)]


def found(kind, planets, orders, turns=40):
    return [one for one in review(played(planets, orders, turns)) if one.kind == kind]


def test_an_expansion_pays_back_after_its_distance_plus_defenders_over_growth():
    [taken] = found("expansion", [*HOMES, (-4, 0, 21, 4)], [(1, 0, 2, 22)])
    assert (taken.turn, taken.ships, taken.payback_turns, taken.is_lapse) == (4, 21, 4 + 6, False)
    assert "paid back at turn 10" in taken.words
    assert not found("expansion", [*HOMES, (-4, 0, 21, 4)], [(21, 0, 2, 22)])


def test_a_snipe_and_the_expansion_that_it_spoils():
    planets = [*HOMES, (5, 0, 30, 2)]
    sniped = [(2, 0, 2, 31), (1, 1, 2, 10)]  # they land at turns 6 and 7
    assert [(one.slot, one.turn, one.ships) for one in found("snipe", planets, sniped)] == [
        (2, 7, 30)
    ]
    assert [one.slot for one in found("sniped", planets, sniped)] == [1]
    assert found("expansion", planets, sniped)[0].is_lapse
    assert not found("snipe", planets, [(2, 0, 2, 31), (5, 1, 2, 30)])


@pytest.mark.parametrize(("sent", "is_open"), [(60, False), (61, True)])
def test_the_home_guard_is_what_an_all_in_would_just_fail_against(sent, is_open):
    planets, orders = [*HOMES, (-30, 0, 90, 1)], [(1, 0, 2, sent)]
    guard = found("home guard", planets, orders)[0]
    assert (guard.ships, guard.is_lapse) == (100 - sent, is_open)
    assert played(planets, [*orders, (1, 1, 0, 100)], 12).states[-1].owners[0] == (
        2 if is_open else 1
    )


@pytest.mark.parametrize(("helper_x", "lacking"), [(0, [19]), (-5, [])])
def test_a_loss_is_savable_only_if_spare_ships_could_arrive(helper_x, lacking):
    planets = [(helper_x, 1, 100, 5), (12, 2, 100, 5), (4, 1, 3, 1)]
    assert [one.ships for one in found("savable loss", planets, [(1, 1, 2, 30)])] == lacking


@pytest.mark.parametrize(
    ("orders", "wasted"),
    [
        ([(1, 0, 2, 30)], [30]),
        ([(1, 0, 2, 20), (2, 0, 2, 5)], [25]),
        ([(1, 0, 2, 20), (2, 0, 2, 11)], []),
        ([(1, 0, 2, 31), (2, 1, 2, 40)], []),  # what spoiled it could not be seen
    ],
)
def test_attacks_that_could_not_succeed(orders, wasted):
    attacks = found("hopeless attack", [*HOMES, (8, 0, 30, 1)], orders)
    assert [one.ships for one in attacks if one.slot == 1] == wasted


def test_ships_are_idle_only_behind_the_front():
    planets = [(0, 1, 60, 0), (12, 2, 100, 0), (6, 1, 40, 0)]
    shares = {one.slot: one.share for one in found("idle ships", planets, [])}
    assert shares == {1: 0.6, 2: 0}
