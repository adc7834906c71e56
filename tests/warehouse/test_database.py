import subprocess
import sys

import duckdb
import pytest

from comsat.queries import sql
from comsat.warehouse import SCHEMA_VERSION, WarehouseError, connect, ingest
from comsat.warehouse.storage import database
from tests.support import COMSAT, duel, save


@pytest.fixture
def filled(tmp_path, db):
    ingest(save(tmp_path / "a.rep", duel()), db)
    return db


def next_release(monkeypatch, script):
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, script))
    monkeypatch.setattr(database, "SCHEMA_VERSION", SCHEMA_VERSION + 1)


def test_even_a_query_migrates_an_older_warehouse(filled, monkeypatch):
    next_release(monkeypatch, "ALTER TABLE game_rows ADD COLUMN stars INTEGER DEFAULT 5")
    assert sql(filled, "SELECT stars, version FROM game_rows, comsat_schema").rows() == [
        (5, SCHEMA_VERSION + 1)
    ]


def test_a_failed_migration_changes_nothing(filled, monkeypatch):
    next_release(monkeypatch, "DELETE FROM game_rows; SELECT error('interrupted')")
    with pytest.raises(duckdb.Error, match="interrupted"):
        sql(filled, "FROM games")
    monkeypatch.undo()
    assert sql(filled, "FROM games").height == 1


def test_a_newer_warehouse_is_refused_untouched(filled):
    with connect(filled, write=True) as connection:
        connection.execute("UPDATE comsat_schema SET version = version + 1")
    before = filled.read_bytes()
    with pytest.raises(WarehouseError, match="newer Comsat"):
        ingest([], filled)
    assert filled.read_bytes() == before


def test_other_files_are_refused_untouched(tmp_path):
    with duckdb.connect(tmp_path / "mine.duckdb") as connection:
        connection.execute("CREATE TABLE recipes (name TEXT)")
    (tmp_path / "results.csv").write_text("winner,loser\n")
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(WarehouseError, match="Name another file"):
            ingest([], path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    "name", ["games.duckdb", "players.db", "temp.duckdb", "새 폴더/it's.duckdb"]
)
def test_any_file_name_will_do(tmp_path, name):
    ingest(save(tmp_path / "a.rep", duel()), tmp_path / name)
    assert (
        sql(tmp_path / name, "SELECT players.name FROM games JOIN players USING (game_id)").height
        == 2
    )


def test_a_query_waits_for_a_writer_and_says_so(filled):
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, filled], **pipes) as writer:
        writer.stdout.readline()
        with subprocess.Popen([*COMSAT, "standings", "--db", filled], **pipes) as reader:
            assert b"Waiting" in reader.stderr.readline()
            writer.communicate(b"\n")
            assert b"Ann" in reader.communicate()[0]


def test_every_public_column_is_documented(filled):
    undocumented = sql(
        filled,
        """SELECT table_name, column_name FROM duckdb_columns()
           JOIN (SELECT table_name, comment AS about FROM duckdb_tables()
                 UNION SELECT view_name, comment FROM duckdb_views()) USING (table_name)
           WHERE database_name = current_database() AND NOT internal AND comment IS NULL
           AND coalesce(about, '') NOT LIKE 'Internal.%'""",
    )
    assert undocumented.rows() == []
