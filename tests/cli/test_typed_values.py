"""Whatever a person types for an option, the command answers or says what is wrong."""

import random
import shutil
from contextlib import suppress

import pytest
import typer
from typer.testing import CliRunner

from comsat.broodwar import ComsatError
from comsat.cli.app import app
from tests.support import SAMPLES
from tests.test_project import commands

REPLAY = str(SAMPLES / "04_Ironclad_vs_Goonsquad.rep")
ODD = (
    *("", " ", "0", "-1", "1", "999999999", "9" * 30, "1,000", "1.5", "1e9", "nan", "²", "٣"),
    *("0:00", "0:60", "9999:59", "1:00:00", "0001-01-01", "9999-12-31", "2024-02-30"),
    *("'", '"', "%", "\\", "*", "[", "(", "{0}", "$1", ".", "a/b", "x" * 300, "\udcff", "\n"),
    *("TvT", "ZvZvZ", "이영호", "Ironclad", "Lingstorm", "pool", "scv", "stim", "a=b"),
    *("hive@0", "no pool@1", "99 gate@99:00", "empty.json", "empty.rep", "folder", REPLAY),
)
# What each needs before its other options matter.
USUAL = {
    "advise": "--player Lingstorm",
    "alias": "Ironclad Tinclad",
    "book": "--out book --race Terran --count 1 --player Ironclad --opponent Goonsquad",
    "build-order": REPLAY,
    "check-build": "build.json",
    "compare": f"{REPLAY} build.json",
    "counter": "--opponent Lingstorm --race Zerg --out counter.json --evaluations 1 --map Mesa",
    "dashboard": "--export site --map nowhere",
    "export": "tables",
    "forget": "--dry-run --missing",
    "ingest": "empty.rep",
    "inspect": REPLAY,
    "metagame solve": "--draws 2",
    "metagame tournament": "--matches 2 --repetitions 2",
    "opponents": "--player Ironclad",
    "predict completion": "pool --hp 180 --frame 1802",
    "predict plan": "--opponent Goonsquad",
    "progress": "--player Ironclad --at 11",
    "sql": "SELECT(1)",
}
COMMANDS = dict(commands(typer.main.get_command(app)))
# These would reach for other computers, or write a whole site.
LEFT_OUT = {"ingest": {"--scheduler"}, "dashboard": {"--map", "--export", "--host", "--port"}}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_value_ends_in_a_traceback(name, sample_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(sample_db, "comsat.duckdb")
    for file in ("empty.json", "empty.rep"):
        (tmp_path / file).touch()
    (tmp_path / "folder").mkdir()
    runner, chance = CliRunner(), random.Random(name)
    arguments = ["build-order", REPLAY, "--player", "Ironclad", "--format", "kasobot"]
    (tmp_path / "build.json").write_text(runner.invoke(app, arguments).stdout)
    usual = USUAL.get(name, "").replace(REPLAY, "REPLAY").split()
    usual = [REPLAY if word == "REPLAY" else word for word in usual]
    options = [p for p in COMMANDS[name].params if p.opts[0] not in LEFT_OUT.get(name, ())]
    for _ in range(10):
        words = list(usual)
        for option in chance.sample(options, min(len(options), chance.choice([1, 1, 2]))):
            if not option.opts[0].startswith("-"):
                words[:1] = [chance.choice(ODD)] if name != "dashboard" else words[:1]
            else:
                words += [option.opts[0]] + [chance.choice(ODD)] * (not option.is_flag)
        try:
            with suppress(ComsatError, OSError):  # `run` prints these in one line
                runner.invoke(app, [*name.split(), *words], catch_exceptions=False)
        except BaseException as error:
            error.add_note(f"comsat {name} {words}")
            raise
