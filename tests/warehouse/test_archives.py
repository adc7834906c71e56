import bz2
import gzip
import io
import json
import lzma
import random
import tarfile
import zipfile
from pathlib import Path

import py7zr
import pytest

from comsat import queries
from comsat.parsers import RecordOptions
from comsat.warehouse import forget, ingest
from comsat.warehouse.ingesting import batch_writer, file_finder
from comsat.warehouse.ingesting.archives import neighbours, streams
from comsat.warehouse.ingesting.archives.unpacking import unpack
from comsat.warehouse.ingesting.file_finder import find_files
from comsat.warehouse.versions import VERSIONS
from tests.support import duel
from tools.replay_writer import write_replay

pytestmark = pytest.mark.usefixtures("empty_warehouse")

COMPRESS = {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress}
KINDS = ["zip", "7z", "tar", "tar.gz", "tgz", "tar.xz", "tar.bz2"]
REPLAY = write_replay(duel())
TABLE = b"winner,loser\nCat,Dan\nDan,Eve\n"


class Pipe(io.BytesIO):
    """A zip that is written to a pipe has each member's sizes after its data."""

    def seek(self, *_):
        raise OSError


def packed(kind, members, **options):
    out = Pipe() if kind == "piped.zip" else io.BytesIO()
    if kind.endswith("zip"):
        method = zipfile.ZIP_STORED if kind == "stored.zip" else zipfile.ZIP_DEFLATED
        with zipfile.ZipFile(out, "w", method) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
    elif kind == "7z":
        options.setdefault("filters", [{"id": py7zr.FILTER_LZMA2, "preset": 0}])
        with py7zr.SevenZipFile(out, "w", **options) as archive:
            for name, data in members.items():
                archive.writestr(data, name)
    else:
        compression = {"tar": "", "tgz": "gz"}.get(kind, kind[4:])
        with tarfile.open(fileobj=out, mode=f"w:{compression}", encoding="utf-8") as archive:
            for name, data in members.items():
                info = tarfile.TarInfo(name)
                info.size = len(data)
                archive.addfile(info, io.BytesIO(data))
    return out.getvalue()


@pytest.fixture
def put(tmp_path):
    def put(name, data):
        path = tmp_path.resolve() / "in" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return path

    return put


def members_of(path):
    [archive] = find_files([path], set())
    return unpack(archive)


def contents(path):
    """Each member's content, or else its problem, by its path from the archive."""
    return {
        found.path.removeprefix(str(path)): found.read() if found.open else found.problem
        for found in members_of(path)
    }


def noise(count, size=20_000):
    chance = random.Random(1)
    return {f"{n}.txt": chance.randbytes(size // 2).hex().encode() for n in range(count)}


def long_table(rows):
    chance = random.Random(2)
    lines = [f"Ann,{chance.randbytes(20).hex()}end\n" for _ in range(rows)]
    return "winner,loser\n" + "".join(lines)


@pytest.fixture
def unpacked_bytes(monkeypatch):
    sizes, spend = [], streams.Allowance.spend
    monkeypatch.setattr(
        streams.Allowance, "spend", lambda self, size: (sizes.append(size), spend(self, size))
    )
    return sizes


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_its_members_and_those_of_the_archives_in_it(put, kind):
    members = {
        "round 1/경기.rep": REPLAY,
        "empty.txt": b"",
        "games.csv.xz": lzma.compress(TABLE),
        f"inner.{kind}": packed(kind, {"deep.csv": TABLE}),
    }
    assert contents(put(f"PACK.{kind.upper()}", packed(kind, members))) == {
        "/round 1/경기.rep": (REPLAY, None),
        "/empty.txt": (b"", None),
        "/games.csv.xz": (TABLE, None),
        f"/inner.{kind}/deep.csv": (TABLE, None),
    }


@pytest.mark.parametrize(("kind", "ending"), [("tar", "tgz"), ("tar.xz", "tar"), ("7z", "zip")])
def test_an_archive_named_as_another_kind(put, kind, ending):
    assert contents(put(f"a.{ending}", packed(kind, {"a.csv": TABLE}))) == {"/a.csv": (TABLE, None)}


def test_lone_compressed_files(put, db):
    for seed, (ending, compress) in enumerate(COMPRESS.items()):
        put(f"a.rep.{ending.upper()}", compress(write_replay(duel(seed=seed))))
        path = put(f"a.csv.{ending}", compress(f"winner,loser\nCat,{ending}\n".encode()))
    summary = ingest(path.parent, db)
    assert (summary.added, summary.damaged, summary.total_games) == (6, 0, 6)


def test_links_and_odd_names_in_a_tar(put):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name in ("./a.csv", "a.csv", "/top", "../up", "caf\udce9", "x" * 300):
            archive.addfile(tarfile.TarInfo(name))
        for name, kind in (("soft.rep", tarfile.SYMTYPE), ("hard.rep", tarfile.LNKTYPE)):
            link = tarfile.TarInfo(name)
            link.type, link.linkname = kind, "a.csv"
            archive.addfile(link)
    path = put("a.tar", out.getvalue())
    names = ["/a.csv", "/a.csv (2)", "/top", "/../up", "/caf\\udce9", "/" + "x" * 300]
    links = {"/soft.rep": None, "/hard.rep": None}
    assert contents(path) == dict.fromkeys(names, (b"", None)) | links
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("hides_names", [False, True])
def test_a_password(put, hides_names):
    data = packed("7z", {"a": TABLE}, filters=None, password="x", header_encryption=hides_names)
    assert "needs a password" in contents(put("a.7z", data))[""]


@pytest.mark.parametrize("kind", ["7z", "tar.xz"])
def test_the_limits(put, kind, monkeypatch):
    data = TABLE
    for _ in range(4):
        data = packed(kind, {f"a.{kind}": data})
    assert list(contents(put(f"deep.{kind}", data)).values()) == [
        "Archives are nested more than 3 deep."
    ]
    monkeypatch.setattr(file_finder, "_FREE_BYTES", 1 << 16)
    bomb = put(f"bomb.{kind}", packed(kind, {"a.rep": bytes(2 << 20)}))
    assert contents(bomb) == {"": "Cannot be read: it unpacks to over 200 times its size."}


def test_other_archives_are_named_every_time(put, db):
    rar = b"Rar!\x1a\x07\x01\x00"
    put("a.rar", rar)
    put("b.7z.002", bytes(range(50)))
    put("c.download", packed("7z", {"a.rep": REPLAY}))
    path = put("d.tar", packed("tar", {"inner.rar": rar}))
    for _ in range(2):
        summary = ingest(path.parent, db)
        causes = ["RAR archive", "split archive", "Add .7z to its name", "RAR archive"]
        for cause, warning in zip(causes, summary.warnings, strict=True):
            assert cause in warning.message


@pytest.mark.parametrize("kind", ["zip", "7z", "tgz"])
@pytest.mark.parametrize("order", [str, lambda name: name[::-1]], ids=["by folder", "by type"])
def test_files_beside_one_cost_one_more_pass(put, kind, order, unpacked_bytes):
    files = {}
    for game, text in enumerate(noise(30).values()):
        files |= {f"{game}/result.json": b"{}", f"{game}/logs_0/frames.csv": text}
    path = put(f"a.{kind}", packed(kind, {name: files[name] for name in sorted(files, key=order)}))
    results = 0
    for found in members_of(path):
        if found.path.endswith("result.json"):
            results += 1
            game = Path(found.path).parent.name
            assert found.beside("logs_1/frames.csv") is None
            assert found.beside("logs_0/frames.csv") == files[f"{game}/logs_0/frames.csv"]
            assert found.read().data == b"{}"
    assert results == 30
    assert sum(unpacked_bytes) < 4 * sum(map(len, files.values()))


@pytest.mark.parametrize("kind", ["zip", "tar"])
def test_a_file_in_a_folder_above(put, kind):
    files = {"./server/html/results.txt": b"", "./server/settings.json": b"{}"}
    asked = [
        f.beside("../settings.json") for f in members_of(put(f"a.{kind}", packed(kind, files)))
    ]
    assert asked == [b"{}", None]


def test_a_file_too_far_back_is_an_error_and_not_absent(put, monkeypatch):
    monkeypatch.setattr(neighbours, "MAX_KEPT_BYTES", 30_000)
    members = members_of(put("a.7z", packed("7z", noise(8))))
    first = next(members)
    assert first.beside("7.txt")
    with pytest.raises(ValueError, match="too far away"):
        first.beside("1.txt")
    members.close()


def test_sc_docker_in_a_solid_archive(put, db):
    def scores(kills):
        return json.dumps({"is_winner": False, "kill_score": kills, "razing_score": 0}).encode()

    result = {"bots": ["Ann", "Bob"], "is_crashed": False, "is_gametime_outed": True}
    files = {
        "GAME_1/logs_0/scores.json": scores(100),
        "GAME_1/result.json": json.dumps(result).encode(),
        "GAME_1/logs_1/scores.json": scores(900),
    }
    ingest(put("a.7z", packed("7z", files)), db)
    assert queries.sql(db, "SELECT name FROM players WHERE result = 'win'").item() == "Bob"


@pytest.mark.parametrize("kind", ["7z", "tgz"])
def test_an_unchanged_archive_is_not_unpacked_again(put, db, kind, unpacked_bytes, monkeypatch):
    monkeypatch.setattr(batch_writer, "_MAX_SOURCES", 1)
    files = {"bad.zip": b"no", "a.rep": REPLAY, "b.csv": TABLE, "c.csv": b"Sieger,Gegner\nF,G\n"}
    path = put(f"a.{kind}", packed(kind, files))

    def again(**options):
        unpacked_bytes.clear()
        progress = []
        summary = ingest(path, db, on_progress=lambda *counts: progress.append(counts), **options)
        assert progress[-1] == (4, 4)
        assert len(summary.failed) == queries.sources(db, status="failed").height == 1
        return bool(unpacked_bytes), summary.total_games

    assert again() == (True, 3)
    before = db.read_bytes()
    assert again() == (False, 3)
    assert db.read_bytes() == before
    forget(db, f"{path}/a.rep")
    assert again() == (True, 3)
    columns = RecordOptions(columns={"winner": "Sieger", "loser": "Gegner"})
    assert again(records=columns) == (True, 4)
    assert again() == (False, 4)
    monkeypatch.setitem(VERSIONS, "records", 99)
    assert again() == (True, 4)


def test_an_interrupted_archive_is_finished(put, db, monkeypatch):
    monkeypatch.setattr(batch_writer, "_MAX_SOURCES", 1)
    path = put("a.tar", packed("tar", {"a.csv": TABLE, "b.rep": REPLAY}))
    with pytest.raises(ZeroDivisionError):
        ingest(path, db, on_progress=lambda *_: 1 / 0)
    assert ingest(path, db).total_games == 3


@pytest.mark.parametrize("kind", ["zip", "stored.zip", "piped.zip", "tar", "tgz", "tar.xz"])
def test_a_cut_archive_gives_what_comes_before_the_cut(put, kind):
    files = noise(6)
    whole = packed(kind, files)
    found = contents(put(f"a.{kind}", whole[: len(whole) * 7 // 13]))
    assert "is cut off" in found.pop("")
    part = found.pop("/3.txt")
    assert part.damage == "is cut off"
    assert part.data
    assert files["3.txt"].startswith(part.data)
    assert found == {f"/{n}.txt": (files[f"{n}.txt"], None) for n in range(3)}


def test_a_cut_7z_says_why_nothing_is_read(put):
    assert "cut off" in contents(put("a.7z", packed("7z", noise(2))[:-30]))[""]


def test_a_zip_cut_after_a_zip_inside_it(put):
    whole = packed("stored.zip", {"a.csv": TABLE, "b.zip": packed("zip", {"c.csv": TABLE})})
    assert list(contents(put("a.zip", whole[:-30]))) == ["/a.csv", "/b.zip/c.csv", ""]


def test_a_tar_goes_on_after_a_bad_header(put):
    data = bytearray(packed("tar", {"a": TABLE, "b": TABLE, "c": TABLE}))
    data[1024] ^= 1
    found = contents(put("a.tar", data))
    assert list(found) == ["/a", "/c", ""]
    assert "is damaged" in found[""]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "tar"])  # it has no checksum
def test_no_cut_and_no_changed_byte_passes_in_silence(put, kind):
    files, chance = noise(3, 600), random.Random(3)
    whole = packed(kind, files)
    for _ in range(60):
        at = chance.randrange(len(whole))
        changed = whole[:at] + bytes([whole[at] ^ chance.randrange(1, 256)]) + whole[at + 1 :]
        for data in (whole[:at], changed):
            try:
                found = contents(put(f"a.{kind}", data))
            except file_finder.READ_ERRORS:
                continue
            if "" not in found and not any(content and content[1] for content in found.values()):
                assert len(found) == 3
                assert all(c.data == files[name[1:]] for name, c in found.items() if c)


@pytest.mark.parametrize(
    ("ending", "encoding"), [("gz", "utf-8"), ("xz", "utf-8"), ("gz", "utf-16")]
)
def test_a_cut_table_is_read_in_part_without_its_half_line(put, db, ending, encoding):
    whole = COMPRESS[ending](long_table(400).encode(encoding))
    path = put(f"a.csv.{ending}", whole[: len(whole) // 2])
    summary = ingest(path, db)
    assert 150 < summary.total_games < 250
    assert [note.message for note in summary.warnings] == [
        "The packed file is cut off, so the rest of it is lost."
    ]
    names = queries.sql(db, "SELECT name FROM players WHERE result = 'loss'")["name"]
    assert names.str.ends_with("end").all()
    assert summary.damaged == ingest(path, db).damaged == 1


def test_a_bad_checksum_is_damage_until_the_file_is_mended(put, db):
    wholes = {"a.csv.gz": gzip.compress(TABLE), "b.rep.gz": gzip.compress(REPLAY)}
    for name, whole in wholes.items():
        path = put(name, whole[:-8] + bytes(8) + b"\0")
    summary = ingest(path.parent, db)
    assert ["checksum" in note.message for note in summary.warnings] == [True, True]
    assert (summary.damaged, summary.total_games) == (2, 3)
    for name, whole in wholes.items():
        put(name, whole)
    summary = ingest(path.parent, db)
    assert (summary.damaged, summary.total_games) == (0, 3)


def test_a_gzip_file_with_a_damaged_second_part_is_read_without_its_half_line(put, db):
    first, second = map(gzip.compress, (b"winner,loser\nAnn,Bob\nCat,Da", b"niel\n"))
    summary = ingest(put("a.csv.gz", first + b"XX" + second[2:]), db)
    assert [note.message for note in summary.warnings] == [
        "The packed file is damaged, so the rest of it is lost."
    ]
    assert sorted(queries.sql(db, "SELECT name FROM players")["name"]) == ["Ann", "Bob"]


def test_a_table_whose_headings_are_garbled_is_not_merely_skipped(put, db):
    data = gzip.compress(long_table(400).encode(), 0).replace(b"winner,loser", b"wi#ner;l#ser")
    summary = ingest(put("a.csv.gz", data).parent, db)
    assert [note.message for note in summary.failed] == ["Cannot be read: it fails its checksum."]


def test_an_archive_cut_between_its_files_is_damaged_until_it_is_mended(put, db):
    whole = packed("tar", {"a.csv": TABLE, "b.rep": REPLAY})
    path = put("a.tar", whole[:1024])
    for _ in range(2):
        summary = ingest(path, db)
        assert (summary.damaged, summary.total_games, summary.failed) == (1, 2, [])
        assert [note.path for note in summary.warnings] == [str(path)]
        assert queries.sources(db)["status"].to_list() == ["damaged", "ok"]
    assert ingest(put("a.tar", whole), db).damaged == 0
    assert queries.sql(db, "SELECT status FROM sources")["status"].to_list() == ["ok", "ok"]
