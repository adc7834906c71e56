import json
import socket
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from comsat.warehouse import ingest
from tests.support import comsat, duel, save, serving

MARKUP = "</script><img src=x>"


@pytest.fixture(scope="module")
def samples(sample_db):
    with serving("--db", sample_db) as url:
        yield url


@pytest.fixture
def page(browser):
    """A page that fails its test on any console error, or any request to another machine."""
    page = browser.new_page()
    problems, requests = [], []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert problems == []
    assert all(url.startswith(("http://127.0.0.1:", "data:")) for url in requests)


def test_from_player_to_opponent_to_game(page, samples):
    page.goto(samples)
    page.get_by_role("link", name="Ironclad").click()
    expect(page.locator("#chart .point")).to_have_count(5)
    page.get_by_role("link", name="Mutaflock").click()
    expect(page.locator("h1")).to_have_text("Ironclad vs Mutaflock")
    expect(page.locator("tbody tr")).to_have_count(4)
    page.locator("tbody a").first.click()
    expect(page.locator(".builds section", has_text="Mutaflock")).to_contain_text("Spawning Pool")
    terran = page.locator(".builds section", has_text="Ironclad")
    expect(terran).to_contain_text("Barracks")
    link = terran.get_by_role("link", name="KasoBot JSON").get_attribute("href")
    assert json.loads(page.request.get(samples + link).text())["items"][0]["name"] == "Terran_SCV"


def test_a_point_of_the_chart_leads_to_its_opponent(page, samples):
    page.goto(f"{samples}/player?name=Ironclad")
    page.locator("#chart .point").first.click(force=True)
    expect(page.locator("h1")).to_contain_text("Ironclad vs")


def test_names_stay_text_and_new_games_show_while_serving(page, tmp_path, db):
    ingest([], db)
    with serving("--db", db) as url:
        page.goto(url)
        expect(page.locator("main")).to_contain_text("comsat ingest")
        ingest(save(tmp_path / "a.rep", duel("이영호/?#", MARKUP)), db)
        page.reload()
        page.get_by_role("link", name="이영호/?#").click()
        expect(page.locator("#chart .ytick")).to_contain_text(MARKUP)
        page.get_by_role("link", name=MARKUP).click()
        page.locator("tbody a").click()
        expect(page.locator("h1")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/", "localhost", 200),
        ("/", "elsewhere.invalid", 400),
        ("/player?name=Nobody", "localhost", 404),
        ("/player", "localhost", 404),
        ("/game/zzzzzz", "localhost", 404),
        ("/static/..%2Fpages.py", "localhost", 404),
    ],
)
def test_statuses(samples, path, host, status):
    connection = HTTPConnection(samples.removeprefix("http://"))
    connection.request("GET", path, headers={"Host": host})
    assert connection.getresponse().status == status
    connection.close()


def test_a_port_in_use_is_explained(sample_db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = comsat("dashboard", "--db", sample_db, "--no-browser", "--port", port)
    assert done.returncode == 1
    assert "another --port" in done.stderr
