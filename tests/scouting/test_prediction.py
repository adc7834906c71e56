import json
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks.strategies import hits, read_table
from comsat import queries
from comsat.analytics import deduce, forecast_plans, parse_sighting
from comsat.analytics.scouting.survival import arrivals
from comsat.broodwar import ComsatError, parse_time
from comsat.warehouse import ingest
from tests.records.files import steamhammer, write
from tests.support import comsat


@given(st.lists(st.tuples(st.integers(1, 30), st.booleans()), min_size=1), st.integers(1, 30))
def test_arrivals_agree_with_scipy(games, by):
    arrived, cut = ([frame for frame, came in games if came == did] for did in (True, False))
    curve = arrivals(arrived, cut, max(arrived + cut))
    data = stats.CensoredData.right_censored(
        *zip(*((f, not came) for f, came in games), strict=True)
    )
    if answer := curve.chance_by(by):
        assert answer[0] == pytest.approx(stats.ecdf(data).cdf.evaluate(by))
        assert answer[1] <= answer[0] + 1e-9 <= answer[2] + 2e-9
    else:
        assert by > max(frame for frame, _ in games)


def test_one_short_game_without_it_does_not_blank_the_chance():
    curve = arrivals([1000, 1100, 1200], [5000], 9000)
    assert (curve.chance_by(7000)[0], curve.chance_by(9001)) == (pytest.approx(0.75), None)


def test_a_game_that_ended_first_is_no_never(tmp_path, db):
    short = [steamhammer(frames=5000 + n, skills=["unit timings: 0 3000"]) for n in range(3)]
    long = steamhammer(frames=20000, skills=["unit timings: 0 3000 8 8000"])
    unwatched = steamhammer(frames=20001)
    ingest(write(tmp_path / "om_Ann.txt", "".join([*short, long, unwatched])), db)
    [row] = queries.timings(db, "Ann", by_frame=9000, only=["wraith"]).to_dicts()
    assert (row["basis"], row["games"], row["count"], row["chance"]) == ("seen", 4, 1, 1)


@pytest.mark.parametrize(("typed", "meant"), [("attacks", "attack"), ("dropshp", "Dropship")])
def test_timings_suggest_an_event_or_a_unit(sample_db, typed, meant):
    with pytest.raises(ComsatError, match=f"Did you mean '{meant}'"):
        queries.timings(sample_db, "Lingstorm", only=[typed])


def test_timings_of_builds(sample_db):
    rows = queries.timings(sample_db, "Lingstorm", only=["threats"]).rows_by_key("name", named=True)
    assert rows["combat unit"][0]["earliest_frame"] < parse_time("2:00")  # its 4 Pool
    assert parse_time("4:30") < rows["air"][0]["median_frame"] < parse_time("6:00")
    assert rows["cloak"][0]["count"] == 0


def test_a_dark_templar_proves_its_tech():
    implied = deduce([parse_sighting("dark templar@8000")])
    starts = {row.item.label: row.latest_start_frame for row in implied}
    assert starts["Templar Archives"] == 8000 - 751 - 971
    assert starts["Citadel of Adun"] == 8000 - 751 - 2 * 971
    assert starts["Cybernetics Core"] == 8000 - 751 - 3 * 971
    assert starts["Assimilator"] == starts["Citadel of Adun"] - 671
    assert set(starts) >= {"Gateway", "Pylon"}


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["gateway"], "not a sighting"),
        (["dt@1:00"], "cannot be there"),
        (["pool@2:00", "rax@2:00"], "one player"),
        (["goon@4:00", "no core@4:00"], "cannot be missing"),
    ],
)
def test_sightings_that_cannot_be(texts, message):
    with pytest.raises(ComsatError, match=message):
        deduce(map(parse_sighting, texts))


def test_recent_games_weigh_more():
    chances = forecast_plans(["Turtle"] * 6 + ["Proxy"] * 5, ["Factory"] * 40)
    assert next(iter(chances)) == "Proxy"
    assert sum(chances.values()) == pytest.approx(1)


def test_undated_records_keep_their_order(tmp_path, db):
    plans = ["Turtle"] * 6 + ["Proxy"] * 5
    games = [
        steamhammer(frames=9000 - n).replace("Fast rush", plan) for n, plan in enumerate(plans)
    ]
    ingest(write(tmp_path / "om_Ann.txt", "".join(games)), db)
    assert queries.plan_games(db, "Ann")["plan"].to_list() == plans
    assert queries.predict_plan(db, "Ann").rows["name"][0] == "Proxy"
    guesses = queries.plan_predictions(db, "Ann").select("recognised_plan", "games").rows()
    assert guesses == [("Turtle", 6), ("Proxy", 5)]


def likeliest(prediction, kind):
    return prediction.rows.filter(kind=kind).sort("probability")["name"][-1]


def test_a_sighting_overturns_the_history(sample_db):
    assert likeliest(queries.predict_plan(sample_db, "Lingstorm"), "opening") == "9PoolSpire"
    prediction = queries.predict_plan(sample_db, "Lingstorm", seen=["pool@0:50"])
    assert likeliest(prediction, "plan") == "Fast rush"
    assert likeliest(prediction, "opening") == "4Pool"


def test_what_a_sighting_rules_out_gets_no_chance(sample_db):
    rows = queries.predict_plan(sample_db, "Mutaflock", seen=["pool@0:50"]).rows
    assert "12 Hatch" not in rows["name"]
    prediction = queries.predict_plan(sample_db, "Goonsquad", seen=["dt@5:30"])
    assert set(prediction.rows["kind"]) == {"implied", "plan"}
    assert "fit 0 of" in prediction.basis


def test_what_is_missing_tells_too(sample_db):
    prediction = queries.predict_plan(sample_db, "Goonsquad", seen=["no assimilator@2:30"])
    assert likeliest(prediction, "opening") == "2 Gate"
    prediction = queries.predict_plan(sample_db, "Goonsquad", seen=["core@2:30"])
    assert "Protoss_Dragoon" in prediction.rows.filter(kind="next")["name"]


def test_a_new_opponent_falls_back_on_the_matchup(sample_db):
    arguments = "predict", "plan", "--opponent", "Newcomer", "--db", sample_db
    done = comsat(*arguments, "--seen", "forge@1:40", "--format", "json")
    assert "matchup alone" in done.stderr
    assert next(r["name"] for r in json.loads(done.stdout) if r["kind"] == "plan") == "Safe expand"
    assert "give the matchup" in comsat(*arguments).stderr


@pytest.mark.parametrize(("time", "published"), [("5:00", 0.69), ("10:00", 0.91)])
def test_weber_and_mateas_on_a_sample(shared_data, time, published):
    table = read_table(shared_data / "labels/weber-synnaeve/scmPvT_Protoss_Mid.arff")
    assert fmean(hits(*table, parse_time(time), every=16)) > published


@pytest.mark.parametrize("command", ["gas", "timings", "plans", "predict plan"])
@pytest.mark.parametrize("whom", [("--opponent", "Mutaflock"), ("--map", "nowhere")])
def test_the_tables_print(sample_db, command, whom):
    done = comsat(*command.split(), *whom, "--db", sample_db)
    assert done.returncode == 0, done.stderr
    assert bool(done.stdout.count("%")) == (whom[0] == "--opponent")
    assert ("faced the plan" in done.stderr) == (command == "plans" and whom[0] == "--opponent")


@pytest.mark.parametrize(
    ("text", "name", "number"),
    [
        ("12 hatch@1:45", "Zerg_Hatchery", 2),
        ("9 pool@1:10", "Zerg_Spawning_Pool", 1),
        ("4 pool@4:00", "Zerg_Spawning_Pool", 1),
        ("8 rax@2:30", "Terran_Barracks", 1),
        ("2 gate@2:30", "Protoss_Gateway", 2),
        ("4 gate@3:00", "Protoss_Gateway", 4),
        ("3 hatch@3:00", "Zerg_Hatchery", 3),
        ("5th hatch@3:30", "Zerg_Hatchery", 5),
    ],
)
def test_a_number_before_a_building_is_a_count_or_the_supply(text, name, number):
    seen = parse_sighting(text)
    assert (seen.item.name, seen.number) == (name, number)


@pytest.mark.parametrize("text", ["pool@130", "nexus@0:20", "4th gate@1:20", "spire@2:00"])
def test_what_nobody_can_afford_by_then_is_refused(text):
    with pytest.raises(ComsatError, match="cannot"):
        deduce([parse_sighting(text)])


def test_the_quickest_real_openings_are_not_refused():
    for text in ("4 pool@0:33", "5 rax@0:35", "ling@1:45", "muta@4:40", "dt@4:50", "10 hatch@1:15"):
        assert deduce([parse_sighting(text)])


@pytest.mark.parametrize(
    "hint", [{"opponent": "Mutaflock"}, {"matchup": "TvZ"}, {"seen": ["gas@2:00", "pool@1:30"]}]
)
def test_gas_is_the_enemys_own_kind(sample_db, hint):
    rows = queries.predict_plan(sample_db, **{"seen": ["gas@2:00"]} | hint).rows
    assert "Zerg_Extractor" in rows.filter(kind="implied")["name"]
    with pytest.raises(ComsatError, match="Whose gas"):
        queries.predict_plan(sample_db, seen=["gas@2:00"])


def test_one_building_at_two_supplies_is_two(sample_db):
    seen = ["12 gate@1:45", "10 gate@1:15", "+1 ground armor@9:00"]
    implied = queries.predict_plan(sample_db, seen=seen).rows.filter(kind="implied")
    frames = dict(implied.select("name", "frame").rows())
    assert (frames["Protoss_Gateway"], frames["Protoss_Gateway #2"]) == (1786, 2500)
