import json
import shutil

import pytest

from comsat import queries
from comsat.parsers import read_replay, read_trace
from comsat.parsers.traces.files import zstd
from comsat.parsers.traces.reader import parse_trace
from comsat.warehouse import add_alias, ingest
from tests.support import SAMPLES, comsat, duel, save
from tests.traces.folders import cherrypi, stardust, unit


def beliefs_of(replay, read=None):
    return queries.replay_beliefs(read_replay(replay), read or read_trace(replay))


def test_a_real_bot_sees_nothing_before_it_is_started(shared_data):
    rows = beliefs_of(shared_data / "traces/cherrypi_vs_skynet_1.rep")
    assert rows["player", "enemy"].unique().rows() == [("BWEnv", "Skynet")]
    assert rows["unseen_frames"].min() >= 0
    assert rows["start_frame"].null_count() == 0
    assert "Protoss_Stargate" in rows.filter(rows["seen_frame"].is_null())["name"]


def test_in_a_mirror_the_replay_tells_owners_as_the_tasks_do(shared_data):
    replay = shared_data / "traces/cherryvisdumper_t.rep"
    index = json.loads(
        zstd.decompress(replay.with_suffix(".rep.cvis").joinpath("trace.json").read_bytes())
    )
    for updates in index["units_updates"].values():
        for update in updates.values():
            update.pop("task", None)
    untasked = parse_trace(json.dumps(index | {"trees": []}).encode(), lambda name: None)
    assert len(untasked.sightings) > len(read_trace(replay).sightings)
    assert beliefs_of(replay, untasked).equals(beliefs_of(replay))


def test_the_warehouse_answers_as_the_files_do(sample_db):
    replay = SAMPLES / "41_Mutaflock_vs_Goonsquad.rep"
    game_id = queries.games(sample_db, source=replay.name)["game_id"].item()
    assert queries.trace_beliefs(sample_db, game_id).equals(beliefs_of(replay))
    assert queries.trace(sample_db, game_id).equals(queries.trace_rows(read_trace(replay)))
    [line] = (
        queries.why_game(sample_db, game_id)
        .rows.filter(topic="unseen", player="Goonsquad")
        .tail(1)["finding"]
    )
    assert "Mutalisks unwarned. The Spire" in line


@pytest.mark.parametrize("is_late_in_wins", [False, True])
def test_why_counts_the_losses_in_which_the_spire_came_late(
    sample_db, db, tmp_path, is_late_in_wins
):
    """All who face Mutaflock's Mutalisks are one bot here, which sees the Spire late in losses."""
    games = queries.games(sample_db, player="Mutaflock", made="spire")
    results = []
    games = games.filter(games["matchup"] != "ZvZ")
    for game_id, result, end in games["game_id", "result", "frames"].rows():
        source = queries.game_sources(sample_db, game_id)["path"][0]
        has_lost = result == "win"
        spire_frame = end if has_lost or is_late_in_wins else end - 200
        seen = {str(end - 100): [unit(1, "muta")], str(spire_frame): [unit(2, "spire")]}
        stardust(tmp_path / shutil.copy(source, tmp_path), seen)
        results.append(has_lost)
    ingest(tmp_path, db)
    add_alias(db, "Mine", set(queries.standings(db)["player"]) - {"Mutaflock"})
    found = queries.why(db, "Mine", "Mutaflock").rows.filter(topic="unseen")["finding"].to_list()
    losses, wins = results.count(True), results.count(False)
    assert min(losses, wins) >= 3
    words = f"In {losses} of {losses} losses to Mutalisks, the Spire was seen after the Mutalisks"
    words += f" or never, and in 0 of {wins} wins."
    assert found == ([] if is_late_in_wins else [words])


@pytest.mark.parametrize(
    ("write_trace", "words"),
    [
        (lambda replay: cherrypi(replay, 9000), "ends at 6:18"),
        (lambda replay: cherrypi(replay, 1000), "ends at 0:42"),
        (lambda replay: stardust(replay, {"1": [unit(1, "nexus")]}), "starts where"),
        (lambda replay: stardust(replay, {"900": [unit(1, "zealot")]}), "only a race"),
    ],
)
def test_the_trace_of_another_game_is_not_put_beside_the_truth(db, tmp_path, write_trace, words):
    write_trace(replay := save(tmp_path / "in/LastReplay.rep", duel()))
    ingest(tmp_path / "in", db)
    game_id = queries.games(db).filter("has_replay")["game_id"].item()
    for ask in (lambda: beliefs_of(replay), lambda: queries.trace_beliefs(db, game_id)):
        with pytest.raises(queries.QueryError, match=words):
            ask()
    assert "another game" in comsat("trace", game_id, "--db", db).stderr


def test_a_real_trace_does_not_fit_another_replay_from_the_same_start(shared_data):
    other = read_trace(shared_data / "traces/cherryvisdumper_t.rep")
    with pytest.raises(queries.QueryError, match="another game"):
        beliefs_of(shared_data / "traces/cherrypi_vs_skynet_1.rep", other)
