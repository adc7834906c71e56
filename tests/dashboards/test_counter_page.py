"""The counter-build's page and API."""

from playwright.sync_api import expect

from comsat import queries
from tests.support import HOSTILE, downloaded

ASKED = {"opponent": "Lingstorm", "race": "Zerg", "bot": "ualbertabot", "evaluations": 20}


def test_a_fault_is_explained_as_text(client):
    page = client.get("/counter", **ASKED | {"race": HOSTILE}).text
    assert "is not a race" in page
    assert "<img" not in page
    assert client.get("/api/counter", **ASKED | {"evaluations": 199_000}).status == 400


def test_it_runs_when_asked_and_gives_the_querys_answer(page, samples, client, sample_db):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{samples}/opponent?opponent=Lingstorm&map=Mesa")
    page.get_by_role("link", name="Evolve a counter").click()
    expect(page.get_by_label("Opponent")).to_have_value("Lingstorm")
    expect(page.locator("table")).to_have_count(0)
    found = queries.counter(sample_db, **ASKED, map="Mesa")
    page.locator("[name=race]").select_option("Zerg")
    page.locator("[name=bot]").select_option("ualbertabot")
    page.get_by_label("Builds to try").fill("20")
    page.get_by_role("button", name="Evolve it").click(timeout=120_000)
    expect(page.locator("[data-name=attacks]")).to_contain_text(found.attacks["finding"][0])
    assert downloaded(page, page.get_by_role("link", name="Download")).read_text() == found.text
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert client.get("/api/counter", **ASKED, map="Mesa").json() == [found.to_dict()]
