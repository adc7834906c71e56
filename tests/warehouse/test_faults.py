"""Real processes, stopped in every way. The batches are small, so that a stop falls among them."""

import gzip
import io
import os
import signal
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

from comsat import queries
from comsat.parsers.records import source
from comsat.warehouse import ingest
from comsat.warehouse.ingesting import file_finder
from tests.records.files import write
from tests.support import COMSAT, SAMPLES, comsat, content, duel, save

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or resource limits")
SMALL_BATCHES = """
import sys
from comsat.cli import main
from comsat.warehouse.ingesting import batch_writer as batch
batch._MAX_SOURCES = 11
write = batch.Batch.write
def telling(self, connection):
    print("writing", flush=True)
    return write(self, connection)
batch.Batch.write = telling
main()
"""


def start(db, *options, **settings):
    command = [sys.executable, "-c", SMALL_BATCHES, "ingest", SAMPLES, "--db", db, *options]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **settings
    )


def after_batches(process, count):
    for _ in range(count):
        assert process.stdout.readline() == "writing\n"


def assert_whole_then_finish(db, sample_db):
    steps = "SELECT game_id, count(*) FROM build_steps GROUP BY ALL"
    told = dict(queries.sql(db, steps).rows())
    assert told.items() <= dict(queries.sql(sample_db, steps).rows()).items()
    assert len(told) == queries.sql(db, "FROM games WHERE command_count > 0").height < 60
    ingest(SAMPLES, db)
    assert content(db) == content(sample_db)


@pytest.mark.parametrize(("batches", "seconds"), [(1, 0), (2, 0.04), (3, 0.1)])
def test_a_killed_ingest_leaves_whole_games(db, sample_db, batches, seconds):
    with start(db, "--workers", "2") as process:
        after_batches(process, batches)
        helpers = psutil.Process(process.pid).children()
        time.sleep(seconds)
        process.kill()
        process.communicate(timeout=60)  # the pipes close only when the workers have gone too
    assert helpers
    assert_whole_then_finish(db, sample_db)


@posix_only
@pytest.mark.parametrize("seconds", [0, 0.05])
def test_ctrl_c_leaves_whole_games(db, sample_db, seconds):
    with start(db, "--workers", "2", start_new_session=True) as process:
        after_batches(process, 2)
        time.sleep(seconds)
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Interrupted" in errors
    assert "Traceback" not in errors
    assert_whole_then_finish(db, sample_db)


def test_a_dying_worker_is_reported_and_loses_nothing(db, sample_db):
    with start(db, "--workers", "2") as process:
        children = psutil.Process(process.pid).children
        # Workers have a second thread, which Python's own helper processes lack.
        while not (workers := [child for child in children() if child.num_threads() > 1]):
            time.sleep(0.02)
        workers[-1].kill()
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 1
    assert errors.endswith("Error: A worker process died. Run ingest again to finish.\n")
    assert_whole_then_finish(db, sample_db)


@posix_only
@pytest.mark.parametrize("limit_bytes", [5000, 300_000, 900_000])
def test_a_full_disk_is_reported_and_loses_nothing(db, sample_db, limit_bytes):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit_bytes, limit_bytes))

    with start(db, preexec_fn=fill) as process:
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 1
    assert errors.splitlines()[-1].startswith("Error: Cannot use")
    assert "Traceback" not in errors
    ingest([], db)
    assert_whole_then_finish(db, sample_db)
    assert [path.name for path in db.parent.iterdir()] == [db.name]


def test_two_ingests_at_once(db, sample_db):
    with start(db) as one, start(db) as other:
        assert [process.wait(120) for process in (one, other)] == [0, 0]
    assert content(db) == content(sample_db)


def test_a_file_that_vanishes_midway(tmp_path, db):
    files = [save(tmp_path / f"in/{n}.rep", duel(seed=n)) for n in range(3)]
    summary = ingest(
        tmp_path / "in", db, workers=1, on_progress=lambda *_: files[2].unlink(missing_ok=True)
    )
    assert summary.added == 2
    with pytest.raises(FileNotFoundError) as missing:
        files[2].stat()
    assert [note.message for note in summary.failed] == [
        f"Cannot be read: {missing.value.strerror.rstrip('.')}."
    ]


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return packed.getvalue()


def test_archives_that_unpack_too_far(tmp_path, db, monkeypatch):
    monkeypatch.setattr(file_finder, "_FREE_BYTES", 1 << 20)
    zeros = b"\0" * 12 + b"reRS" + bytes(8 << 20)
    write(tmp_path / "in/flat.zip", zipped(a_rep=zeros))
    write(
        tmp_path / "in/hidden.zip",
        zipped(**{f"{n}_rep_gz": gzip.compress(zeros) for n in range(50)}),
    )
    save(tmp_path / "in/good.rep", duel())
    summary = ingest(tmp_path / "in", db)
    assert summary.added == 1
    assert 2 <= len(summary.failed) <= 4
    assert all("200 times its size" in note.message for note in summary.failed)


def test_records_above_the_limits(tmp_path, db, monkeypatch):
    monkeypatch.setattr(source, "MAX_LINES", 100)
    write(tmp_path / "in/long.csv", "winner,loser\nA,B\n" + "x" * (source.MAX_LINE_LENGTH + 1))
    write(tmp_path / "in/many.csv", "winner,loser\n" + "A,B\n" * 101)
    long, many = ingest(tmp_path / "in", db).failed
    assert "1,048,576 characters" in long.message
    assert "100 lines" in many.message


@pytest.mark.parametrize("code_page", ["cp1252", "cp949"])
def test_a_narrow_console(tmp_path, db, code_page):
    save(tmp_path / "Łódź 이영호/a.rep", duel("이영호", "Łukasz"))
    write(tmp_path / "Łódź 이영호/b.rep", "no")
    assert (
        "Łódź 이영호" in comsat("ingest", tmp_path, "--db", db, PYTHONIOENCODING=code_page).stderr
    )
    assert "Łukasz" in comsat("standings", "--db", db, PYTHONIOENCODING=code_page).stdout
    assert (
        subprocess.run(
            [*COMSAT, "--help"],
            env=os.environ | {"PYTHONIOENCODING": code_page},
            capture_output=True,
        ).returncode
        == 0
    )


def test_a_message_that_quotes_half_a_surrogate_pair_stops_nothing(tmp_path, db):
    line = '{"mapHash":"0a","myStrategy":[],"enemyStrategy":[],"won":%s}\n'
    write(tmp_path / "in/stardust_Bob.json", line % "true" + line % '"\\ud800"')
    summary = ingest(tmp_path / "in", db)
    assert (summary.total_games, summary.damaged) == (1, 1)
    assert "\\ud800" in queries.sql(db, "SELECT message FROM sources").item()
