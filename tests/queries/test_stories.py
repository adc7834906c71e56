"""Stories in the warehouse, and the same from a replay, a command and the API."""

import json
import shutil

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from comsat import queries
from comsat.analytics import tell_story
from comsat.broodwar import ITEMS, ComsatError, format_time, parse_time
from comsat.parsers import read_replay
from comsat.warehouse import add_alias, connect, forget, ingest
from tests.dashboards.client import Client, printed
from tests.records.files import write
from tests.support import SAMPLES, duel, game, save
from tools.replay_writer import placed_unit, write_map

REPLAY = SAMPLES / "02_Ironclad_vs_Mutaflock.rep"
STORY_TABLES = ("stories", "fights", "events", "states", "buildings")


def only_game(db):
    return queries.games(db)["game_id"].item()


def change(db, sql):
    with connect(db, write=True) as connection:
        connection.execute(sql)


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    ingest(REPLAY, db := tmp_path_factory.mktemp("story") / "told.duckdb")
    return db, only_game(db)


def test_a_replay_gives_the_rows_of_the_warehouse(told):
    replay = read_replay(REPLAY)
    assert queries.events(*told).height
    assert_frame_equal(queries.replay_events(replay), queries.events(*told))
    assert_frame_equal(queries.replay_fights(replay), queries.fights(*told))
    assert queries.replay_story_coverage(replay) == queries.story_coverage(*told)
    squads, stored = tell_story(replay)._squads, queries.squads(*told)
    columns = ["slot", "frame", "x", "y", "units", "value"]
    assert len(squads)
    assert sorted(stored[[*columns, "name"]].rows()) == sorted(
        (*row[:-1], ITEMS[row[-1]].name) for row in squads[[*columns, "item"]].tolist()
    )


@pytest.mark.parametrize("every", ["0:01", "0:05", "0:07", "1:00", "1001", "99:00"])
def test_each_state_is_the_latest_by_its_time(told, every):
    (db, game_id), frames = told, parse_time(every)
    rows, stored = queries.states(*told, every_frames=frames), queries.states(*told)
    assert_frame_equal(rows, queries.states(db, every_frames=frames))
    from_file = queries.replay_states(read_replay(REPLAY), every_frames=frames, game_id=game_id)
    assert_frame_equal(rows, from_file)
    for (slot,), own in rows.group_by("slot"):
        assert_frame_equal(
            own, own["frame",].join_asof(stored.filter(slot=slot), on="frame")[own.columns]
        )
        if ":" in every:
            minutes, seconds = map(int, every.split(":"))
            times = [divmod(n * (60 * minutes + seconds), 60) for n in range(own.height)]
            assert list(map(format_time, own["frame"])) == [f"{m}:{s:02}" for m, s in times]
        assert stored.filter(slot=slot)["frame"].max() - own["frame"].max() < frames


@pytest.mark.parametrize("command", ["fights", "events", "states"])
def test_command_and_api_agree(told, command):
    db, game_id = told
    rows = json.loads(printed(command, game_id, "--db", db, "--format", "json")[0])
    assert rows == json.loads(printed(command, REPLAY, "--format", "json")[0])
    assert rows == Client(db).get(f"/api/{command}", game=game_id).json()
    assert "estimates" in printed(command, REPLAY)[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["states", "--every", "0"], "longer than 0:00"),
        (["states", "--map", "Mesa"], "Filters choose among games"),
        (["events", "--kind", "dance"], "The kinds are scout"),
        (["events", "--player", "Nobody"], "No player is called"),
    ],
)
def test_bad_values(words, message):
    with pytest.raises(ComsatError, match=message):
        printed(*words, REPLAY)


def test_filters_keep_to_one_side(told):
    for filters in ({"player": "ironclad"}, {"opponent": "Mutaflock"}, {"matchup": "TvZ"}):
        assert set(queries.states(told[0], **filters)["player"]) == {"Ironclad"}


def test_a_place_follows_an_alias_and_forgetting_leaves_nothing(told, db):
    shutil.copy(told[0], db)
    assert "Mutaflock's natural" in queries.events(*told)["place"]
    add_alias(db, "Jaedong", ["Mutaflock"])
    events = queries.events(db, told[1], kind="expand", player="Jaedong")
    assert "Jaedong's natural" in events["place"]
    assert queries.terrain(db, told[1]).bases.filter(player="Jaedong", kind="main").height == 1
    forget(db, REPLAY)
    for table in ("terrains", *(f"report_{name}" for name in STORY_TABLES)):
        assert queries.sql(db, f"FROM {table}").is_empty()


def test_maps_of_one_id_keep_their_own_terrain(tmp_path, db):
    starts = [placed_unit(214, 320, 320, 0), placed_unit(214, 3700, 3700, 1)]
    dirt = 2 << 4  # Jungle's first group of plain ground
    for seed, tiles in enumerate([[dirt] * 128**2, [], [dirt] * 128**2], 1):
        recording = duel(seed=seed * 86_400)
        recording.chk = write_map(b"Same", 128, starts, tiles)
        save(tmp_path / f"{seed}.rep", recording)
    ingest(tmp_path, db)
    assert queries.sql(db, "FROM maps").height == 1
    assert queries.sql(db, "FROM terrains").height == 2
    ids = queries.sql(db, "SELECT source_id FROM sources ORDER BY path").to_series()
    assert [bool(np.any(queries.terrain(db, one).ground)) for one in ids] == [True, False, True]
    assert "terrain is unknown" in printed("fights", ids[1], "--db", db)[1]


def test_games_without_a_story_say_so(tmp_path, db):
    ingest(write(tmp_path / "results.csv", "winner,loser\nAnn,Bob\n"), db)
    with pytest.raises(queries.NoStoryError, match="only from results"):
        queries.fights(db, only_game(db))
    path = save(tmp_path / "computer.rep", game("Cat", "AI"))
    assert "Nothing is known of AI" in printed("events", path)[1]
    ingest(path, db)
    change(db, "DELETE FROM report_stories; DELETE FROM report_states")
    with pytest.raises(queries.NoStoryError, match="1 game that an older Comsat read"):
        queries.states(db)


def test_a_lean_is_offered_only_without_a_result(told, db):
    shutil.copy(told[0], db)
    change(
        db,
        "UPDATE report_states SET win_percent = if(slot = (SELECT min(slot) FROM players), 80, 20)",
    )
    assert queries.story_coverage(db, told[1]).lean is None
    change(db, "UPDATE players SET result = 'unknown', left_frame = 5000")
    change(db, "DELETE FROM report_states WHERE frame > 5000")
    lean, first = queries.story_coverage(db, told[1]).lean, queries.states(*told)["player"][0]
    assert (lean.players, lean.win_probability) == ((first,), 0.8)


def test_first_attacks_count_short_games_for_their_length_and_untold_ones_not_at_all(tmp_path, db):
    for frames in (1000, 3000, 3001, 3002):
        save(tmp_path / f"{frames}.rep", game("Ann", "Bob", frames=frames, seed=frames * 86_400))
    ingest(tmp_path, db)
    change(
        db,
        """DELETE FROM report_stories
        WHERE report_id IN (SELECT game_id FROM games WHERE frames = 3002);
        INSERT INTO report_events (report_id, event, kind, frame, slot, x, y, place)
        SELECT game_id, 1, 'attack', unnest([2000, 2500]), 0, 0, 0, ''
        FROM games WHERE frames = 3000""",
    )
    rows = queries.timings(db, "Ann", by_frame=2200, only=["attack"])
    assert rows["name", "games", "count", "earliest_frame", "chance"].rows() == [
        ("first attack", 3, 1, 2000, 0.5)
    ]
    behind = queries.timing_games(db, "Ann", only=["first attack"]).sort("end_frame")
    assert behind["frame"].to_list() == [None, 2000, None]
    assert queries.timings(db, "Bob", only=["attack"])["count"].item() == 0
    assert queries.timings(db, "Ann", only=["threats"]).filter(pl.col("kind") == "event").is_empty()


def test_the_table_of_fights_is_rounded_and_has_no_skirmishes(told, db):
    shutil.copy(told[0], db)
    change(db, "UPDATE report_fights SET army_value = 1234, lost_value = if(fight = 1, 437, 49)")
    table, notes = printed("fights", told[1], "--db", db, "--player", "Ironclad")
    assert "peak army" in table
    assert [table.count(words) for words in ("~1,200", "~450", "Ironclad ")] == [1, 1, 1]
    assert "that cost under 100" in notes
    assert set(queries.fights(db, told[1], player="Ironclad")["lost_value"]) == {437, 49}
