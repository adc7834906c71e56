import json
import re

import pytest

from comsat import queries
from comsat.warehouse import ingest
from tests.records.files import json_report, read, result_line, write
from tests.records.tournament_files import (
    WON,
    both_reports,
    detailed,
    script,
    settings,
    slow,
    verdict,
    verdicts,
)


def published(path):
    table = path.read_text("latin-1").split('id="resultsTable"')[1].split("</table>")[0]
    rows = [re.findall(r"<td[^>]*>([^<]*)</td>", row) for row in table.split("<tr>")[2:]]
    return {
        row[0]: tuple(int(row[place]) for place in (1, 2, 3, 7, 8)) for row in rows[:-1]
    }  # the last is the total


def standings(db):
    rows = (
        queries.standings(db)
        .select("player", "games", "wins", "losses", "crashes", "timeouts")
        .rows()
    )
    return {name: tuple(figures) for name, *figures in rows}


def test_four_real_tournaments_equal_their_published_summaries(shared_data, tmp_path, db):
    folder, summaries = next(shared_data.glob("records/tournament-manager/*")), []
    for number in range(1, 5):
        ingest(next(folder.glob(f"fortress1000_00{number}.*")), tmp_path / f"{number}.duckdb")
        summaries.append(published(folder / f"index_fortress00{number}.html"))
        assert len(summaries[-1]) == 8
        assert standings(tmp_path / f"{number}.duckdb") == summaries[-1]
    assert ingest(folder.glob("fortress*"), db).total_games == 4 * 27_999
    assert standings(db) == {
        bot: tuple(map(sum, zip(*(s[bot] for s in summaries), strict=True))) for bot in summaries[0]
    }


def test_the_later_detailed_form(tmp_path):
    text = (
        "Game ID  Round  Winner  Loser  Crash  Timeout  Map  Duration  End Type  W Score\n"
        "1 0 Ann Bob - Bob (4)Circuit Breaker.scx 9000 NORMAL 5 4 0 0 0 320 0 0 /a /b 2020-09-01T10:00:00Z 2020-09-01T10:09:00Z\n"
        "2 0 Ann Bob - - (2)Benzene.scx 9000 NORMAL 5 -1 0 0 0 -1 -1 -1 /a /b 2020-09-01T11:00:00Z unknown\n"
        "3 0 Ann Bob Bob - (2)Benzene.scx 0 STARCRAFT_CRASH 0 0 0 0 0 0 0 0 /a /b 2020-09-01T12:00:00Z unknown\n"
        "4 0 Ann Bob - - (2)Benz\n"
    )
    records = read(tmp_path / "results.txt", text)
    assert [verdict(game) for game in records.games] == [
        ("Ann", "time-out"),
        (None, "no report"),
        (None, "never started"),
    ]
    assert (records.games[0].map, [line for line, _ in records.problems]) == (
        "(4)Circuit Breaker.scx",
        [5],
    )


@pytest.mark.parametrize(
    ("host", "guest", "expected"),
    [
        (
            "true false false false 50 0 9000 1 0 0 0 0 0 0 0",
            "false false false false 0 40 9000 0 1 0 0 0 0 0 0",
            ("Ann", "played out"),
        ),
        (
            "true true false false 50 0 9000 1 0 0 0 0 0 0 0",
            "false false false false 0 40 9000 0 1 0 0 0 0 0 0",
            ("Bob", "crash"),
        ),
        (
            "false false false false 50 0 9000 1 0 0 0 0 0 0 0",
            "false false false false 0 0 -1 0 1 0 0 0 0 0 0",
            ("Ann", "crash"),
        ),
        (
            "false false false false 50 0 9000 1 0 0 10 0 0 0 0",
            "false false false false 0 40 9000 0 1 0 0 0 0 0 0",
            ("Bob", "time-out"),
        ),
        (
            "false false false true 50 0 85714 1 0 0 0 0 0 0 0",
            "false false false true 0 50 85714 0 1 0 0 0 0 0 0",
            ("Ann", "frame limit"),
        ),
    ],
)
def test_plain_reports(tmp_path, host, guest, expected):
    lines = [f"7 0 Ann Bob (2)Benzene.scx {side}\n" for side in (guest, host)]
    assert [verdict(game) for game in read(tmp_path / "results.txt", "".join(lines)).games] == [
        expected
    ]


@pytest.mark.parametrize(
    ("ann", "bob", "expected"),
    [
        ({}, {"won": True}, ("Bob", "played out")),
        ({"crash": True}, {"crash": True}, ("Bob", "crash")),
        ({"crash": True}, {"gameEndType": "STARCRAFT_NEVER_DETECTED"}, ("Ann", "crash")),
        ({"timers": [{"timeInMS": 55, "frameCount": 320}]}, {"won": True}, ("Bob", "time-out")),
        ({"finalFrame": 86400}, {"score": 11}, ("Bob", "frame limit")),
        (
            {"gameEndType": "GAME_STATE_NOT_UPDATED_60S"},
            {"gameEndType": "GAME_STATE_NOT_UPDATED_60S"},
            (None, "no report"),
        ),
    ],
)
def test_json_reports(tmp_path, ann, bob, expected):
    text = json_report("Ann", "Bob", **ann) + json_report("Bob", "Ann", **bob)
    assert [verdict(game) for game in read(tmp_path / "results.txt", text).games] == [expected]


def test_three_files_of_one_tournament_give_one_game(tmp_path, db):
    start = "2019-06-01T10:00:00Z"
    entry = {
        "gameID": 7,
        "bots": ["Bob", "Ann"],
        "scores": [1, 2],
        "winner": 1,
        "crash": -1,
        "timeout": -1,
    }
    entry |= {"map": "Benzene", "duration": "00:06:15", "start": start}
    read(
        tmp_path / "in/a.js",
        f"var replayPath = 'x';\nvar detailedResults = [\n{json.dumps(entry)},\n];",
    )
    read(
        tmp_path / "in/early.txt",
        json_report("Ann", "Bob", won=True, startDate="2019-06-01T09:59:58Z"),
    )
    read(tmp_path / "in/later.txt", json_report("Ann", "Bob", won=True) + json_report("Bob", "Ann"))
    read(
        tmp_path / "in/detailed.txt",
        result_line(7, "Ann", "Bob", 9000, start=start).replace("TwinMesa1.1", "Benzene"),
    )
    ingest(tmp_path / "in", db)
    assert queries.games(db).select("map", "frames", "winner").rows() == [("Benzene", 9000, "Ann")]


def test_the_older_script(tmp_path):
    entry = {
        "Round/Game": "3 / 00042",
        "WinnerName": "Ann",
        "LoserName": "Bob",
        "Crash": "Bob",
        "Timeout": "",
    }
    entry |= {"Map": "Benzene", "Duration": "00:10:00", "W Score": 5, "L Score": 0}
    (game,) = read(tmp_path / "a.js", f"var detailedResults = [\n{json.dumps(entry)}\n];").games
    assert (verdict(game), game.frames, game.link) == (("Ann", "crash"), 14_400, "number 42")


@pytest.mark.parametrize("frame", [-1, 0])
def test_a_game_that_never_started_is_one_game(tmp_path, db, frame):
    failed = {"finalFrame": frame, "crash": True, "gameEndType": "STARCRAFT_CRASH"}
    write(tmp_path / "in/results.txt", both_reports(**failed))
    write(tmp_path / "in/a.js", script({"duration": "00:00:00", "crash": 0}))
    write(tmp_path / "in/a.txt", detailed(rest=f"{frame} STARCRAFT_CRASH -1 -1 0 0 0 0 0 0"))
    ingest(tmp_path / "in", db)
    assert queries.sql(db, "SELECT ending FROM games").rows() == [("never started",)]


def test_a_time_out_in_the_first_second_is_one_game(tmp_path, db):
    write(tmp_path / "in/results.txt", both_reports(ann=slow(1, 10_000), bob=WON, finalFrame=13))
    write(tmp_path / "in/a.js", script({"duration": "00:00:00", "timeout": 0}))
    ingest(tmp_path / "in", db)
    assert queries.sql(db, "SELECT ending, frames FROM games").rows() == [("time-out", 13)]


def test_results_from_before_the_second_report_add_no_game(tmp_path, db):
    write(tmp_path / "in/early.js", script({"duration": "00:06:00", "gameEndType": "NO_REPORT"}))
    write(tmp_path / "in/early.txt", detailed(rest="8640 NORMAL 10 -1 0 0 0 -1 -1 -1"))
    write(tmp_path / "in/results.txt", both_reports(bob=WON))
    ingest(tmp_path / "in", db)
    assert queries.sql(db, "SELECT ending, frames FROM games").rows() == [("played out", 9000)]


def test_a_crash_before_the_first_frame_is_a_loss(tmp_path):
    text = detailed(("Ann", "Bob", "Bob", "-"), "1100 STARCRAFT_CRASH 450 -1 0 0 0 0 0 0")
    assert verdicts(tmp_path / "a.txt", text) == [("Ann", "crash")]
    text = script({"scores": [-1, 450], "crash": 0, "gameEndType": "STARCRAFT_CRASH"})
    assert verdicts(tmp_path / "a.js", text) == [("Bob", "crash")]


@pytest.mark.parametrize(
    "names",
    [
        ("Iron bot", "Bob", "-", "-"),
        ("Bob", "Iron bot", "Iron bot", "-"),
        ("Iron bot", "Iron", "-", "-"),
        ("Tomas Vajda the First", "Bob", "-", "Bob"),
    ],
)
def test_names_with_spaces(tmp_path, names):
    (game,) = read(tmp_path / "a.txt", detailed(names)).games
    assert (game.sides[0].name, game.sides[1].name, game.map) == (*names[:2], "(2)Benzene.scx")


def test_names_that_cannot_be_told_apart_are_refused(tmp_path):
    text = detailed(("Abcdefghijklmnop Qrstuvwxyzabcdef", "Ghijklmnopqrstuv", "-", "-"))
    records = read(tmp_path / "a.txt", text)
    assert (records.games, "told apart" in records.problems[0][1]) == ([], True)


def test_a_tournament_that_is_run_again_has_its_own_games(tmp_path):
    again = both_reports(bob=WON, startDate="2019-07-01T10:00:00Z")
    assert verdicts(tmp_path / "a.txt", both_reports(ann=WON) + again + again) == [
        ("Ann", "played out"),
        ("Bob", "played out"),
    ]
    assert verdicts(tmp_path / "a.txt", json_report("Bob", "Ann") + again) == [
        (None, "no report"),
        ("Bob", "played out"),
    ]


def test_the_reports_of_2018(tmp_path):
    """At first they did not name the opponent, and end types had other names."""
    text = both_reports(
        ann={"crash": True, "gameEndType": "NO_ACTIVITY"},
        bob={"crash": True, "gameEndType": "NO_STARCRAFT"},
        startDate="20180615_101500",
    )
    text = re.sub(r'"opponentBot": "\w+", ', "", text)
    assert verdicts(tmp_path / "a.txt", text) == [("Ann", "crash")]
    assert "opponent" in read(tmp_path / "a.txt", text.split("\n")[0]).problems[0][1]


def plain(*lines, tail=" /a /b 20170101_100000 20170101_101000"):
    return "".join(f"      7     0 Ann Bob (2)Benzene.scx {line}{tail}\n" for line in lines)


def test_a_second_plain_report_repeats_the_first(tmp_path):
    text = plain(
        "true false false false 50 0 1100 700 0 0 0 0 0 0 0",
        "true false true false 50 0 -1 700 3 0 0 0 0 0 0",
    )
    (game,) = read(tmp_path / "a.txt", text).games
    assert (verdict(game), game.sides[1].crashed) == (("Ann", "crash"), True)


def test_plain_reports_with_five_limits(tmp_path):
    write(tmp_path / "server_settings.json", settings(slow=[(ms, 9) for ms in range(50, 55)]))
    text = plain("true false false false 50 0 1100 700 0 0 0 0 0 9 0 0 0 0 0")
    (game,) = read(tmp_path / "a.txt", text).games
    assert (verdict(game), game.played_at.year) == (("Bob", "time-out"), 2017)


UNDATED = "false false false false 0 40 9000 0 700" + "     0" * 5 + "   321"


@pytest.mark.parametrize(
    "text",
    [
        result_line(6, "Ann", "Bob", 800) + result_line(7, "Ann", "Bob", 9000),
        detailed(),
        script({"gameID": 6}, {}),
        both_reports(6, WON) + json_report("Ann", "Bob"),
        plain(UNDATED, UNDATED.replace("40", "41")).replace("7", "6", 1),
        plain(UNDATED, UNDATED.replace("40", "41"), tail="").replace("7", "6", 1),
    ],
    ids=["detailed", "later detailed", "script", "json", "plain", "undated"],
)
def test_a_half_written_line_is_never_a_game(tmp_path, text):
    whole = read(tmp_path / "a.txt", text).games
    end = len(text.removesuffix("];").rstrip())
    assert read(tmp_path / "a.txt", text[:end]).games == whole
    for cut in range(text.rindex("\n", 0, end) + 9, end):
        records = read(tmp_path / "a.txt", text[:cut])
        assert (records.games, len(records.problems)) == (whole[:-1], 1), text[:cut]


def test_a_script_that_is_cut_between_games_says_so(tmp_path):
    records = read(tmp_path / "a.js", script({}).removesuffix("];"))
    assert (len(records.games), records.problems) == (1, [(3, "the list is cut off after it")])
