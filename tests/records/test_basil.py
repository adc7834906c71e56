import json
from datetime import datetime

import pytest

from comsat import queries
from comsat.parsers import RecordsError
from comsat.warehouse import ingest
from tests.records.files import BASIL_LADDER, read, write
from tests.records.test_tournaments import verdict

GAME = {"realTimeout": False, "endedAt": 1_543_399_200, "map": "Tau Cross", "gameHash": "CTR_1A"}
FLAT = {"botA": "Ann", "botARace": "TERRAN", "botB": "Bob", "botBRace": "ZERG", "winner": "Bob"}
NESTED = {
    "botA": {"name": "Ann", "race": "TERRAN", "winner": False, "loser": True, "crashed": True},
    "botB": {"name": "Bob", "race": "ZERG", "winner": True, "loser": False, "crashed": False},
    "validGame": True,
}
SHORT = (
    '{bots:[{name:"Bob",race:"R"},{name:"Ann",race:"T"}],maps:["Tau Cross"],results:'
    f'[{{a:{{b:1,l:1,c:1}},b:{{b:0,r:"Z",w:1}},e:"{1_543_399_200 // 60:x}",m:0,h:"CTR_1A",fc:900}}]}}'
)


@pytest.mark.parametrize(
    "text", [json.dumps([FLAT | GAME | {"botACrashed": True}]), json.dumps([NESTED | GAME]), SHORT]
)
def test_the_earlier_lists_of_recent_games(tmp_path, text):
    (game,) = read(tmp_path / "games.json", text).games
    assert [side[:2] for side in game.sides] == [("Ann", "Terran"), ("Bob", "Zerg")]
    assert (verdict(game), game.map, game.link) == (("Bob", "crash"), "Tau Cross", "name CTR_1A")
    assert game.played_at == datetime(2018, 11, 28, 10)
    with pytest.raises(RecordsError, match="cut off"):
        read(tmp_path / "games.json", text[:-9])


def test_an_index_of_minus_one_is_not_the_last_in_the_list(tmp_path):
    (game,) = read(
        tmp_path / "a.json", BASIL_LADDER.replace('"mapIndex": 0', '"mapIndex": -1')
    ).games
    assert game.map is None
    records = read(tmp_path / "a.json", BASIL_LADDER.replace('"botIndex": 1', '"botIndex": -1'))
    assert (records.games, len(records.problems)) == ([], 1)


def test_a_game_that_failed_to_start(tmp_path):
    (game,) = read(tmp_path / "a.json", BASIL_LADDER.replace('"winner"', '"crashed"')).games
    assert verdict(game) == (None, "never started")


PAIRS = [("Ann", "Iron bot", 12), ("Ann", "Cy", 3), ("Iron bot", "Ann", 5)]
ROWS = {"Ann": [0, 12, 3], "Iron bot": [5, 0, 0], "Cy": [0, 0, 0]}
LISTED = [{"winner": winner, "loser": loser, "won": won} for winner, loser, won in PAIRS]
CROSSTABLES = {
    "bot_vs_bot.csv": "Ann,Iron bot,12\nAnn,Cy,3\nIron bot,Ann,5\n",
    "bot_vs_bot (2).csv": "winner,loser,won\nAnn,Iron bot,12\nAnn,Cy,3\nIron bot,Ann,5\n",
    "totals.csv": "Ann,Iron bot,12,90\nAnn,Cy,3,90\nIron bot,Ann,5,70\n",
    "first.csv": "Bot, Ann, Iron bot, Cy\nAnn, 0, 12, 3\nIron bot, 5, 0, 0\nCy, 0, 0, 0\n",
    "rated.csv": "Bot, ELO, Ann, Iron bot, Cy\n"
    "Ann, 2100, 0, 12, 3\nIron bot, 2000, 5, 0, 0\nCy, 1900, 0, 0, 0\n",
    "first.json": json.dumps(LISTED),
    "second.json": json.dumps({"botinfos": [{"name": n} for n in ROWS], "botVsBotStat": LISTED}),
    "third.json": json.dumps({"botinfos": [{"name": n, "vsBotIdxWon": ROWS[n]} for n in ROWS]}),
}


@pytest.mark.parametrize("name", CROSSTABLES)
def test_a_crosstable_is_running_totals(tmp_path, name):
    records = read(tmp_path / name, CROSSTABLES[name])
    assert (records.games, records.problems) == ([], [])
    assert records.tallies == [
        ("Ann", "Cy", "", 3, 0),
        ("Ann", "Iron bot", "", 12, 5),
        ("Cy", "Ann", "", 0, 3),
        ("Iron bot", "Ann", "", 5, 12),
    ]


def test_copies_of_a_crosstable_count_each_game_once(tmp_path, db):
    for name, text in CROSSTABLES.items():
        write(tmp_path / "in" / name, text)
    write(tmp_path / "in/botVsBot_7.csv", "Bot, Ann, Cy\nAnn, 0, 1\nCy, 0, 0\n")
    ingest(tmp_path / "in", db)
    assert sorted(queries.standings(db).select("player", "wins", "losses").rows()) == [
        ("Ann", 15, 5),
        ("Cy", 0, 3),
        ("Iron bot", 5, 12),
    ]


@pytest.mark.parametrize("cut", [3, len("Cy, 1900, 0, 0, 0\n")])
def test_a_cut_crosstable_has_no_wins_without_their_losses(tmp_path, cut):
    records = read(tmp_path / "a.csv", CROSSTABLES["rated.csv"][: -cut - 1])
    assert ({tally.player for tally in records.tallies}, len(records.problems)) == (
        {"Ann", "Iron bot"},
        1,
    )


def test_match_scores_are_not_a_crosstable(tmp_path):
    with pytest.raises(RecordsError):
        read(tmp_path / "scores.csv", "Ann,Bob,3,1\nAnn,Cy,2,1\nBob,Cy,0,3\n")


def test_the_real_crosstable(shared_data, db):
    path = next(shared_data.glob("records/basil-crosstable/*/*.csv"))
    rows = [line.split(",") for line in path.read_text().splitlines()]
    ingest(path, db)
    standings = {
        name: rest
        for name, *rest in queries.standings(db).select("player", "wins", "losses").rows()
    }
    assert standings["adias"] == [
        sum(int(row[2]) for row in rows if row[n] == "adias") for n in (0, 1)
    ]
    assert sum(wins for wins, _ in standings.values()) == sum(int(row[2]) for row in rows)


def test_a_table_of_rates_is_not_a_crosstable(tmp_path):
    with pytest.raises(RecordsError):
        read(tmp_path / "rates.csv", "Bot,Ann,Bob\nAnn,0,55\nBob,45,0\n")


def test_a_table_of_games_keeps_its_games_under_any_name(tmp_path):
    records = read(tmp_path / "bot_vs_bot.csv", "winner,loser,frames\nAnn,Bob,9000\n")
    assert (len(records.games), records.tallies) == (1, [])
