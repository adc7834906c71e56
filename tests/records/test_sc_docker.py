import json

import pytest

from comsat.parsers import read_records
from tests.records.files import docker_folder, read, write
from tests.records.test_tournaments import verdict

CRASHED, CLEAN = {"is_crashed": True}, {"is_crashed": False}


def game_in(folder, scores=(), frames=None, **fields):
    """`scores` are each side's, or None where it wrote none. Side 1 has killed more."""
    for side, own in enumerate(scores):
        usual = {"is_winner": False, "kill_score": 100 + side, "razing_score": 0}
        if own is not None:
            write(folder / f"logs_{side}/scores.json", json.dumps(usual | own))
        if frames:
            log = f"frame_count,frame_time_max,frame_time_avg\n20,1,1\n{frames},1,1\n"
            write(folder / f"logs_{side}/frames.csv", log)
    result = {"bots": ["Ann", "Bob"], "is_crashed": "winner" not in fields} | fields
    records = read(folder / "result.json", json.dumps(result))
    assert records.problems == []
    return records.games[0]


def faults(game):
    return [side.name for side in game.sides if side.crashed or side.timed_out]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"winner": "Ann:T"}, ("Ann", "played out")),
        ({"crashed": True}, ("Ann", "crash")),
        ({"is_gametime_outed": True}, ("Bob", "frame limit")),
        ({"is_realtime_outed": True}, (None, "time-out")),
    ],
)
def test_a_folder_with_its_logs(tmp_path, fields, expected):
    (game,) = read_records(docker_folder(tmp_path / "GAME_A1", **fields)).games
    assert (verdict(game), game.frames, game.sides[0].race) == (expected, 2976, "Terran")
    assert [timing[:3] for timing in game.timings] == [(0, "gas gathered", 2976)]


def test_a_human_is_player_0(tmp_path):
    log = "frame_count,frame_time_max,gas_gathered\n24,1,0\n2400,1,8\n"
    write(tmp_path / "logs_1/frames.csv", log)
    fields = {"winner": "Ann", "loser": "human", "winner_race": "Z", "loser_race": "R"}
    game = game_in(tmp_path, [None, CLEAN], bots=["Ann"], **fields)
    assert [side[:2] for side in game.sides] == [("human", None), ("Ann", "Zerg")]
    assert (verdict(game), faults(game), game.timings[0].side) == (("Ann", "played out"), [], 1)


@pytest.mark.parametrize(
    ("scores", "frames", "fields", "expected", "blamed"),
    [
        ([CRASHED] * 2, 88_008, {}, (None, "frame limit"), []),
        ([CRASHED] * 2, 30_000, {}, (None, "crash"), ["Ann", "Bob"]),
        ([CRASHED] * 2, 30_000, {"timeout_at_frame": 30_010}, (None, "frame limit"), []),
        ([CRASHED] * 2, 88_008, {"timeout_at_frame": 200_000}, (None, "crash"), ["Ann", "Bob"]),
        ([CLEAN, CRASHED], 88_008, {}, ("Ann", "crash"), ["Bob"]),
        ([CLEAN, None], 900, {}, ("Ann", "crash"), ["Bob"]),
        ([CLEAN] * 2, 900, {}, (None, "unknown"), []),
        ([CRASHED] * 2, 900, {"is_realtime_outed": True}, (None, "time-out"), []),
        ([{"timed_out": True}] * 2, 900, {"is_gametime_outed": True}, ("Bob", "frame limit"), []),
    ],
)
def test_games_with_no_winner_named(tmp_path, scores, frames, fields, expected, blamed):
    game = game_in(tmp_path, scores, frames, **fields)
    assert (verdict(game), faults(game), game.frames) == (expected, blamed, frames)


@pytest.mark.parametrize(
    ("scores", "winner", "loser"),
    [
        ([], "BOB", "x"),
        ([], "Bob 2.0", "Ann"),
        ([CLEAN, {"is_winner": True}], "Bob 2.0", "Ann 1.1"),
    ],
)
def test_a_winner_that_is_named_otherwise_than_it_was_typed(tmp_path, scores, winner, loser):
    assert verdict(game_in(tmp_path, scores, winner=winner, loser=loser)) == ("Bob", "played out")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"headless": true, "game_name": "GAME_A", "map_na', "cut off"),
        ('{"bots": ["A", "B", "C"], "is_crashed": false}', "3 bots"),
        ('{"bots": ["A", "B"], "is_crashed": false, "winner": "C", "loser": "D"}', "neither"),
    ],
)
def test_a_result_is_refused_with_its_cause(tmp_path, text, cause):
    records = read(tmp_path / "result.json", text)
    assert (records.games, cause in records.problems[0][1]) == ([], True)


def test_half_written_lines_of_logs_are_left_out(tmp_path):
    path = docker_folder(tmp_path, winner="Bob")
    log = "frame_count, frame_time_max, gas_gathered, supply_used\n24, 1, 0, 8\n2400, 1, 8, 9\n24"
    write(tmp_path / "logs_0/frames.csv", log)
    with (tmp_path / "logs_0/unit_events.csv").open("a") as events:
        events.write("2100,unitCreate,true,12,Terran_Marine")
    records = read_records(path)
    assert [line for line, _ in records.problems] == [4, 6]
    assert (records.games[0].frames, len(records.games[0].starts)) == (2400, 1)
