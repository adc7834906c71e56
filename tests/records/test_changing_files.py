"""Record files that grow, are cut, corrected, copied and moved between ingests."""

import random
import shutil
import zipfile
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import pytest

from comsat import queries
from comsat.parsers import RecordOptions
from comsat.warehouse import ingest
from tests.records.files import result_line, steamhammer, write
from tests.support import content

pytestmark = pytest.mark.usefixtures("empty_warehouse")

HEADER = "winner,loser,map,date\n"


def winners(db):
    return sorted(queries.games(db)["winner"].fill_null("?"))


def after(tmp_path, db, *versions, name="games.csv"):
    for text in versions:
        summary = ingest(write(tmp_path / "in" / name, text), db)
    return summary


def history(seconds, won=1):
    return f"v2.7;{seconds};4;(4)Python.scx;Ann;Zerg;Bob;Zerg;0;{won};9Pool;Unknown;Unknown\n"


@pytest.mark.parametrize("ingests_between", [True, False])
def test_a_table_that_is_moved_and_grows(tmp_path, db, ingests_between):
    rows = HEADER + "Ann,Bob\nAnn,Bob\nCat,Bob\n"
    write(tmp_path / "in/s1/games.csv", rows)
    ingest(tmp_path / "in", db)
    (tmp_path / "in/s1").rename(tmp_path / "in/season one")
    if ingests_between:
        ingest(tmp_path / "in", db)
    write(tmp_path / "in/season one/games.csv", rows + "Bob,Ann\n")
    ingest(tmp_path / "in", db)
    assert winners(db) == ["Ann", "Ann", "Bob", "Cat"]


def test_a_season_that_was_deleted_is_not_taken_for_the_next(tmp_path, db):
    ingest(write(tmp_path / "2023/games.csv", HEADER + "Ann,Bob\nAnn,Bob\nAnn,Bob\n"), db)
    shutil.rmtree(tmp_path / "2023")
    summary = ingest(write(tmp_path / "2024/games.csv", HEADER + "Ann,Bob\nBob,Ann\nBob,Ann\n"), db)
    assert summary.total_games == 6


@pytest.mark.parametrize(
    ("name", "whole"),
    [
        ("history_Bob.txt", history(1_700_000_000)),
        ("games.csv", HEADER + "Annie,Bobby,Python,2024-02-13\n"),
    ],
    ids=["history", "table"],
)
def test_a_line_that_was_half_written(tmp_path, name, whole):
    clean = tmp_path / "clean.duckdb"
    after(tmp_path, clean, whole, name=name)
    db = tmp_path / "grown.duckdb"
    after(tmp_path, db, *(whole[:-lacking] for lacking in (21, 18, 14, 2)), whole, name=name)
    assert content(db) == content(clean)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Ann,Bob\nCat,Bob", "Bob,Ann\nCat,Bob", ["Bob", "Cat"]),
        ("Ann,Bob\nCta,Bob", "Ann,Bob\nCat,Bob\nBob,Cat", ["Ann", "Bob", "Cat"]),
        ("Ann,Bob\nAnn,Bob\nBob,Ann", "Ann,Bob\nBob,Ann\nBob,Ann", ["Ann", "Bob", "Bob"]),
        ("Ann,Bob\nCat,Bob", "Dan,Eve\nAnn,Bob\nBob,Cat", ["Ann", "Bob", "Dan"]),
        ("Ann,Bob\nCat,Bob", "Ann,Bob,Python\nCat,Bob,Luna", ["Ann", "Cat"]),
        ("Ann,Bob,,2024-02-13 20:00", "Bob,Ann,,2024-02-13 20:00", ["Bob"]),
        (
            "Anne,Bob,,2024-02-13\nCat,Anne,,2024-02-14",
            "Ann,Bob,,2024-02-13\nCat,Ann,,2024-02-14",
            ["Ann", "Cat"],
        ),
        ("Ann,Bob,Luna\nCat,Bob,Python", "Cat,Bob,Python\nBob,Ann,Luna", ["Bob", "Cat"]),
        ("Ann,Bob,Luna,2024-02-13", "Ann,Rob,Luna,2024-02-13", ["Ann"]),
    ],
)
def test_a_corrected_row_replaces_its_game(tmp_path, db, old, new, expected):
    [note] = after(tmp_path, db, HEADER + old, HEADER + new).warnings
    assert "as a correction" in note.message
    assert winners(db) == expected


@pytest.mark.parametrize(
    ("old", "new", "games", "is_unclear"),
    [
        ("Ann,Bob\nCat,Bob", "Dan,Eve\nFay,Gus", 4, False),
        ("Ann,Bob,Luna,2024-02-13", "Bob,Ann,Python,2024-03-13", 2, False),
        ("Ann,Bob", "Bob,Ann", 2, True),
        (
            "Ann,Bob,Luna,2024-02-13\nCat,Dan,Luna,2024-02-13",
            "Ann,Cat,Luna,2024-02-13\nBob,Dan,Luna,2024-02-13",
            4,
            True,
        ),
        ("Ann,Bob\nAnn,Bob\nCat,Bob", "Ann,Bob", 3, True),
    ],
)
def test_rows_that_are_gone_keep_their_games(tmp_path, db, old, new, games, is_unclear):
    summary = after(tmp_path, db, HEADER + old, HEADER + new)
    assert summary.total_games == games
    assert ["no longer has" in note.message for note in summary.warnings] == [True] * is_unclear


def test_a_correction_that_is_taken_back(tmp_path, db):
    first = HEADER + "Ann,Bob\nCat,Bob\nDan,Bob\nEve,Bob\n"
    after(tmp_path, db, first, HEADER + "Ann,Bob\nBob,Cat\nDan,Bob\n", first)
    assert winners(db) == ["Ann", "Cat", "Dan", "Eve"]


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("history_Bob.txt", [history(1_700_000_000 + 4000 * n) for n in range(4)]),
        ("om_Bob.txt", [steamhammer(frames=9000 + 1000 * n) for n in range(4)]),
    ],
    ids=["dated", "rolling"],
)
def test_a_bot_that_starts_from_the_same_file_again_corrects_nothing(tmp_path, db, name, games):
    read = "".join(games[:2])
    assert after(tmp_path, db, read + games[2], read + games[3], name=name).total_games == 4


def test_bots_that_repeat_a_game_a_year_later(tmp_path, db):
    years = (
        result_line(1, "Ann", "Bob", 9000, start=f"{year}1114_221320") for year in (2023, 2024)
    )
    assert after(tmp_path, db, *years, name="results.txt").total_games == 2


def test_a_folder_that_is_renamed_inside_an_archive(tmp_path, db):
    rows = HEADER + "Ann,Bob\nCat,Bob\nDan,Bo"
    for name, text in (("s1", rows), ("s2", rows), ("s2", rows + "b\nBob,Ann\n")):
        with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
            archive.writestr(f"{name}/games.csv", text)
        ingest(tmp_path / "a.zip", db)
    assert winners(db) == ["Ann", "Bob", "Cat", "Dan"]


@pytest.mark.parametrize("ingests_between", [True, False])
def test_a_backup_without_dates_counts_once(tmp_path, db, ingests_between):
    rows = HEADER + "Ann,Bob\nCat,Bob\nDan,Bob\n"
    write(tmp_path / "in/backup.csv", rows)
    write(tmp_path / "in/old/later backup.csv", rows + "Ann,Bob\n")
    if ingests_between:
        ingest(tmp_path / "in", db)
    write(tmp_path / "in/games.csv", rows + "Ann,Bob\nBob,Ann\n")
    assert not ingest(tmp_path / "in", db).warnings
    assert winners(db) == ["Ann", "Ann", "Bob", "Cat", "Dan"]


def test_a_table_much_like_another_is_pointed_out_until_that_is_gone(tmp_path, db):
    rows = HEADER + "Ann,Bob\nCat,Bob\nDan,Bob\n"
    backup = write(tmp_path / "in/backup.csv", rows + "Ann,Cat\n")
    ingest(backup, db)
    [note] = after(tmp_path, db, rows + "Cat,Ann\n").warnings
    assert "both count" in note.message
    backup.unlink()
    assert after(tmp_path, db, rows + "Cat,Ann\nEve,Ann\n").total_games == 5


def test_a_file_that_is_moved_and_grows_keeps_its_writer(tmp_path, db):
    old = write(tmp_path / "write/om_Bob.txt", steamhammer(frames=9000))
    ingest(old, db, records=RecordOptions("Fork"))
    old.unlink()
    new = write(tmp_path / "read/om_Bob.txt", steamhammer(frames=9000) + steamhammer(frames=7000))
    ingest(new, db)
    assert queries.games(db)["players"].to_list() == ["Fork vs Bob"] * 2
    assert ingest(new, db).known == 1


def test_two_seasons_in_folders_of_one_name(tmp_path, db):
    write(tmp_path / "in/2023/results/games.csv", HEADER + "Ann,Bob\nCat,Bob\n")
    write(tmp_path / "in/2024/results/games.csv", HEADER + "Dan,Ann\nCat,Bob\n")
    assert ingest(tmp_path / "in", db).total_games == 4


def test_two_seasons_with_one_schedule(tmp_path, db):
    write(tmp_path / "in/2023/results/games.csv", HEADER + "Ann,Bob\nCat,Bob\nAnn,Cat\nDan,Ann\n")
    write(tmp_path / "in/2024/results/games.csv", HEADER + "Ann,Bob\nBob,Cat\nCat,Ann\nDan,Ann\n")
    assert ingest(tmp_path / "in", db).total_games == 8


SEASON = "Ann,Bob\nCat,Bob\nDan,Bob\nAnn,Cat\nAnn,Dan\nCat,Dan\n"


@pytest.mark.parametrize(
    "rows",
    [
        "Eve,Ann\nEve,Bob\nEve,Cat\n" + SEASON,
        SEASON.replace("Ann,Bob", "Bob,Ann").replace("Cat,Bob", "Bob,Cat"),
    ],
    ids=["rows on top", "two corrections"],
)
def test_a_table_that_is_moved_renamed_and_edited(tmp_path, db, rows):
    after(tmp_path, db, HEADER + SEASON)
    (tmp_path / "in/games.csv").unlink()
    after(tmp_path, db, HEADER + rows, name="league/season.csv")
    assert winners(db) == sorted(row.split(",")[0] for row in rows.splitlines())


@pytest.mark.parametrize(
    ("old", "new", "games"),
    [
        ("2023-02-1{}", "2024-02-1{}", 3),
        ("2024-02-1{} 20:00", "2024-02-1{} 19:00", 3),
        ("2024-02-1{}", "2024-02-2{}", 6),
    ],
    ids=["year", "time zone", "a later round"],
)
def test_a_date_that_changes_in_every_row(tmp_path, db, old, new, games):
    pairs = list(enumerate(["Ann,Bob", "Cat,Bob", "Ann,Cat"]))
    versions = ("".join(f"{p},,{date.format(n)}\n" for n, p in pairs) for date in (old, new))
    assert after(tmp_path, db, *(HEADER + rows for rows in versions)).total_games == games


def test_a_rolling_file_of_identical_games(tmp_path, db):
    versions = (
        "".join(steamhammer(frames=n) for n in lengths)
        for lengths in ([900, 900, 5000], [900, 5000, 900])
    )
    assert after(tmp_path, db, *versions, name="om_Bob.txt").total_games == 4


@pytest.mark.parametrize("new_name", ["om_Bob.txt", "read/om_Bob.txt"])
def test_a_file_that_is_renamed_for_another_opponent(tmp_path, db, new_name):
    after(tmp_path, db, steamhammer(), name="om_Bbo.txt")
    (tmp_path / "in/read").mkdir()
    (tmp_path / "in/om_Bbo.txt").rename(tmp_path / "in" / new_name)
    ingest(tmp_path / "in", db)
    assert queries.opponents(db, "Steamhammer")["opponent"].to_list() == ["Bob"]


@dataclass(frozen=True)
class Game:
    number: int
    won: bool

    @property
    def names(self):
        return ("Ann", "Bob")[:: 1 if self.won else -1]

    @property
    def start(self):
        return datetime(2024, 2, 13, 1) + timedelta(days=3 * self.number)


# Each game is on a map of its own, by which the test knows it.
LAYOUTS = {
    "undated.csv": (HEADER, lambda g: "{},{},M{}x\n".format(*g.names, chr(97 + g.number))),
    "dated.csv": (
        HEADER,
        lambda g: "{},{},M{}x,{}\n".format(*g.names, chr(97 + g.number), g.start),
    ),
    "om_Bob.txt": (
        "",
        lambda g: steamhammer(
            won=int(g.won), frames=5000 + 999 * g.number, map_file=f"M{chr(97 + g.number)}x.scx"
        ),
    ),
    "results.txt": (
        "",
        lambda g: result_line(g.number, *g.names, 9000, start=f"{g.start:%Y%m%d_%H%M%S}").replace(
            "TwinMesa1.1", f"M{chr(97 + g.number)}x"
        ),
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("seed", range(2))
def test_any_history_ends_as_a_clean_ingest_of_the_final_files(tmp_path, db, name, seed):
    chance, (header, line_of) = random.Random(f"{name} {seed}"), LAYOUTS[name]
    root, numbers = tmp_path / "in", iter(range(26))
    files = {root / "first" / name: [Game(next(numbers), True) for _ in range(4)]}
    cut = Counter()

    def save(path, lacking=0):
        text = header + "".join(map(line_of, files[path]))
        write(path, text[: len(text) - lacking])

    save(*files)
    ingest(root, db)
    changes = ["grow", "grow in two parts", "correct", "copy", "move"]
    changes += ["move and grow", "move and correct", "correct and grow", "copy and grow"]
    for step in range(5):
        path = chance.choice(sorted(files))
        games, change = files[path], chance.choice(changes + ["cut"] * (seed % 2 * 2))
        if "move" in change:
            path.unlink()
            del files[path]
        if "move" in change or "copy" in change:
            path = root / f"{chance.choice('az')}{step}" / name
        files[path] = games = list(games)
        if "correct" in change:
            at = chance.randrange(len(games))
            games[at] = replace(games[at], won=not games[at].won)
        if "grow" in change:
            games.append(Game(next(numbers), chance.random() < 0.5))
        elif change == "cut" and len(games) > 3:
            cut[games.pop(chance.choice([0, -1])).number] += 1
        if change == "grow in two parts":
            save(path, lacking=chance.randrange(2, len(line_of(games[-1]))))
            ingest(root, db)
        save(path)
        ingest(root, db)
    ingest(root, clean := tmp_path / "clean.duckdb")
    if not cut:
        assert content(db) == content(clean)
    ours, theirs = (Counter(queries.games(each)["map"]) for each in (db, clean))
    assert not theirs - ours
    assert ours - theirs <= Counter({f"M{chr(97 + number)}x": n for number, n in cut.items()})
    assert {f"M{chr(97 + number)}x" for number in cut} <= ours.keys()
