"""The search's kernel plays by the rules that `check-build` has."""

import numpy as np
import pytest

from comsat import queries
from comsat.analytics import play_build
from comsat.analytics.counter.converting import entries_of, unlimited
from comsat.analytics.counter.lists import ROW, mend_list, play_list
from comsat.analytics.counter.menu import improved_by, menu_of
from comsat.broodwar import ITEMS, Race, item_named, parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.parsers.builds.bots import bot_named

END = parse_time("15:00")


def mended(race, *names, bot=None):
    rows = mend_list(menu_of(race, bot).terms(END), [*map(index_of, names)]).rows
    return [(ITEMS[row["item"]].label, int(row["frame"])) for row in rows]


def test_the_kernel_and_python_start_every_item_in_the_same_frame(sample_db):
    builds = [entry.build for entry in queries.book(sample_db, count=2)]
    assert {build.race for build in builds} == set(Race)
    for build in builds:
        menu, rows = menu_of(build.race, None), np.zeros(len(build.items), ROW)
        rows["entry"] = entries_of(build, menu)
        played = play_list(unlimited(menu.terms(END)), rows).rows
        starts = [(s.frame, s.complete_frame, s.supply) for s in play_build(build).started]
        assert sorted(played[["frame", "ready_frame", "supply"]].tolist()) == sorted(starts)


def test_an_item_brings_what_it_needs():
    made = {label for label, _ in mended(Race.PROTOSS, *["probe"] * 8, "observer")}
    assert made == {
        *("Probe", "Pylon", "Gateway", "Assimilator", "Cybernetics Core", "Robotics Facility"),
        *("Observatory", "Observer"),
    }


def test_supply_comes_in_time():
    starts = mended(Race.TERRAN, *["scv"] * 20)
    frames = [frame for label, frame in starts if label == "SCV"]
    assert (len(frames), len(starts)) == (20, 22)  # 24 supply takes two Depots
    assert max(np.diff(frames)) < 450  # a block would last for much of a Depot's 600 frames


def test_dead_workers_delay_what_follows():
    terms = menu_of(Race.TERRAN, None).terms(END)
    rows = mend_list(terms, [index_of("rax")]).rows
    # 100 minerals take four workers some 24 seconds, and two twice that.
    late_frames = play_list(terms, rows, ((0, NEVER, 2),)).rows["frame"][0] - rows["frame"][0]
    assert late_frames == pytest.approx(24 * 24, rel=0.1)


def test_a_bot_gets_nothing_that_it_cannot_make():
    names = *["drone"] * 9, "pool", "sunken", "hatch", "hatch"
    made = [label for label, _ in mended(Race.ZERG, *names, bot=bot_named("ualbertabot"))]
    assert (made.count("Hatchery"), made.count("Sunken Colony")) == (1, 0)
    assert "Sunken Colony" in dict(mended(Race.ZERG, *names))


def test_steamhammer_gets_no_more_drones_than_it_wants():
    def drones(*names, bot):
        return [label for label, _ in mended(Race.ZERG, *names, bot=bot)].count("Drone")

    steamhammer = bot_named("steamhammer")
    assert 4 + drones(*["drone"] * 20, bot=steamhammer) == 14  # 1, and 1.6 for each of 8 patches
    assert drones(*["drone"] * 8, "hatch", *["drone"] * 12, bot=steamhammer) == 20
    assert drones(*["drone"] * 20, bot=None) == 20


@pytest.mark.parametrize(
    ("research", "units"),
    [("stim", {"Marine", "Firebat"}), ("ling speed", {"Zergling"}), ("storm", set())],
)
def test_what_research_improves_is_found_from_the_battle_model(research, units):
    assert {item.label for item in improved_by(item_named(research))} == units
