import pytest

from comsat import queries
from comsat.warehouse import ingest
from tests.support import duel, game, save
from tools import clicks
from tools.replay_writer import Command

pytestmark = pytest.mark.usefixtures("empty_warehouse")

NO_DATE = 7  # a fixed seed, as bot tournaments use


def cut(recording, frames):
    recording.frames = frames
    recording.commands = [command for command in recording.commands if command.frame <= frames]
    return recording


def results(db):
    return queries.sql(db, "SELECT name, result FROM players ORDER BY name").rows()


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_both_players_copies_are_one_game(tmp_path, db, order):
    hello = clicks.say(0, b"gl")
    winners = game("Ann", "Bob", extra=[(9, 0, hello), (2500, 1, clicks.leave())])
    losers = cut(game("Ann", "Bob", extra=[(9, 1, hello), (99, 1, clicks.say(1, b"hm"))]), 2500)
    paths = [save(tmp_path / "ann.rep", winners), save(tmp_path / "bob.rep", losers)]
    for index in order:
        ingest(paths[index], db)
    assert queries.sql(db, "SELECT frames, evidence FROM games").rows() == [
        (3000, "Bob left at 1:45.")
    ]
    assert results(db) == [("Ann", "win"), ("Bob", "loss")]
    for source_id in queries.sql(db, "SELECT source_id FROM sources").to_series():
        assert queries.game_sources(db, source_id).height == 2
        assert queries.chat(db, source_id)["text"].to_list() == ["gl", "hm"]
    assert queries.sql(db, "SELECT count(DISTINCT game_id) FROM build_steps").item() == 1


def test_a_shorter_copy_can_hold_the_better_evidence(tmp_path, db):
    save(tmp_path / "in/long.rep", game("Ann", "Bob", frames=3010))
    save(tmp_path / "in/short.rep", duel())
    ingest(tmp_path / "in", db)
    assert results(db) == [("Ann", "win"), ("Bob", "loss")]


def test_copies_that_blame_each_other_leave_the_result_unknown(tmp_path, db):
    for slot in (0, 1):
        save(tmp_path / f"in/{slot}.rep", game("Ann", "Bob", extra=[(2990, slot, clicks.leave(6))]))
    ingest(tmp_path / "in", db)
    assert results(db) == [("Ann", "unknown"), ("Bob", "unknown")]


def test_a_fixed_seed_does_not_join_different_games(tmp_path, db):
    for number in (1, 2):
        recording = duel(seed=NO_DATE)
        recording.commands.append(Command(1500, 7, clicks.right_click(number, 5)))
        save(tmp_path / f"in/{number}.rep", recording)
    assert ingest(tmp_path / "in", db).total_games == 2
    # This one stops before the two part ways, so it could be a copy of either.
    assert ingest(save(tmp_path / "3.rep", cut(duel(seed=NO_DATE), 1400)), db).total_games == 3


@pytest.mark.parametrize("crash_frame", [90, 1500])
def test_a_repeated_game_that_ends_in_a_crash_is_another_game(tmp_path, db, crash_frame):
    crash = game("Ann", "Bob", extra=[(crash_frame, 0, clicks.leave())])
    save(tmp_path / "in/1.rep", duel())
    save(tmp_path / "in/2.rep", cut(crash, crash_frame + 5))
    ingest(tmp_path / "in", db)
    assert queries.standings(db).select("wins", "losses").rows() == [(1, 1), (1, 1)]
