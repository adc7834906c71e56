import pytest

from comsat import queries
from comsat.parsers import read_replay
from comsat.queries import QueryError
from comsat.warehouse import ingest
from tests.support import SAMPLES, duel, game, save
from tools import clicks

SLY = "x'; DROP TABLE games--"


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ladder")
    leaves = [(2000, 0, clicks.leave()), (2500, 1, clicks.leave())]
    recordings = [
        *(duel("Ann", "Bob") for _ in range(3)),
        duel("Bob", "Ann"),
        game("Ann", "Bob"),
        game("Ann", SLY),
        game("Ann", "Cat", "Dan", extra=leaves, game_type=3),
    ]
    for number, recording in enumerate(recordings):
        recording.seed += number
        save(folder / f"in/{number}.rep", recording)
    ingest(folder / "in", folder / "ladder.duckdb")
    return folder / "ladder.duckdb"


def test_unknown_results_stay_out_of_the_rate(ladder):
    bob = queries.opponents(ladder, "Ann").row(0, named=True)
    assert [bob[key] for key in ("opponent", "games", "wins", "losses", "unknown")] == [
        "Bob",
        5,
        3,
        1,
        1,
    ]
    assert (bob["win_rate"], bob["low"], bob["high"]) == pytest.approx(
        (0.75, 0.3006, 0.9544), abs=1e-4
    )


def test_with_no_known_result_there_is_no_rate(ladder):
    assert queries.opponents(ladder, SLY).select("win_rate", "low", "high").rows() == [(None,) * 3]


def test_a_free_for_all_is_lost_to_its_winner_only(ladder):
    assert queries.opponents(ladder, "Cat").select("opponent", "losses", "unknown").rows() == [
        ("Ann", 0, 1),
        ("Dan", 1, 0),
    ]


def test_standings(ladder):
    assert queries.standings(ladder, duels=True).select(
        "player", "games", "wins", "losses"
    ).rows() == [
        ("Ann", 6, 3, 1),
        ("Bob", 5, 1, 3),
        (SLY, 1, 0, 0),
    ]


def test_games_come_newest_first_and_from_the_players_side(ladder):
    rows = queries.games(ladder, player="bob", opponent="ANN", limit=3)
    assert rows["result"].to_list() == ["unknown", "win", "loss"]
    assert set(rows["players"]) == {"Bob vs Ann"}


def test_a_matchup_is_from_the_players_side(sample_db):
    assert set(queries.standings(sample_db, matchup="zvt")["races"]) == {"Z"}
    assert queries.games(sample_db, player="Ironclad", matchup="TvZ").height == 8
    assert queries.games(sample_db, player="Ironclad", matchup="ZvT").height == 0


def test_a_map_is_found_by_part_of_its_name(sample_db):
    assert set(queries.games(sample_db, map="twin")["map"]) == {"Twin Mesa"}


def test_a_build_is_the_same_with_and_without_a_warehouse(sample_db):
    path = next(SAMPLES.glob("02_*.rep"))
    game_id = queries.sql(sample_db, f"FROM sources WHERE path LIKE '%{path.name}'")["source_id"][0]
    stored = queries.build_order(sample_db, game_id[:6], player="Ironclad", until_frame=5000)
    direct = queries.replay_build_order(read_replay(path), player="Ironclad", until_frame=5000)
    assert stored.height > 10
    assert stored.to_dicts() == direct.to_dicts()


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (lambda db: queries.opponents(db, "Anne"), "Did you mean 'Ann'"),
        (lambda db: queries.game(db, "zzzzzz"), "comsat games"),
        (lambda db: queries.games(db, matchup="TvX"), "like TvZ"),
        (lambda db: queries.sql(db, "FROM gaems"), "does not exist"),
        (lambda db: queries.sql(db, "DELETE FROM games"), "only reads"),
        (lambda db: queries.sql(db, "SELECT 1; SELECT 2"), "one query"),
    ],
)
def test_mistakes_are_explained(ladder, question, words):
    with pytest.raises(QueryError, match=words):
        question(ladder)


def test_sql_copes_with_repeated_names_and_rare_types(ladder):
    assert queries.sql(ladder, "SELECT 1 a, 2 a, INTERVAL 1 DAY, NULL").rows() == [
        (1, 2, "1 day", None)
    ]


def test_sql_can_pivot(ladder):
    assert queries.sql(ladder, "PIVOT games ON duel USING count(*) GROUP BY map;").rows() == [
        ("Twin Mesa", 1, 6)
    ]
