"""The Battle page, its playback, and the way to it from a real fight."""

import gzip
import html
import re
import shutil
import threading
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from comsat import queries
from comsat.analytics import fight_battle
from comsat.analytics.combat.armies import parse_army
from comsat.broodwar import format_time
from comsat.broodwar.serialising import percent
from comsat.dashboards import create_app
from comsat.dashboards.pages import battle as battle_page
from comsat.dashboards.pages import battle_trial
from comsat.dashboards.parts.army_editor import UNITS_BY_RACE
from comsat.queries.what_if.playback import Stance, battle_playback
from comsat.warehouse import add_alias, ingest
from tests.dashboards.client import Client, listening, printed
from tests.support import HOSTILE, ROOT, SAMPLES

ARMIES = {"first": "3 vulture", "second": "4 zealot"}
PICTURE = "canvas => canvas.toDataURL()"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A sample's warehouse, id and server. One player's name tries to be markup."""
    db = tmp_path_factory.mktemp("battle") / "one.duckdb"
    ingest(SAMPLES / "19_Goonsquad_vs_Ironclad.rep", db)
    add_alias(db, HOSTILE, ["Goonsquad"])
    fight_battle("marine", "ling")  # which compiles it
    with listening(create_app(db)) as port:
        yield db, queries.games(db)["game_id"].item(), f"http://127.0.0.1:{port}"


def card(page, control):
    return page.locator(f"[data-control={control}]")


def part(page, name):
    return page.locator(f"#trial[data-shown] [data-part={name}]")


def hold_evolution(page):
    """The requests for it, which get no answer until they are let through."""
    held = []
    page.route(re.compile("battle-trial.*control=evolution"), lambda route: held.append(route))
    return held


def shots_until_death(first, second):
    played = battle_playback(fight_battle(first, second), "script")
    assert played.hit_points[-1, 1] == 0
    return played.shots.targets[played.shots.shooters == 0].tolist()


def test_the_playback_has_every_shot():
    assert shots_until_death("zealot", "ling") == [1, 1, 1]
    assert shots_until_death("zealot +1", "ling") == [1, 1]


def test_units_glide_at_their_own_speed():
    played = battle_playback(fight_battle("zealot", "sunken"), "script")
    strides = np.hypot(np.diff(played.x[:, 0]), np.diff(played.y[:, 0]))
    assert 3 < (strides / np.diff(played.frames).clip(1)).max() < 4.5  # a Zealot's is 4


def test_the_playback_tells_siege_cloak_and_cover():
    played = battle_playback(fight_battle("sieged tank, bunker, marine", "dt"), "script")
    tank, bunker, marine, templar = map(Stance, played.stances[1].tolist())
    assert (tank, bunker, templar) == (Stance.SET_UP, 0, Stance.CLOAKED | Stance.UNDETECTED)
    assert Stance.ABSENT in marine


def test_two_hundred_units_are_a_small_download(client):
    answer = client.get("/battle-trial", first="80 marine, 20 medic", second="100 hydra")
    assert answer.status == 200
    assert len(answer.content) < 100_000


def test_every_unit_of_the_menu_can_be_added():
    labels = [label for labels in UNITS_BY_RACE.values() for label in labels]
    assert len({parse_army(f"1 {label}").groups[0].item for label in labels}) == len(labels) > 40


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"first": "3 marnie", "second": "ling"}, "Marine"),
        ({"first": HOSTILE, "second": "ling"}, "No unit"),
        ({"first": "marine"}, "needs some units"),
        ({"first": "marine", "second": "401 ling"}, "at most 400"),
        ({"game": "nosuchgame", "fight": "1"}, "nosuchgame"),
    ],
)
def test_a_fault_is_explained_beside_the_form(client, given, words):
    text = client.get("/battle", **given).text
    assert words in text.partition('role="alert">')[2].partition("</p>")[0]
    assert f">{given.get('first', '')}</textarea>" in html.unescape(text)
    assert "<img" not in text
    assert 'class="chance"' not in text


def test_too_many_for_evolution_still_get_the_plain_answer(client):
    text = client.get("/battle", first="200 ling", second="1 ghost", control="evolution").text
    assert "Too large for evolution" in text
    assert "<b>100%</b>" in text
    assert "Lockdown" in text
    assert "control=evolution" not in text


def test_the_plain_answer_and_its_playback_do_not_wait_for_evolution(page, served):
    held = hold_evolution(page)
    with page.expect_request(re.compile("control=evolution"), timeout=120_000):
        page.goto(f"{served[2]}/battle?{urlencode(ARMIES)}")
    plain, evolved = (fight_battle(**ARMIES, control=c) for c in ("script", "evolution"))
    assert plain.first_wins != evolved.first_wins
    expect(card(page, "script").locator("b")).to_have_text(percent(plain.first_wins))
    expect(card(page, "evolution")).to_contain_text("Evolving")
    expect(part(page, "legend")).to_contain_text("Zealot 4 of 4")
    before = part(page, "canvas").evaluate(PICTURE)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(part(page, "slider")).not_to_have_value("0")
    page.get_by_role("button", name="Pause").click()
    assert part(page, "canvas").evaluate(PICTURE) != before
    held[0].continue_()
    expect(card(page, "evolution").locator("b")).to_have_text(percent(evolved.first_wins))
    for label, battle in (("Evolved", evolved), ("Plain", plain)):
        page.get_by_label(label, exact=True).check()
        part(page, "slider").press("End")
        left = [
            sum(g.count for g in army.groups) for army in (battle.first_left, battle.second_left)
        ]
        counts = part(page, "legend").locator("small")
        expect(counts).to_have_text([f"{left[0]} of 3", f"{left[1]} of 4"])


def test_the_page_comes_before_the_model_is_compiled(page, served, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(battle_page, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(battle_page, "fight_battle", lambda *_: compiled.wait())
    hold_evolution(page)
    try:
        answer = page.goto(f"{served[2]}/battle?first=5+zealot&second=1+ling")
    finally:
        compiled.set()
    assert "Simulating" in answer.text()
    expect(card(page, "script").locator("b")).to_have_text("100%")


def test_the_warehouse_can_be_written_during_a_trial(served, db, monkeypatch):
    def fight_after_a_write(*armies, **options):
        add_alias(db, "Iron", ["Ironclad"])
        return fight_battle(*armies, **options)

    shutil.copy(served[0], db)
    monkeypatch.setattr(battle_trial, "fight_battle", fight_after_a_write)
    assert Client(db).get("/battle-trial", **ARMIES).status == 200


def test_buttons_change_an_army_on_a_phone(page, served):
    held = hold_evolution(page)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{served[2]}/battle")
    page.get_by_label("First army").first.fill("2 rines, tank, 1 medic")
    page.get_by_label("Second army").first.fill("9 zealot")
    page.keyboard.press("Enter")
    expect(card(page, "script").locator("b")).to_have_text("0%")
    first = page.locator("[data-army=first]")
    marines = first.get_by_role("group", name="Marine")
    marines.get_by_label("One more").click(click_count=3)
    marines.get_by_label("Armour").select_option("2")
    first.get_by_label("Stim Packs").check()
    first.get_by_label("Siege Mode").uncheck()
    first.get_by_role("group", name="Medic").get_by_label("One fewer").click()
    first.get_by_label("Add a unit").select_option("Wraith")
    expect(first.get_by_role("group", name="Wraith")).to_be_visible()
    typed = "5 Marine +0/+2, 1 unsieged Tank, 1 Wraith, Stim Packs"
    expect(first.locator("textarea")).to_have_value(typed)
    expect(page).to_have_url(re.compile(re.escape(urlencode({"first": typed}))))
    expect(part(page, "legend")).to_contain_text("Wraith 1 of 1")
    expect(page.locator(".glance")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert len(held) == 1  # however many changes there were
    first.locator("textarea").fill("3 marnie")
    expect(first.get_by_role("alert")).to_contain_text("marnie")
    expect(page.locator("#trial")).to_be_hidden()


def test_it_works_as_a_plain_form(browser, served):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{served[2]}/battle")
        page.locator("#first").fill("1 ling")
        page.locator("#second").fill("2 zealot")
        page.get_by_role("button", name="Swap sides").click()
        expect(page.locator("#first")).to_have_value("2 zealot")
        expect(page.get_by_label("One more").first).to_be_hidden()
        page.get_by_role("button", name="Evolve it").click()
        expect(page.locator(".chance b")).to_have_text(["100%", "100%"])


def test_a_real_fight_leads_to_its_armies_and_back(page, served):
    _, game_id, url = served
    hold_evolution(page)
    page.goto(f"{url}/game/{game_id}")
    rows = page.locator("[data-part=moments] li:has(i.fight)")
    expect(rows.first).to_be_attached()
    assert rows.count() == page.locator("[data-part=moments] .what-if").count()
    line = page.locator(".story li:has(.what-if)").last
    time, losses = line.locator("time").text_content(), line.locator("small").text_content()
    line.get_by_role("link", name="What if").click()
    origin = page.locator("[data-region=origin]")
    expect(origin).to_contain_text(losses.partition(". ")[0].rstrip("."))
    expect(origin).to_contain_text("estimates")
    expect(page.locator("img")).to_have_count(0)
    estimates = [page.locator(box).input_value() for box in ("#first", "#second")]
    names = page.locator(".army > label bdi").all_text_contents()
    page.get_by_role("button", name="Swap sides").click()
    expect(page.locator(".army > label bdi")).to_have_text(names[::-1])
    page.get_by_label("One more").first.click()
    page.get_by_role("link", name="Restore the estimates").click()
    expect(page.locator("#first")).to_have_value(estimates[1])
    back = page.get_by_role("link", name="Back to that moment")
    expect(back).to_have_attribute("href", f"/game/{game_id}#t={time}")


def test_the_page_and_the_command_have_the_armies_of_fights(served):
    db, game_id, _ = served
    rows = queries.fights(db, game_id)
    worst = rows.sort("lost_value").row(-1, named=True)
    text = Client(db).get("/battle", game=game_id, fight=worst["fight"]).text
    assert re.findall(">([^>]*)</textarea>", text)[0] == worst["army"]
    assert f"at {format_time(worst['frame'])}" in text
    assert worst["army"] in printed("fights", game_id, "--db", db, "--armies")[0]


def test_an_older_game_says_why_it_has_no_what_if(db):
    kept = ROOT / "tests/promises/warehouses/format-5.duckdb.gz"
    db.write_bytes(gzip.decompress(kept.read_bytes()))
    game_id = queries.sql(db, "SELECT min(game_id) FROM fights").item()
    client, words = Client(db), "its fights have no armies"
    game = client.get(f"/game/{game_id}").text
    assert words in game
    assert "What if" not in game
    assert words in client.get("/battle", game=game_id, fight=1).text
    assert words in printed("fights", game_id, "--db", db, "--armies")[1]


def test_an_export_has_no_way_to_a_battle(page, site):
    file = next(f for f in sorted(site.glob("game-*.html")) if b"Goonsquad" in f.read_bytes())
    page.goto(file.as_uri())
    expect(page.locator("[data-part=moments] i.fight").first).to_be_attached()
    expect(page.locator("a", has_text=re.compile("^(What if|Battle)$"))).to_have_count(0)
    assert not list(site.glob("battle*.html"))
