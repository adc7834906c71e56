import json
import re

import pytest

from comsat import queries
from comsat.warehouse import ingest
from tests.records.files import json_report, read, result_line, write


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


def settings(frames=86_400, slow=((55, 320),)):
    limits = [{"timeInMS": ms, "frameCount": count} for ms, count in slow]
    return json.dumps(
        {"tournamentModuleSettings": {"gameFrameLimit": frames, "timeoutLimits": limits}}
    )


def both_reports(number=7, ann=None, bob=None, **fields):
    """Ann reports first, and Bob has the higher score."""
    fields = {"gameID": number} | fields
    return json_report("Ann", "Bob", **fields | (ann or {})) + json_report(
        "Bob", "Ann", **fields | {"score": 100 + number} | (bob or {})
    )


def slow(count, ms=55):
    return {"timers": [{"timeInMS": ms, "frameCount": count}]}


def script(*entries, above=""):
    usual = {"gameID": 7, "bots": ["Ann", "Bob"], "scores": [10, 107], "winner": 1, "crash": -1}
    usual |= {"timeout": -1, "map": "(2)Benzene.scx", "gameEndType": "NORMAL"}
    usual |= {"duration": "00:06:15", "start": "2019-06-01T10:00:00Z"}
    rows = ",\n".join(json.dumps(usual | entry) for entry in entries)
    return f"var replayPath = '../replays/';\n{above}var detailedResults = [\n{rows}\n];"


def detailed(names=("Ann", "Bob", "-", "-"), rest="9000 NORMAL 107 10 0 0 0 0 0 0"):
    return (
        "Game ID  Round  Winner  Loser  Crash  Timeout  Map  Final Frame  Game End Type\n"
        f"      7      0{''.join(f' {name:>15}' for name in names)}   (2)Benzene.scx {rest}"
        " a b 2019-06-01T10:00:00Z 2019-06-01T10:09:00Z\n"
    )


def verdicts(path, text):
    records = read(path, text)
    assert records.problems == []
    return [verdict(game) for game in records.games]


WON = {"won": True}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # At the limit both bots leave, so neither says that it won.
        (both_reports(finalFrame=28_802), [("Bob", "frame limit")]),
        (both_reports(finalFrame=120_002, gameTimeout=True), [("Bob", "frame limit")]),
        (
            both_reports(1, finalFrame=28_573) + both_reports(2, finalFrame=28_573),
            [("Bob", "frame limit")] * 2,
        ),
        # The module raises its flag after frame 85,714, whatever the limit is.
        (both_reports(ann=WON, finalFrame=86_000, gameTimeout=True), [("Ann", "played out")]),
        (both_reports(ann=WON, finalFrame=99_000, gameTimeout=True), [("Ann", "played out")]),
        (both_reports(ann=WON, finalFrame=86_402), [(None, "unknown")]),
        (
            both_reports(1, finalFrame=7002) + both_reports(2, WON),
            [(None, "unknown"), ("Ann", "played out")],
        ),
        (both_reports(ann=WON | slow(320)), [(None, "unknown")]),
        # A bot that played on to 500 slow frames shows that 320 was not the limit.
        (
            both_reports(1, WON | slow(320)) + both_reports(2, WON | slow(500)),
            [("Ann", "played out")] * 2,
        ),
    ],
)
def test_limits_without_settings(tmp_path, text, expected):
    assert verdicts(tmp_path / "results.txt", text) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("server_settings.json", settings(20_000, [(42, 900)])),
        ("server_settings.ini", "# TMGameFrameLimit 5\nTMGameFrameLimit 20000\nTMTimeout 42 900\n"),
    ],
)
def test_limits_from_the_settings(tmp_path, name, content):
    write(tmp_path / name, content)
    text = both_reports(1, WON, finalFrame=20_002) + both_reports(2, WON | slow(900, 42))
    text += both_reports(3, WON | slow(899, 42))
    assert verdicts(tmp_path / "results.txt", text) == [
        ("Bob", "frame limit"),
        ("Bob", "time-out"),
        ("Ann", "played out"),
    ]
    results = tmp_path / "html/results"
    assert verdicts(results / "a.js", script({"duration": "00:13:53"})) == [("Bob", "frame limit")]
    assert verdicts(results / "a.txt", detailed(rest="20002 NORMAL 9 8")) == [
        ("Ann", "frame limit")
    ]


def test_a_frame_limit_of_zero_is_none(tmp_path):
    write(tmp_path / "server_settings.json", settings(0))
    text = both_reports(ann=WON, finalFrame=86_402)
    assert verdicts(tmp_path / "results.txt", text) == [("Ann", "played out")]


def test_damaged_settings_are_named(tmp_path):
    write(tmp_path / "server_settings.json", settings()[:-9])
    records = read(tmp_path / "results.txt", both_reports(ann=WON))
    assert verdict(records.games[0]) == ("Ann", "played out")
    assert "server_settings.json" in records.problems[0][1]


def test_slow_frame_limits_from_the_script(tmp_path):
    limits = 'var frameLimits = [{"timeInMS":55,"frameCount":50}];\n'
    write(tmp_path / "html/results/detailed_results_json.js", script({}, above=limits))
    text = both_reports(ann=WON | slow(50))
    assert verdicts(tmp_path / "results.txt", text) == [("Bob", "time-out")]


def test_a_game_says_what_is_inferred_and_yields_to_the_managers_verdict(tmp_path, db):
    write(
        tmp_path / "in/results.txt",
        both_reports(ann=WON | slow(900, 42)) + both_reports(8, finalFrame=28_802),
    )
    ingest(tmp_path / "in", db)
    (unrefereed,), (at_limit,) = queries.sql(
        db, "SELECT evidence FROM games ORDER BY frames"
    ).rows()
    assert "a time-out would not show" in unrefereed
    assert "frame limit is inferred" in at_limit
    ingest(write(tmp_path / "in/detailed.txt", detailed(("Bob", "Ann", "-", "Ann"))), db)
    assert queries.games(db)["winner"].to_list() == ["Bob", "Bob"]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("86000 NORMAL 9 8", "played out"),
        ("86402 NORMAL 9 8", "frame limit"),
        ("86402 NORMAL 8 9", "played out"),
    ],
)
def test_the_frame_limit_in_detailed_results(tmp_path, rest, expected):
    assert verdicts(tmp_path / "a.txt", detailed(rest=rest)) == [("Ann", expected)]


def test_detailed_results_show_a_limit_that_games_share(tmp_path):
    text = "".join(
        result_line(n, "Ann", "Bob", frames) for n, frames in enumerate((900, 43_202, 43_202))
    )
    assert {ending for _, ending in verdicts(tmp_path / "a.txt", text)} == {"played out"}
    endings = [
        ending for _, ending in verdicts(tmp_path / "a.txt", text.replace(" 400 ", " 401 ", 2))
    ]
    assert endings == ["played out", "frame limit", "frame limit"]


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
