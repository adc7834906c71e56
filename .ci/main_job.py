"""Runs the main job in an empty folder. Given a wheel or a URL, pip first installs from that."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener


@contextmanager
def dashboard(program, folder):
    """A function that gets a path, or posts to it."""
    command = [*program, "dashboard", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+\d", server.stdout.readline())[0]
            opener = build_opener(ProxyHandler({}))
            yield lambda path, body=None: opener.open(
                Request(f"{url}/{path}", body, {"Origin": url})
            ).read()
        finally:
            server.terminate()


with tempfile.TemporaryDirectory() as scratch:
    program = [sys.executable, "-m", "comsat.cli"]
    if wheel_or_url := sys.argv[1:]:
        venv.create(Path(scratch, "venv"), with_pip=True)
        scripts = Path(scratch, "venv", "Scripts" if sys.platform == "win32" else "bin")
        subprocess.run([scripts / "pip", "install", "--quiet", *wheel_or_url], check=True)
        program = [scripts / "comsat"]
    work = Path(scratch, "work")
    shutil.copytree(Path(__file__).parents[1] / "sample_replays", work / "replays")

    def comsat(*arguments):
        return subprocess.check_output([*program, *arguments], cwd=work, encoding="utf-8")

    assert "holds 60 games" in comsat("ingest", "replays", "--strict", "--workers", "2")
    games = json.loads(comsat("games", "--player", "Ironclad", "--format", "json"))
    build = comsat(
        "build-order", games[0]["game_id"], "--player", "Ironclad", "--format", "kasobot"
    )
    assert "Terran_Barracks" in [item["name"] for item in json.loads(build)["items"]]

    with dashboard(program, work) as ask:
        for path, words in {
            "player?name=Ironclad": b"Mutaflock",
            f"game/{games[0]['game_id']}": b"Barracks",
            "static/plotly.min.js": b"plotly.js",
            "static/comsat.css": b"table",
        }.items():
            assert words in ask(path), path

    (first_run := Path(scratch, "first-run")).mkdir()
    with dashboard(program, first_run) as ask:
        assert b"Welcome" in ask("")
        ask("write/samples", b"")
        while (progress := json.loads(ask("progress")))["stage"] != "idle":
            time.sleep(0.3)
        assert progress["words"].startswith("Found 69 new games in 102 files"), progress
print("The main job runs on", sys.platform, *wheel_or_url)
