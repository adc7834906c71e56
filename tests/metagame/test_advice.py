import json

import numpy as np
import pytest
from scipy.optimize import minimize

from comsat import queries
from comsat.analytics.metagame.ratings import rate
from comsat.warehouse import ingest
from tests.records.files import steamhammer, write
from tests.support import comsat

pytestmark = pytest.mark.usefixtures("empty_warehouse")


def history(tmp_path, db, **games):
    """Steamhammer's games against each opponent, as (opening, won, map, how many)."""
    for opponent, runs in games.items():
        plays = [run[:3] for run in runs for _ in range(run[3])]
        records = [
            steamhammer(won=won, frames=9000 + n, map_file=f"{map_name}.scx").replace("9Pool", name)
            for n, (name, won, map_name) in enumerate(plays)
        ]
        write(tmp_path / f"in/om_{opponent}.txt", "".join(records))
    ingest(tmp_path / "in", db)


def best(db, opponent, **options):
    [choice] = queries.next_openings(db, "Steamhammer", opponent, **options)
    return choice.openings["opening"][0]


def test_what_wins_is_advised_with_its_reason(tmp_path, db):
    history(tmp_path, db, Ann=[("Muta", 1, "A", 9), ("Muta", 0, "A", 1), ("Hydra", 0, "A", 6)])
    [advice] = queries.advise(db, "Steamhammer", "Ann")
    first = advice.next.openings.row(0, named=True)
    assert (first["opening"], first["wins"], first["losses"]) == ("Muta", 9, 1)
    assert first["reason"].startswith("9-1 against them")
    assert advice.plans["plan"][0] == "Fast rush"
    assert advice.steal.verdict == "skip"
    assert advice.threats.select("name", "earliest_frame").row(0) == ("combat unit", 2014)
    for method in ("ucb1", "exp3", "nash", "reply-last", "alpha-greedy"):
        assert best(db, "Ann", method=method) == "Muta"


def test_old_wins_fade(tmp_path, db):
    early = [("Muta", 1, "A", 62), ("Hydra", 0, "A", 62)]
    history(tmp_path, db, Ann=[*early, ("Muta", 0, "A", 50), ("Hydra", 1, "A", 50)])
    assert best(db, "Ann") == "Hydra"


def test_the_map_counts(tmp_path, db):
    games = [
        ("Muta", 1, "Island", 1),
        ("Hydra", 0, "Island", 1),
        ("Muta", 0, "Plain", 1),
        ("Hydra", 1, "Plain", 1),
    ]
    history(tmp_path, db, Ann=games * 8)
    assert (best(db, "Ann", map="island"), best(db, "Ann", map="plain")) == ("Muta", "Hydra")


def test_a_losing_book_tries_what_won_elsewhere(tmp_path, db):
    history(tmp_path, db, Ann=[("Muta", 0, "A", 8)], Bob=[("Hydra", 1, "A", 3)])
    assert best(db, "Ann") == "Hydra"


def test_no_history_falls_back_on_the_matchup(tmp_path, db):
    history(tmp_path, db, Ann=[("Muta", 0, "A", 4), ("Hydra", 1, "A", 4)])
    arguments = "advise", "--player", "Steamhammer", "--db", db, "--opponent"
    done = comsat(*arguments, "Newcomer", "--matchup", "ZvT")
    assert "Play Hydra against Newcomer" in done.stdout
    assert "falls back on Steamhammer's 8 games in ZvT" in done.stdout
    assert "Did you mean 'Ann'" in comsat(*arguments, "Anne").stderr


def test_files_for_a_tournament(tmp_path, db):
    history(
        tmp_path, db, Ann=[("Muta", 1, "A", 9)], Bob=[("Hydra", 1, "A", 9), ("Muta", 0, "A", 9)]
    )
    arguments = "advise", "--player", "Steamhammer", "--db", db, "--format"
    block = json.loads(comsat(*arguments, "steamhammer").stdout)["Strategy"]
    assert block["EnemySpecificStrategy"]["Bob"] == {"Zerg": [{"Weight": 100, "Strategy": "Hydra"}]}
    rows = json.loads(comsat(*arguments, "json").stdout)
    assert [(row["opponent"], row["opening"]) for row in rows] == [
        ("Ann", "Muta"),
        ("Bob", "Hydra"),
    ]


def test_ratings_agree_with_a_general_optimiser():
    ones, others = np.array([0, 0, 1, 2]), np.array([1, 2, 2, 3])
    wins, games = np.array([7.0, 30, 4, 5]), np.array([10.0, 40, 9, 5])

    def misfit(elo):
        chances = 1 / (1 + 10 ** ((elo[others] - elo[ones]) / 400))
        fit = wins @ np.log(chances) + (games - wins) @ np.log(1 - chances)
        return elo @ elo / (2 * 350**2) - fit

    expected = 1500 + minimize(misfit, np.zeros(4), tol=1e-10).x
    assert rate(ones, others, wins, games, 4).ratings == pytest.approx(expected, abs=0.5)


def test_intervals_cover_the_true_ratings():
    random, covered = np.random.default_rng(0), []
    ones, others = np.triu_indices(8, 1)
    for _ in range(100):
        true = random.normal(0, 200, 8)
        wins = random.binomial(20, 1 / (1 + 10 ** ((true[others] - true[ones]) / 400)))
        fitted = rate(ones, others, wins * 1.0, np.full(len(ones), 20.0), 8)
        covered += list(abs(fitted.ratings - 1500 - true + true.mean()) < fitted.margins)
    assert 0.92 < np.mean(covered) < 0.98


def ladder(tmp_path, db, *series):
    rows = [
        f"{one},{other},{'win' if n < wins else 'loss'},"
        f"2024-{month:02}-01 {n // 60:02}:{n % 60:02}:01"
        for one, other, wins, games, month in series
        for n in range(games)
    ]
    ingest(write(tmp_path / "a.csv", "\n".join(["player,opponent,result,date", *rows])), db)


def test_easier_opponents_are_no_progress(tmp_path, db):
    ladder(
        tmp_path,
        db,
        ("Me", "Strong", 25, 100, 1),
        ("Me", "Weak", 75, 100, 3),
        ("Strong", "Weak", 180, 200, 2),
    )
    [row] = queries.progress(db, "Me", "2024-02-01").to_dicts()
    assert (row["win_rate_before"], row["win_rate_after"], row["verdict"]) == (
        0.25,
        0.75,
        "unclear",
    )
    assert abs(row["change"]) < 30
    ratings = dict(queries.standings(db).select("player", "rating").rows())
    assert ratings["Strong"] - ratings["Me"] == pytest.approx(191, abs=8)  # odds of 3 to 1


def test_players_who_never_met_are_in_different_groups(tmp_path, db):
    ladder(tmp_path, db, ("A", "B", 3, 9, 1), ("D", "E", 3, 9, 2), ("C", "E", 3, 9, 3))
    assert queries.standings(db).sort("player")["rating_group"].to_list() == [2, 2, 1, 1, 1]


def test_a_new_bot_learns_from_others(sample_db):
    [advice] = queries.advise(sample_db, "NewBot", "Mutaflock", matchup="TvZ")
    assert "other players'" in advice.next.basis
    assert "Siege Expand" in advice.next.openings["opening"]


def test_real_progress(tmp_path, db):
    ladder(tmp_path, db, ("Me", "Rival", 25, 100, 1), ("Me", "Rival", 75, 100, 3))
    assert (
        "Me is better: +3" in comsat("progress", "--player", "Me", "--at", 101, "--db", db).stdout
    )
    assert "no decided" in comsat("progress", "--player", "Me", "--at", 999, "--db", db).stderr


def test_an_untried_opening_shows_its_record_against_the_others(tmp_path, db):
    ann, bob = (
        [("Muta", 0, "A", 5), ("Ling", 1, "A", 1)],
        [("Hydra", 1, "A", 3), ("Ling", 0, "A", 2)],
    )
    history(tmp_path, db, Ann=ann, Bob=bob, Cy=[("Hydra", 0, "A", 1)])
    for_all = queries.next_openings(db, "Steamhammer")
    reasons = {c.opponent: dict(c.openings.select("opening", "reason").rows()) for c in for_all}
    assert reasons["Ann"]["Hydra"] == "Worth a first try against them; 3-1 in ZvT."
    assert reasons["Cy"]["Ling"] == "Worth a first try against them; 1-2 in ZvT."
    for choice in for_all:
        [alone] = queries.next_openings(db, "Steamhammer", choice.opponent)
        assert alone.openings.rows() == choice.openings.rows()


def test_an_opening_that_has_only_lost_yields_to_an_untried_one(tmp_path, db):
    history(tmp_path, db, Ann=[("Hydra", 0, "A", 2)], Bob=[("Muta", 1, "A", 1)])
    [choice] = queries.next_openings(db, "Steamhammer", "Ann")
    assert choice.openings.select("opening", "weight").rows() == [("Muta", 1.0), ("Hydra", 0.0)]
    assert not choice.has_only_lost


def test_advice_says_when_all_that_is_known_has_lost(tmp_path, db):
    history(tmp_path, db, Ann=[("Hydra", 0, "A", 2)])
    words = comsat("advise", "--player", "Steamhammer", "--opponent", "Ann", "--db", db).stdout
    assert words.startswith("Try a new opening: all that are known")
    [advice] = queries.advise(db, "Steamhammer", "Ann")
    assert advice.to_dict()["opening"] is None
    assert "Hydra" not in queries.enemy_specific_strategy([advice.next])
