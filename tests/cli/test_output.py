import contextlib
import csv
import io
import json
import os
import re
import subprocess
import sys
from functools import partial

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.cli.common.options import Format
from comsat.cli.common.output import print_frame
from comsat.warehouse import ingest
from tests.records.files import write
from tests.support import COMSAT, comsat

GAMES = 2500
NAMES = st.text('aZ0 .,"\\=-%:\n\r\t\x1b\x85\u202e\u3000é이😀', max_size=5)
COLUMNS = {
    "name": (pl.String, NAMES | st.text(max_size=3)),
    '이름, "x"': (pl.String, st.sampled_from(["1", "2:30", "-", "", "5%"])),
    "^a.*$": (pl.String, NAMES),
    "frames": (pl.Int32, st.integers(-99_999, 99_999)),
    "games": (pl.UInt64, st.integers(0, 2**64 - 1)),
    "win_rate": (pl.Float64, st.floats()),
    "gasless": (pl.Boolean, st.booleans()),
    "played_at": (pl.Datetime("us"), st.datetimes()),
    "whole": (pl.Datetime("us"), st.datetimes().map(lambda at: at.replace(microsecond=0))),
    "names": (pl.List(pl.String), st.lists(NAMES, max_size=2)),
}
ROWS = st.lists(st.tuples(*(st.none() | some for _, some in COLUMNS.values())), min_size=1)


def printed(print_it):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        print_it()
    return out.getvalue()


@given(ROWS, st.booleans())
def test_any_values_keep_to_their_row_and_column(rows, raw):
    schema = {name: dtype for name, (dtype, _) in COLUMNS.items()}
    frame = pl.DataFrame(rows, schema, orient="row")
    table, as_csv, as_json = (printed(partial(print_frame, frame, to, raw=raw)) for to in Format)
    assert len(table.splitlines()) == len(rows) + 2
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", table)
    headings, *lines = csv.reader(io.StringIO(as_csv, newline=""))
    assert headings == list(COLUMNS)
    assert [len(line) for line in lines] == [len(COLUMNS)] * len(rows)
    assert not any(line[0].startswith(("=", "-", "+", "@")) for line in lines)
    texts = [(row["name"], row["games"], row["names"]) for row in json.loads(as_json)]
    assert texts == frame.select("name", "games", "names").rows()


def test_a_long_answer_is_printed_whole(sample_db):
    def lines(output):
        query = "SELECT range AS n, 'a,' || range AS text FROM range(45000) ORDER BY n"
        return comsat("sql", query, "--db", sample_db, "--format", output).stdout

    numbers = range(45000)
    assert json.loads(lines("json")) == [{"n": n, "text": f"a,{n}"} for n in numbers]
    assert list(csv.reader(lines("csv").splitlines()))[1:] == [[str(n), f"a,{n}"] for n in numbers]
    assert lines("table").splitlines()[2:] == [f"{n:5}  a,{n}" for n in numbers]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_only_a_terminal_stops_at_the_newest_thousand(tmp_path, db):
    results = (f"Ann,Bot{n},2020-01-01 00:{n // 60:02}:{n % 60:02}" for n in range(GAMES))
    ingest(write(tmp_path / "results.csv", "\n".join(["winner,loser,date", *results])), db)

    def on_terminal(*options):
        ours, theirs = os.openpty()
        with subprocess.Popen(
            [*COMSAT, "games", "--db", db, *options], stdout=theirs, stderr=theirs
        ):
            os.close(theirs)
            shown = b""
            with contextlib.suppress(OSError):  # how Linux tells of the end
                while piece := os.read(ours, 1 << 16):
                    shown += piece
        os.close(ours)
        return shown.decode()

    shown = on_terminal()
    assert (shown.count("Ann vs"), "newest 1,000" in shown) == (1000, True)
    assert f"Bot{GAMES - 1} " in shown
    assert on_terminal("--limit", "1200").count("Ann vs") == 1200
    assert on_terminal("--format", "csv").count("Ann vs") == GAMES
    assert "newest" not in on_terminal("--player", "Bot7")
    assert comsat("games", "--db", db).stdout.count("Ann vs") == GAMES
