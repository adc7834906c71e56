from datetime import datetime

import pytest

from comsat.broodwar.maps import map_key
from comsat.parsers import RecordsError
from tests.records.files import read

PLAIN = (
    "winner,loser,map,date,length\nAnn,Bób,Python,2024-02-13,10:00\nBób,Ann,Luna,2024-02-01,5:00\n"
)
EXPECTED = [
    ("Ann", "Bób", "Python", datetime(2024, 2, 13), 14_286),
    ("Bób", "Ann", "Luna", datetime(2024, 2, 1), 7143),
]


def games(records):
    assert records.problems == []
    return [
        (g.sides[g.winner].name, g.sides[1 - g.winner].name, g.map, g.played_at, g.frames)
        for g in records.games
    ]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.encode("utf-8-sig"),
        "\nOur ladder,,,,\n\n"
        + PLAIN.replace("\n", "\n,,,,\n").replace("winner,loser", " WINNER , Loser"),
        PLAIN.replace("2024-02-13", "13/02/2024").replace("2024-02-01", "01/02/2024"),
        PLAIN.replace("2024-02-13", "2/13/24").replace("2024-02-01", "2/1/24"),
        PLAIN.replace("2024-02-13", '"Feb 13, 2024"').replace("2024-02-01", "45323"),
        "Bot,Enemy,Result,Map Name,Played,Frames\nAnn,Bób,W,Python,13.2.2024,14286\nAnn,Bób,lost,Luna,1.2.2024,7143",
    ],
    ids=range(9),
)
def test_a_table_as_people_save_it(tmp_path, content):
    assert games(read(tmp_path / "ladder.csv", content)) == EXPECTED


def test_what_the_user_says(tmp_path):
    text = "Gegner;Ergebnis;map;date;Dauer\nBób;win;Python;02/13/2024;600\nBób;loss;Luna;02/01/2024;300\n"
    columns = {"opponent": "gegner", "result": "Ergebnis", "seconds": "Dauer"}
    assert (
        games(read(tmp_path / "a.csv", text, writer="Ann", columns=columns, dates="mdy"))
        == EXPECTED
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("winner,loser,date\nA,B,01/02/2024", "01/02/2024.*--dates"),
        ("winner,loser,duration\nA,B,900", "900.*--column frames="),
        ("winner,loser,map,map name\nA,B,C,D", "'map' and 'map name'"),
        ("opponent,result\nA,win", "--as NAME"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, text, words):
    with pytest.raises(RecordsError, match=words):
        read(tmp_path / "a.csv", text)


def test_bad_rows_are_reported_by_line(tmp_path):
    records = read(
        tmp_path / "a.csv", "\nTitle\nplayer,opponent,result\nA,B,maybe\nA,B,draw\nA,,win\n"
    )
    assert ([line for line, _ in records.problems], [game.draw for game in records.games]) == (
        [4, 6],
        [True],
    )


def test_map_names():
    spirit = [
        "(4)Fighting Spirit.scx",
        "maps/sscai/(4)FightingSpirit1.3.scx",
        "| iCCup | Fighting Spirit 1.3 OBS",
        "투혼 1.4",
    ]
    assert {map_key(name) for name in spirit} == {"fightingspirit"}
    assert len({map_key(name) for name in ("Neo Sylphid 3.2", "Sylphid", "815", "Luna")}) == 4


@pytest.mark.parametrize(
    ("word", "winner"), [("-1", 1), ("0.0", 1), ("1.0", 0), ("0:1", 1), ("1 - 0", 0), ("b", 1)]
)
def test_results_as_numbers(tmp_path, word, winner):
    [game] = read(tmp_path / "a.csv", f"player,opponent,result\nA,B,{word}\n").games
    assert game.winner == winner


def test_a_draw_a_crash_and_an_unstarted_game(tmp_path):
    text = "winner,loser,result,crash,length\nA,B,draw,,9:00\nA,Bob,,BOB,2:00\nA,B,,,0\n"
    read_games = read(tmp_path / "a.csv", text, columns={"winner": "Sieger"}).games
    assert [(game.winner, game.draw, game.ending) for game in read_games] == [
        (None, True, "played out"),
        (0, False, "crash"),
        (None, False, "never started"),
    ]


def test_an_open_quote_costs_one_row(tmp_path):
    records = read(tmp_path / "a.csv", 'winner,loser,note\nA,"B\nC,D,"two\nlines"\nE,F\n')
    assert [line for line, _ in records.problems] == [2]
    assert [game.sides[0].name for game in records.games] == ["C", "E"]


def test_a_row_for_each_side(tmp_path):
    text = "player,opponent,result,date,opening\nA,B,win,2024-02-13 10:00,BBS\nB,A,loss,2024-02-13 10:00,12 Hatch\n"
    [game] = read(tmp_path / "a.csv", text).games
    assert [side.opening for side in game.sides] == ["BBS", "12 Hatch"]
