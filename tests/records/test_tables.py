from datetime import datetime

import pytest

from comsat.broodwar.maps import map_key
from comsat.parsers import RecordOptions, RecordsError
from comsat.warehouse import ingest
from comsat.warehouse.ingesting.record_options import merged_options, options_from
from tests.records.files import read, write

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


def test_a_brackets_empty_seats_are_no_games(tmp_path):
    records = read(tmp_path / "cup.csv", "winner,loser\nAnn,BYE\nTBD,TBD\nAnn,Bye\n")
    assert [line for line, _ in records.problems] == [2, 3]
    assert [side.name for game in records.games for side in game.sides] == ["Ann", "Bye"]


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
        ("player,opponent,verdict\nA,B,win", "--column result=HEADING.*verdict"),
        ("champion,loser,map\nA,B,Luna", "no column for the winner.*champion"),
        ("bot,rival,result\nA,B,win", "no column for the opponent"),
        ("winner,loser\nA,B\nA,C\0\n", "Line 3 has a NUL"),
        ("player,opponent,result\nA,B,1\nA,B,4", "such as 4.*--column opponent_score="),
        ("player,opponent,score\nA,B,1", "'score' holds numbers"),
        ("bot 1,bot 2,winner\nA,B,0\nA,B,1", "A 0 in 'winner'"),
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


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Home score,Away score\nA,B,1,2\nA,B,10,9\nA,B,2,2\nA,B,0,0",
        "Player 1,Score,Player 2,Score\nA,1,B,2\nA,10,B,9\nA,2,B,2\nA,,B,",
        'player,opponent,score 1,score 2\nA,B,900,"1,200"\nA,B,1.5,0.5\nA,B,1,1.0\nA,B,-,-',
        "player,opponent,score\nA,B,1-2\nA,B,10:9\nA,B,2 – 2\nA,B,0-0",
        "player,opponent,result\nA,B,1-2\nA,B,W (2-1)\nA,B,½-½\nA,B,",
        "player,opponent,winner,score 1,score 2\nA,B,B,9,1\nA,B,A,1,9\nA,B,draw,1,2\nA,B,,1,2",
        "player,opponent,winner,result\nA,B,B,1-0\nA,B,A,2-0\nA,B,,1-1\nA,B,,",
    ],
    ids=range(7),
)
def test_scores_give_a_loss_a_win_a_draw_and_no_result(tmp_path, text):
    records = read(tmp_path / "a.csv", text)
    assert records.problems == []
    assert [(game.winner, game.draw) for game in records.games] == [
        (1, False),
        (0, False),
        (None, True),
        (None, False),
    ]


def test_scores_and_a_date_in_parts_can_be_mapped(tmp_path):
    text = "J,M,T,Uhr,player,opponent,Eigene,Fremde\n23,4,5,19:30,A,B,1,2\n2023,May,6,,A,B,3,0\n"
    columns = {"year": "J", "month": "M", "day": "T", "time": "Uhr"}
    columns |= {"score": "Eigene", "opponent_score": "Fremde"}
    assert games(read(tmp_path / "a.csv", text, columns=columns)) == [
        ("B", "A", None, datetime(2023, 4, 5, 19, 30), None),
        ("A", "B", None, datetime(2023, 5, 6), None),
    ]
    with pytest.raises(RecordsError, match="lacks its day"):
        read(tmp_path / "a.csv", "J,M,winner,loser\n23,4,A,B", columns={"year": "J", "month": "M"})


def test_one_score_that_is_called_the_result_still_meets_the_other(tmp_path):
    text = "p1,p2,p1 score,p2 score\nA,B,1,2\n"
    assert read(tmp_path / "a.csv", text, columns={"result": "p1 score"}).games[0].winner == 1


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("A,B,-1,\nA,B,0,", "a draw or a loss"),
        ("A,B,win,\nA,B,2-Jan,", "a spreadsheet took for a date"),
        ("A,B,win,A\nA,B,win,B", "but the winner 'B'"),
    ],
)
def test_a_doubtful_result_costs_its_row(tmp_path, rows, words):
    records = read(tmp_path / "a.csv", f"player,opponent,result,winner\n{rows}")
    [(line, problem)] = records.problems
    assert (line, len(records.games)) == (3, 1)
    assert words in problem


def test_a_second_heading_for_a_meaning_gives_way(tmp_path):
    text = "opponent_name,is_winner,opener,strategy\nB,false,Gate,Carriers\n"
    [game] = read(tmp_path / "a.csv", text, writer="A").games
    assert (game.winner, game.sides[0].opening) == (1, "Carriers")


def test_races_under_one_heading_follow_their_players(tmp_path):
    [game] = read(tmp_path / "a.csv", "Loser,Race,Winner,Race\nA,Zerg.,B,(T)\n").games
    assert [(side.name, side.race) for side in game.sides] == [("B", "Terran"), ("A", "Zerg")]


def test_a_cell_may_hold_a_line_break_but_no_row(tmp_path):
    text = 'winner,loser,winner opening\nA,B,"Nine\nPool"\nC,D,"BBS\nE,F,5 Rax"\n'
    records = read(tmp_path / "a.csv", text)
    assert [(g.sides[0].name, g.sides[0].opening) for g in records.games] == [
        ("A", "Nine Pool"),
        ("E", '5 Rax"'),
    ]
    assert [line for line, _ in records.problems] == [4]


def test_a_nul_far_down_costs_its_row(tmp_path):
    records = read(tmp_path / "a.csv", "winner,loser\n" + f"{'A' * 99},B\n" * 200 + "C,D\0\n")
    assert (len(records.games), records.problems) == (200, [(202, "it has a NUL byte")])


def test_in_a_folder_a_table_of_games_says_what_it_lacks(tmp_path):
    write(tmp_path / "in/games.csv", "bot,enemy,verdict\nA,B,win\n")
    write(tmp_path / "in/totals.csv", "bot,enemy,games,score\nA,B,10,7-3\n")
    write(tmp_path / "in/races.csv", "bot,race\nA,Zerg\n")
    summary = ingest(tmp_path / "in", tmp_path / "a.duckdb")
    [failure] = summary.failed
    assert (summary.skipped, summary.total_games) == (2, 0)
    assert "no column for the result" in failure.message


def test_options_that_the_first_release_stored_stay_as_they_are():
    stored = '{"columns": {"winner": "Sieger"}, "dates": "dmy", "writer": "Ann"}'
    assert options_from(stored) == RecordOptions("Ann", {"winner": "Sieger"}, "dmy")
    assert merged_options(None, stored) == stored
    assert options_from(merged_options('{"encoding": "gbk"}', stored)).encoding == "gbk"
