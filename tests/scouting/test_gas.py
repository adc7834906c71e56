import csv
import json

import pytest
from scipy import integrate, stats

from comsat import queries
from comsat.analytics import Step, build_orders
from comsat.analytics.rates import chance_of_better
from comsat.analytics.scouting.gas import gas_timing
from comsat.analytics.scouting.stealing import StealRecord, advise_steal
from comsat.broodwar import item_named
from comsat.parsers import read_replay
from comsat.warehouse import ingest
from tests.records.files import steamhammer, write
from tests.support import SAMPLES, comsat

THEIR_MAIN = 3200 + 3200j


def step(name, frame, tile=(10, 10), cancel=None):
    done = None if cancel else frame + 609
    return Step(item_named(name), frame, 0, done, None, cancel, tile_x=tile[0], tile_y=tile[1])


def test_tricks_and_steals_are_not_ones_own_gas():
    geyser = (98, 94)
    steps = [
        step("extractor", 1100, cancel=1150),
        step("extractor", 2500, geyser),
        step("extractor", 3000),
        step("lair", 4200),
    ]
    timing = gas_timing(steps, [THEIR_MAIN], [step("refinery", 4000, geyser)], 2480)
    assert timing == (3000, 3609, 4200, "Zerg_Lair", 2480, 2500, 4000)


def test_a_steal_fails_where_the_victim_built_first():
    ours, theirs = step("assimilator", 2500, (98, 94)), step("refinery", 2400, (98, 94))
    assert gas_timing([ours], [THEIR_MAIN], [theirs], 2480) == (*[None] * 4, 2480, None, None)


def test_the_games_have_the_timings_of_the_documented_table(shared_data, db):
    ingest([SAMPLES, shared_data / "records"], db)
    table = queries.sql(db, "FROM gas_timings ORDER BY game_id, slot").drop("player")
    assert table["refinery_frame"].count()
    assert table["gathered_frame"].count()
    games = queries.gas_games(db).rename({"opponent_slot": "slot"}).drop_nulls("gasless")
    assert games.select(table.columns).sort("game_id", "slot").rows() == table.rows()


def test_against_the_engines_log(shared_data):
    checked = 0
    for path in (shared_data / "truth/ghost-progames").glob("*.rep"):
        log = csv.DictReader(path.with_suffix(".truth.csv").read_text("utf-8").splitlines())
        firsts = {}
        for row in log:
            if row["event"] == "start" and row["name"].endswith(("Refinery", "Assimilator")):
                firsts.setdefault(row["player_name"], int(row["frame"]))
        for build in build_orders(read_replay(path)):
            if build.player.name in firsts:
                assert abs(build.gas.refinery_frame - firsts[build.player.name]) < 120
                checked += 1
    assert checked >= 5


@pytest.mark.parametrize(
    ("record", "rush", "gasless", "spent", "verdict"),
    [
        (StealRecord(), 0.8, 0.0, 4000, "skip"),
        (StealRecord(), 0.1, 0.9, 4000, "skip"),
        (StealRecord(), 0.1, 0.0, 9500, "skip"),
        (StealRecord(4, 4, 0, 4, 9, 0), 0.1, 0.0, 4000, "try"),
        (StealRecord(5, 5, 0, 5, 9, 0), 0.1, 0.0, 4000, "skip"),
        (StealRecord(6, 5, 5, 1, 2, 8), 0.1, 0.0, 4000, "steal"),
        (StealRecord(12, 1, 9, 3, 2, 8), 0.1, 0.0, 4000, "skip"),
    ],
)
def test_advice(record, rush, gasless, spent, verdict):
    assert advise_steal(record, rush, gasless, spent).verdict == verdict


def test_the_chance_of_a_better_rate():
    one, other = stats.beta(8, 4), stats.beta(13, 11)
    expected, _ = integrate.quad(lambda rate: one.pdf(rate) * other.cdf(rate), 0, 1)
    assert chance_of_better(7, 3, 12, 10) == pytest.approx(expected)


def test_records_keep_their_times_apart(tmp_path, db):
    stolen = [
        steamhammer(frames=9000 + n, skills=["gas steal: 2700 2800 4000"]).replace("4444", "5444")
        for n in range(5)
    ]
    plain = [steamhammer(won=0, frames=9100 + n, skills=["gas steal: 0 0 0"]) for n in range(3)]
    too_old = steamhammer("1.4", frames=9200).replace("2791\r\n1", "0\r\n0")
    text = "".join([*stolen, *plain, too_old]).replace("Fast rush", "Factory")
    ingest(write(tmp_path / "om_Ann.txt", text), db)
    [row] = queries.gas(db, "Ann").to_dicts()
    assert (row["event"], row["games"], row["earliest_frame"]) == ("gas seen spent", 8, 4444)
    assert queries.gas(db, "Steamhammer")["event"].to_list() == ["gas gathered"]
    done = comsat("gas", "--opponent", "Ann", "--steals", "--db", db, "--format", "json")
    [row] = json.loads(done.stdout)
    assert (row["tries"], row["successes"], row["lived_frames"]) == (5, 5, 1200)
    assert (row["delay_frames"], row["win_rate_with"], row["win_rate_without"]) == (1000, 1, 0.25)
    assert row["advice"] == "steal"


def test_everyones_steals_are_each_opponents(tmp_path, db):
    results = "winner,loser,winner opening,loser opening\nAnn,Bob,4 Pool,BBS\nCy,Ann,,\n"
    stolen = write(tmp_path / "om_Dee.txt", steamhammer(skills=["gas steal: 2700 2800 4000"]))
    ingest([SAMPLES, stolen, write(tmp_path / "results.csv", results)], db)
    names = sorted(queries.standings(db)["player"])
    expected = [row for name in names for row in queries.gas_steals(db, name).to_dicts()]
    rows = queries.gas_steals(db).to_dicts()
    assert rows == expected
    games = {row["opponent"]: row["games"] for row in rows}
    assert (games["Bob"], "Cy" in games) == (0, False)
    assert [(row["opponent"], row["lived_frames"]) for row in rows if row["tries"]] == [
        ("Dee", 1200)
    ]


def test_a_bbs_bot_is_gasless_when_it_rushes(sample_db):
    games = queries.gas_games(sample_db, "Bunkerhead").join(
        queries.plan_games(sample_db, "Bunkerhead"), "game_id"
    )
    assert set(games.select("plan", "gasless").rows()) == {
        ("Fast rush", True),
        ("Naked expand", False),
    }


def test_no_steal_is_advised_that_comes_too_late_or_rests_on_nothing():
    untried = StealRecord()
    assert advise_steal(untried, 0.1, 0.0, 3100, refinery_frame=1930).verdict == "skip"  # 1:21
    assert advise_steal(untried, 0.1, 0.0, 4000, refinery_frame=2850).verdict == "try"
    assert advise_steal(untried, 0.1, None, None).verdict == "unknown"
