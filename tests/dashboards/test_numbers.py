"""Each number leads to the games behind it, and long lists sort as a whole."""

import csv
import html
import re

import pytest
from playwright.sync_api import expect

from comsat import queries
from comsat.dashboards import create_app, export_site
from comsat.warehouse import connect, ingest
from tests.dashboards.client import Client, listening, printed
from tests.records.files import write
from tests.support import downloaded, game, save
from tools import clicks

COUNTS = ":is(td.count, td.extra) a"
SAMPLE_PAGES = {
    "player?name=Lingstorm": {"opponents", "length", "map", "race", "opening"},
    "opponent?player=Lingstorm&opponent=Ironclad": {
        "openings",
        "plans",
        "timings",
        "gas",
        "builds",
    },
    "opponent?opponent=Mutaflock&matchup=TvZ": {"plans", "timings", "gas", "builds"},
    "builds?matchup=ZvT": {"builds", "openings"},
    "metagame": {"equilibrium"},
    "metagame?player=Ironclad&opponent=Mutaflock": {"equilibrium"},
    "metagame?matchup=TvZ": {"equilibrium"},
    "player?name=Mutaflock&matchup=TvZ": {"opponents"},
    "metagame?by=openings&matchup=ZvZ": {"equilibrium"},
}


def counts_on(page):
    """The table, address and number of the first counts of each table, and of a few more."""
    found = []
    for table in page.locator(".table").all():
        links = table.locator(COUNTS).evaluate_all("all => all.map(a => [a.href, a.textContent])")
        found += [(table.get_attribute("data-name"), *link) for link in links[:3] + links[3::7]]
    return found


def check_counts(client, address, tables):
    """As `counts_on`, from the text of a page."""
    seen, counts = set(), {}
    for name, body in re.findall(
        r'data-name="([\w-]+)"(.*?)</table>', client.get(address).text, re.S
    ):
        links = re.findall(r'<td class="(?:count|extra)"[^>]*><a href="([^"]*)">([\d,]+)<', body)
        seen |= {name} if links else set()
        counts |= dict(links[:3] + links[3::7])
    assert seen >= tables
    for link, count in counts.items():
        assert re.search(f"<h2>{count} games?<", client.get(html.unescape(link)).text), link


@pytest.mark.parametrize("path", SAMPLE_PAGES)
def test_each_count_leads_to_that_many_games(client, path):
    check_counts(client, f"/{path}", SAMPLE_PAGES[path])


def test_counts_of_team_games_lead_to_their_games(corpus_db):
    with connect(corpus_db):
        check_counts(Client(corpus_db), "/opponent?opponent=chobo86", {"timings", "gas"})


def check_exported_counts(page, folder, patterns, tables):
    counts = []
    for file in (file for pattern in patterns for file in sorted(folder.glob(pattern))):
        page.goto(file.as_uri())
        counts += counts_on(page)
    assert {table for table, *_ in counts} >= tables
    for link, count in sorted({found[1:] for found in counts}):  # a file's lists need one load
        page.goto(link)
        expect(page.locator("h2"), link).to_have_text(re.compile(f"^{count} games?( ·|$)"))


def test_exported_counts_lead_to_their_games_from_either_side(page, sample_db, tmp_path):
    printed("dashboard", "--db", sample_db, "--export", tmp_path, "--matchup", "zvt")
    patterns = "opponent-*lingstorm-ironclad-*", "player-*ironclad-*", "metagame*", "builds*"
    check_exported_counts(
        page, tmp_path, patterns, {"timings", "gas", "equilibrium", "opponents", "builds"}
    )


def test_counts_allow_for_draws_commas_and_a_free_for_all(page, tmp_path, db):
    rows = ['Ann,"Doe, John",win,a', "Ann,John,draw,a", "Ann,John,draw,a", "Ann,John,loss,b"]
    write(tmp_path / "in/a.csv", "\n".join(["player,opponent,result,opening", *rows]))
    leaves = [(2900, 0, clicks.leave()), (2990, 1, clicks.leave())]  # two losers have no result
    save(tmp_path / "in/a.rep", game("Ann", "John", "Cat", extra=leaves))
    ingest(tmp_path / "in", db)
    export_site(db, tmp_path / "site")
    patterns = "player-ann-*", "opponent-ann-john-*"
    check_exported_counts(page, tmp_path / "site", patterns, {"opponents", "openings"})
    page.goto(next(tmp_path.glob("site/opponent-ann-john-*")).as_uri())
    expect(page.locator(".tile").first).to_contain_text("0 won, 1 lost, 2 drawn, 1 unknown")
    [advice] = queries.next_openings(db, "Ann", "John")
    assert advice.openings.filter(opening="a").select("games", "wins", "losses").row(0) == (2, 0, 0)


def test_a_timing_lists_its_games_earliest_first(page, samples):
    page.goto(f"{samples}/opponent?opponent=Mutaflock")
    row = page.locator(
        "[data-name=timings] tr", has=page.get_by_role("cell", name="air", exact=True)
    )
    earliest = row.locator("td.time").first.get_attribute("data-value")
    row.locator(COUNTS).first.click()
    expect(page.locator(".lead")).to_contain_text("air ready")
    frames = values(page, "moment")
    assert (frames[0], frames) == (earliest, sorted(frames, key=int))


def values(page, key):
    at = page.locator(f"th[data-key={key}]").evaluate("heading => heading.cellIndex")
    cells = page.locator(f"tbody td:nth-child({at + 1})")
    return cells.evaluate_all("all => all.map(cell => cell.dataset.value ?? cell.textContent)")


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    """Ann beats each of 1,200 bots once. The later the game, the shorter, but for the 600th."""
    folder = tmp_path_factory.mktemp("ladder")
    lines = (
        f"Ann,Bot{n:04},{90_000 if n == 600 else 9000 - n},{2000 + n // 100}-01-01 10:{n % 60:02}"
        for n in range(1200)
    )
    write(folder / "results.csv", "\n".join(["winner,loser,frames,date", *lines]))
    ingest(folder / "results.csv", folder / "ladder.duckdb")
    with listening(create_app(folder / "ladder.duckdb")) as port:
        yield f"http://127.0.0.1:{port}"


@pytest.mark.parametrize("path", ["games", "games?player=Ann"])
def test_a_long_list_sorts_pages_and_downloads_as_a_whole(page, ladder, path):
    page.goto(f"{ladder}/{path}")
    page.get_by_role("link", name="Length").click()
    assert values(page, "frames")[:3] == ["90000", "9000", "8999"]
    page.get_by_role("link", name="Next").click()
    expect(page.locator("footer")).to_contain_text("51–100 of 1,200")
    assert values(page, "frames")[0] == "8951"
    page.get_by_role("link", name="Length").click()
    expect(page.locator("th[aria-sort=ascending]")).to_have_text("Length")
    assert values(page, "frames")[0] == "7801"
    saved = downloaded(page, page.get_by_role("link", name="CSV")).read_text("utf-8-sig")
    frames = [int(row["frames"]) for row in csv.DictReader(saved.splitlines())]
    assert (len(frames), frames) == (1200, sorted(frames))


def test_standings_sort_and_filter(page, ladder):
    page.goto(ladder)
    for _ in range(2):
        page.get_by_role("link", name="Player", exact=True).click()
    assert values(page, "player")[0] == "Bot1199"
    page.get_by_label("Find a player").fill("t0777")
    page.get_by_label("Find a player").press("Enter")
    expect(page.locator("[data-name=standings] tbody tr")).to_have_count(1)


@pytest.mark.parametrize("query", ["sort=secret", "from=5000", "from=x", "player=Ann&among=x"])
def test_a_wrong_address_is_explained(page, ladder, query):
    assert page.request.get(f"{ladder}/games?{query}").status == 400
