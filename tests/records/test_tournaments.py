import json
import re

import pytest

from comsat import queries
from comsat.parsers import read_records
from comsat.warehouse import ingest
from tests.records.files import docker_folder, json_report, read, result_line


def verdict(game):
    return None if game.winner is None else game.sides[game.winner].name, game.ending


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
            "true false false false 50 0 9000 1 0 0 10 0 0 0 0",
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
        ({"won": True, "timers": [{"timeInMS": 55, "frameCount": 320}]}, {}, ("Bob", "time-out")),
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


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"winner": "Ann:T"}, ("Ann", "played out")),
        ({"crashed": True}, ("Ann", "crash")),
        ({"is_gametime_outed": True}, ("Bob", "frame limit")),
        ({"is_realtime_outed": True}, (None, "time-out")),
    ],
)
def test_sc_docker(tmp_path, fields, expected):
    (game,) = read_records(docker_folder(tmp_path / "GAME_A1", **fields)).games
    assert (verdict(game), game.frames, game.sides[0].race) == (expected, 2976, "Terran")
    assert [timing[:3] for timing in game.timings] == [(0, "gas gathered", 2976)]
