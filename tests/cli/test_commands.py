import csv
import json
import os
import subprocess
import sys
from datetime import date

import pytest
from rich.cells import cell_len

from comsat import queries
from comsat.warehouse import WarehouseError, ingest
from tests.support import COMSAT, SAMPLES, comsat, duel, save

GAME = SAMPLES / "02_Ironclad_vs_Mutaflock.rep"


def test_help_loads_nothing_heavy():
    script = "import sys, comsat.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "typer" in loaded
    assert not {"numba", "numpy", "polars", "duckdb", "plotly", "fastapi"} & set(loaded)


@pytest.mark.parametrize(
    ("command", "flag"),
    [([], "--version"), (["ingest"], "--strict"), (["metagame", "solve"], "--help")],
)
def test_help_shows_no_value_after_a_flag(command, flag):
    words = comsat(*command, "--help").stdout
    assert flag in words
    assert "bool" not in words


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("DATE 'infinity'", "infinity"),
        ("DATE '12000-01-01'", "12000-01-01"),
        ("TIMESTAMP '-infinity'", "-infinity"),
        ("'infinity'::TIMESTAMP_NS", "infinity"),
        ("TIME '24:00:00'", "24:00:00"),
        ("[{day: DATE 'infinity'}]", "[{'day': infinity}]"),
        ("MAP {1: [DATE 'infinity']::DATE[1]}", "{1=[infinity]}"),
        (f"{2**128 - 1}::UHUGEINT", str(2**128 - 1)),
    ],
)
def test_sql_gives_as_text_what_python_lacks(sample_db, value, text):
    rows = queries.sql(sample_db, f"SELECT DATE '2024-02-13', {value}").rows()
    assert rows == [(date(2024, 2, 13), text)]


def test_sql_explains_only_what_reads(sample_db, tmp_path):
    assert "game_rows" in "".join(queries.sql(sample_db, "EXPLAIN FROM games")["plan"])
    assert queries.sql(sample_db, "explain analyze select 1").height
    with pytest.raises(queries.QueryError, match="only reads"):
        queries.sql(sample_db, f"EXPLAIN ANALYZE COPY games TO '{tmp_path / 'games.csv'}'")


def test_a_warehouse_cannot_be_in_memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(WarehouseError, match="is a file"):
        ingest([], ":memory:")
    assert not list(tmp_path.iterdir())


def test_what_the_system_refuses_is_one_line(tmp_path):
    done = comsat("ingest", "x" * 300, cwd=tmp_path)
    assert (done.returncode, done.stderr[:7], done.stderr.count("\n")) == (1, "Error: ", 1)


def test_a_build_that_is_cut_short_blames_no_computer():
    replay = SAMPLES / "04_Ironclad_vs_Goonsquad.rep"
    assert "Nothing but workers by 0:20." in comsat("build-order", replay, "--until", "0:20").stdout
    for_bot = comsat("build-order", replay, "--until", "0", "--format", "kasobot")
    assert "before the first step" in for_bot.stderr


def test_a_name_is_found_without_the_space_at_its_end(tmp_path, db):
    ingest(save(tmp_path / "a.rep", duel("H4 ", "H7")), db)
    assert queries.opponents(db, "h4")["opponent"].to_list() == ["H7"]


def test_a_question_about_opponents_says_whose_it_is(sample_db):
    done = comsat("timings", "--player", "Ironclad", "--only", "air", "--db", sample_db)
    assert "timings of Ironclad's opponents" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("output", ["csv", "json"])
def test_a_terminal_gets_no_control_codes(sample_db, output):
    query = "SELECT 'a' || chr(27) || chr(7) || chr(155) || chr(8238) || 'z' AS name"
    screen, terminal = os.openpty()
    subprocess.run([*COMSAT, "sql", query, "--format", output, "--db", sample_db], stdout=terminal)
    shown = os.read(screen, 1000).decode()
    os.close(screen), os.close(terminal)
    assert "z" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


def test_ctrl_c_during_the_imports_is_no_traceback():
    script = """
import sys
class Interrupting:
    def find_spec(self, name, *_):
        if name == "typer":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting())
from comsat.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_ingest_sums_up_and_strict_fails_on_a_bad_file(tmp_path):
    save(tmp_path / "in/a.rep", duel())
    (tmp_path / "in/empty.rep").touch()
    first = comsat("ingest", "in", cwd=tmp_path)
    assert first.returncode == 0
    assert "1 added, 0 already known, 0 skipped, 1 failed" in first.stdout
    assert "empty file" in first.stderr
    assert comsat("ingest", "in", "--strict", cwd=tmp_path).returncode == 1


def test_inspect_as_json(tmp_path):
    facts = json.loads(
        comsat("inspect", save(tmp_path / "a.rep", duel()), "--format", "json").stdout
    )
    assert (facts["map"], facts["frames"], facts["command_count"]) == ("Twin Mesa 1.1", 3000, 23)
    assert [(p["name"], p["race"], p["observer"], p["result"]) for p in facts["players"]] == [
        ("Ann", "Terran", False, "win"),
        ("Bob", "Terran", False, "loss"),
    ]


def test_names_stay_text_in_every_format(tmp_path, db):
    comsat("ingest", save(tmp_path / "a.rep", duel("이영호", "=1+1")), "--db", db)

    def standings(output):
        return comsat(
            "standings", "--format", output, COMSAT_DB=str(db), PYTHONIOENCODING="cp1252"
        ).stdout

    assert [row["player"] for row in json.loads(standings("json"))] == ["이영호", "=1+1"]
    assert [row["player"] for row in csv.DictReader(standings("csv").splitlines())] == [
        "이영호",
        "'=1+1",
    ]
    assert len({cell_len(line) for line in standings("table").splitlines()}) == 1


def test_build_order_as_kasobot_json():
    printed = comsat("build-order", GAME, "--player", "Ironclad", "--format", "kasobot").stdout
    items = json.loads(printed)["items"]
    assert list(items[0]) == ["name", "id", "type", "supply", "frame"]
    depot = next(item for item in items if item["type"] == 2)
    assert (depot["name"], depot["id"], depot["supply"]) == ("Terran_Supply_Depot", 109, 18)


def test_the_table_reads_like_a_posted_build():
    heading, _, _, *rows = (
        comsat("build-order", GAME, "--player", "Ironclad", "--until", "2:00")
        .stdout.strip()
        .splitlines()
    )
    assert heading.startswith("Ironclad (Terran): Siege Expand")
    posted = [(row.split()[0], row.split(maxsplit=2)[2]) for row in rows[:2]]
    assert posted == [("9", "Supply Depot"), ("12", "Barracks")]
    assert "SCV" in comsat("build-order", GAME, "--workers").stdout


def test_explain_gives_every_order_a_verdict(sample_db):
    game_id = json.loads(comsat("games", "--db", sample_db, "--format", "json").stdout)[0][
        "game_id"
    ]
    rows = json.loads(
        comsat("build-order", game_id, "--db", sample_db, "--explain", "--format", "json").stdout
    )
    assert {"started", "no minerals"} <= {row["verdict"] for row in rows}
    assert all(row["reason"] for row in rows)


def test_own_opening_rules_from_a_file_that_powershell_wrote(tmp_path):
    rules = '[[opening]]\r\nname = "팩더블"\r\nrace = "Terran"\r\nwhen = ["factory"]\r\n'
    (tmp_path / "mine.toml").write_bytes(rules.encode("utf-16"))
    assert (
        "(Terran): 팩더블"
        in comsat("build-order", GAME, "--openings", tmp_path / "mine.toml").stdout
    )


def test_build_order_until_a_time():
    printed = comsat("build-order", GAME, "--until", "2:00", "--format", "csv").stdout
    rows = list(csv.DictReader(printed.splitlines()))
    assert {row["player"] for row in rows} == {"Ironclad", "Mutaflock"}
    assert 2500 < max(int(row["frame"]) for row in rows) <= 2858


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["standings"], "comsat ingest"),
        (["dashboard", "--export", "site"], "comsat ingest"),
        (["inspect", "gone.rep"], "No such file"),
        (["build-order", GAME, "--player", "Ironcald"], "Did you mean 'Ironclad'"),
        (["build-order", GAME, "--format", "kasobot"], 'or --player "Mutaflock"'),
    ],
)
def test_an_expected_failure_is_one_line(tmp_path, arguments, words):
    done = comsat(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert words in done.stderr


def test_a_closed_pipe_is_no_error_to_report(sample_db):
    command = [*COMSAT, "sql", "FROM build_steps", "--format", "csv", "--db", sample_db]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"game_id,")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_worst_opponent_can_come_first(sample_db):
    done = comsat(
        "opponents", "--player", "Lingstorm", "--worst-first", "--db", sample_db, "--format", "json"
    )
    rates = [row["win_rate"] for row in json.loads(done.stdout)]
    assert rates == sorted(rates) != rates[::-1]
