"""The list of files that ingest met, and the reasons in it."""

import json
import shutil

from comsat import queries
from comsat.warehouse import ingest
from tests.records.files import write
from tests.support import comsat, duel, save

TABLE = "winner,loser\nAnn,Bob\n"


def listed(db, folder):
    rows = queries.sources(db)["path", "status"].rows()
    return sorted((path[len(str(folder.resolve())) + 1 :], status) for path, status in rows)


def test_the_counts_are_ingests_also_after_a_move(tmp_path, db):
    folder = tmp_path / "in"
    for n in range(4):
        write(folder / f"empty{n}.rep", "")
    shutil.copy(save(folder / "a.rep", duel()), folder / "b.rep")
    write(folder / "notes.txt", "hello")
    for name in ("in", "moved"):
        folder = folder.rename(tmp_path / name)
        summary = ingest(folder, db)
        assert (len(summary.failed), summary.added + summary.known, summary.skipped) == (4, 2, 1)
        counts = dict(queries.source_counts(db)["status", "files"].rows())
        assert counts == {"failed": 4, "ok": 2, "skipped": 1}
        assert queries.sources(db).height == 7


def test_an_earlier_version_is_not_current(tmp_path, db):
    folder = tmp_path / "in"
    save(folder / "last.rep", duel(seed=1))
    write(folder / "a.csv", TABLE)
    ingest(folder, db)
    save(folder / "last.rep", duel("Cat", "Somebody else", seed=2))
    write(folder / "a.csv", "no table any more")
    ingest(folder, db)
    assert listed(db, folder) == [
        ("a.csv", "replaced"),
        ("a.csv", "skipped"),
        ("last.rep", "ok"),
        ("last.rep", "replaced"),
    ]


def test_no_reason_outlives_its_file(tmp_path, db):
    folder = tmp_path / "in"
    for name in ("changed", "gone", "gone.rep", "mended.csv", "../inn/other"):
        write(folder / name, "")
    ingest([folder, tmp_path / "inn"], db)
    write(folder / "changed", b"%PDF-1.4\n")
    write(folder / "mended.csv", TABLE)
    (folder / "gone").unlink()
    (folder / "gone.rep").unlink()
    ingest(folder, db)
    assert queries.sources(db)["status", "message"].rows() == [
        ("skipped", "This is a PDF document."),
        ("skipped", "This is an empty file."),
        ("ok", None),
    ]


def test_running_totals_say_what_they_hold(tmp_path, db):
    ingest(write(tmp_path / "Rival.txt", "Protoss_ZealotRush 3 1\nProtoss_DTRush 0 2\n"), db)
    [row] = queries.sources(db).to_dicts()
    assert (row["status"], row["games"], row["tallied_games"]) == ("ok", 0, 6)
    assert "running totals of 6 games" in row["message"]


def test_each_file_is_called_what_it_is(tmp_path, db):
    kinds = {
        "index.html": (b"<!DOCTYPE html><title>Results</title>", "an HTML page"),
        "nulls.csv": (b"winner,loser\nAnn,Bob\n\0\0Ann,Bob\n", "Line 3 has a NUL byte"),
        "map.scx": (b"MPQ\x1a \0\0\0", "a map"),
        "photo.jpg": (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        "wide.txt": ("some notes".encode("utf-16-le"), "text in no format"),
        "x.bin": (bytes(range(64)), "a binary file"),
    }
    for name, (data, _) in kinds.items():
        write(tmp_path / "in" / name, data)
    ingest(tmp_path / "in", db)
    messages = queries.sources(db).sort("path")["message"]
    for name, message in zip(sorted(kinds), messages, strict=True):
        assert kinds[name][1] in message
        assert "replay" not in message
        assert "download" not in message


def test_the_command(tmp_path, db):
    write(tmp_path / "in/a.csv", TABLE)
    write(tmp_path / "in/b.pdf", "%PDF-1.4")
    ingest(tmp_path / "in", db)
    rows = json.loads(
        comsat("sources", "--status", "skipped", "--format", "json", "--db", db).stdout
    )
    assert [row["message"] for row in rows] == ["This is a PDF document."]
