import pytest
from playwright.sync_api import expect

from comsat import queries
from comsat.dashboards import create_app, export_site
from comsat.warehouse import ingest
from tests.dashboards.client import listening
from tests.support import HOSTILE, duel, save
from tests.traces.folders import cherrypi


@pytest.fixture(scope="module", params=["served", "exported"])
def address(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("traced")
    cherrypi(save(folder / "in/a.rep", duel()), 2000, HOSTILE, game_duration_frames=3000)
    ingest(folder / "in", db := folder / "traced.duckdb")
    if request.param == "exported":
        export_site(db, folder / "site")
        yield next((folder / "site").glob("game-*.html")).as_uri()
    else:
        with listening(create_app(db)) as port:
            yield f"http://127.0.0.1:{port}/game/{queries.games(db)['game_id'].item()}"


def test_a_trace_is_loaded_only_when_asked_for_and_follows_the_playback(page, address):
    requests = []
    page.on("request", lambda request: "trace-" in request.url and requests.append(request.url))
    page.goto(f"{address}#t=0:30")
    page.wait_for_selector("#playback[data-ready]")
    mind = page.locator("#mind")
    expect(mind.locator(".builds li")).to_have_text(
        ["0:00 Opened with early", "1:24 Switched to late"]
    )
    assert requests == []

    mind.get_by_text("Open the trace").click()
    expect(mind.locator("tbody tr")).to_contain_text("early")
    page.locator("#playback [data-part=slider]").fill("100")
    expect(mind.locator("tbody tr")).to_contain_text("late")

    mind.get_by_role("button", name="Log").click()
    expect(mind.locator("tbody tr")).to_contain_text(HOSTILE)
    mind.locator("tbody button").click()
    expect(page.locator("#playback [data-part=clock]")).to_have_text("0:00")
    mind.get_by_role("searchbox").fill("nowhere")
    expect(mind.locator("tbody tr")).to_have_count(0)
    assert len(requests) == 1

    mind.get_by_role("button", name="Orders").click()
    mind.get_by_role("button", name="Squad").click()
    expect(mind.locator("[data-part=chain] b")).to_have_text(["Init", "Top", "Tactics"])
    assert len(requests) == 2


def test_on_a_phone_a_log_line_has_the_whole_width(page, address):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(address)
    mind = page.locator("#mind")
    mind.get_by_text("Open the trace").click()
    mind.get_by_role("button", name="Log").click()
    message = mind.locator("td").filter(has_text=HOSTILE)
    assert message.bounding_box()["width"] > 300


def test_choosing_an_order_leaves_the_list_where_it_is(page, address):
    page.goto(f"{address}#t=0:50")
    page.add_style_tag(content="#mind td { height: 50rem; }")
    mind = page.locator("#mind")
    mind.get_by_text("Open the trace").click()
    mind.get_by_role("button", name="Orders").click()
    order, rows = mind.get_by_role("button", name="Squad"), mind.locator("[data-part=rows]")
    order.wait_for()
    rows.evaluate("rows => (rows.scrollTop = 0)")
    order.click()
    expect(mind.locator("[data-part=chain]")).to_be_visible()
    assert rows.evaluate("rows => rows.scrollTop") < 50
