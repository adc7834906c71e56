import numpy as np
import pytest

from comsat.analytics.economy import mining, state
from comsat.broodwar import Race, item_named
from comsat.broodwar.items import index_of
from comsat.broodwar.production import duration_frames

NO_LOG = np.zeros(0, state.LOG_ENTRY)


@pytest.mark.parametrize(
    ("name", "frames"),
    [
        ("depot", 602),
        ("pylon", 521),
        ("nexus", 1871),
        ("hatch", 1809),
        ("drone", 333),
        ("lurker", 602),
        ("stim", 1201),
    ],
)
def test_durations_as_measured_in_the_engine(name, frames):
    assert duration_frames(item_named(name)) == frames


@pytest.mark.parametrize(("name", "lost"), [("hatch", 75), ("overlord", 0), ("burrow", 0)])
def test_a_cancelled_building_returns_three_quarters_and_the_rest_everything(name, lost):
    economy = state.new_economy(Race.ZERG)[0]
    state.begin(economy, index_of(name), 100, 0, NO_LOG)
    state.cancel(economy, index_of(name), 100)
    state.advance(economy, 5000, NO_LOG)
    assert economy[["minerals", "gas", "used_halves", "provided_halves"]].tolist() == (
        50 - lost,
        0,
        8,
        18,
    )


def test_cancelled_training_is_refunded_and_the_next_unit_begins():
    economy, log = state.new_economy(Race.TERRAN)[0], np.zeros(2, state.LOG_ENTRY)
    for ticket in (0, 1):
        state.enqueue(economy, 0, index_of("scv"), 10, ticket, log)
    state.dequeue(economy, 0, 0, 99, log)
    assert (economy["minerals"], economy["used_halves"], log["frame"].tolist()) == (
        0,
        10,
        [11, 100],
    )


def test_a_crowded_base_brings_no_more():
    rates = [mining.mineral_rate(miners, 8) for miners in (8, 16, 24, 32)]
    assert 2 * rates[0] > rates[1] > rates[0]
    assert rates[2] == rates[3]
