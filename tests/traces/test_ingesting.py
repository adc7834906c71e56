import shutil

import pytest

from comsat import queries
from comsat.warehouse import forget, ingest
from tests.records.files import write
from tests.support import content, duel, game, save
from tests.traces.folders import cherrypi

pytestmark = pytest.mark.usefixtures("empty_warehouse")


def only_game(db):
    return queries.games(db)["game_id"].item()


def logged(db, game_id):
    return queries.trace(db, game_id, kind="log")["value"].item()


def test_the_summary_is_one_more_source_under_the_replays_names(db, tmp_path):
    cherrypi(save(tmp_path / "in/a.rep", game("Bob", "BWEnv")))
    summary = ingest(tmp_path / "in", db)
    assert (summary.total_games, summary.skipped, summary.warnings) == (1, 0, [])
    players = queries.game_players(db, only_game(db))["name", "result", "own_opening"].rows()
    assert players == [("Bob", "loss", None), ("BWEnv", "win", "early")]
    assert set(queries.game_sources(db, only_game(db))["format"]) == {
        "replay",
        "CherryVis",
        "CherryVis trace",
    }


@pytest.mark.parametrize("late", ["a.rep", "a.rep.cvis", "a.rep.cvis/tree.json.zstd"])
def test_what_arrives_later_gives_the_same(db, tmp_path, late):
    cherrypi(save(tmp_path / "in/a.rep", duel()))
    ingest(tmp_path / "in", clean := tmp_path / "clean.duckdb")
    (tmp_path / "in" / late).rename(tmp_path / "away")
    ingest(tmp_path / "in", db)
    (tmp_path / "away").rename(tmp_path / "in" / late)
    ingest(tmp_path / "in", db)
    assert content(db) == content(clean)
    assert queries.decision_chain(db, only_game(db), 8).height == 3


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_trace_in_an_archive(db, tmp_path, kind):
    cherrypi(save(tmp_path / "in/a.rep", duel()))
    summary = ingest(shutil.make_archive(tmp_path / "games", kind, tmp_path / "in"), db)
    assert (summary.warnings, summary.failed) == ([], [])
    assert queries.decision_chain(db, only_game(db), 8).height == 3


def test_each_game_of_an_overwritten_path_keeps_its_trace(db, tmp_path):
    for frames in (3000, 5000):
        replay = save(
            tmp_path / "in/LastReplay.rep", game("Ann", "Bob", frames=frames, seed=frames)
        )
        cherrypi(replay, frames, message=str(frames))
        ingest(tmp_path / "in", db)
    games = queries.games(db)["game_id", "frames", "winner"].rows()
    assert sorted((logged(db, game_id), *rest) for game_id, *rest in games) == [
        ("3000", 3000, "Ann"),
        ("5000", 5000, "Ann"),
    ]


def test_a_broken_trace_never_costs_the_replay(db, tmp_path):
    folder = cherrypi(save(tmp_path / "in/a.rep", duel()))
    write(folder / "trace.json", b"\x28\xb5\x2f\xfd broken")
    [failure] = ingest(tmp_path / "in", db).failed
    assert failure.path.endswith("trace.json")
    assert queries.games(db)["has_replay"].item()
    with pytest.raises(queries.NoTraceError):
        queries.trace(db, only_game(db))


def test_without_its_replay_a_summary_is_a_game_of_its_own(db, tmp_path):
    cherrypi(replay := save(tmp_path / "in/a.rep", duel()))
    ingest(tmp_path / "in", db)
    replay.unlink()
    forget(db, missing=True)
    assert queries.games(db)["players"].item() == "cherrypi vs Bob"


def test_a_replay_that_is_named_brings_its_trace_and_takes_it_away(db, tmp_path):
    cherrypi(replay := save(tmp_path / "a.rep", duel()))
    ingest(replay, db)
    assert logged(db, only_game(db)) == "Hello"
    forget(db, [replay])
    assert queries.sources(db).is_empty()
