"""What the game's rules make impossible is in no answer about the real replays."""

from collections import defaultdict

import polars as pl
import pytest

from comsat import queries
from comsat.broodwar import item_named
from comsat.broodwar.tech_tree import THREATS, all_prerequisites, prerequisites

LAG_FRAMES = 10  # between an order and its effect
# A map of that type can give a player any building.
STEPS = """
    SELECT game_id, slot, name, level, frame, complete_frame
    FROM build_steps JOIN games USING (game_id)
    WHERE game_type <> 'Use Map Settings'
    ORDER BY game_id, slot, step
"""


@pytest.fixture(scope="module")
def builds(corpus_db):
    steps = defaultdict(list)
    for game_id, slot, name, level, frame, done_frame in queries.sql(corpus_db, STEPS).rows():
        steps[game_id, slot].append((item_named(name, level), frame, done_frame))
    assert len(steps) > 800
    return steps


def key(item):
    """Mind Control gives a second race, and one bank of gas serves both."""
    return "gas" if "refinery" in item.traits else item


def test_nothing_starts_before_what_it_needs(builds):
    too_soon = []
    for build, steps in builds.items():
        latest_first = sorted((step for step in steps if step[2]), key=lambda step: -step[2])
        done_frames = {key(item): done for item, _, done in latest_first}
        too_soon += [
            (build, item.label, need.label)
            for item, frame, _ in steps
            for need in prerequisites(item)
            if not (done := done_frames.get(key(need))) or done > frame + LAG_FRAMES
        ]
    assert too_soon == []


def test_upgrades_take_each_level_once_and_in_order(builds):
    lines = defaultdict(list)
    for build, steps in builds.items():
        for item, _, done_frame in steps:
            if item.kind in ("upgrade", "tech") and done_frame:
                lines[build, item.name].append(item.level)
    assert sum(len(levels) == 3 for levels in lines.values()) > 50
    assert [line for line, ls in lines.items() if ls != [1, 2, 3][: len(ls)]] == []


def test_a_build_begins_with_its_players_race(corpus_db):
    firsts = queries.sql(
        corpus_db,
        "SELECT p.race, s.name FROM build_steps s JOIN players p USING (game_id, slot)"
        " JOIN games USING (game_id) WHERE step = 1 AND game_type <> 'Use Map Settings'",
    )
    assert [row for row in firsts.unique().rows() if item_named(row[1]).race != row[0]] == []


def test_no_plan_contradicts_its_opening(corpus_db):
    plans = queries.sql(corpus_db, "SELECT DISTINCT opening, plan FROM players").rows()
    greedy = {"12 Hatch", "CC First", "Nexus First"}
    assert greedy <= {opening for opening, _ in plans}
    assert not {plan for opening, plan in plans if opening in greedy} & {"Worker rush", "Fast rush"}


def test_nothing_is_likelier_or_sooner_than_what_it_needs(corpus_db):
    regulars = queries.standings(corpus_db).filter(pl.col("games") > 4)["player"]
    assert len(regulars) > 5
    for opponent in [None, *regulars[:20]]:
        for by_frame in (7143, 12_000):
            rows = queries.timings(corpus_db, opponent, by_frame=by_frame).filter(basis="ready")
            known = {(row["race"], row["name"]): row for row in rows.to_dicts()}
            for (race, name), row in known.items():
                if row["kind"] == "threat":
                    continue
                wider = [need.name for need in all_prerequisites(item_named(name))]
                wider += [threat for threat, names in THREATS.items() if name in names]
                for other in (known[race, n] for n in wider if (race, n) in known):
                    if None not in (row["chance"], other["chance"]):
                        assert row["chance"] <= other["chance"] + 1e-9, (opponent, row, other)
                    if row["median_frame"] is not None:
                        assert other["median_frame"] <= row["median_frame"], (opponent, row, other)


@pytest.mark.parametrize("seen", [[], ["12 hatch@1:45"], ["gate@1:20", "gas@2:00"]])
def test_predicted_chances_agree(corpus_db, seen):
    rows = queries.predict_plan(corpus_db, seen=seen).rows
    assert 0.95 < rows.filter(kind="plan")["probability"].sum() < 1 + 1e-9
    assert rows.filter(kind="opening")["probability"].sum() < 1 + 1e-9
    coming = dict(rows.filter(kind="next").select("name", "probability").rows())
    for threat in coming.keys() & THREATS.keys():
        assert all(coming.get(name, 0) <= coming[threat] + 1e-9 for name in THREATS[threat])
