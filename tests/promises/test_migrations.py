"""A warehouse written by a release opens, whole, in every later one.

Migrated warehouses are compared with each other, never with today's inference. All of them were
written from the same samples by the same analysis.
"""

import gzip
import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest

from comsat import queries
from comsat.warehouse import SCHEMA_VERSION, connect, ingest
from tests.records.files import write
from tests.support import comsat, content, duel, save
from tools.keep_warehouse import fingerprint

FIXTURES = Path(__file__).parent / "warehouses"
# Add a line for each new migration, and never change one.
LANDED = {
    "001_schema.sql": "02e2078e4b9280b05fa4fcb71bd7a24f1e0f006b1fee0fdf9a2fc1aa3a008643",
    "002_meetings.sql": "4653b6be226afd8fa7511c068ca80ffcbf3a93e8edfd5b4704c4cb6579b156c2",
    "003_firsts.sql": "41774df68e96d2b76d1ddd7bfeefde8e0265f905c2b4532a3111480ac89b56c3",
    "004_crosstables.sql": "9997a607030fc281a40e814571146521ef75f04869456c96ddd7f3a3d40b7897",
    "005_stories.sql": "6a5cfc7109ed50534d6190c1e809fce367b7453f84883a1faad7259ba4d493fb",
    "006_scouting.sql": "b66d12413cef6cfe3936eb801cd729c45966043c1d66fe2878c1f3891a9df67b",
    "007_traces.sql": "9223a2a4a769f75d34a1ea720f3965e81fa3f6af35294735dc3d52ca703d4470",
    "008_mechanics.sql": "8a305dffc818b85a206ffd2cb32f99ef5881f0d89b2b30bd3cce1bde9f9fd7ae",
}


def unpacked(version, db):
    return write(db, gzip.decompress((FIXTURES / f"format-{version}.duckdb.gz").read_bytes()))


@pytest.fixture(scope="module")
def format_3(tmp_path_factory):
    return unpacked(3, tmp_path_factory.mktemp("released") / "format-3.duckdb")


def test_no_landed_migration_is_edited():
    scripts = files("comsat.warehouse.storage").joinpath("migrations").iterdir()
    assert {s.name: hashlib.sha256(s.read_bytes()).hexdigest() for s in scripts} == LANDED


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
def test_a_released_warehouse_opens_whole(version, db):
    unpacked(version, db)
    expected = json.loads((FIXTURES / f"format-{version}.json").read_bytes())
    assert expected["games"]["rows"] == 60
    with connect(db) as connection:
        for table, facts in expected.items():
            assert fingerprint(connection, table, facts["columns"]) == facts, table
    assert queries.opponents(db, "Ironclad")["games"].sum() == 20
    assert queries.advise(db, "Ironclad", "Mutaflock")[0].next.openings.height
    assert ingest(save(db.parent / "new.rep", duel()), db).total_games == 61


def test_a_format_1_warehouse_answers_as_a_later_one(db, format_3):
    unpacked(1, db)
    assert "Upgrading" in comsat("standings", "--db", db).stderr
    old = content(db)
    assert (old["meeting_rows"], old["minute_actions"]) == (content(format_3)["meeting_rows"], [])


@pytest.mark.parametrize("version", [1, 3, 4])
def test_a_replay_of_an_older_warehouse_is_renewed(version, db):
    """It is one of the samples that those warehouses were written from."""
    replay, clean = FIXTURES / "01_Ironclad_vs_Bunkerhead.rep", db.with_name("clean.duckdb")
    ingest(replay, clean)
    assert ingest(replay, unpacked(version, db)).new_games == 0
    renewed, expected = content(db), content(clean)
    for table in ("minute_actions", "build_steps", "events", "states"):
        assert set(renewed[table]) >= set(expected[table]) != set(), table


def test_a_format_2_warehouse_gives_the_timings_of_a_later_one(db, format_3):
    unpacked(2, db)
    timings = queries.timings(db, "Mutaflock")
    assert "Zerg_Spawning_Pool" in timings["name"]
    assert timings.equals(queries.timings(format_3, "Mutaflock"))
    assert content(db)["report_firsts"] == content(format_3)["report_firsts"]


def test_threads_upgrade_a_warehouse_once(db):
    unpacked(1, db)
    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(lambda _: queries.standings(db).height, range(6))) == {6}


def test_an_older_warehouse_that_is_read_only_opens_unchanged(db, monkeypatch):
    old = unpacked(1, db).read_bytes()
    monkeypatch.setattr(os, "access", lambda path, _: path != db)  # root may write anything
    assert queries.opponents(db, "Ironclad")["games"].sum() == 20
    assert db.read_bytes() == old
