"""Dates and lengths in a table of results."""

from datetime import datetime

import pytest

from comsat.broodwar import format_time
from comsat.parsers import RecordsError
from tests.records.files import read


@pytest.fixture
def column(tmp_path):
    def read_column(heading, *cells, **options):
        rows = "".join(f"A\tB\t{cell}\n" for cell in cells)
        return read(tmp_path / "a.csv", f"winner\tloser\t{heading}\n{rows}", **options)

    return read_column


def dates(records):
    assert records.problems == []
    return [game.played_at for game in records.games]


@pytest.mark.parametrize(
    "text",
    [
        "2023-07-05 21:00 UTC+9",
        "2023-07-05 21:00 (GMT +09:00)",
        "2023-07-05 07:00 GMT-5",
        "2023-07-05 17:30 UTC+5:30",
        "2023-07-05 09:00 UTC−3",
        "2023-07-05T21:00:00+0900",
        "2023-07-05T12:00:00Z",
        "2023-07-05 9pm kst",
        "2023-07-05 8:00 AM EDT",
        "2023-07-05 6:00 AM -06:00",
        "2023-07-05 06:00 CST -0600",
        "2023-07-05 20:00 +0800 CST",
        "2023-07-05 14:00 Europe/Berlin",
        "2023-07-06 00:00 NZST",
        "Wed Jul 5 15:00:00 MSK 2023",
        "Wed Jul 05 2023 21:00:00 GMT+0900 (Korean Standard Time)",
        "2023. 7. 5. 오후 9:00 KST",
        "5. 7. 2023 12.00",
        "23년 7월 5일 12:00",
        "2023-07-05_12-00-00",
        "05-JUL-23 12:00",
        "1688558400.25",
    ],
)
def test_noon_in_utc(column, text):
    assert dates(column("date", text)) == [datetime(2023, 7, 5, 12)]


def test_a_zone_beside_the_date(column):
    noon = datetime(2023, 7, 5, 12)
    assert dates(column("Date (UTC+9)", "2023-07-05 21:00", "2023-07-05 14:00 CEST")) == [noon] * 2
    assert dates(column("date\ttime zone", "2023-07-05 05:00\tPDT", "45112.875\t9")) == [noon] * 2


def test_a_day_alone_is_not_moved(column):
    assert dates(column("date", "2023-07-05 KST", "2023-07-05+09:00")) == [datetime(2023, 7, 5)] * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2023-07-05 12:00 CST", "'CST' is not one known time zone"),
        ("2023-07-05 12:00 EST+5", "time zone"),
        ("2023-07-05 12:00 Asia/Atlantis", "time zone"),
        ("2023-07-05 20:00-21:00", "time zone"),
        ("2023-10-29 02:30 Europe/Berlin", "the clocks changed"),
        ("2023-13-05", "no such day"),
        ("31/02/2023", "no such day"),
        ("1.69E+12", "rounded"),
        ("July 2023", "not a whole date"),
    ],
)
def test_a_date_that_is_refused(column, text, words):
    [(_, problem)] = column("date", text).problems
    assert words in problem


@pytest.mark.parametrize("text", ["23-07-05", "23/07/05 10:00", "23.07.05", "23. 7. 05.", "230705"])
def test_two_digit_years_need_an_order(column, text):
    with pytest.raises(RecordsError, match=r"2005-07-23 or 2023-07-05.*--dates ymd"):
        column("date", text)
    assert str(dates(column("date", text, dates="ymd"))[0].date()) == "2023-07-05"
    assert str(dates(column("date", text, dates="dmy"))[0].date()) == "2005-07-23"


@pytest.mark.parametrize("text", ["Wed 05/07/2023", "10:00 05/07/2023", "05 07 2023"])
def test_day_and_month_need_an_order_wherever_they_stand(column, text):
    with pytest.raises(RecordsError, match=r"--dates dmy or --dates mdy\."):
        column("date", text)
    assert dates(column("date", text, "13/07/2023"))[0].month == 7


def test_a_date_against_the_given_order(column):
    assert column("date", "07/13/2023", dates="dmy").problems == [
        (2, "'07/13/2023' does not fit --dates dmy")
    ]


@pytest.mark.parametrize(
    ("heading", "cells", "lengths"),
    [
        ("length", ["31:10:00", "8:05:00", "2:49:00", "0:45:00"], "31:10 8:05 2:49 0:45"),
        ("length", ["14:20:00", "0:14:20"], "14:20 14:20"),
        ("length", ["0:14:20", "0:45:00", "2:10:00"], "14:20 45:00 130:00"),
        ("length", ["0:10:00", "1:00:00"], "10:00 60:00"),
        ("length", ["2:20:00 PM", "8:05 AM", "12:45 AM"], "14:20 8:05 0:45"),
        ("length", ["12:14:20 AM", "0 days 00:14:20.5", "14:20.0"], "14:20 14:20 14:20"),
        ("length", ["1 day, 7:10:00"], "31:10"),
        ("length", ["14m 20s", "1h 2m", "PT14M20S", "14분 20초"], "14:20 62:00 14:20 14:20"),
        ("seconds", ["1,260", "840"], "21:00 14:00"),
        ("seconds", ["1,260.0", "8.4E+02", "８４０"], "21:00 14:00 14:00"),
    ],
)
def test_lengths(column, heading, cells, lengths):
    records = column(heading, *cells)
    assert [format_time(game.frames) for game in records.games] == lengths.split()


@pytest.mark.parametrize(
    ("heading", "cells", "words"),
    [
        ("length", ["2:49:00"], "could be 2:49"),
        ("length", ["14:20:00", "1:02:00"], "could be 1:02"),
        ("length", ["14:20:15"], "too long"),
        ("length", ["1/1/1900 7:10"], "a spreadsheet has made the date"),
        ("seconds", ["1,260"], "thousands or for decimals"),
        ("seconds", ["900000"], "too long"),
    ],
)
def test_a_length_that_is_refused(column, heading, cells, words):
    [(_, problem)] = column(heading, *cells).problems
    assert words in problem


def test_a_length_as_a_fraction_of_a_day(column):
    with pytest.raises(RecordsError, match="fraction of a day"):
        column("length", "0.597222")


def test_a_comma_in_a_name_is_not_taken_for_the_next_cell(tmp_path):
    records = read(tmp_path / "a.csv", "winner,loser,map\nKim, Jr.,Bob,Python\nAnn,Bob,Luna,\n")
    assert [game.sides[0].name for game in records.games] == ["Ann"]
    assert "more cells than the header" in records.problems[0][1]


def test_a_row_for_each_side_with_a_date_and_a_length(tmp_path):
    rows = "2024-03-01,Ann,Bob,win,10:00\n2024-03-01,Bob,Ann,loss,10:00\n"
    assert len(read(tmp_path / "a.csv", "date,player,opponent,result,length\n" + rows).games) == 1


@pytest.mark.parametrize(("text", "second"), [("20.30", 0), ("20.30.15", 15)])
def test_a_time_with_points(tmp_path, text, second):
    [game] = read(tmp_path / "a.csv", f"winner,loser,date\nAnn,Bob,2024-03-14 {text}\n").games
    assert game.played_at == datetime(2024, 3, 14, 20, 30, second)
