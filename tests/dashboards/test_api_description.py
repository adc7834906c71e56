import asyncio
import json

import jsonschema
import pytest
from mcp import Client as Assistant
from mcp import StdioServerParameters
from openapi_spec_validator import validate

from comsat import queries
from comsat.dashboards.visit import Visit
from tests.dashboards.client import _ASIDE, Client
from tests.support import COMSAT
from tools.api_columns import examples


def test_the_description_is_valid_and_has_what_the_code_reads(sample_db, monkeypatch):
    client, read, get = Client(sample_db), set(), Visit.get
    description = client.get("/openapi.json").json()
    validate(description)
    asked = [(f"/api/{name}", given) for name, given in examples(sample_db)]
    assert description["paths"].keys() == {path for path, _ in asked}
    monkeypatch.setattr(Visit, "get", lambda visit, name: read.add(name) or get(visit, name))
    for path, given in asked:
        parameters = {one["name"]: one for one in description["paths"][path]["get"]["parameters"]}
        for needed in (name for name, one in parameters.items() if one.get("required")):
            assert client.get(path, **{k: v for k, v in given.items() if k != needed}).status == 404
        read.clear()
        answer = client.get(path, **given)
        assert answer.status == 200
        rows = description["components"]["schemas"][path.removeprefix("/api/")]
        rows["items"]["additionalProperties"] = False  # if one fails, run tools.api_columns
        jsonschema.validate(answer.json(), rows)
        if path not in ("/api/matches", "/api/games"):  # whose pages have facets of their own
            assert read - {"question"} <= parameters.keys(), path
        assert given.keys() <= parameters.keys(), path


@pytest.fixture(scope="module")
def asked(sample_db, tmp_path_factory):
    secret = tmp_path_factory.mktemp("private") / "secret.csv"
    secret.write_text("a\n1\n")
    calls = {
        "opponents": ("opponents", {"player": "ironclad", "duels": True}),
        "planets": ("standings", {"game": "planetwars"}),
        "long": ("sql", {"query": "SELECT * FROM range(1000)", "offset": 700}),
        "columns": ("tables", {"table": "players"}),
        "unknown": ("report", {"opponent": "Nobody"}),
        "misspelt": ("games", {"plyer": "Ironclad"}),
        "newest": ("games", {"limit": 1}),
        "unsaid": ("fights", {}),
        "unsorted": ("games", {"sort": "colour"}),
        "write": ("sql", {"query": "DELETE FROM players"}),
        "file": ("sql", {"query": f"FROM '{secret}'"}),
    }

    async def ask():
        server = StdioServerParameters(
            command=COMSAT[0], args=[*COMSAT[1:], "mcp", "--db", str(sample_db)]
        )
        async with Assistant(server) as assistant:
            answers = {key: await assistant.call_tool(*call) for key, call in calls.items()}
            return answers | {"tools": (await assistant.list_tools()).tools}

    return _ASIDE.submit(asyncio.run, ask()).result()


def test_an_assistant_gets_the_queries_answers(asked, sample_db):
    def answer(key):
        return json.loads(asked[key].content[0].text)

    assert all(tool.annotations.read_only_hint and tool.description for tool in asked["tools"])
    assert (
        answer("opponents")["rows"]
        == queries.opponents(sample_db, "Ironclad", duels=True).to_dicts()
    )
    assert answer("planets")["rows"][0]["player"] == "Sniper"
    assert answer("long") == {"total_rows": 1000, "rows": [{"range": n} for n in range(700, 900)]}
    assert (answer("newest")["total_rows"], len(answer("newest")["rows"])) == (60, 1)
    assert "result" in [row["name"] for row in answer("columns")["rows"]]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("unknown", "No player"),
        ("misspelt", "plyer"),
        ("unsaid", "fights needs 'game'"),
        ("unsorted", "One can sort by game_id"),
        ("write", "only reads"),
        ("file", "disabled"),
    ],
)
def test_an_assistant_is_told_why_not(asked, key, words):
    assert asked[key].is_error
    assert words in asked[key].content[0].text
