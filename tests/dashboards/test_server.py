import json
import re
import socket
from http.client import HTTPConnection

import pytest

from comsat.dashboards import server
from comsat.dashboards.api.questions import QUESTIONS
from tests.support import ROOT, comsat, serving


def get(url, path, host="localhost"):
    connection = HTTPConnection(url.removeprefix("http://"))
    connection.request("GET", path, headers={"Host": host})
    with connection.getresponse() as answer:
        status, body = answer.status, answer.read()
    connection.close()
    return status, body


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/", "localhost", 200),
        ("/", "elsewhere.invalid", 400),
        ("/", "192.0.2.7", 400),
        ("/api/standings", "localhost.elsewhere.invalid", 400),
        ("/player?name=Nobody", "localhost", 404),
        ("/player", "localhost", 404),
        ("/?since=yesterday", "localhost", 404),
        ("/?map=%27%3B+DROP+TABLE+games%3B--", "localhost", 200),
        ("/game/zzzzzz", "localhost", 404),
        ("/static/..%2Fapp.py", "localhost", 404),
        ("/api/sql?query=SELECT+1", "localhost", 404),
        ("/api/predict-completion?building=pool&hp=9999&frame=1", "localhost", 400),
    ],
)
def test_statuses(samples, path, host, status):
    assert get(samples, path, host)[0] == status


def test_every_question_is_in_the_manual_with_an_example_that_works(samples):
    examples = re.findall(r"\| `(/api/([\w-]+)\S*)` \|", (ROOT / "docs/api.md").read_text("utf-8"))
    assert {name for _, name in examples} == QUESTIONS.keys()
    game_id = json.loads(get(samples, "/api/games")[1])[0]["game_id"]
    traced = json.loads(get(samples, "/api/games?source=CherryVis")[1])[-2]["game_id"]
    planets = json.loads(get(samples, "/api/games?game=planetwars")[1])[0]["game_id"]
    for path, name in examples:
        path = path.replace("ID", game_id).replace("TRACED", traced).replace("PLANETS", planets)
        status, body = get(samples, path)
        assert status == 200, path
        assert json.loads(body) or name in ("chat", "aliases", "alias-suggestions", "alliances")


def test_a_port_in_use_is_explained(sample_db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = comsat("dashboard", "--db", sample_db, "--no-browser", "--port", port)
    assert done.returncode == 1
    assert "another --port" in done.stderr


def test_the_default_port_gives_way(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "DEFAULT_PORT", taken.getsockname()[1])
        with server._listen(server.LOOPBACK, None) as listener:
            assert listener.getsockname()[1] != server.DEFAULT_PORT


def test_another_host_lets_in_addresses_but_no_foreign_name(sample_db):
    """127.1 is short for 127.0.0.1, so it counts as another host and yet opens nothing up."""
    with serving("--db", sample_db, "--host", "127.1") as url:
        here = f"127.0.0.1:{url.rpartition(':')[2]}"
        hosts = "192.0.2.7:8050", socket.gethostname(), "elsewhere.invalid"
        assert [get(here, "/api/overview", host)[0] for host in hosts] == [200, 200, 400]
