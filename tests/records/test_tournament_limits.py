"""A tournament's limits on a game's length and on slow frames."""

import pytest

from comsat import queries
from comsat.warehouse import ingest
from tests.records.files import read, result_line, write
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
