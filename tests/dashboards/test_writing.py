"""The first run, and all else that the pages can change."""

import http.client
import json
import os
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from platformdirs import user_cache_path
from playwright.sync_api import expect

from comsat import queries
from comsat.dashboards import create_app
from comsat.warehouse import ingest
from comsat.warehouse.game_folders import game_folders
from comsat.warehouse.preferences import set_followed_folders
from tests.dashboards.client import listening
from tests.records.files import write
from tests.support import KOREAN, duel, save, serving
from tools import clicks

CACHE = user_cache_path()  # which has the compiled kernels
SLOW = {"timeout": 300_000}  # it may have to compile


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(CACHE))
    return home


def saved_by_ann(winner, loser, seed):
    recording = duel(winner, loser, seed=seed)
    said = recording.commands[-1]._replace(
        player_id=7 - (loser == "Ann"), body=clicks.say(0, b"gg")
    )
    recording.commands.insert(-1, said)
    return recording


@contextmanager
def dashboard(db, **options):
    with listening(create_app(db, writable=True, **options)) as port:

        def post(action, body=b"", headers=None, **fields):
            connection = http.client.HTTPConnection("127.0.0.1", port)
            sent = {"Origin": f"http://127.0.0.1:{port}"} if headers is None else headers
            connection.request("POST", f"/write/{action}", body or urlencode(fields), sent)
            answer = connection.getresponse()
            return answer.status, json.load(answer)

        post.url = f"http://127.0.0.1:{port}"
        yield post


def test_the_usual_folders_are_found(home):
    expected = {
        "Documents/Starcraft/maps/replays": True,
        "OneDrive - Work/문서/StarCraft/Maps/Replays": True,
        "Library/Application Support/Blizzard/StarCraft/Maps/Replays": True,
        "AppData/Roaming/ShieldBattery/replays": False,
        "StarCraft/bwapi-data": False,
    }
    for path in (*expected, "Documents/StarCraft II/Replays"):
        (home / path).mkdir(parents=True)
    found = {
        f.path.relative_to(home).as_posix(): f.is_clients
        for f in game_folders()
        if f.path.is_relative_to(home)
    }
    assert found == expected


def test_from_nothing_to_my_last_game_and_on_to_the_next(page, home, db):
    folder = home / "OneDrive/Documents/StarCraft/Maps/Replays"
    for seed, pair in enumerate([("Bob", "Ann"), ("Ann", "Bob")], 1_700_000_000):
        save(folder / f"{seed}.rep", saved_by_ann(*pair, seed))
    with serving("--db", db) as url:
        page.goto(url)
        expect(page.locator(".folder")).to_contain_text("2 replays found")
        assert not db.exists()
        page.locator(".folder button").click()
        expect(page.locator("#who-are-you h2")).to_have_text("Are you Ann?", **SLOW)
        page.get_by_text("That is me").click()
        expect(page.get_by_text("Your last game")).to_contain_text("Ann vs Bob win")
        expect(page.locator('[data-name="rivals"] tbody tr')).to_contain_text("Bob")
        page.goto("about:blank")
    save(folder / "next.rep", saved_by_ann("Cat", "Ann", 1_700_000_009))
    with serving("--db", db) as url:
        page.goto(url)
        while page.get_by_text("Your last game").inner_text() != "Your last game: Ann vs Cat loss":
            page.get_by_text("Reload").click(**SLOW)
            page.wait_for_load_state()
        page.get_by_text("Play it back").click()
        page.get_by_text("Watch in StarCraft").click()
        expect(page.locator(".reply")).to_contain_text("000 Comsat")
        page.goto("about:blank")
    assert [file.read_bytes() for file in folder.glob("000 Comsat/*")] == [
        (folder / "next.rep").read_bytes()
    ]


def test_dropped_files_are_read_and_bad_ones_named(page, db, tmp_path):
    save(tmp_path / "in/a.rep", duel())
    cut = save(tmp_path / "cut.rep", duel(seed=9))
    cut.write_bytes(cut.read_bytes()[:-40])
    files = [
        shutil.make_archive(tmp_path / "games", "zip", tmp_path / "in"),
        write(tmp_path / "b.rep", "<html>"),
        write(tmp_path / "c.rar", "Rar!\x1a\x07\0"),
        cut,
    ]
    with dashboard(db) as post:
        page.goto(post.url)
        page.locator("#drop input").set_input_files(files)
        expect(page.locator("#progress")).to_contain_text("Found 2 new games in 4 files", **SLOW)
        expect(page.locator("#progress li")).to_contain_text(
            ["b.rep: This is an HTML page", "c.rar: ", "cut.rep: "]
        )
        page.get_by_text("See the games").click()
        page.get_by_text("I am none of the players").click()
        expect(page.locator("#who-are-you")).to_have_count(0)
        page.get_by_text("Are you one of the players?").click()
        expect(page.locator("#who-are-you")).to_be_visible()


def test_a_dragged_folder_is_read_with_the_folders_in_it(page, db, tmp_path):
    save(tmp_path / "games/a.rep", duel())
    save(tmp_path / f"games/old/{KOREAN[:3]}.rep", duel("Cat", "Dan", seed=2))
    dragged = {"items": [], "files": [str(tmp_path / "games")], "dragOperationsMask": 1}
    with dashboard(db) as post:
        page.goto(post.url)
        chromium = page.context.new_cdp_session(page)
        for step in ("dragEnter", "dragOver", "drop"):
            event = {"type": step, "x": 200, "y": 200, "data": dragged}
            chromium.send("Input.dispatchDragEvent", event)
        expect(page.locator("h1")).to_have_text("Standings", **SLOW)
    assert set(queries.standings(db)["player"]) == {"Ann", "Bob", "Cat", "Dan"}


def test_the_samples_come_and_go_and_are_nobodys(page, db, sample_db, home, tmp_path):
    (home / "Documents/StarCraft/Maps/Replays").mkdir(parents=True)
    shutil.copy(sample_db, db)
    with dashboard(db) as post:
        page.goto(f"{post.url}/add")
        page.get_by_text("Take the samples out").click()
        page.get_by_text("Open the samples").click()
        expect(page.locator("h1")).to_have_text("Standings", **SLOW)
        assert queries.overview(db).games == 60
        page.get_by_text("Play one back").click()
        expect(page.get_by_role("heading", name="Mechanics")).to_be_visible()
        expect(page.get_by_text("Watch in StarCraft")).to_have_count(0)
        ingest(save(tmp_path / "mine.rep", saved_by_ann("Bob", "Ann", 1)), db)
        page.goto(post.url)
        expect(page.locator("#who-are-you h2")).to_have_text("Are you Ann?")


def test_aliases_and_forgetting_in_the_page(context, db, tmp_path):
    save(tmp_path / "in/a.rep", duel("Ann", "Bob"))
    save(tmp_path / "in/b.rep", duel(KOREAN, "Bob", seed=5))
    ingest(tmp_path / "in", db)
    with dashboard(db) as post, context.new_page() as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{post.url}/player?name=Ann")
        page.get_by_label("Another name").fill("Nobody")
        page.get_by_role("button", name="Join").click()
        expect(page.locator(".reply")).to_contain_text("No player is called")
        page.get_by_label("Another name").fill(KOREAN)
        page.get_by_role("button", name="Join").click()
        expect(page.locator(".lead")).to_contain_text("2 games")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".lead")).to_contain_text("1 game ")
        page.goto(f"{post.url}/sources")
        page.get_by_role("button", name="Forget").first.click()
        expect(page.locator("tbody tr")).to_have_count(1)
    assert (queries.overview(db).games, (tmp_path / "in/a.rep").exists()) == (1, True)


def wait_until(is_so):
    deadline = time.monotonic() + SLOW["timeout"] / 1000
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_forgetting_takes_one_version_of_a_followed_file_until_it_changes(db, tmp_path):
    def play(name, winner, seed):
        file = save(tmp_path / "in" / name, duel(winner, "Bob", seed=seed))
        os.utime(file, (seed, seed))  # long ago, so it is not waited for

    def winners():
        return set(queries.standings(db)["player"]) - {"Bob"}

    def forget(winner):
        [row] = queries.sources(db).join(queries.games(db, player=winner), "game_id").to_dicts()
        fields = {"path": row["path"], "source": row["source_id"], "status": row["status"]}
        assert post("forget", **fields)[0] == 200

    for seed, winner in enumerate(["Ann", "Cat", "Dan"], 1):
        play("LastReplay.rep", winner, seed)
        ingest(tmp_path / "in", db)
    play("000 Comsat/copy.rep", "Staged", 4)
    set_followed_folders(db, [(tmp_path / "in").resolve()])
    with dashboard(db) as post:
        forget("Ann")
        assert winners() == {"Cat", "Dan"}
        forget("Dan")
    with dashboard(db) as post:
        play("other.rep", "Eve", 5)
        wait_until(lambda: "Eve" in winners())
        assert winners() == {"Cat", "Eve"}
        play("LastReplay.rep", "Fay", 6)
        wait_until(lambda: "Fay" in winners())
        assert [post("follow", path=path)[0] for path in ('""', "~nobody-at-all/x")] == [400, 400]


def test_only_this_computers_own_pages_may_write(db, tmp_path):
    ingest(save(tmp_path / "a.rep", duel()), db)
    alias = {"name": "Ann", "spelling": "Bob"}
    with dashboard(db) as post:
        own = {"Origin": post.url}
        others = [
            {},
            {"Origin": "null"},
            {"Origin": "http://localhost:1"},
            own | {"X-Forwarded-For": "127.0.0.1"},
        ]
        assert [post("alias", headers=headers, **alias)[0] for headers in others] == [403] * 4
    with dashboard(db, hosts=["ladder"]) as post:
        status, told = post("alias", **alias)
        assert (status, "--host" in told["error"]) == (403, True)
    assert queries.aliases(db).is_empty()


def test_dropping_has_a_limit_and_overwrites_nothing(db, tmp_path):
    with dashboard(db) as post:
        status, told = post(
            "drop?drop=1&name=big.zip", b"x", {"Origin": post.url, "Content-Length": str(2**30 + 1)}
        )
        assert (status, "1 GB" in told["error"]) == (413, True)
        assert post("me", name="x" * 70_000)[0] == 413
        names = ["a.rep", "a.rep", "../../b.rep", "con.rep"]
        assert [
            post(f"drop?drop=1&name={name}", bytes([n + 1]))[0] for n, name in enumerate(names)
        ] == [200] * 4
        assert post("drop?drop=..&name=c.rep", b"x")[0] == 400
    folder = tmp_path / "comsat-dropped/1"
    kept = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.rep")}
    assert kept == {"a.rep": b"\1", "(2)/a.rep": b"\2", "b.rep": b"\3", "_con.rep": b"\4"}


def test_a_replay_from_an_archive_is_put_beside_what_is_there(db, tmp_path, home):
    replay = save(tmp_path / "in/a.rep", duel())
    ingest(archive := shutil.make_archive(tmp_path / "games", "gztar", tmp_path / "in"), db)
    game_id = queries.games(db)["game_id"].item()
    mine = write(
        home / f"Documents/StarCraft/Maps/Replays/000 Comsat/{game_id[:4]} Ann v Bob.rep", "mine"
    )
    with dashboard(db) as post:
        assert [post("stage", game=game_id)[0] for _ in range(2)] == [200, 200]
        shutil.move(archive, tmp_path / "elsewhere")
        assert "no longer" in post("stage", game=game_id)[1]["error"]
    assert sorted(file.read_bytes() for file in mine.parent.iterdir()) == sorted(
        [b"mine", replay.read_bytes()]
    )
