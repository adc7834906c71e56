"""The plan from a warehouse, by the function and by the command."""

import json
import shutil
import subprocess
import sys
import zlib
from itertools import pairwise

import pytest

from benchmarks import scouting
from comsat import queries
from comsat.analytics.maps.layout import map_layout
from comsat.analytics.maps.routes import ground_pixels
from comsat.broodwar import format_time
from comsat.parsers import read_replay
from comsat.queries.scouting.scout_plan import make_plans
from comsat.queries.session import read_session
from comsat.warehouse import connect, ingest
from tests.records.files import write
from tests.support import SAMPLES, comsat, duel, save

RESULTS = """winner,loser,winner race,loser race,map
Dice,Ironclad,Zerg,Terran,Paper Plain
Dice,Ironclad,Protoss,Terran,Paper Plain
Nameless,Ironclad,,Terran,Paper Plain
"""


@pytest.fixture(scope="module")
def odd_db(sample_db, tmp_path_factory):
    """The samples, with bare results, a Twin Mesa with no tiles, and Cold Crossing cut in two."""
    folder = tmp_path_factory.mktemp("odd")
    db = shutil.copy(sample_db, folder / "odd.duckdb")
    write(folder / "results.csv", RESULTS)
    ingest([folder / "results.csv", save(folder / "a.rep", duel())], db)
    game_id = queries.games(db, map="Cold Crossing")["game_id"][0]
    ground = queries.terrain(db, game_id).ground.copy()
    ground[:, ground.shape[1] // 2] = 1
    with connect(db, write=True) as connection:
        connection.execute(
            "UPDATE terrains SET ground = ? WHERE terrain_id ="
            " (SELECT terrain_id FROM report_stories WHERE report_id = ?)",
            [zlib.compress(ground.tobytes()), game_id],
        )
        connection.execute("UPDATE game_rows SET map_title = 'Bare Mesa' WHERE frames = 3000")
    return db


def test_two_options_are_enough(sample_db):
    asked = "scout-plan", "--opponent", "mutaflock", "--map", "mesa", "--db", sample_db
    done = comsat(*asked, "--format", "json")
    rows = json.loads(done.stdout)
    assert {"scout", "leave_frame", "place", "arrive_frame", "look_for"} <= rows[0].keys()
    assert {row["start"] for row in rows} == {"5 o'clock", "11 o'clock"}
    assert "taken to be Protoss: the commonest race against Mutaflock" in done.stderr
    assert "Zerg_Spire" in {sign["name"] for row in rows for sign in row["signs"]}
    assert format_time(rows[0]["leave_frame"]) in comsat(*asked).stdout


def test_a_worker_takes_as_long_as_the_maps_routes_say(sample_db):
    replay = read_replay(SAMPLES / "02_Ironclad_vs_Mutaflock.rep")
    plan = queries.scout_plan(sample_db, "Lingstorm", map=replay.map.name, race="t")
    row = plan.rows.row(0, named=True)
    ends = complex(row["start_x"], row["start_y"]), complex(row["x"], row["y"])
    frames = ground_pixels(map_layout(replay.map).routes, *ends) / 4.92
    assert row["arrive_frame"] - row["leave_frame"] == pytest.approx(frames, rel=0.06)


def check_can_be_flown_and_walked(plan):
    for _, rows in plan.rows.drop_nulls("enemy_start").group_by("start", "enemy_start", "scout"):
        looks = rows.to_dicts()
        for look in looks:
            pixels = sum(abs(complex(*a) - complex(*b)) for a, b in pairwise(look["path"]))
            speed = 0.83 if look["scout"].startswith("Overlord") else 4.92
            assert look["arrive_frame"] - look["leave_frame"] == pytest.approx(
                pixels / speed, abs=6
            )
            assert 0 <= look["leave_frame"] <= look["arrive_frame"] <= look["look_frame"]
            if look["signs"]:
                assert look["look_frame"] <= look["last_frame"] <= look["deadline_frame"]
        for before, after in pairwise(looks):
            if before["signs"] and before["path"] != after["path"]:
                assert after["leave_frame"] >= before["look_frame"]


@pytest.mark.parametrize("opponent", ["Bunkerhead", "Goonsquad", "Lingstorm"])
@pytest.mark.parametrize(("race", "workers"), [("Zerg", 0), ("Zerg", 1), ("Terran", 2)])
def test_every_look_is_in_time_and_within_reach(sample_db, opponent, race, workers):
    plan = queries.scout_plan(sample_db, opponent, map="Long Ravine", race=race, workers=workers)
    check_can_be_flown_and_walked(plan)
    scouts = set(plan.rows["scout"])
    assert ("Overlord 2" in scouts) == (race == "Zerg")
    assert workers or not any("orker" in scout for scout in scouts)


def test_a_bot_gets_whole_and_half_built_signs_in_one_plan(sample_db):
    plans = (queries.scout_plan(sample_db, "Lingstorm", map="Twin Mesa", race=r) for r in "TPZ")
    progress = {s["progress"] for plan in plans for row in plan.rows["signs"] for s in row}
    assert progress > {0.0}


def test_a_rusher_is_scouted_sooner_than_one_who_expands(sample_db):
    rusher, greedy = (
        queries.scout_plan(sample_db, name, map="Twin Mesa", race="t").rows["leave_frame"].min()
        for name in ("Lingstorm", "Mutaflock")
    )
    assert rusher < greedy - 500


def test_a_start_by_the_clock_or_by_pixels_and_a_race_from_the_player(sample_db):
    plan = queries.scout_plan(sample_db, "Mutaflock", map="Twin Mesa", start=5, player="Ironclad")
    assert (set(plan.rows["start"]), plan.race) == ({"5 o'clock"}, "Terran")
    pixels = "{},{}".format(*plan.rows["start_x", "start_y"].row(0))
    again = queries.scout_plan(sample_db, "Mutaflock", map="Twin Mesa", start=pixels, matchup="TvZ")
    assert again.rows.equals(plan.rows)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"map": "Twin Mess"}, "Did you mean 'Twin Mesa'"),
        ({"map": "in"}, "Several maps fit 'in'"),
        ({"map": "paper"}, "results on Paper Plain, but not its terrain"),
        ({"map": " "}, "Say which map"),
        ({"start": "2"}, "no start at '2'. Choose from: 5 o'clock, 11 o'clock"),
        ({"race": "Xel'Naga"}, "is not a race"),
        ({"race": "Zerg", "matchup": "TvZ"}, "has your race first"),
        ({"matchup": "TTvZZ"}, "for a duel"),
        ({"workers": -1}, "from 0 to 4"),
        ({"workers": 0, "race": "Terran"}, "no Overlords"),
    ],
)
def test_what_cannot_be_planned_says_why(odd_db, given, words):
    with pytest.raises(queries.QueryError, match=words):
        queries.scout_plan(odd_db, "Mutaflock", **{"map": "Twin Mesa"} | given)


@pytest.mark.parametrize(
    ("opponent", "map_name", "words", "races"),
    [
        ("Dice", "Long Ravine", "as for Random", 2),
        ("Nameless", "Long Ravine", "race is not known", 3),
        ("Nameless", "Long Ravine", "of the matchup's", 3),
        ("Mutaflock", "Twin Mesa", "2 versions of Twin Mesa fit", 1),
        ("Mutaflock", "Bare Mesa", "walks are by air", 1),
    ],
)
def test_what_is_assumed_is_said(odd_db, opponent, map_name, words, races):
    plan = queries.scout_plan(odd_db, opponent, map=map_name, race="Terran")
    assert words in " ".join(plan.notes)
    assert plan.builds["race"].n_unique() == races
    assert plan.rows.height


def test_only_overlords_cross_between_islands(odd_db):
    zerg, terran = (queries.scout_plan(odd_db, "Lingstorm", map="Cold", race=r) for r in "ZT")
    assert {scout.split()[0] for scout in zerg.rows["scout"]} == {"Overlord"}
    assert terran.rows.is_empty()
    assert "no way by ground" in " ".join(terran.notes)
    assert set(terran.builds.drop_nulls("deadline_frame")["threat"]) == {"Mutalisks"}


def test_neither_numba_nor_scipy_is_loaded(sample_db):
    script = (
        "import sys; from comsat import queries;"
        f"queries.scout_plan({str(sample_db)!r}, 'Ironclad', map='Twin Mesa', race='Zerg');"
        "print(sorted({'numba', 'scipy', 'highspy'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "['highspy']\n"


def test_the_benchmark_leaves_the_game_out_and_counts_only_what_was_there(sample_db):
    filters = queries.Filters(map="Twin Mesa", matchup="TvZ")
    with read_session(sample_db) as connection:
        whole = make_plans(connection, "Mutaflock", "5", None, None, 1, filters)
        muta = next(game for game in whole.evidence[0].own if "Muta" in game.strategy)
        hydra = next(game for game in whole.evidence[0].own if "Hydra" in game.strategy)
        rest = make_plans(connection, "Mutaflock", "5", None, None, 1, filters, muta.game_id)
    assert len(rest.evidence[0].own) == len(whole.evidence[0].own) - 1
    glances = scouting.planned_glances(rest.plans[0].branches[0])
    [glance] = [g for g in glances if g.tell.build.threat.name == "Mutalisks"]
    assert scouting.is_seen(glance, muta)
    assert not scouting.is_seen(glance, hydra)
    assert not scouting.is_seen(glance._replace(arrive_frame=9000), muta)


@pytest.mark.parametrize(("map_name", "starts"), [("Fighting Spirit", 4), ("Big Game Hunters", 8)])
def test_real_maps_with_several_starts(corpus_db, map_name, starts):
    plan = queries.scout_plan(corpus_db, "StarterBot", map=map_name, start=7, workers=2)
    check_can_be_flown_and_walked(plan)
    assert plan.rows["enemy_start"].drop_nulls().n_unique() == starts - 1
    assert plan.builds.row(0, named=True)["look_for"] == "2nd Gateway"
