"""Ways by ground, the assignment problem, and the Overlords' posts."""

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from comsat.analytics.maps.terrain import Ground, Terrain
from comsat.analytics.maps.walks import Walks, path_pixels
from comsat.analytics.scout_plan.assignment import assign
from comsat.analytics.scout_plan.overlords import Overlords
from comsat.analytics.scout_plan.search import search, search_order
from comsat.analytics.scout_plan.trips import Spot, Start

NO_FIELDS = np.zeros(0, np.complex128)


def walled(gap_tiles, is_known=True):
    """64 tiles square, with a wall down the middle that stops so far short of the bottom."""
    ground = np.full((64, 64), Ground.BUILDABLE, np.uint8)
    ground[: 64 - gap_tiles, 32] = Ground.BLOCKED
    return Walks(Terrain(ground, is_known), NO_FIELDS)


def test_a_walk_goes_round_a_wall():
    # Each leg is 24 tiles across and 48 down or up, to the wall's end.
    path = walled(8).path(272 + 272j, 1808 + 272j)
    assert path_pixels(path) == pytest.approx(2 * 32 * (24**2 + 48**2) ** 0.5, rel=0.03)
    assert walled(0).path(272 + 272j, 1808 + 272j) is None
    assert path_pixels(walled(0, is_known=False).path(272 + 272j, 1808 + 272j)) == 1536


def test_nothing_squeezes_through_a_diagonal_wall():
    ground = np.where(np.eye(32), Ground.BLOCKED, Ground.BUILDABLE).astype(np.uint8)
    assert Walks(Terrain(ground, True), NO_FIELDS).path(900 + 100j, 100 + 900j) is None


@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (3, 3), (3, 7), (6, 4)])
def test_assignments_agree_with_scipy(shape):
    for seed in range(10):
        costs = np.random.default_rng(seed).uniform(-50, 500, shape)
        assert sorted(assign(costs)) == list(zip(*linear_sum_assignment(costs), strict=True))


def test_as_many_as_can_be_are_assigned_and_none_where_it_is_forbidden():
    assert sorted(assign(np.array([[1, 900], [5, np.inf]]))) == [(0, 1), (1, 0)]
    assert assign(np.array([[2, np.inf], [1, np.inf]])) == [(1, 0)]
    assert assign(np.full((2, 2), np.inf)) == []


def test_the_first_overlord_moves_on_and_the_second_takes_its_place():
    near, far = Spot("near", 1118 + 0j), Spot("far", 1948 + 0j)
    overlords = Overlords(0j, [0, 2000])
    for frame in (0, 2000):
        overlords = overlords.sent(frame, [[near], [far]])
    trips = [(t.scout, t.spot.name, t.leave_frame, t.arrive_frame) for t in overlords.trips]
    # At 0.83 pixels a frame, each leg of 830 takes 1,000 frames. It sees the last 288.
    assert trips == [
        ("Overlord 1", "near", 0, pytest.approx(1000, abs=1)),
        ("Overlord 1", "far", 2000, pytest.approx(3000, abs=1)),
        ("Overlord 2", "near", 2000, pytest.approx(3000, abs=1)),
    ]


def test_no_overlord_is_sent_where_it_would_be_shot():
    deadly, safe = Spot("deadly", 1118 + 0j, closing_frame=900), Spot("safe", 2000j)
    [trip] = Overlords(0j, [0]).sent(0, [[deadly], [safe]]).trips
    assert trip.spot == safe


def corners():
    points = {"11": 200 + 200j, "1": 1500 + 200j, "7": 200 + 1800j, "5": 1500 + 1800j}
    return [Start(name, Spot(name, point), None) for name, point in points.items()]


@pytest.mark.parametrize(
    ("workers", "flown_to", "expected"),
    [(["A"], None, ["1", "5"]), (["A"], "1", ["7", "5"]), (["A", "B"], None, ["1", "7"])],
)
def test_a_search_goes_round_the_map_and_skips_the_last_start(workers, flown_to, expected):
    home, *starts = corners()
    flown = next((start.main for start in starts if start.name == flown_to), None)
    order = search_order(walled(64), home, starts, workers, flown)
    found = search(home, starts, order, Overlords(home.main.point, []))
    assert [t.spot.name for t in sorted(found.walks, key=lambda t: t.arrive_frame)] == expected
    assert {trip.scout for trip in found.walks} == set(workers)
    assert sorted(found.known_frames.values())[1:] == [max(t.arrive_frame for t in found.walks)] * 2
