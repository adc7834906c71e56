import gzip
import io
import os
import shutil
import zipfile

import pytest

from comsat.analytics import OpeningRules
from comsat.broodwar import ComsatError
from comsat.queries import sql
from comsat.warehouse import connect, ingest
from comsat.warehouse.ingesting import batch_writer
from comsat.warehouse.ingesting.rows import replay_rows
from tests.support import SAMPLES, content, duel, save
from tools.replay_writer import Command, write_replay


def column(db, query):
    return sql(db, query).to_series().to_list()


def test_any_letter_case_and_script(tmp_path, db):
    for number, name in enumerate(["a.rep", "리플/경기.REP", "it's [1]/deep/é.Rep"]):
        save(tmp_path / "in" / name, duel(seed=number))
    (tmp_path / "in/notes.txt").write_text("no replay")
    (tmp_path / "in/._a.rep").write_bytes(b"\0\5\x16\7")
    summary = ingest(tmp_path / "in", db)
    assert (summary.added, summary.skipped, summary.failed, summary.total_games) == (3, 2, [], 3)


def test_running_again_adds_nothing(tmp_path, db):
    save(tmp_path / "in/a.rep", duel())
    ingest(tmp_path / "in", db)
    before = db.read_bytes()
    summary = ingest([tmp_path / "in", tmp_path / "in/a.rep"], db)
    assert (summary.added, summary.known, summary.total_games) == (0, 1, 1)
    assert db.read_bytes() == before


def test_a_moved_file_is_the_same_game_at_its_new_path(tmp_path, db):
    path = save(tmp_path / "in/a.rep", duel())
    ingest(tmp_path / "in", db)
    moved = path.rename(tmp_path / "in/z.rep")
    assert ingest(tmp_path / "in", db).known == 1
    assert column(db, "SELECT path FROM sources") == [str(moved.resolve())]


def test_identical_files_in_one_run_are_one_source(tmp_path, db):
    shutil.copy(save(tmp_path / "in/a.rep", duel()), tmp_path / "in/b.rep")
    summary = ingest(tmp_path / "in", db)
    assert (summary.added, summary.known, summary.total_games) == (1, 1, 1)


def test_last_replay_with_new_content_is_a_new_game(tmp_path, db):
    for seed in (1, 2):
        path = save(tmp_path / "LastReplay.rep", duel(seed=seed))
        os.utime(path, (seed * 1000, seed * 1000))
        assert ingest(path, db).total_games == seed


def test_bad_files_are_listed_every_time_until_mended(tmp_path, db):
    save(tmp_path / "in/good.rep", duel(seed=1))
    (tmp_path / "in/bad.rep").write_text("<html>404</html>")
    (tmp_path / "in/bad.zip").write_text("no archive")
    for _ in range(2):
        summary = ingest(tmp_path / "in", db)
        assert summary.total_games == 1
        assert "HTML" in summary.failed[0].message
        assert "not a zip" in summary.failed[1].message
    assert column(db, "SELECT status FROM sources ORDER BY path") == ["failed", "failed", "ok"]
    save(tmp_path / "in/bad.rep", duel(seed=2))
    ingest(tmp_path / "in", db)
    assert column(db, "SELECT status FROM sources ORDER BY path") == ["ok", "failed", "ok"]


@pytest.mark.parametrize("host", [b"", b"openbw game"])
def test_a_cut_file_joins_its_whole_self(tmp_path, db, host):
    whole = write_replay(duel(frames=90_000, host=host))
    (tmp_path / "a.rep").write_bytes(whole[: len(whole) // 2])
    assert ingest(tmp_path / "a.rep", db).damaged == 1
    (tmp_path / "a.rep").write_bytes(whole)
    assert ingest(tmp_path / "a.rep", db).total_games == 1
    assert column(db, "SELECT result FROM players ORDER BY name") == ["win", "loss"]


@pytest.mark.parametrize(("seed", "statuses"), [(1, ["ok"]), (2, ["damaged", "ok"])])
def test_a_half_copied_file_is_forgotten_once_it_is_whole(tmp_path, db, seed, statuses):
    """But not if another game takes its place, for then the half is all that is left of it."""
    path = save(tmp_path / "a.rep", duel(seed=1, frames=30_000), "legacy")
    path.write_bytes(path.read_bytes()[:-100])
    assert ingest(path, db).damaged == 1
    ingest(save(path, duel(seed=seed, frames=30_000), "legacy"), db)
    assert sql(db, "SELECT status FROM sources ORDER BY ALL")["status"].to_list() == statuses
    assert len(content(db)["games"]) == len(statuses)


def test_archives(tmp_path, db):
    replays = [write_replay(duel(seed=seed)) for seed in range(4)]
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("deep.rep", replays[0])
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in/pack.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("round 1/a.rep", replays[1])
        archive.writestr("b.rep.gz", gzip.compress(replays[2]))
        archive.writestr("inner.zip", inner.getvalue())
        archive.writestr("readme.txt", "hello")
    (tmp_path / "in/c.rep.gz").write_bytes(gzip.compress(replays[3]))
    summary = ingest(tmp_path / "in", db)
    assert (summary.added, summary.skipped, summary.failed) == (4, 1, [])
    assert ingest(tmp_path / "in", db).known == 4


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_link_loops_and_dead_links(tmp_path, db):
    save(tmp_path / "in/a.rep", duel())
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    (tmp_path / "in/dead.rep").symlink_to(tmp_path / "gone")
    summary = ingest(tmp_path / "in", db)
    assert (summary.added, summary.known, len(summary.failed)) == (1, 0, 1)


def test_a_missing_path_is_an_error_and_makes_no_warehouse(tmp_path, db):
    with pytest.raises(ComsatError, match="no file or folder"):
        ingest(tmp_path / "typo", db)
    assert not db.exists()


def test_commands_are_stored_only_when_asked_for(tmp_path, db):
    recording = duel()
    recording.commands.append(Command(5, 6, b"\x63\2\1\0\2\0\xff\xff\xff\xff"))
    path = save(tmp_path / "a.rep", recording)
    ingest(path, db)
    assert column(db, "SELECT count(*) FROM commands") == [0]
    assert ingest(path, db, commands=True).renewed == 1
    assert column(db, "SELECT count(*) FROM commands") == [len(recording.commands)]
    selection = sql(db, "SELECT player, command, tags FROM commands WHERE frame = 5")
    assert selection.rows() == [("Bob", "select", [0x20001, 0xFFFFFFFF])]
    assert column(db, "SELECT count(*) FROM players") == [2]


def test_stale_rows_are_renewed_if_their_file_is_still_there(tmp_path, db):
    kept, gone = (save(tmp_path / f"in/{seed}.rep", duel(seed=seed)) for seed in (1, 2))
    ingest([kept, gone], db)
    steps = column(db, "SELECT count(*) FROM build_steps")
    with connect(db, write=True) as connection:
        connection.execute(
            "UPDATE sources SET analysis_version = 0; UPDATE report_players SET apm = -1;"
            "UPDATE players SET apm = -1"
        )
    gone.unlink()
    assert ingest([], db).renewed == 1
    assert column(db, "SELECT count(*) FROM players WHERE apm = -1") == [2]
    assert column(db, "SELECT count(*) FROM build_steps") == steps


def test_worker_processes_give_the_same_warehouse(sample_db, db):
    progress = []
    ingest(SAMPLES, db, workers=2, on_progress=lambda *counts: progress.append(counts))
    assert progress[-1] == (102, 102)
    for table in ("sources", "games", "players", "build_steps", "chat", "maps"):
        assert sql(db, f"FROM {table} ORDER BY ALL").equals(
            sql(sample_db, f"FROM {table} ORDER BY ALL")
        )


def test_small_batches_give_the_same_warehouse(sample_db, db, monkeypatch):
    monkeypatch.setattr(batch_writer, "_MAX_SOURCES", 25)
    ingest(SAMPLES, db)
    for table in ("sources", "games", "build_steps", "maps"):
        assert sql(db, f"FROM {table} ORDER BY ALL").equals(
            sql(sample_db, f"FROM {table} ORDER BY ALL")
        )


def test_a_failure_of_our_own_is_tried_again(tmp_path, db, monkeypatch):
    path = save(tmp_path / "a.rep", duel())
    monkeypatch.setattr(replay_rows, "summarize", lambda replay: 1 / 0)
    assert "Comsat itself failed" in ingest(path, db).failed[0].message
    monkeypatch.undo()
    assert ingest(path, db).added == 1


def test_a_source_points_at_a_file_that_still_holds_it(tmp_path, db):
    kept, last, backup = (
        save(tmp_path / name, duel()).resolve() for name in ("b.rep", "a.rep", "c.rep")
    )
    ingest([kept, last], db)
    ingest(save(last, duel("Cat", "Longer name")), db)
    ingest(backup, db)
    backup.unlink()
    ingest(kept, db)
    assert column(db, "SELECT path FROM sources ORDER BY path") == [str(last), str(kept)]


def test_cut_archives_and_their_mending(tmp_path, db):
    whole = write_replay(duel(frames=90_000))
    packed = gzip.compress(whole)
    (tmp_path / "a.rep.gz").write_bytes(packed[: len(packed) // 2])
    (tmp_path / "b.zip").write_bytes(b"PK")
    summary = ingest([tmp_path / "a.rep.gz", tmp_path / "b.zip"], db)
    assert (summary.damaged, len(summary.failed)) == (1, 1)
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.rep", whole)
    ingest(tmp_path / "b.zip", db)
    assert column(db, "SELECT status FROM sources ORDER BY path") == ["damaged", "ok"]


def test_a_header_that_fails_its_checksum_decides_no_result(tmp_path, db):
    data = bytearray(write_replay(duel()))
    data[16] ^= 1
    (tmp_path / "a.rep").write_bytes(data)
    assert ingest(tmp_path / "a.rep", db).damaged == 1
    assert column(db, "SELECT DISTINCT result FROM players") == ["unknown"]


def test_new_opening_rules_rename_old_games_and_are_remembered(tmp_path, db):
    first, second = sorted(SAMPLES.glob("*_Ironclad_vs_*.rep"))[:2]
    ingest(shutil.copy(first, tmp_path / "gone.rep"), db)
    (tmp_path / "gone.rep").unlink()
    rules = OpeningRules('[[opening]]\nname = "Mine"\nrace = "Terran"\nwhen = "rax"')
    ingest([], db, rules=rules)
    ingest(second, db)
    query = "SELECT opening FROM players WHERE name = 'Ironclad'"
    assert column(db, query) == ["Mine", "Mine"]
    ingest([], db, rules=OpeningRules())
    assert "Mine" not in column(db, query)
