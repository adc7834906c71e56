"""Encodings, and the small sheets as spreadsheets save them."""

from pathlib import PurePosixPath

import pytest

from comsat.broodwar import ComsatError, format_time
from comsat.parsers import RecordOptions, RecordsError
from comsat.parsers.records.source import HEAD_BYTES, TextFile
from comsat.parsers.sightings import read_hit_points
from comsat.parsers.text_files import decode_file
from comsat.parsers.win_charts import read_chart
from tests.records.files import read, write
from tests.support import comsat


def table(name):
    return f"winner,loser,map\n{name},Bob,Python\n"


def text_file(data, **options):
    path = PurePosixPath("a.csv")
    return TextFile(path, data[:HEAD_BYTES], lambda: data, lambda _: None, RecordOptions(**options))


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        *((name, "cp949") for name in ("이영호", "김택용", "강민", "박")),
        *((name, "cp1252") for name in ("Jérôme", "André", "Müller", "Søren", "Šarlota")),
        *((name, "cp1251") for name in ("Петров", "Сергей", "Олег")),
    ],
)
def test_a_code_page_is_found_and_said_to_be_a_guess(name, code_page):
    file = text_file(table(name).encode(code_page))
    assert file.text == table(name)
    assert f"({code_page}). If '{name}' is misspelt" in file.encoding_warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("given", [None, "cp1250"])
def test_unicode_is_no_guess_and_outranks_the_option(encoding, given):
    file = text_file(table("Paweł 이영호").encode(encoding), encoding=given)
    assert (file.text, file.encoding_warning) == (table("Paweł 이영호"), None)


@pytest.mark.parametrize(("name", "code_page"), [("Paweł", "cp1250"), ("张伟", "gbk")])
def test_other_code_pages_warn_until_they_are_named(name, code_page):
    data = table(name).encode(code_page)
    assert "--encoding" in text_file(data).encoding_warning
    named = text_file(data, encoding=code_page)
    assert (named.text, named.encoding_warning) == (table(name), None)


def test_a_name_far_down_and_a_cut_character():
    text = "Ann,Bob\n" * 40_000 + "이영호,Bob\n"
    assert decode_file(text.encode("cp949")).endswith("이영호,Bob\n")
    assert decode_file("Jérôme,이".encode()[:-1]).startswith("Jérôme,")


def test_a_wrong_encoding_is_refused(tmp_path):
    with pytest.raises(RecordsError, match="Line 2 is not in utf-8"):
        read(tmp_path / "a.csv", table("André").encode("cp1252"), encoding="utf-8")
    for name in ("klingon", "base64", "a\0"):
        with pytest.raises(RecordsError, match="is no encoding"):
            RecordOptions(encoding=name)


def test_the_command_takes_an_encoding_and_an_order(tmp_path):
    write(tmp_path / "in/a.csv", "date,winner,loser\n23-07-05,Paweł,Bob\n".encode("cp1250"))
    write(tmp_path / "in/notes.txt", "nothing")
    done = comsat("ingest", "in", "--encoding", "cp1250", "--dates", "ymd", cwd=tmp_path)
    assert "comsat sources --status skipped" in done.stderr
    games = comsat("games", "--format", "csv", cwd=tmp_path).stdout
    assert "Paweł" in games
    assert "2023-07-05" in games


@pytest.mark.parametrize(
    ("cells", "times"),
    [
        (["1:15:00", "2:06:00"], ["1:15", "2:06"]),
        (["12:50:00 AM", "1:06:00 PM"], ["0:50", "13:06"]),
        (["0:01:15", "0:02:00"], ["1:15", "2:00"]),
        (["3.0E+03"], ["2:06"]),
    ],
)
def test_times_of_sightings(tmp_path, cells, times):
    lines = ["```csv", "building,time,hp", *(f"pool,{cell},1.8E+02" for cell in cells), "```"]
    text = "\n".join(lines)
    rows = read_hit_points(write(tmp_path / "seen.csv", text))
    assert [(format_time(row.frame), row.hit_points) for row in rows] == [(t, 180) for t in times]


@pytest.mark.parametrize(
    ("reader", "text", "words"),
    [
        (read_hit_points, "building,time,hp\npool,1:15:00,180", "line 2.*could be 1:15"),
        (read_chart, ",A,B\nA,,3-Jul\nB,7-Mar,", "line 2.*spreadsheet took for a date"),
        (read_chart, ",Rush,Macro\nRush\0,,0.4\nMacro,0.6,", "line 2.*NUL"),
    ],
)
def test_what_a_spreadsheet_spoilt_is_named(tmp_path, reader, text, words):
    with pytest.raises(ComsatError, match=words):
        reader(write(tmp_path / "a.csv", text))
