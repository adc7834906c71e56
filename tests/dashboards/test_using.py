"""The pages as a visitor uses them: on a phone, on a desk, and from a disk."""

import json
import re

import pytest
from playwright.sync_api import expect

from comsat import queries
from comsat.dashboards import create_app
from comsat.warehouse import ingest
from tests.dashboards.client import listening
from tests.dashboards.views import OUT_OF_VIEW, WIDTH_OF
from tests.records.files import write
from tests.support import downloaded, duel, save

PHONE, DESK = {"width": 390, "height": 800}, {"width": 1280, "height": 800}


def column(page, table, key):
    at = page.locator(f"[data-name={table}] th[data-key={key}]").evaluate("th => th.cellIndex")
    return page.locator(f"[data-name={table}] td:nth-child({at + 1})")


@pytest.fixture(scope="module")
def comparison(corpus_db):
    one, other = queries.book(corpus_db, matchup="ZvT", count=2)
    return f"compare?a={one.game_id}-{one.slot}&b={other.game_id}-{other.slot}"


def test_the_main_figures_are_in_view_at_either_width(page, corpus, comparison):
    main_figures = {
        "": ("standings", "win_rate"),
        "games": ("games", "winner"),
        "builds?matchup=TvZ": ("builds", "files"),
        comparison: ("comparison", "reference_frame"),
    }
    for path, (table, key) in main_figures.items():
        page.set_viewport_size(DESK)
        page.goto(f"{corpus}/{path}")
        assert page.evaluate(OUT_OF_VIEW, ".scroll") == [], path
        expect(page.locator(".columns-button:visible")).to_have_count(0)
        page.set_viewport_size(PHONE)
        page.wait_for_function(f"({OUT_OF_VIEW})('.table').length === 0")
        expect(column(page, table, key).first).to_be_visible()


def test_a_phone_says_what_it_leaves_out(page, samples):
    page.set_viewport_size(PHONE)
    page.goto(f"{samples}/games")
    expect(column(page, "games", "openings").first).to_be_hidden()
    page.get_by_role("button", name="more columns").click()
    expect(column(page, "games", "openings").first).to_be_visible()
    expect(page.locator(".scroll")).to_have_class(re.compile("overflows"))


def test_a_filter_outlasts_every_kind_of_page(page, samples):
    page.goto(f"{samples}/opponent?player=Ironclad&opponent=Mutaflock&matchup=TvZ&duels=1")
    page.locator("h1").get_by_role("link", name="Mutaflock").click()
    expect(page.locator(".filters summary")).to_contain_text("TvZ, here as ZvT")
    page.locator(".lead a").first.click()
    expect(column(page, "games", "matchup").first).to_have_text("ZvT")
    first_game = column(page, "games", "played_at").first
    expect(first_game).to_have_text(re.compile(r"^2026-\d\d-\d\d \d\d:\d\d$"))
    first_game.get_by_role("link").click()
    for name in ("Other formats", "Sources", "Standings"):
        page.get_by_role("link", name=name).first.click()
    expect(page).to_have_url(f"{samples}/?matchup=TvZ&duels=1")


def test_back_finds_the_order_and_the_page(page, samples):
    page.goto(f"{samples}/games")
    page.get_by_role("button", name="Length").click()
    page.get_by_role("button", name="Next").click()
    lengths = column(page, "games", "frames").all_text_contents()
    page.locator("tbody a").first.click()
    expect(page.locator("h1")).to_contain_text(" vs ")
    page.go_back()
    expect(column(page, "games", "frames")).to_have_text(lengths)
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Length")


def test_one_search_follows_another(page, samples):
    page.goto(samples)
    page.get_by_label("Find a player").fill("iron")
    page.get_by_label("Find a player").press("Enter")
    page.wait_for_url("**/?search=iron")
    expect(column(page, "standings", "player")).to_have_text(["Ironclad"])
    page.get_by_label("Find a player").fill("muta")
    expect(column(page, "standings", "player")).to_have_text(["Mutaflock"])


def test_lengths_sort_by_length_and_a_period_is_named_by_its_dates(page, samples):
    page.goto(f"{samples}/player?name=Lingstorm")
    page.locator("[data-name=length]").get_by_role("button", name="Length").click()
    expect(column(page, "length", "length").first).to_have_text("under 5:00")
    page.locator("section", has_text="Over time").locator(
        ".point"
    ).first.scroll_into_view_if_needed()
    page.locator("section", has_text="Over time").locator(".point").first.click(force=True)
    expect(page.locator(".lead")).to_have_text(re.compile(r"^Played from 2026-.* to 2026-"))


def seconds(time):
    minutes, rest = re.search(r"(\d+):(\d\d)", time).groups()
    return 60 * int(minutes) + int(rest)


def test_a_comparison_reads_like_the_clock(page, corpus, comparison):
    page.goto(f"{corpus}/{comparison}")
    rows = page.locator("tbody tr").evaluate_all(
        "all => all.map(r => [...r.cells].map(c => c.textContent))"
    )
    starts = [min(seconds(time) for time in row[1:3] if time != "–") for row in rows]
    assert starts == sorted(starts)
    gaps = [seconds(a) - seconds(b) for _, a, b, _ in rows if "–" not in (a, b)]
    words = [row[3] for row in rows if row[3] != "–"]
    assert [0 if w == "level" else seconds(w) * (1 if "later" in w else -1) for w in words] == gaps
    assert next(row[0] for row in rows if "Hatchery" in row[0]) == "Hatchery 2"
    expect(page.locator("tr.marked")).to_have_count(1)
    page.get_by_role("button", name="The first is").click()
    assert seconds(column(page, "comparison", "late_seconds").first.text_content()) == max(gaps)


def test_the_letters_of_a_barcode_differ(page, samples):
    page.goto(f"{samples}/scout")
    for place in (".lead", "h1"):
        widths = [page.locator(place).evaluate(WIDTH_OF, letter * 15) for letter in "Il"]
        assert widths[0] > 1.15 * widths[1]  # serifs take room


def test_a_site_on_a_disk_saves_its_builds_and_keeps_its_order(page, site):
    page.goto((site / "builds.html").as_uri())
    button = page.locator("td").get_by_role("link", name="KasoBot JSON").first
    expected = json.loads((site / button.get_attribute("href")).read_bytes())
    assert json.loads(downloaded(page, button).read_bytes()) == expected
    page.get_by_role("link", name="Standings").click()
    page.get_by_role("button", name="Player").click()
    names = column(page, "standings", "player").all_text_contents()
    page.get_by_role("link", name="Ironclad").click()
    page.go_back()
    expect(column(page, "standings", "player")).to_have_text(names)


def test_news_comes_after_an_outage_and_for_a_replay_of_a_known_game(browser, tmp_path, db):
    replay = save(tmp_path / "a.rep", duel())
    ingest(replay, scratch := tmp_path / "scratch.duckdb")
    known = queries.games(scratch).row(0, named=True)
    row = f"Ann,Bob,{known['map']},{known['played_at']},{known['frames']}"
    ingest(write(tmp_path / "a.csv", f"winner,loser,map,date,frames\n{row}"), db)
    app = create_app(db, watching=True)
    with browser.new_page(viewport={"width": 390, "height": 300}) as page:
        page.clock.install()
        with listening(app) as port:
            page.goto(f"http://127.0.0.1:{port}/")
        page.evaluate("scrollTo(0, 999)")
        with page.expect_event("requestfailed"):
            page.clock.run_for(2000)
        expect(page.get_by_role("status")).to_be_hidden()
        assert ingest(replay, db).new_games == 0
        with listening(app, port):
            expect(page.get_by_role("status")).to_be_in_viewport(timeout=60_000)
