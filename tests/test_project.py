import importlib
import re

import pytest
import typer

from comsat.analytics.builds.verdicts import Verdict
from comsat.cli.app import app
from tests.support import ROOT, SAMPLES
from tools.make_samples import sample_files

PACKAGES = ("broodwar", "parsers", "analytics", "warehouse", "queries", "dashboards")


def test_the_samples_are_what_their_script_writes():
    files = {
        p.relative_to(SAMPLES).as_posix(): p.read_bytes()
        for p in SAMPLES.rglob("*.*")
        if p.suffix != ".md"
    }
    assert files == sample_files()
    assert sum(map(len, files.values())) < 2_000_000


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def test_every_command_and_option_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    for name, command in commands(typer.main.get_command(app)):
        assert f"Example: comsat {name}" in command.help
        assert f"`{name}" in manual
        for option in (option for parameter in command.params for option in parameter.opts):
            assert not option.startswith("--") or option in manual


@pytest.mark.parametrize("package", PACKAGES)
def test_every_public_name_is_in_the_manual(package):
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    module = importlib.import_module(f"comsat.{package}")
    assert [name for name in module.__all__ if not re.search(rf"`{name}\b", manual)] == []


def test_every_verdict_is_in_the_manual():
    manual = (ROOT / "docs/build-orders.md").read_text("utf-8")
    assert [verdict for verdict in Verdict if f"`{verdict.words}`" not in manual] == []


def test_the_manuals_python_runs(tmp_path, monkeypatch, capsys):
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    monkeypatch.chdir(tmp_path)
    exec("".join(examples).replace("sample_replays", SAMPLES.as_posix()), {})
    assert "Mutaflock" in capsys.readouterr().out
