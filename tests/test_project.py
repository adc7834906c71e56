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
        if p.is_file() and p.suffix != ".md"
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


def test_the_manual_has_no_command_option_or_name_that_the_code_lacks():
    known = dict(commands(typer.main.get_command(app)))
    options = {"--help", "--version"} | {
        option
        for command in known.values()
        for parameter in command.params
        for option in (*parameter.opts, *parameter.secondary_opts)
    }
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", manual)) <= options
    listed = re.findall(r"^\| `([a-z-]+(?: [a-z]+)?)", manual.partition("\n## ")[0], re.M)
    assert set(listed) == known.keys()
    for package, text in re.findall(
        r"## comsat\.(\w+)(.*?)(?=\n## |\Z)", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    ):
        names = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", text, re.M)))
        assert set(names) <= set(importlib.import_module(f"comsat.{package}").__all__), package
