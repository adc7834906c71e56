import re
from html import unescape

from playwright.sync_api import expect

from comsat import queries
from comsat.dashboards import create_app, export_site
from comsat.warehouse import ingest
from tests.dashboards.client import Client, listening
from tests.planetwars.games import BY_HAND, wrapped
from tests.records.files import write
from tests.support import HOSTILE, SAMPLES


def test_every_page_stays_with_planet_wars(client):
    seen, waiting, kinds = set(), ["/?game=planetwars"], set()
    while waiting:
        answer = client.get(address := waiting.pop())
        assert (answer.status, "Ironclad" in answer.text) == (200, False), address
        kinds.add(re.match(r"/(\w*)", address)[1])
        links = {unescape(link) for link in re.findall(r'<a href="(/[^"]*)"', answer.text)}
        waiting += [link for link in links - seen if "/sources" not in link]
        seen |= links
    assert kinds == {"", "player", "opponent", "games", "game", "metagame"}


def test_the_standings_are_those_of_the_query(client, sample_db):
    expected = queries.standings(sample_db, game="planetwars")["player"].to_list()
    assert sorted(expected) == ["Grabber", "Rager", "Sniper"]
    assert [row["player"] for row in client.get("/?game=planetwars").table("standings")] == expected
    assert [
        row["player"] for row in client.get("/api/standings?game=planetwars").json()
    ] == expected
    assert client.get("/api/gas?game=planetwars").status == 404


def test_with_no_other_game_it_comes_first(db, tmp_path):
    ingest(SAMPLES / "planetwars", db)
    assert len(Client(db).get("/").table("standings")) == 3
    export_site(db, tmp_path / "site")
    assert "Sniper" in (tmp_path / "site/index.html").read_text("utf-8")
    assert len(list((tmp_path / "site").glob("game-*.html"))) == 9


def test_the_map_is_played_back_with_the_forecast_owner(page, db, tmp_path):
    ingest(write(tmp_path / "game.txt", wrapped(BY_HAND, HOSTILE)), db)
    with listening(create_app(db)) as port:
        game_id = queries.games(db, game="planetwars")["game_id"].item()
        page.goto(f"http://127.0.0.1:{port}/game/{game_id}#turn=1")
        planet = page.locator('svg [data-planet="2"]')
        expect(planet.locator("text")).to_have_text(["10", "#2 +2"])
        assert planet.locator("title").text_content().endswith(f"Forecast: {HOSTILE}")
        expect(page.locator(".forecast")).to_have_count(1)
        page.get_by_role("button", name="Play", exact=True).click()
        expect(planet.locator("text").first).to_have_text("32")
        expect(page.locator('tr[data-slot="1"] td')).to_have_text(["62", "7", "2"])
        page.get_by_text("took planet 2").click()
        expect(page.locator("[data-part=clock]")).to_have_text("Turn 3")
