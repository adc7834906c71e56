import json

import jsonschema
import polars as pl
import pytest

from comsat import queries
from comsat.analytics import OpeningRules, play_build
from comsat.analytics.books.choosing import frames_from_typical, with_comparison_columns
from comsat.broodwar import ComsatError, Race
from comsat.parsers import read_builds
from comsat.warehouse import ingest
from tests.books.test_formats import SCHEMA
from tests.support import SAMPLES, comsat

GAME = SAMPLES / "02_Ironclad_vs_Mutaflock.rep"


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.json")
    }


@pytest.fixture(scope="module")
def terran(sample_db):
    return queries.book(sample_db, race=Race.TERRAN)


def test_the_wide_net_gives_playable_builds_for_all_nine_matchups(corpus_db, tmp_path):
    entries = queries.book(corpus_db, wide=True)
    rows = queries.write_book(entries, tmp_path)
    assert len(entries) == 9 * 12
    for entry, row in zip(entries, rows, strict=True):
        jsonschema.validate(json.loads((tmp_path / row["file"]).read_bytes()), SCHEMA)
        (build,) = read_builds(tmp_path / row["file"])
        assert build.entries == entry.build.entries
        assert play_build(build).jam is None


def test_the_record_is_that_of_the_openings_games(sample_db):
    (entry,) = queries.book(
        sample_db, player="Ironclad", opponent="Mutaflock", count=1, wins_only=True
    )
    games = queries.games(sample_db, player="Ironclad", opponent="Mutaflock")
    own = [row for row in games.to_dicts() if row["openings"].startswith(entry.name)]
    assert (entry.matchup, entry.games, entry.wins) == (
        "TvZ",
        len(own),
        sum(row["result"] == "win" for row in own),
    )
    assert games.filter(game_id=entry.game_id)["result"].item() == "win"


def test_the_typical_game_is_nearest_the_median_and_clean():
    pools = [(1400, 1.0), (1600, 0.3), (1610, 1.0), (2300, 1.0), (1620, 1.0)]
    steps = pl.DataFrame(
        {"game": game, "level": 1, "cancel_frame": None, "confidence": confidence} | step
        for game, (frame, confidence) in enumerate(pools)
        for step in (
            {"kind": "building", "name": "Zerg_Spawning_Pool", "frame": frame, "supply": 9},
            {"kind": "unit", "name": "Zerg_Drone", "frame": 2500, "supply": 8},
        )
    )
    # The median Pool is at 1610, and each doubtful step costs a minute.
    assert frames_from_typical(with_comparison_columns(steps), 5000).tolist() == [
        210,
        10 + 2 * 1429,
        0,
        690,
        10,
    ]


def test_the_same_games_give_the_same_files_in_any_order(sample_db, tmp_path, db):
    ingest(sorted(SAMPLES.iterdir(), reverse=True), db)
    for name, source in (("one", sample_db), ("two", db)):
        queries.write_book(queries.book(source), tmp_path / name)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_an_edited_or_foreign_file_stops_everything_unless_forced(terran, tmp_path):
    path = tmp_path / queries.write_book(terran, tmp_path)[-1]["file"]
    for obstacle in (path, tmp_path / "index.json"):
        obstacle.write_text('{"mine": 1}')
        before = contents(tmp_path)
        with pytest.raises(ComsatError, match="--force"):
            queries.write_book(terran, tmp_path)
        assert contents(tmp_path) == before
        queries.write_book(terran, tmp_path, force=True)
        assert b'mine"' not in obstacle.read_bytes()


def test_a_new_book_replaces_only_our_files_of_its_race(sample_db, terran, tmp_path):
    queries.write_book(terran, tmp_path)
    zerg = queries.write_book(queries.book(sample_db, race=Race.ZERG), tmp_path)
    (tmp_path / "TvP/mine.json").write_text("{}")
    (first,) = queries.write_book(terran[:1], tmp_path)
    assert set(contents(tmp_path)) == {
        "index.json",
        "TvP/mine.json",
        first["file"],
        *(row["file"] for row in zerg),
    }


def test_names_reach_the_file_system_as_plain_words(tmp_path, db):
    ingest(
        GAME,
        db,
        rules=OpeningRules('[[opening]]\nname = "../Café: 팩"\nrace = "Terran"\nwhen = "rax"'),
    )
    rows = queries.write_book(queries.book(db, race=Race.TERRAN), tmp_path / "out")
    assert [row["file"] for row in rows] == ["TvZ/01-cafe.json"]


def test_from_the_warehouse_to_a_checked_opening_book(sample_db, tmp_path):
    assert (
        comsat(
            "book",
            "--db",
            sample_db,
            "--race",
            "zerg",
            "--format",
            "steamhammer",
            "--out",
            tmp_path,
        ).returncode
        == 0
    )
    book = json.loads((tmp_path / "steamhammer-zerg.json").read_bytes())["Strategy"]
    assert set(book) == {"ZvP", "ZvT", "ZvZ", "ZvU", "Strategies"}
    assert {
        choice["Strategy"] for key in ("ZvP", "ZvT", "ZvZ") for choice in book[key]["Zerg"]
    } == set(book["Strategies"])
    checked = comsat("check-build", tmp_path)
    assert (checked.returncode, checked.stdout.count("Plays through")) == (
        0,
        len(book["Strategies"]),
    )


def test_check_build_names_the_jam_and_fails(tmp_path):
    (tmp_path / "bad.json").write_text('{"Race": "Terran", "OpeningBuildOrder": ["scv", "marine"]}')
    checked = comsat("check-build", tmp_path / "bad.json")
    assert checked.returncode == 1
    assert "Jams at item 2, Marine, at 0:00: it needs a Barracks." in checked.stdout


def test_a_game_compared_with_its_own_build_is_on_time(tmp_path):
    build = comsat(
        "build-order", GAME, "--player", "Ironclad", "--until", "4:00", "--format", "kasobot"
    ).stdout
    (tmp_path / "own.json").write_text(build)
    rows = json.loads(comsat("compare", GAME, tmp_path / "own.json", "--format", "json").stdout)
    assert len(rows) > 5
    assert {row["late_frames"] for row in rows} == {0}
    other = comsat(
        "compare", GAME, SAMPLES / "01_Ironclad_vs_Bunkerhead.rep", "--player", "Ironclad"
    )
    assert '--reference-player "Ironclad" or' in other.stderr


def test_one_build_under_two_names_is_written_once(db):
    rules = OpeningRules('[[opening]]\nname = "Long"\nrace = "Terran"\nwhen = "32nd scv"')
    ingest(SAMPLES, db, rules=rules)
    names = queries.sql(db, "SELECT DISTINCT opening FROM players WHERE name = 'Ironclad'")
    entries = queries.book(db, player="Ironclad", until_frame=5000)
    assert names.height == 3
    assert max(entry.rank for entry in entries) == 2


def test_an_edited_file_that_is_no_longer_in_the_book_is_kept(terran, tmp_path, caplog):
    edited = tmp_path / queries.write_book(terran, tmp_path)[-1]["file"]
    edited.write_text("mine")
    queries.write_book(terran[:1], tmp_path)
    assert edited.read_text() == "mine"
    assert "Removed" in caplog.text


def test_each_races_opening_book_stands(sample_db, tmp_path):
    for race in (Race.TERRAN, Race.ZERG):
        queries.write_book(
            queries.book(sample_db, race=race, target="steamhammer"), tmp_path, "steamhammer"
        )
    assert set(contents(tmp_path)) == {
        "index.json",
        "steamhammer-terran.json",
        "steamhammer-zerg.json",
    }


def test_compare_says_late_for_what_came_after_the_file(tmp_path):
    item = {"name": "Terran_Barracks", "id": 111, "type": 2, "supply": 22, "frame": 100}
    (tmp_path / "rush.json").write_text(json.dumps({"items": [item]}))
    assert (
        comsat("compare", GAME, tmp_path / "rush.json").stdout.splitlines()[-1].endswith("s late")
    )


def test_a_book_that_stops_before_the_first_step_blames_the_time(sample_db, tmp_path):
    done = comsat("book", "--until", "0", "--out", tmp_path / "BO", "--db", sample_db)
    assert done.returncode == 1
    assert "--until 0 is before any build begins" in done.stderr
    assert not (tmp_path / "BO").exists()
