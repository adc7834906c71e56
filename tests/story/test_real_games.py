"""Floors just under what has been reached against the engine's log, and what must always hold."""

import pytest

from benchmarks.story import figures, tally_game
from comsat.queries import games, narrative, sql
from comsat.warehouse import ingest

FLOORS = {"F1": 0.88, "verdicts": 0.8}
CEILINGS = {"losses off": 0.41, "supply off": 5, "mineral_income off": 200, "minerals off": 280}


def test_against_the_engine(shared_data):
    games = list(filter(None, map(tally_game, (shared_data / "truth").rglob("*.rep"))))
    reached = figures(games)
    assert len(games) == 7
    assert {name: reached[name] for name, floor in FLOORS.items() if reached[name] < floor} == {}
    assert {name: reached[name] for name, most in CEILINGS.items() if reached[name] > most} == {}


@pytest.mark.parametrize(
    "impossible",
    [
        "FROM states WHERE supply NOT BETWEEN 0 AND 200 OR supply_limit NOT BETWEEN 0 AND 200",
        "FROM states WHERE least(workers, army_value, bases, minerals, gas, mineral_income) < 0",
        "FROM states WHERE win_probability NOT BETWEEN 0.01 AND 0.99",
        "FROM fights WHERE end_frame < frame OR lost_value < 0",
        "FROM fights JOIN games USING (game_id) WHERE end_frame > frames",
    ],
)
def test_nothing_impossible(corpus_db, impossible):
    assert sql(corpus_db, f"SELECT game_id {impossible} LIMIT 3").rows() == []


def test_the_favourite_mostly_wins(corpus_db):
    minutes, late, all_game = sql(
        corpus_db,
        """SELECT count(*), avg(is_right) FILTER (frame > 0.75 * frames), avg(is_right)
           FROM (
               SELECT frame, frames, (1 + sign(win_probability - 0.5)) / 2 AS is_right
               FROM states JOIN games USING (game_id) JOIN players USING (game_id, slot)
               WHERE duel AND result = 'win' AND frame > 0 AND frame * 42 % 60000 < 42
           )""",
    ).row(0)
    assert minutes > 4000
    assert (late > 0.8, all_game > 0.66) == (True, True)


def test_a_guessed_result_is_told_as_one(shared_data, tmp_path):
    """Nobody is seen to leave this game, and McRaveZ saved it."""
    ingest(shared_data / "replays/mcrave-iron/McRave_Iron_2.rep", db := tmp_path / "one.duckdb")
    ending = narrative(db, games(db)["game_id"].item())["text"][-1]
    assert ending.startswith("Iron bot probably won")
