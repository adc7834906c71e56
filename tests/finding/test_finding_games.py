"""Conditions on games, against the public tables read row by row."""

import csv
import html
import io
import json
import re
import shutil
from urllib.parse import urlencode

import pytest

from comsat import queries
from comsat.broodwar import ComsatError, parse_time
from comsat.dashboards import game_subsets
from comsat.dashboards.pages import games as games_page
from comsat.dashboards.parts import paging
from comsat.warehouse import connect, ingest
from tests.dashboards.client import Client, listening, printed
from tests.records.files import write
from tests.support import HOSTILE, SAMPLES, duel, game, save
from tools import clicks


@pytest.fixture(scope="module")
def client(sample_db):
    with connect(sample_db):
        yield Client(sample_db)


@pytest.fixture(scope="module")
def sides(sample_db):
    """Each player of each game, with their steps, their events and their enemy."""

    def rows(sql):
        return queries.sql(sample_db, sql).to_dicts()

    found = {
        (row["game_id"], row["slot"]): row | {"starts": {}, "events": {}}
        for row in rows("SELECT p.*, frames FROM players p JOIN games USING (game_id)")
    }
    for step in rows("FROM build_steps WHERE cancel_frame IS NULL ORDER BY frame"):
        starts = found[step["game_id"], step["slot"]]["starts"]
        starts.setdefault(step["name"], []).append(step["frame"])
    for event in rows("FROM events ORDER BY frame"):
        events = found[event["game_id"], event["slot"]]["events"]
        events.setdefault(event["kind"], []).append(event["frame"])
    for (game_id, slot), side in found.items():
        [side["enemy"]] = [s for (g, other), s in found.items() if g == game_id and other != slot]
    return list(found.values())


def came(frames, time="99:00", nth=1):
    return len(frames or ()) >= nth and frames[nth - 1] < parse_time(time)


SEARCHES = [
    (
        {"player": "ironclad", "matchup": "TvZ", "result": "Won", "event": "attacks"},
        lambda s: (
            (s["name"], s["enemy"]["race"], s["result"]) == ("Ironclad", "Zerg", "win")
            and came(s["events"].get("attack"))
        ),
    ),
    (
        {"event": "drop", "before": "9:00"},
        lambda s: came(s["events"].get("drop"), "9:00"),
    ),
    (
        {"player": "Ironclad", "their_event": "drop"},
        lambda s: s["name"] == "Ironclad" and came(s["enemy"]["events"].get("drop")),
    ),
    (
        {"made": "muta", "result": "loss"},
        lambda s: came(s["starts"].get("Zerg_Mutalisk")) and s["result"] == "loss",
    ),
    (
        {"made": "3rd hatch@6:00, Spire", "their_made": "stim"},
        lambda s: (
            came(s["starts"].get("Zerg_Hatchery"), "6:00", nth=2)
            and came(s["starts"].get("Zerg_Spire"))
            and came(s["enemy"]["starts"].get("Stim_Packs"))
        ),
    ),
    (
        {"made": "pool", "before": "1:00"},
        lambda s: came(s["starts"].get("Zerg_Spawning_Pool"), "1:00"),
    ),
    ({"strategy": "3 hatch MUTA"}, lambda s: s["follow_up"] == "3 Hatch Muta"),
    ({"strategy": "9 pool"}, lambda s: s["strategy"].startswith("9 Pool into")),
    (
        {"opponent": "Goonsquad", "strategy": "siege expand into mech"},
        lambda s: s["enemy"]["name"] == "Goonsquad" and s["strategy"] == "Siege Expand into Mech",
    ),
    (
        {"opening": "9poolspire", "result": "win"},
        lambda s: (s["opening"], s["result"]) == ("9PoolSpire", "win"),
    ),
    (
        {"matchup": "PvT", "their_opening": "bbs", "their_strategy": "bio"},
        lambda s: s["race"] == "Protoss" and s["enemy"]["strategy"] == "BBS into Bio",
    ),
    (
        {"longer_than": "6:00", "shorter_than": "10:00"},
        lambda s: parse_time("6:00") <= s["frames"] < parse_time("10:00"),
    ),
]


@pytest.mark.parametrize(("search", "fits"), SEARCHES, ids=[urlencode(s) for s, _ in SEARCHES])
def test_function_command_page_and_api_find_the_same_games(sample_db, client, sides, search, fits):
    expected = {side["game_id"] for side in sides if fits(side)}
    assert 0 < len(expected) < len(sides) / 2
    options = [word for k, v in search.items() for word in (f"--{k.replace('_', '-')}", v)]
    out, _ = printed("games", *options, "--db", sample_db, "--format", "csv")
    answers = [
        queries.games(sample_db, **search).to_dicts(),
        csv.DictReader(io.StringIO(out)),
        client.get("/games", **search).table("games"),
        client.get("/api/games", **search).json(),
        client.get("/api/matches", **search).json(),
    ]
    assert [{row["game_id"] for row in rows} for rows in answers] == [expected] * len(answers)


@pytest.mark.parametrize("whose", [{}, {"player": "Ironclad"}])
def test_the_csv_of_a_long_list_keeps_the_conditions(sample_db, sides, monkeypatch, whose):
    for module in (paging, games_page):
        monkeypatch.setattr(module, "MOST_ROWS", 1)
    client = Client(sample_db)
    page = client.get("/games", their_made="reaver", **whose).text
    address = html.unescape(re.search(r'href="(/api/[^"]*)"', page)[1])
    saved = [row["game_id"] for row in csv.DictReader(io.StringIO(client.get(address).text))]
    mine = (side for side in sides if side["name"] == whose.get("player", side["name"]))
    expected = {side["game_id"] for side in mine if "Protoss_Reaver" in side["enemy"]["starts"]}
    assert sorted(saved) == sorted(expected) != []


def test_conditions_hold_for_one_side_which_comes_first(sample_db):
    assert queries.games(sample_db, made=["muta", "marine"]).is_empty()
    zerg_first = queries.games(sample_db, made="muta", their_made="marine")
    terran_first = queries.games(sample_db, made="marine", their_made="muta")
    assert zerg_first["game_id"].equals(terran_first["game_id"])
    assert (set(zerg_first["matchup"]), set(terran_first["matchup"])) == ({"ZvT"}, {"TvZ"})


def test_games_that_cannot_be_tested_are_counted_by_reason(db, tmp_path):
    folder = tmp_path / "games"
    save(folder / "told.rep", duel("Ann", "Bob"))
    save(folder / "computer.rep", game("Ann", "AI"))
    save(folder / "alone.rep", game("Ann"))
    shutil.copy(SAMPLES / "04_Ironclad_vs_Goonsquad.rep", folder)
    write(folder / "results.csv", "winner,loser\nAnn,Cy\nAnn,Di\nEd,Ann")
    ingest(folder, db)
    with connect(db, write=True) as connection:  # as an older Comsat left it
        connection.execute(
            "DELETE FROM report_stories"
            " WHERE report_id IN (SELECT game_id FROM players WHERE name = 'Ironclad')"
        )
    assert queries.untested_games(db, event="scout") == (3, 1, 1, 0)
    assert queries.games(db, event="scout").is_empty()
    assert queries.untested_games(db, "Ann", made="scv", result="win") == (2, 0, 0, 0)
    assert queries.untested_games(db, "Ann", their_made="scv") == (3, 0, 1, 0)
    assert queries.untested_games(db, longer_than="1:00") == (0, 0, 0, 3)
    assert queries.games(db, player="Ann", made="scv").height == 3
    words = "Could not be tested: 3 games with no replay."
    assert words in printed("games", "--player", "Ann", "--unit", "scv", "--db", db)[1]
    client = Client(db)
    assert words in client.get("/games", player="Ann", made="scv").text
    assert client.get("/api/games", made="rax").headers["comsat-untested-games"] == "4"


def test_a_team_mate_is_neither_me_nor_them(db, tmp_path):
    left = [(2990, slot, clicks.leave()) for slot in (2, 3)]
    teams = game("Ann", "Al", "Bob", "Bo", forces=[1, 1, 2, 2], extra=left, game_type=15)
    ingest(save(tmp_path / "teams.rep", teams), db)
    with connect(db, write=True) as connection:
        connection.execute(
            "INSERT INTO report_events SELECT game_id, 99, 'drop', 100, slot, NULL, 0, 0, '', NULL,"
            " NULL FROM players WHERE name = 'Al'"
        )

    def who(**search):
        names = ("Ann", "Al", "Bob", "Bo")
        return [name for name in names if queries.games(db, player=name, **search).height]

    assert who(event="drop") == who(event="drop@101") == ["Al"]
    assert who(event="drop@100") == []
    assert who(their_event="drop") == ["Bob", "Bo"]
    with connect(db, write=True) as connection:
        connection.execute(
            "UPDATE players SET opening = name; UPDATE meeting_rows SET opening = player"
        )
    client = Client(db)
    # Bob's page counts this game under Ann's opening alone.
    assert client.get("/api/matches", opponent="Bob", opening="Al").json() == []
    assert len(client.get("/api/matches", opponent="Bob", opening="Ann").json()) == 1
    assert len(client.get("/api/matches", opponent="Bob", opening="Al", event="drop").json()) == 1


@pytest.mark.parametrize(
    ("search", "words"),
    [
        ({"opening": "12 hach"}, "Did you mean '12 Hatch'"),
        ({"opening": "3 hatch muta"}, "the strategy '3 Hatch Muta'"),
        ({"strategy": "3 hatch mutta"}, "Did you mean '3 Hatch Muta'"),
        ({"strategy": "9poolspire"}, "bot's own word"),
        ({"made": "mutalsk"}, "Did you mean 'Mutalisk'"),
        ({"made": "9th gate"}, "from 1 to 4"),
        ({"their_event": "dorp"}, "Did you mean 'drop'"),
        ({"event": "drop", "before": "9"}, "write 9:00"),
        ({"before": "9:00"}, "needs a unit or an event"),
        ({"longer_than": "9:00", "shorter_than": "5:00"}, "No game is longer"),
        ({"result": "maybe"}, "win, loss"),
        ({"made": HOSTILE}, "No unit"),
    ],
)
def test_a_slip_is_explained_and_stays_in_the_form(sample_db, client, search, words):
    with pytest.raises(ComsatError, match=words):
        queries.games(sample_db, **search)
    assert words in client.get("/api/games", **search).json()["error"]
    page = client.get("/games", **search).text
    assert words in html.unescape(page)
    assert '<details class="search" open>' in page
    assert HOSTILE not in page


def test_released_facets_keep_their_meaning(client):
    assert client.get("/api/matches", player="Ironclad", opening="Nothing").json() == []
    games = client.get("/api/matches", player="Ironclad", period=2).json()
    wins = client.get("/api/matches", player="Ironclad", period=2, result="win").json()
    assert wins == [row for row in games if row["result"] == "win"] != []


def test_a_new_subset_needs_only_an_entry(sample_db, monkeypatch):
    ids = queries.games(sample_db, player="Ironclad", opponent="Mutaflock")["game_id"][:2]
    subset = game_subsets.Subset.of_games("the chosen two", ids)
    monkeypatch.setitem(game_subsets.SUBSETS, "finding", lambda pair, given: subset)
    page = Client(sample_db).get("/games", player="Ironclad", opponent="Mutaflock", finding="1")
    assert [row["game_id"] for row in page.table("games")] == list(ids)
    assert "The chosen two" in page.text


def test_openings_say_whose_word_a_name_is(sample_db, client, sides):
    def listed(*options):
        out, _ = printed(
            "openings", "--player", "Lingstorm", *options, "--db", sample_db, "--format", "json"
        )
        return json.loads(out)

    mine = [side for side in sides if side["name"] == "Lingstorm"]
    for by in ("opening", "strategy"):
        rows = listed("--by", by)
        assert rows == client.get("/api/openings", player="Lingstorm", by=by).json()
        for row in rows:
            played = [side for side in mine if side[by] == row[by]]
            assert row["games"] == len(played)
            assert row["wins"] == sum(side["result"] == "win" for side in played)
        assert sum(row["games"] for row in rows) == len(mine)
    assert {row["opening"]: row["named_by"] for row in listed()}["9PoolSpire"] == "bot"
    assert {row["named_by"] for row in listed("--by", "strategy")} == {"Comsat"}


def test_the_form_works_on_a_phone(browser, client, sides):
    wanted = [s for s in sides if s["name"] == "Ironclad" and s["enemy"]["race"] == "Protoss"]
    wanted = [s for s in wanted if s["result"] == "win" and "drop" in s["enemy"]["events"]]
    with (
        listening(client.app) as port,
        browser.new_page(viewport={"width": 390, "height": 800}) as page,
    ):
        page.goto(f"http://127.0.0.1:{port}/games?matchup=TvP")
        page.get_by_text("Find games by").click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.get_by_label("Player").fill("ironclad")
        page.get_by_label("Result").select_option("win")
        page.get_by_role("group", name="Against").get_by_label("Event").fill("drop")
        with page.expect_navigation():
            page.get_by_role("button", name="Find").click()
        assert page.url.endswith("?matchup=TvP&player=ironclad&result=win&their_event=drop")
        assert page.locator('[data-name="games"] tbody tr').count() == len(wanted) > 0
