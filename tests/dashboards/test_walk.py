"""Every link is followed, and every kind of page is drawn in the browser."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from comsat.broodwar import ComsatError
from comsat.dashboards import export_site
from tests.dashboards.client import printed
from tests.dashboards.views import OUT_OF_VIEW
from tests.records.files import write
from tests.support import HOSTILE, KOREAN

KINDS = {"player", "opponent", "games", "game", "builds", "build", "compare", "metagame", "sources"}


def fetch(url):
    with build_opener(ProxyHandler({})).open(url) as answer:
        return answer.read()


def links_in(text):
    yield from map(html.unescape, re.findall(r' (?:href|src)="([^"]*)"', text))
    for figure in re.findall(r'application/json">(.*?)</script>', text):
        for trace in json.loads(figure)["data"]:
            for cell in trace.get("customdata", ()):
                yield from filter(None, cell if isinstance(cell, list) else [cell])


def crawl(start):
    """The text of each page that can be reached. A dead link raises."""
    pages, new, seen = {}, {start}, set()
    with ThreadPoolExecutor(8) as visitors:
        while new:
            urls, seen = sorted(new), seen | new
            for url, content in zip(urls, visitors.map(fetch, urls), strict=True):
                if content.startswith(b"<!doctype html>"):
                    pages[url] = text = content.decode()
                    links = (link for link in links_in(text) if not link.startswith("data:"))
                    new |= {urldefrag(urljoin(url, link)).url for link in links}
            new -= seen
    return pages


def kind_of(url):
    return re.match(
        r"[a-z]*", url.rpartition("/")[2] if url.startswith("file") else urlsplit(url).path[1:]
    )[0]


def draw_some(page, pages):
    """One page of each kind and set of parameters, and one of each kind with each odd name."""
    chosen = {}
    for url, text in sorted(pages.items()):
        chosen.setdefault(
            (
                kind_of(url),
                "onerror" in text,
                KOREAN in text,
                "opponent" in parse_qs(urlsplit(url).query),
            ),
            url,
        )
    page.set_viewport_size({"width": 390, "height": 800})
    for url in chosen.values():
        page.goto(url)
        expect(page.locator(".js-plotly-plot")).to_have_count(page.locator(".chart").count())
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, url
        assert page.evaluate(OUT_OF_VIEW, ".table") == [], url


def test_the_served_site(page, hostile):
    pages = crawl(hostile + "/")
    assert set(map(kind_of, pages)) >= KINDS | {"scout", "best"}
    draw_some(page, pages)
    page.goto(hostile)
    page.get_by_role("link", name=KOREAN).click()
    expect(page.locator(".ytick").first).to_contain_text(HOSTILE[:20])
    page.get_by_role("link", name=HOSTILE).first.click()
    expect(page.locator("h1")).to_have_text(f"{KOREAN} vs {HOSTILE}")


def test_the_exported_site(page, site):
    pages = crawl((site / "index.html").as_uri())
    assert set(map(kind_of, pages)) >= KINDS
    assert not any("private-folder" in text or "notes.doc" in text for text in pages.values())
    assert all(re.fullmatch(r"[a-z0-9.-]+", path.name) for path in site.iterdir())
    draw_some(page, pages)


def test_an_exported_number_leads_to_its_games(page, site):
    page.goto((site / "index.html").as_uri())
    page.locator("tr", has_text=KOREAN).get_by_role("link", name="5", exact=True).click()
    expect(page.locator("h2")).to_contain_text("5 games")
    expect(page.locator("span.badge")).to_have_text(["loss"] * 5)
    expect(page.locator("h2")).to_have_text("5 games · lost")


def test_an_export_replaces_only_its_own_files(hostile_db, tmp_path):
    mine = write(tmp_path / "index.html", "mine")
    with pytest.raises(ComsatError, match="not Comsat's"):
        export_site(hostile_db, tmp_path, source="table")
    assert mine.rename(tmp_path / "mine.html").read_text() == "mine"
    export_site(
        hostile_db, tmp_path, source=str(next(hostile_db.parent.glob("private-folder*/b.csv")))
    )
    assert list(tmp_path.glob("player-1-1-*"))
    assert not any(b"private-folder" in path.read_bytes() for path in tmp_path.iterdir())
    with pytest.raises(ComsatError, match="No game fits"):
        export_site(hostile_db, tmp_path, source="nothing at all")
    printed(
        "dashboard",
        "--db",
        hostile_db,
        "--export",
        tmp_path,
        "--source",
        "replay",
        "--matchup",
        "TvP",
    )
    assert not list(tmp_path.glob("player-1-1-*"))
    assert "matchup: TvP" in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / "mine.html").exists()
