"""The scouting plan's page and API."""

from playwright.sync_api import expect

from comsat import queries
from comsat.broodwar import format_time
from tests.support import HOSTILE

ASKED = {"opponent": "Bunkerhead", "map": "Long Ravine", "race": "Zerg", "start": "7"}
# The colour of the map at a point in the game's pixels.
COLOUR_AT = """(canvas, [x, y, mapPixels]) => {
    const scale = canvas.width / mapPixels;
    return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data];
}"""


def test_the_api_and_the_page_have_the_querys_rows(client, sample_db):
    plan = queries.scout_plan(sample_db, **ASKED)
    assert client.get("/api/scout-plan", **ASKED).json() == plan.rows.to_dicts()
    shown = client.get("/scout-plan", **ASKED).table("builds")
    assert [row["build"] for row in shown] == plan.builds["build"].to_list()


def test_a_fault_is_explained_as_text(client):
    page = client.get("/scout-plan", **ASKED | {"map": HOSTILE}).text
    assert "No map is called" in page
    assert "<img" not in page
    assert client.get("/api/scout-plan", **ASKED | {"workers": "9"}).status in (400, 404)


def test_the_form_leads_to_a_plan_that_is_drawn_on_a_phone(page, samples, sample_db):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{samples}/scout-plan")
    page.get_by_label("Opponent").fill("Mutaflock")
    page.locator("[name=map]").select_option("Twin Mesa")
    page.get_by_role("button", name="Plan it").click()
    page.get_by_role("link", name="I am at 11 o'clock").click()
    plan = queries.scout_plan(sample_db, "Mutaflock", map="Twin Mesa", start=11)
    first = plan.rows.row(0, named=True)
    expect(page.locator("#scout-plan li").first).to_contain_text(format_time(first["leave_frame"]))
    (x, y), (to_x, to_y) = first["path"][1:3]
    on_the_way = [(x + to_x) / 2, (y + to_y) / 2, 32 * plan.map.terrain.ground.shape[1]]
    red, _, blue, _ = page.locator("[data-ready] canvas").evaluate(COLOUR_AT, on_the_way)
    assert red > 200 > blue  # a worker's way is orange, and the ground is dark
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
