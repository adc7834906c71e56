import csv
import json
import zipfile

from playwright.sync_api import expect

from comsat.dashboards import create_app
from comsat.warehouse import ingest
from tests.dashboards.client import listening
from tests.records.files import result_line, write
from tests.support import downloaded, duel, serving
from tools.replay_writer import write_replay


def test_from_player_to_opponent_to_game(page, samples):
    page.goto(samples)
    page.get_by_role("link", name="Ironclad").click()
    expect(page.locator(".chart").first.locator(".point")).to_have_count(5)
    page.locator("[data-name=opponents]").get_by_role("link", name="Mutaflock").click()
    expect(page.locator("h1")).to_have_text("Ironclad vs Mutaflock")
    expect(page.locator(".tile h2")).to_have_text(["Win rate", "Play next", "Expect", "Gas steal"])
    expect(page.locator("[data-name=games] tbody tr")).to_have_count(4)
    page.locator("[data-name=games] tbody a").first.click()
    terran = page.locator("section", has=page.get_by_role("link", name="Ironclad", exact=True))
    expect(terran).to_contain_text("Barracks")
    apm = page.locator("section", has=page.get_by_role("heading", name="APM", exact=True))
    expect(apm.locator(".scatterlayer .js-line")).to_have_count(2)
    build = json.loads(
        downloaded(page, terran.get_by_role("link", name="KasoBot JSON")).read_bytes()
    )
    assert build["items"][0]["name"] == "Terran_SCV"


def test_a_point_of_the_chart_leads_to_its_opponent(page, samples):
    page.goto(f"{samples}/player?name=Ironclad")
    page.locator(".chart .point").first.click(force=True)
    expect(page.locator("h1")).to_contain_text("Ironclad vs")


def test_a_team_game_is_listed_once(page, corpus):
    page.goto(f"{corpus}/?search=chobo86")
    for link in page.locator("[data-name=standings] :is(td.count, td.extra) a").all():
        listed = page.request.get(corpus + link.get_attribute("href")).text()
        assert f"<h2>{link.text_content()} game" in listed
    page.get_by_role("link", name="chobo86").click()
    expect(page.locator(".tile").first).to_contain_text("5 won, 1 lost, 7 unknown")


def test_filters_live_in_the_address_and_follow_links(page, samples):
    page.goto(samples)
    page.get_by_text("Filter the games").click()
    page.get_by_label("Matchup").select_option("TvZ")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url(f"{samples}/?matchup=TvZ")
    expect(page.locator("[data-name=standings] tbody tr")).to_have_count(2)
    page.get_by_role("link", name="Ironclad").click()
    expect(page.locator(".lead")).to_contain_text("8 games against 2 opponents")


def test_tables_sort_page_and_search_by_keyboard(page, samples):
    page.goto(f"{samples}/games")
    page.get_by_role("button", name="Length").press("Enter")
    cells = page.locator("td.time")
    frames = cells.evaluate_all("all => all.map(cell => Number(cell.dataset.value))")
    assert (len(frames), frames) == (50, sorted(frames, reverse=True))
    page.get_by_role("button", name="Next").press("Enter")
    expect(cells).to_have_count(10)
    page.goto(samples)
    page.get_by_label("Find a player").fill("STORM")
    expect(page.locator("[data-name=standings] tbody tr")).to_have_count(1)


def test_a_spreadsheet_gets_names_as_text(page, hostile):
    page.goto(hostile)
    saved = downloaded(page, page.get_by_role("button", name="CSV").first).read_text("utf-8-sig")
    served = page.request.get(f"{hostile}/api/standings?format=csv").body().decode("utf-8-sig")
    for text in (saved, served):
        rows = {row["player"]: row for row in csv.DictReader(text.splitlines())}
        assert (rows["'=1+1"]["wins"], rows["'=1+1"]["win_rate"]) == ("5", "1.0")


def test_builds_are_shown_copied_zipped_and_compared(page, samples):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{samples}/builds?matchup=TvZ")
    book = downloaded(page, page.locator("p", has_text="zip").get_by_role("link").first)
    assert any(name.startswith("TvP/01-") for name in zipfile.ZipFile(book).namelist())
    page.locator("form").get_by_role("button", name="Compare").click()
    expect(page.locator("tr", has_text="Barracks").first).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Siege Expand").first.click()
    page.get_by_role("button", name="Copy").first.click()
    assert "Terran_Factory" in page.evaluate("navigator.clipboard.readText()")


def test_scouting(page, samples):
    page.goto(f"{samples}/scout")
    for label, text in {"Building": "pool", "Hit points": "180", "Time": "1000"}.items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".tile").first).to_contain_text("1:24")  # frame 814 + 1209
    expect(page.locator("[data-name=plan] tbody tr").first).to_contain_text("Fast rush")
    page.get_by_label("Seen").fill("nonsense")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_role("alert")).to_contain_text("not a sighting")


def test_results_alone_show_no_builds(page, tmp_path, db):
    lines = [result_line(n, "Ann", "Bob", 9000 + n) for n in range(3)]
    ingest(write(tmp_path / "detailed_results.txt", "".join(lines)), db)
    with listening(create_app(db)) as port:
        page.goto(f"http://127.0.0.1:{port}/opponent?player=Ann&opponent=Bob")
        expect(page.locator("h2")).to_have_text(
            ["The report on Bob", "Win rate", "A win takes", "Games"]
        )
        expect(page.get_by_role("link", name="Builds")).to_have_count(0)


def test_watching_waits_for_a_file_to_be_whole(page, tmp_path, db):
    folder, data = tmp_path / "ladder", write_replay(duel(), "1.21+")
    folder.mkdir()
    with serving(folder, "--watch", "--db", db) as url:
        page.goto(url)
        expect(page.locator("h1")).to_have_text("Welcome to Comsat")
        write(folder / "slow.rep", data[:200])
        write(folder / "quick.rep", write_replay(duel("Cat", "Dan", seed=5), "1.21+"))
        expect(page.get_by_role("status")).to_be_visible(timeout=300_000)
        assert [s["status"] for s in page.request.get(f"{url}/api/sources").json()] == ["ok"]
        page.get_by_role("link", name="Reload").click()
        expect(page.get_by_role("link", name="Cat")).to_be_visible()
        write(folder / "slow.rep", data)
        expect(page.get_by_role("status")).to_be_visible(timeout=300_000)
        assert [s["status"] for s in page.request.get(f"{url}/api/sources").json()] == ["ok"] * 2
