"""Many build files at once: a folder, or the zip that the dashboard gives."""

import json
import zipfile

import pytest

from comsat.parsers import BuildFileError, read_builds
from comsat.parsers.builds.reader import read_build_files
from tests.records.files import write
from tests.support import comsat, duel, save

OPENING = json.dumps({"Race": "Zerg", "OpeningBuildOrder": ["drone", "spawning pool"]})


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def test_a_zipped_book(tmp_path):
    files = {"ZvT/b.json": OPENING, "ZvP/a.json": OPENING, "index.json": "[]", "x/._a.json": "\0"}
    book = zipped(tmp_path / "book.zip", files)
    assert [(build.name, len(build.items)) for build in read_builds(book)] == [("a", 2), ("b", 2)]
    book.write_bytes(book.read_bytes()[:-40])
    with pytest.raises(BuildFileError, match="zip archive is cut off"):
        read_builds(book)


def test_a_broken_file_in_a_zip_stops_no_other(tmp_path):
    bad, good = read_build_files(zipped(tmp_path / "book.zip", {"a.json": "{", "b.json": OPENING}))
    assert "a.json: It is not valid JSON" in bad.problem
    assert len(good.builds) == 1


def test_a_broken_file_in_a_folder_stops_no_other(tmp_path):
    for name, text in {"a.json": OPENING, "b.json": "{", "c.json": OPENING}.items():
        write(tmp_path / name, text)
    done = comsat("check-build", tmp_path)
    assert done.returncode == 1
    assert done.stdout.count("Plays through") == 2
    assert "b.json: It is not valid JSON" in done.stderr


def test_other_files_are_called_what_they_are(tmp_path):
    with pytest.raises(BuildFileError, match="but a Brood War replay"):
        read_builds(save(tmp_path / "a.rep", duel()))
    with pytest.raises(BuildFileError, match="a 7-Zip archive"):
        read_builds(write(tmp_path / "a.7z", b"7z\xbc\xaf\x27\x1c"))
