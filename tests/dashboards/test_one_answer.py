"""The command, the page with its CSV, and the API give one answer."""

import csv
import html
import io
import json
import re
import zipfile

import pytest

from comsat import queries
from comsat.broodwar.serialising import percent
from comsat.warehouse import ingest
from tests.dashboards.client import Client, printed
from tests.records.files import write

FILTERS = [
    {},
    {"matchup": "TvZ"},
    {"matchup": "TvT"},
    {"map": "Twin Mesa"},
    {"since": "2026-01-10"},
    {"until": "2026-01-10"},
    {"source": "_vs_Lingstorm"},
    {"duels": 1, "played_out": 1},
]
PAIR = {"player": "Ironclad", "opponent": "Lingstorm"}
# The command, the question of the API, the page, its table, and whom they are about.
QUESTIONS = [
    ("games", "games", "games", "games", {}),
    ("standings", "standings", "", "standings", {}),
    ("opponents", "opponents", "player", "opponents", {"player": "Ironclad"}),
    ("metagame solve", "metagame", "metagame", "equilibrium", {}),
    ("plans", "plans", "opponent", "plans", PAIR),
    ("gas", "gas", "opponent", "gas", PAIR),
]


def options(given):
    for name, value in given.items():
        yield from ["--" + name.replace("_", "-"), value][: 1 if value == 1 else 2]


def rows_in(text):
    return list(csv.DictReader(text.splitlines()))


def assert_shown(shown, rows):
    """A page has an order of its own, and leaves out columns that tell nothing."""
    keys = list(shown[0]) if shown else []
    keys = [key for key in keys if key != "rank"]
    assert sorted([row[k] for k in keys] for row in shown) == sorted(
        [row[k] for k in keys] for row in rows
    )


@pytest.mark.parametrize("filters", FILTERS, ids=str)
def test_tables_agree_under_every_filter(client, sample_db, filters):
    compared = 0
    for command, question, page, table, whose in QUESTIONS:
        given = whose | filters
        out, _ = printed(*command.split(), *options(given), "--db", sample_db, "--format", "csv")
        rows = rows_in(out)
        assert rows_in(client.get(f"/api/{question}", **given, format="csv").text) == rows
        named = {"name": given.pop("player")} if page == "player" else {}
        assert_shown(client.get(f"/{page}", **given, **named).table(table), rows)
        compared += bool(rows)
    assert compared >= 4


@pytest.mark.parametrize("filters", FILTERS, ids=str)
def test_advice_agrees_under_every_filter(client, sample_db, filters):
    given = PAIR | filters
    advice = json.loads(
        printed("advise", *options(given), "--db", sample_db, "--format", "json")[0]
    )
    assert client.get("/api/advise", **given).json() == advice
    page = client.get("/opponent", **given)
    shown = [(row["opening"], float(row["weight"])) for row in page.table("openings")]
    assert shown == [(row["opening"], row["weight"]) for row in advice[0]["openings"]]
    if "Expect" in page.text:
        assert f"{percent(advice[0]['plans'][0]['probability'])} likely" in page.text


@pytest.mark.parametrize("given", [{"by": "openings", "matchup": "ZvZ"}, PAIR, {"top": 3}], ids=str)
def test_every_kind_of_metagame_agrees(client, sample_db, given):
    out, _ = printed("metagame", "solve", *options(given), "--db", sample_db, "--format", "csv")
    assert rows_in(client.get("/api/metagame", **given, format="csv").text) == rows_in(out) != []
    assert_shown(client.get("/metagame", **given).table("equilibrium"), rows_in(out))


@pytest.fixture
def ingested(tmp_path, db):
    def of_table(*lines):
        ingest(write(tmp_path / "results.csv", "\n".join(lines)), db)
        return Client(db)

    return of_table


def test_the_metagame_takes_as_many_players_everywhere(ingested, db):
    ring = (f"Bot{n},Bot{(n + 1) % 14},{900 + game}" for n in range(14) for game in range(3))
    client = ingested("winner,loser,frames", *ring)
    out, notes = printed("metagame", "solve", "--db", db, "--format", "csv")
    rows = rows_in(out)
    assert len(rows) == 12
    assert rows_in(client.get("/api/metagame?format=csv").text) == rows
    page = client.get("/metagame")
    assert_shown(page.table("equilibrium"), rows)
    assert "55 of the 66 pairs never met" in notes  # a chain of 12 has 11 links
    assert "55 of the 66 pairs never met" in page.text


def test_the_record_under_a_map_is_of_that_map(ingested):
    rows = ["Ann,Bob,win,Rush,Python", *["Ann,Bob,win,Rush,Luna"] * 3]
    client = ingested("player,opponent,result,opening,map", *rows)
    page = client.get("/opponent", player="Ann", opponent="Bob", map="Python")
    assert [(row["opening"], row["wins"]) for row in page.table("openings")] == [("Rush", "1")]


def test_there_is_advice_where_the_pair_show_no_opening(ingested):
    client = ingested("player,opponent,result,opening", "Ann,Bob,loss,", "Ann,Cat,win,Rush")
    page = client.get("/opponent", player="Ann", opponent="Bob").text
    assert "<h2>Play next</h2><b>Rush</b>" in page


def test_a_date_filter_tells_of_undated_games(ingested, db):
    client = ingested("winner,loser,date", "Ann,Bob,2024-03-01", "Ann,Bob,", "Ann,Cat,", "Cat,Bob,")
    since = {"since": "2020-01-01"}
    assert "3 undated games are left out." in client.get("/", **since).text
    assert "2 undated games are left out." in client.get("/player", name="Ann", **since).text
    answer = client.get("/api/games", player="Ann", opponent="Cat", **since)
    assert answer.headers["comsat-undated-games"] == "1"
    _, notes = printed("opponents", "--player", "Ann", "--until", "2030-01-01", "--db", db)
    assert notes == "2 undated games are left out.\n"
    assert "undated" not in client.get("/").text + printed("standings", "--db", db)[1]
    with pytest.raises(queries.QueryError, match=r"fits\. 3 undated games"):
        printed("metagame", "solve", "--since", "2030-01-01", "--db", db)


def test_no_rate_is_rounded_to_all_or_nothing(ingested, db):
    client = ingested("winner,loser,frames", *(f"Ann,Bob,{n}" for n in range(1, 1500)), "Bob,Ann,9")
    pages = [client.get(path).text for path in ("/", "/player?name=Ann", "/player?name=Bob")]
    for text in (*map(html.unescape, pages), printed("standings", "--db", db)[0]):
        text = re.sub(r'style="[^"]*"|"tickformat": "[^"]*"', "", text)
        assert not re.search(r"(?<![\d.])(100|0)%", text)
        assert ">99.9%" in text or "<0.1%" in text


def test_running_totals_lead_to_their_own_list(shared_data, db):
    ingest(shared_data / "records/aiur-learning", db)
    client = Client(db)
    assert ">690 games</a>" in client.get("/").text
    page = client.get("/games")
    assert sum(int(row["games"]) for row in page.table("running-totals")) == 690
    assert "No game fits" not in page.text
    assert "690 games known only" in printed("games", "--db", db)[1]


def test_a_builds_count_is_of_the_games_that_it_opens(corpus_db):
    client = Client(corpus_db)
    page = client.get("/builds", matchup="PvT").text.partition('data-name="openings"')[0]
    counts = re.findall(r'href="(/games[^"]*among=book)(?:&amp;matchup=PvT)?">(\d+)<', page)
    assert len(counts) > 3
    for address, count in counts:
        assert f"<h2>{count} game" in client.get(html.unescape(address)).text


def test_every_format_of_a_book_has_the_pages_builds(corpus_db):
    client = Client(corpus_db)
    page = client.get("/builds", matchup="ZvT").text.partition('data-name="openings"')[0]
    shown = re.findall(r'href="/build\?[^"]*game=(\w+)', page)
    book = client.get("/book.zip", matchup="ZvT", format="steamhammer").content
    index = json.loads(zipfile.ZipFile(io.BytesIO(book)).read("index.json"))
    assert [build["game_id"] for build in index["builds"]] == shown != []


def test_every_opening_on_the_builds_page_can_be_downloaded(corpus_db):
    client = Client(corpus_db)
    table = client.get("/builds", matchup="PvZ").text.partition('data-name="openings"')[2]
    files = re.findall(r'href="(/game/[^"]*/steamhammer.json[^"]*)"', table)
    assert len(files) == queries.openings(corpus_db, matchup="PvZ").height > 8
    for address in files:
        assert "OpeningBuildOrder" in client.get(html.unescape(address)).text
