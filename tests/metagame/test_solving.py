import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from comsat import queries
from comsat.analytics import METHODS, Method, WinTable, solve
from comsat.analytics.metagame.tournament import play
from comsat.broodwar import ComsatError
from comsat.queries.results.metagame import doubts
from comsat.warehouse import ingest
from tests.records.files import write
from tests.support import comsat


def table_of(rates):
    rates = np.array(rates, float)
    return WinTable(*(tuple("abcdefg"[:size]) for size in rates.shape), rates)


@pytest.fixture(scope="module")
def pool_db(shared_data, tmp_path_factory):
    db = tmp_path_factory.mktemp("pool") / "pool.duckdb"
    ingest(shared_data / "metagame/fortress_pool.txt.gz", db)
    return db


def test_the_published_chart(shared_data):
    chart = shared_data / "metagame/scorechart.csv"
    rows = json.loads(comsat("metagame", "solve", "--matrix", chart, "--format", "json").stdout)
    assert [round(row["probability"], 5) for row in rows] == [0.41975, 0.28395, 0, 0, 0.2963]
    assert [row["best_answer"] for row in rows][:2] == ["CruzBot", "Skynet"]
    assert "Xelnaga > Skynet > CruzBot" in comsat("metagame", "solve", "--matrix", chart).stdout


def test_the_published_pool(pool_db):
    rows = queries.mixture_table(solve(queries.win_table(pool_db))).rows_by_key("strategy")
    published = {
        "Xelnaga": 0.173,
        "CruzBot": 0.313,
        "NUSBot": 0.047,
        "Aiur": 0.222,
        "Skynet": 0.245,
    }
    for name, expected in published.items():
        probability, low, high, *_ = rows[name][0]
        assert probability == pytest.approx(expected, abs=0.003)
        assert low < expected < high < low + 0.2


def test_the_published_tournament(shared_data, pool_db):
    chart = queries.read_win_table(shared_data / "metagame/scorechart.csv")
    rates = {(a, b): 100 * rate for a, b, rate, *_ in queries.tournament(pool_db, chart).rows()}
    methods = ["reply-last", "epsilon-nash", "alpha-greedy", "frequentist", "nash", "single"]
    published = [
        [50.2, 62.5, 63.0, 48.1, 80.8],
        [49.8, 53.6, 51.3, 64.2],
        [52.5, 51.3, 73.5],
        [52.5, 80.8],
        [53.2],
    ]
    for at, row in enumerate(published):
        for other, expected in zip(methods[at + 1 :], row, strict=True):
            closed_form = expected in (64.2, 53.2)
            assert rates[methods[at], other] == pytest.approx(expected, abs=1 if closed_form else 2)


@given(arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(0, 20)))
def test_no_pure_strategy_beats_a_solved_mixture(twentieths):
    solved = solve(table_of(twentieths / 20))
    assert solved.mixture.min() >= 0
    assert solved.mixture.sum() == pytest.approx(1)
    assert (solved.mixture @ twentieths / 20).min() >= solved.value - 1e-6
    assert (twentieths / 20 @ solved.their_mixture).max() <= solved.value + 1e-6


def test_dominated_strategies():
    solved = solve(table_of([[0.9, 0.1], [0.1, 0.9], [0.4, 0.4], [0.8, 0.1]]))
    assert solved.dominated == {"c": "a mixture of a, b", "d": "a"}


def test_a_dominated_strategy_gets_no_share_even_if_it_is_as_safe():
    assert solve(table_of([[0.5, 0.9], [0.5, 0.6]])).mixture.tolist() == [1, 0]


def test_equals_share_the_mixture():
    assert solve(table_of([[0.5] * 4] * 4)).mixture == pytest.approx([0.25] * 4)


def test_thin_cells_shrink_and_widen():
    def solved(games):
        cells = [("a", "x", 0.7 * games, games), ("b", "x", 0.4 * games, games)]
        return solve(WinTable.from_counts("abc", "x", cells))

    thin, thick = solved(3), solved(3000)
    assert thin.table.rates[2] == 0.5
    assert 0.5 < thin.table.rates[0] < thick.table.rates[0] < 0.7
    assert thin.support[1] > 0.05 > thick.support[1]


def test_pairs_that_never_met_are_told_of_and_prove_nothing():
    met = [("a", "b", 9, 10), ("b", "a", 1, 10), ("c", "d", 6, 10), ("d", "c", 4, 10)]
    solved = solve(WinTable.from_counts("abcde", "abcde", met, mirrored=True), draws=0)
    rows = queries.mixture_table(solved)
    assert rows["best_answer"].to_list() == ["b", "a", "d", "c", None]
    assert rows["never_met"].to_list() == [3, 3, 3, 3, 4]
    assert solved.dominated == {}
    assert "8 of the 10 pairs never met" in doubts(solved)[0]


def test_an_empty_cell_of_a_chart_is_no_best_answer(tmp_path):
    table = queries.read_win_table(write(tmp_path / "a.csv", ",x,y\na,70%,\nb,,20%\n"))
    solved = solve(table)
    assert queries.mixture_table(solved)["best_answer"].to_list() == ["x", "y"]
    assert solved.best_answers == {"x": "a", "y": "b"}


@pytest.mark.parametrize(
    "text",
    [
        ",Rock,Paper,Scissors\nRock,-,20%,70%\nPaper,80%,-,40%\nScissors,30%,60%,-\n",
        "My ladder\n\n;Rock;Paper;Scissors\nRock;;0,2;0,7\nPaper;0,8;;0,4\nScissors;0,3;0,6;\n",
        "vs\tscissors\trock\tpaper\tTotal\nRock\t70\tx\t20\t45\nPaper\t40\t80\tx\t60\nScissors\tx\t30\t60\t45\n",
        ",Rock,Paper,Scissors,Win %\nRock,0,20,70,45\nPaper,80,0,40,60\nScissors,30,60,0,45\n",
        ",Rock,Paper,Scissors\nRock,,20,70\nPaper,,,40\n",
        "Rock,Paper,Scissors\nRock,,.2,.7\nPaper,,,.4\nScissors,,,\n",
        "| | Rock | Paper | Scissors |\n|---|---|---|---|\n| Rock | | 20% | 70% |\n"
        "| Paper | 80% | | 40% |\n| Scissors | 30% | 60% | |\n",
    ],
)
def test_charts_as_people_type_them(tmp_path, text):
    table = queries.read_win_table(write(tmp_path / "chart.csv", text))
    assert table.rows == table.columns == ("Rock", "Paper", "Scissors")
    assert solve(table).mixture == pytest.approx([1 / 6, 2 / 6, 3 / 6])


def test_a_chart_of_counts(tmp_path):
    table = queries.read_win_table(write(tmp_path / "a.csv", ",Rush,Expand\n9Pool,7-3,2/10\n"))
    assert (table.wins.tolist(), table.games.tolist()) == ([[7, 2]], [[10, 10]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b\nc,lots,5%\n", "line 2: 'lots'"),
        (",a,b\nc,140%,5%\n", "no win rate"),
        (",a,b\nc,0.4,1.2\n", "too much for a fraction"),
        (",a,b\nc,3-1,5%\n", "not both"),
        (",a,b\nc,0.6,30\n", "mixes"),
        (",a,a\nc,5%,5%\n", "twice"),
        ("", "no win table"),
    ],
)
def test_charts_that_cannot_be_read(tmp_path, text, message):
    with pytest.raises(ComsatError, match=message):
        queries.read_win_table(write(tmp_path / "chart.csv", text))


class AlwaysFirst(Method):
    def choose(self):
        return np.zeros(len(self.runs), int)


@pytest.mark.parametrize("name", ["ucb1", "exp3", "thompson", "alpha-greedy"])
def test_bandits_find_the_best_strategy_without_a_chart(name):
    random, blank = np.random.default_rng(1), np.full((3, 1), 0.5)
    us, them = METHODS[name](blank, 20, random), AlwaysFirst(blank.T, 20, random)
    assert play(us, them, np.array([[0.3], [0.8], [0.4]]), 1000, random).mean() > 0.7


@pytest.mark.parametrize("name", ["thompson", "exp3"])
def test_a_history_teaches_the_same_as_its_games_one_by_one(name):
    random, blank = np.random.default_rng(2), np.full((3, 2), 0.5)
    own, theirs = random.integers(3, size=80), random.integers(-1, 2, size=80)
    won, weights = random.integers(3, size=80) / 2, random.random(80)
    slow, quick = (METHODS[name](blank, 1, random) for _ in range(2))
    for at in range(80):
        slow.learn(own[[at]], theirs[[at]], won[[at]], weights[at])
    for part in (slice(30), slice(30, 80)):
        quick.learn_history(own[part], theirs[part], won[part], weights[part])
    assert quick.wins == pytest.approx(slow.wins)
    assert quick.games == pytest.approx(slow.games)


@pytest.mark.parametrize("name", ["nash", "single"])
def test_a_method_that_goes_by_the_chart_keeps_the_tally_for_its_subclasses(name):
    method = METHODS[name](np.full((2, 2), 0.5), 1, np.random.default_rng(0))
    method.learn_history(np.array([0, 1, 1]), np.zeros(3, int), np.array([1, 0, 1]), np.ones(3))
    assert (method.wins.tolist(), method.games.tolist()) == ([[1, 1]], [[1, 2]])


def test_the_command_says_whose_games_decide_a_charts_tournament(shared_data, pool_db):
    chart = shared_data / "metagame/scorechart.csv"
    done = comsat("metagame", "tournament", "--matrix", chart, "--matches", "5", "--db", pool_db)
    assert f"The games in {pool_db} decide" in done.stderr


def test_a_tournament_is_seeded_and_takes_ones_own_method(sample_db):
    def rates(seed):
        methods = {"mine": AlwaysFirst, "thompson": METHODS["thompson"]}
        return queries.tournament(sample_db, methods=methods, matches=50, seed=seed).rows()

    assert rates(1) == rates(1) != rates(2)
