"""Runs the main job in an empty folder. Given a wheel or a URL, pip first installs from that."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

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

    command = [*program, "dashboard", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=work, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            for path, words in {
                "player?name=Ironclad": b"Mutaflock",
                f"game/{games[0]['game_id']}": b"Barracks",
                "static/plotly.min.js": b"plotly.js",
                "static/comsat.css": b"table",
            }.items():
                assert words in build_opener(ProxyHandler({})).open(url + path).read(), path
        finally:
            server.terminate()
print("The main job runs on", sys.platform, *wheel_or_url)
