"""The Game page's story and playback, in the browser."""

import gzip
import re

import polars as pl
import pytest
from playwright.sync_api import expect

from comsat import queries
from comsat.broodwar import format_time, parse_time
from comsat.dashboards import create_app
from comsat.warehouse import add_alias, ingest
from tests.dashboards.client import Client, listening
from tests.support import HOSTILE, ROOT, SAMPLES, duel, save

# The colour of the map at a point in the game's pixels.
COLOUR_AT = """(canvas, [x, y, mapPixels]) => {
    const scale = canvas.width / mapPixels;
    return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data];
}"""


@pytest.fixture(scope="module")
def one_game(tmp_path_factory):
    """A sample's warehouse, id and address. One player's name tries to be markup."""
    db = tmp_path_factory.mktemp("one-game") / "one.duckdb"
    ingest(SAMPLES / "19_Goonsquad_vs_Ironclad.rep", db)
    add_alias(db, HOSTILE, ["Goonsquad"])
    game_id = queries.games(db)["game_id"].item()
    with listening(create_app(db)) as port:
        yield db, game_id, f"http://127.0.0.1:{port}/game/{game_id}"


def part(page, name):
    return page.locator(f"#playback[data-ready] [data-part={name}]")


def test_the_story_is_the_querys_and_names_stay_text(page, one_game):
    db, game_id, url = one_game
    page.goto(url)
    lines = queries.narrative(db, game_id)
    assert (lines["kind"][0], lines["kind"][-1]) == ("opening", "ending")
    assert lines.drop_nulls("detail").height > 0
    expect(page.locator(".story li")).to_contain_text(lines["text"].to_list())
    expect(part(page, "moments")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_the_slider_moves_the_figures_the_map_and_the_address(page, one_game):
    db, game_id, url = one_game
    page.goto(url)
    workers = page.locator("tr[data-slot]", has_text="Ironclad").locator("[data-figure=workers]")
    expect(workers).to_have_text("~4")
    ours = queries.buildings(db, game_id).filter(player="Ironclad")
    barracks = ours.filter(name="Terran_Barracks").row(0, named=True)
    place = barracks["x"], barracks["y"], 32 * queries.game_map(db, game_id)["width_tiles"].item()
    bare = part(page, "map").evaluate(COLOUR_AT, place)
    for key in ["PageUp"] * 5 + ["ArrowLeft"]:
        page.get_by_label("Time", exact=True).press(key)
    expect(page).to_have_url(f"{url}#t=4:55")
    state = queries.states(db, game_id, player="Ironclad").filter(frame=parse_time("4:55"))
    expect(workers).to_have_text(f"~{state['workers'].item()}")
    assert part(page, "map").evaluate(COLOUR_AT, place) != bare


def test_a_click_goes_to_the_moment(page, one_game):
    db, game_id, url = one_game
    page.goto(url)
    expansion = queries.events(db, game_id, kind="expand", player="Ironclad").row(0, named=True)
    row = part(page, "moments").get_by_role("link", name="Ironclad expanded").first
    row.click()
    expect(part(page, "clock")).to_have_text(format_time(expansion["frame"]))
    expect(part(page, "caption")).to_have_text("Ironclad expanded to their natural")
    page.get_by_label("Expansions").uncheck()
    expect(row).to_be_hidden()
    turn = queries.narrative(db, game_id).filter(pl.col("kind") == "turning point")["frame"][0]
    page.get_by_role("link", name="Turning point 1").press("Enter")
    expect(page).to_have_url(f"{url}#t={format_time(turn)}")


def test_a_linked_moment_plays_on_a_phone_from_a_disk(page, site):
    file = next(f for f in sorted(site.glob("game-*.html")) if b"Goonsquad" in f.read_bytes())
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{file.as_uri()}#t=3:00")
    expect(part(page, "clock")).to_have_text("3:00")
    expect(part(page, "map")).to_be_in_viewport(ratio=0.99)
    expect(part(page, "slider")).to_be_in_viewport()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(part(page, "clock")).not_to_have_text("3:00")
    page.get_by_role("button", name="Pause").click()
    expect(page).to_have_url(re.compile(f"#t={part(page, 'clock').text_content()}$"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator(".timeline").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_an_unknown_terrain_says_so(one_game, tmp_path, db):
    ingest(save(tmp_path / "bare.rep", duel()), db)
    assert "Terrain unknown" in Client(db).get(f"/game/{queries.games(db)['game_id'][0]}").text
    assert "Terrain unknown" not in Client(one_game[0]).get(f"/game/{one_game[1]}").text


def test_a_game_of_an_older_warehouse_has_its_openings_and_buildings(page, db):
    db.write_bytes(
        gzip.decompress((ROOT / "tests/promises/warehouses/format-3.duckdb.gz").read_bytes())
    )
    game_id = queries.games(db).sort("game_id")["game_id"][0]
    with pytest.raises(queries.QueryError, match="older Comsat"):
        queries.narrative(db, game_id)
    with listening(create_app(db)) as port:
        page.goto(f"http://127.0.0.1:{port}/game/{game_id}")
        expect(page.locator(".story li")).to_contain_text(["opened with", "won"])
        expect(page.locator("main")).to_contain_text("Run 'comsat ingest' again")
        expect(part(page, "map")).to_be_visible()


def test_partners_in_team_melee_share_one_base(page, shared_data, db):
    ingest(shared_data / "replays/bwscrep/team_melee_231004_203010.rep", db)
    page.add_init_script(
        """window.written = new Set();
        CanvasRenderingContext2D.prototype.fillText = (text) => written.add(text);"""
    )
    with listening(create_app(db)) as port:
        page.goto(f"http://127.0.0.1:{port}/game/{queries.games(db)['game_id'].item()}")
        expect(part(page, "stage")).to_contain_text("shares TvojeBabicka's base")
        page.wait_for_function("() => written.has('TvojeBabicka & Cwt)Masicko')")
        assert not page.evaluate("written.has('Cwt)Masicko')")
