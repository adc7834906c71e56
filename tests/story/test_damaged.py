"""A damaged replay is told only as far as it can be read."""

from comsat import queries
from comsat.broodwar import parse_time
from comsat.parsers import read_replay
from comsat.warehouse import ingest


def test_a_replay_that_is_cut_off_is_told_to_its_last_command(shared_data, tmp_path):
    whole = (shared_data / "replays/misc/website_flash_vs_jaedong.rep").read_bytes()
    (path := tmp_path / "cut.rep").write_bytes(whole[:60_000])
    ingest(path, db := tmp_path / "cut.duckdb")
    game_id = queries.games(db)["game_id"].item()
    assert queries.states(db, game_id)["frame"].max() == parse_time("15:25")
    coverage = queries.story_coverage(db, game_id)
    assert coverage == queries.replay_story_coverage(read_replay(path))
    assert coverage.lean is None
    assert coverage.notes[-1] == "The replay is damaged, and nothing is known after 15:25."
    ending = queries.narrative(db, game_id)["text"][-1]
    assert ending == "The rest of the replay is lost. The result is unknown."


def test_a_mod_whose_builds_cannot_be_read_has_no_chances(shared_data):
    replay = read_replay(shared_data / "replays/bwscrep/unk_230727_190506.rep")
    assert queries.replay_states(replay)["win_probability"].is_null().all()
