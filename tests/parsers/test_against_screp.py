"""The real replays, as the warehouse holds them, against what screp reads from each."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

import pytest

from comsat.parsers import read_replay
from comsat.parsers.replay import opcodes
from comsat.queries import sql

# screp takes any named slot for a player, and this map names a neutral one.
# In Team Melee, these made Probes from their first order. screp has the race of their seats.
BASE_RACES = {"Practice6252": "Protoss", "nOm.nyentek": "Protoss"}
NEUTRAL_SLOTS = {("bwscrep/ums_241215_025200.rep", "Alpha Squadron")}
# A mod's game, with commands that neither screp nor Comsat knows.
MODDED = "bwscrep/unk_230727_190506.rep"
# In both, Zeratul says gg and leaves. screp has him win, because a friend who only watches is
# still there on his team.
WINNER_DIFFERS = {
    "justesen-ladder/eratulT_Myxa6ou_T_Gosu_NoobP_a38bo.rep": {"Gosu`Noob"},
    "justesen-ladder/osu_NoobP_ZeratulT_Myxa6ou_T_nardp.rep": {"Gosu`Noob"},
}


@pytest.fixture(scope="module")
def games(corpus_db, shared_data):
    rows = sql(
        corpus_db,
        """SELECT s.path, s.status, g.*, p.name, p.race, p.computer, p.observer, p.result
           FROM sources s JOIN games g ON g.game_id = s.source_id
           JOIN report_players p ON p.report_id = g.game_id""",
    )
    by_file = defaultdict(list)
    for row in rows.to_dicts():
        by_file[
            Path(row["path"]).relative_to((shared_data / "replays").resolve()).as_posix()
        ].append(row)
    return by_file


def test_every_replay_is_a_game(games, screp_reference):
    assert len(games) == 438
    assert set(games) == set(screp_reference)
    assert [file for file, rows in games.items() if rows[0]["status"] != "ok"] == [MODDED]


def test_command_counts(games, screp_reference):
    for file, rows in games.items():
        assert rows[0]["command_count"] == screp_reference[file]["command_count"], file


def test_players_and_races(games, screp_reference):
    for file, rows in games.items():
        theirs = [
            p for p in screp_reference[file]["players"] if (file, p["name"]) not in NEUTRAL_SLOTS
        ]
        assert sorted((p["name"], p["race"], p["computer"]) for p in rows) == sorted(
            (p["name"], BASE_RACES.get(p["name"], p["race"]), p["computer"]) for p in theirs
        ), file


def test_winners_of_duels(games, screp_reference):
    compared = 0
    for file, rows in games.items():
        ours = {row["name"] for row in rows if row["result"] == "win"}
        theirs = {
            p["name"] for p in screp_reference[file]["players"] if p["won"] and not p["observer"]
        }
        if rows[0]["duel"] and ours and theirs:
            assert ours == WINNER_DIFFERS.get(file, theirs), file
            compared += 1
    assert compared >= 290


def test_lengths_maps_and_dates(games, screp_reference):
    for file, (game, *_) in games.items():
        theirs = screp_reference[file]
        sound = 0 <= theirs["header_frames"] < 1_000_000
        assert game["frames"] == theirs["header_frames" if sound else "last_command_frame"], file
        assert game["map_title"].startswith(theirs["map"]), file  # screp cuts names at 26 bytes
        if game["played_at"]:
            started = datetime.fromisoformat(theirs["start_time"])
            assert game["played_at"].replace(tzinfo=UTC) == started, file


def test_gas_buildings_are_ordered_on_the_geysers_that_we_read(shared_data):
    checked = 0
    for path in sorted((shared_data / "replays/screpdb").glob("*.rep")):
        replay = read_replay(path)
        tiles = {((geyser.x - 64) // 32, (geyser.y - 32) // 32) for geyser in replay.map.geysers}
        for x, y, unit_type in replay.commands.of_kind(opcodes.BUILD)[
            ["x", "y", "unit_type"]
        ].tolist():
            if unit_type in (110, 149, 157):
                assert (x, y) in tiles, path.name
                checked += 1
    assert checked > 500
