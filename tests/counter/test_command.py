"""`comsat counter` and its function, on the samples."""

import json

import pytest

from comsat import queries
from comsat.analytics import play_build
from comsat.broodwar import ComsatError
from comsat.parsers import parse_builds
from comsat.warehouse import ingest
from tests.support import SAMPLES, comsat


def test_it_writes_a_build_that_passes_the_check_and_spares_other_files(sample_db, tmp_path):
    out = tmp_path / "new" / "counter.json"
    asked = "counter", "--opponent", "lingstorm", "--race", "T", "--bot", "steamhammer"
    asked += "--evaluations", 20, "--out", out, "--db", sample_db
    done = comsat(*asked)
    assert done.returncode == 0, done.stderr
    for words in ("simulated", "4 Pool into Zerglings", "Zerglings with", "later games, unseen"):
        assert words in done.stdout
    assert "Lingstorm's 8 builds against Terran" in done.stderr
    assert comsat("check-build", out, "--bot", "steamhammer").returncode == 0
    written = out.read_text("utf-8")
    assert "Lingstorm" in json.loads(written)["Strategy"]["EnemySpecificStrategy"]

    out.write_text("mine")
    refused = comsat(*asked)
    assert (refused.returncode, refused.stderr.count("\n"), out.read_text()) == (1, 1, "mine")
    again = comsat(*asked, "--force", "--json")
    assert json.loads(again.stdout)["file"] == out.read_text("utf-8") == written


@pytest.mark.parametrize(
    ("race", "bot"),
    [
        *(("Zerg", bot) for bot in (None, "steamhammer-2", "ualbertabot")),
        ("Protoss", "locutus"),
        ("Terran", "kasobot"),
    ],
)
def test_each_bot_plays_its_file(sample_db, race, bot):
    ticks = []
    found = queries.counter(
        *(sample_db, "Bunkerhead", race),
        bot=bot,
        evaluations=40,
        map="Twin Mesa",
        on_progress=lambda *tick: ticks.append(tick),
    )
    [build] = parse_builds(found.text)
    play = play_build(build, bot=bot)
    assert (build.race, play.faults) == (race, [])
    assert [one.frame for one in play.started] == found.steps["frame"].to_list()
    assert ticks == [(done, 40) for done in range(1, 41)]


def test_it_starts_from_nothing_where_my_race_has_no_build(db):
    ingest(SAMPLES / "04_Ironclad_vs_Goonsquad.rep", db)
    found = queries.counter(db, "Goonsquad", "Zerg", evaluations=100)
    assert found.scores["kind"].to_list() == ["counter"]
    assert "no build against Zerg" in found.notes[0]
    assert "no Zerg build is known" in found.notes[1]
    assert found.steps.height > 20
    for _ in range(2):  # its own file is no obstacle
        queries.write_counter(found, db.with_name("counter.json"))


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"since": "2100-01-01"}, "Lingstorm has no build that fits"),
        ({"race": "Elf"}, "not a race"),
        ({"bot": "locutus"}, "plays only Protoss"),
        ({"matchup": "ZvT"}, "your race first"),
        ({"evaluations": 0}, "evaluations"),
        ({"seed": -1}, "seed"),
    ],
)
def test_what_cannot_be_answered_is_explained(sample_db, asked, words):
    with pytest.raises(ComsatError, match=words):
        queries.counter(sample_db, "Lingstorm", **{"race": "Terran"} | asked)
