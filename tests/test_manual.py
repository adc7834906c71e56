"""The manual's commands, run on the samples under the names that it uses."""

import re
import shlex
import shutil

import pytest

from tests.support import ROOT, SAMPLES, comsat, serving

STAND_INS = {"MyBot": "Lingstorm", "Rival": "Mutaflock", "path/to/replays": "replays"}


def commands_of(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S)
    lines = [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]
    return [
        [STAND_INS.get(word, word) for word in line[1:]] for line in lines if line[:1] == ["comsat"]
    ]


PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if commands_of(page)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_run(page, tmp_path, sample_db, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(sample_db, "comsat.duckdb")
    for folder in ("replays", "sample_replays"):
        shutil.copytree(SAMPLES, folder)
    shutil.copytree(SAMPLES / "Lingstorm", "bwapi-data")
    shutil.make_archive("tournament", "zip", SAMPLES)
    for file in ("game.rep", "LastReplay.rep"):
        shutil.copy(SAMPLES / "04_Ironclad_vs_Goonsquad.rep", file)
    for words in commands_of(page):
        if words[0] == "dashboard" and "--export" not in words:
            with serving(*words[1:]) as url:
                assert url.startswith("http://127.0.0.1:")
        else:
            done = comsat(*words)
            assert (done.returncode, bool(done.stdout.strip())) == (0, True), (words, done.stderr)
