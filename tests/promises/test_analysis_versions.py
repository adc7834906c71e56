"""An analysis whose output changes gets a new version, and ingest renews only what is stale."""

import json
import re
import shutil

import pytest

from comsat import queries
from comsat.warehouse import connect, ingest
from comsat.warehouse.versions import VERSIONS
from tests.promises import analysis_outputs
from tests.promises.analysis_outputs import RECORDED, hashes, problems
from tests.records.files import write
from tests.support import COPIES, SAMPLES, content


def check_against_the_record(db):
    recorded, (inputs, outputs) = json.loads(RECORDED.read_bytes()), hashes(db)
    assert problems(recorded, VERSIONS, inputs, outputs) == []
    assert {
        name: (entry["version"], entry["outputs"].get(inputs)) for name, entry in recorded.items()
    } == {name: (VERSIONS[name], outputs[name]) for name in VERSIONS}, analysis_outputs.__doc__


def test_outputs_for_made_up_files_are_those_of_their_version(tmp_path):
    check_against_the_record(analysis_outputs.made_up_warehouse(tmp_path))


def test_outputs_for_real_files_are_those_of_their_version(shared_data, tmp_path):
    check_against_the_record(analysis_outputs.real_warehouse(tmp_path))


def test_every_table_of_findings_belongs_to_an_analysis(sample_db):
    of_files = {"source_paths", "former_paths", "skipped_files"}
    given = {"aliases", "settings", "items", "comsat_schema"}
    tables = queries.sql(sample_db, "FROM duckdb_tables WHERE NOT temporary")["table_name"]
    hashed = re.findall(r"FROM (\w+)", repr(analysis_outputs.OUTPUTS))
    assert set(tables) - of_files - given - COPIES.keys() == set(hashed)


@pytest.mark.parametrize(
    ("version", "output", "is_allowed"),
    [(2, "old", True), (2, "new", False), (3, "new", False), (1, "new", False), (6, "new", True)],
)
def test_a_changed_output_needs_a_version_above_all_others(version, output, is_allowed):
    recorded = {"builds": {"version": 2, "outputs": {"in": "old"}}, "plans": {"version": 5}}
    found = problems(recorded, {"builds": version}, "in", {"builds": output})
    assert found == ([] if is_allowed else ["'builds' has changed. Give it version 6."])


@pytest.fixture(scope="module")
def ingested(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stale")
    replays = sorted(SAMPLES.glob("0[12]_*.rep"))
    table = write(folder / "results.csv", "winner,loser\nAnn,Bob\n")
    ingest([*replays, table], folder / "clean.duckdb")
    return folder / "clean.duckdb", content(folder / "clean.duckdb")


@pytest.mark.parametrize(
    ("analysis", "damage", "files_read"),
    [
        ("parsing", "DELETE FROM report_chat", 2),
        ("summary", "UPDATE report_players SET apm = 1 WHERE has_build", 2),
        ("builds", "DELETE FROM report_orders", 2),
        ("plans", "UPDATE report_players SET refinery_frame = 1 WHERE has_build", 2),
        ("story", "DELETE FROM report_states", 2),
        ("records", "UPDATE players SET result = 'draw' WHERE name = 'Ann'", 1),
        ("openings", "UPDATE report_players SET opening = 'Old' WHERE has_build", 0),
        ("matching", "DELETE FROM game_rows", 0),
    ],
)
def test_only_what_is_stale_is_renewed(ingested, db, monkeypatch, analysis, damage, files_read):
    clean_db, clean = ingested
    shutil.copy(clean_db, db)
    with connect(db, write=True) as connection:
        connection.execute(damage)
        if analysis == "openings":
            connection.execute(damage.replace("report_players", "players"))
    monkeypatch.setitem(VERSIONS, analysis, max(VERSIONS.values()) + 1)
    assert ingest([], db).renewed == files_read
    assert content(db) | {"sources": None} == clean | {"sources": None}
    before = db.read_bytes()
    assert ingest([], db).renewed == 0
    assert db.read_bytes() == before
