import json
import shutil

import pytest

from comsat import queries
from comsat.parsers import read_replay, read_trace
from comsat.parsers.traces.files import zstd
from comsat.parsers.traces.reader import parse_trace
from comsat.warehouse import add_alias, ingest
from tests.support import SAMPLES
from tests.traces.folders import stardust, unit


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
    for game_id, result in games.filter(games["matchup"] != "ZvZ")["game_id", "result"].rows():
        source = queries.game_sources(sample_db, game_id)["path"][0]
        has_lost = result == "win"
        spire_frame = 12_000 if has_lost or is_late_in_wins else 9000
        seen = {"10000": [unit(1, "muta")], str(spire_frame): [unit(2, "spire")]}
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
