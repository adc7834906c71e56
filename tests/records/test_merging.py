import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.parsers import RecordOptions
from comsat.warehouse import add_alias, ingest, remove_alias
from comsat.warehouse.matching.names import resolve_spellings
from tests.records.files import docker_folder, json_report, result_line, steamhammer, write
from tests.support import SAMPLES, comsat, duel, save

pytestmark = pytest.mark.usefixtures("empty_warehouse")

AS_ANN = RecordOptions(writer="Ann")


def record(db, player="Ann", **options):
    return queries.opponents(db, player, **options).select("opponent", "wins", "losses").rows()


def rolling(lengths):
    return "".join(steamhammer(frames=1000 * length) for length in lengths)


@pytest.mark.parametrize(
    ("copies", "games"),
    [
        ([[1, 2, 3], [2, 3, 4]], 4),
        ([[1, 1, 1]], 3),
        ([[1, 1], [1, 1, 1]], 3),
        ([[1, 1, 2], [1, 2, 1]], 4),  # the oldest was dropped, and the same game played again
        ([[3, 1, 4], [1, 2, 3], [2, 3, 1]], 5),
    ],
)
def test_copies_of_a_rolling_file(tmp_path, db, copies, games):
    for number, lengths in enumerate(copies):
        write(tmp_path / f"in/{number}/om_Bob.txt", rolling(lengths))
    assert ingest(tmp_path / "in", db).total_games == games


def test_a_rewritten_file_stays_its_writers_until_told_otherwise(tmp_path, db):
    ingest(write(tmp_path / "om_Bob.txt", rolling([1])), db, records=AS_ANN)
    path = write(tmp_path / "om_Bob.txt", rolling([1, 2]))
    ingest(path, db)
    assert record(db) == [("Bob", 2, 0)]
    other = shutil.copy(path, tmp_path / "om_Cat.txt")
    ingest(other, db)
    assert ingest(other, db, records=AS_ANN).renewed == 1
    assert record(db) == [("Bob", 2, 0), ("Cat", 2, 0)]
    assert "Steamhammer" not in queries.standings(db)["player"]


def test_the_official_result_outranks_the_bots_which_outranks_the_replay(tmp_path, db):
    ingest(save(tmp_path / "a.rep", duel("Ann", "Iron bot")), db)
    ingest(write(tmp_path / "om_ironbot.txt", steamhammer(won=0, frames=2995)), db, records=AS_ANN)
    assert record(db) == [("Iron bot", 0, 1)]
    ingest(write(tmp_path / "results.txt", result_line(3, "Ann", "Iron", 2990, crashed="Iron")), db)
    add_alias(db, "Iron bot", ["Iron"])
    assert (record(db), record(db, played_out=True)) == ([("Iron bot", 1, 0)], [])
    assert sorted(queries.conflicts(db).select("format", "winner").rows()) == [
        ("Steamhammer", "Iron bot"),
        ("Tournament Manager", "Ann"),
        ("replay", "Ann"),
    ]
    assert queries.sql(db, "SELECT opening, recognised_plan FROM players ORDER BY name").rows() == [
        ("9Pool", None),
        (None, "Fast rush"),
    ]
    assert queries.sql(
        db, "SELECT player, frame FROM timings WHERE event = 'gas spent'"
    ).rows() == [("Iron bot", 4444)]
    remove_alias(db, ["Iron"])
    assert record(db) == [("Iron bot", 0, 1), ("Iron", 1, 0)]


def test_a_replay_that_fits_two_results_joins_neither_unless_its_name_has_the_id(tmp_path, db):
    write(
        tmp_path / "in/results.txt",
        result_line(3, "Ann", "Bob", 2990) + result_line(4, "Bob", "Ann", 2990),
    )
    path = save(tmp_path / "in/a.rep", duel())
    summary = ingest(tmp_path / "in", db)
    assert (summary.total_games, summary.ambiguous_games) == (3, 3)
    assert set(queries.conflicts(db)["conflict"]) == {"ambiguous"}
    path.rename(tmp_path / "in/00003-ANN_BOB.REP")
    summary = ingest(tmp_path / "in", db)
    assert (summary.total_games, summary.ambiguous_games, queries.conflicts(db).height) == (2, 0, 0)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_docker_folder_is_one_game_with_the_engines_steps(tmp_path, db, zipped):
    docker_folder(tmp_path / "in/GAME_A1", winner="Bob")
    save(tmp_path / "in/GAME_A1/player_0.rep", duel(frames=9000))
    source = (
        shutil.make_archive(tmp_path / "games", "zip", tmp_path / "in")
        if zipped
        else tmp_path / "in"
    )
    assert ingest(source, db).total_games == 1
    assert record(db) == [("Bob", 0, 1)]
    steps = queries.build_order(db, queries.games(db)["game_id"].item())
    assert steps.filter(player="Ann").select(
        "name", "frame", "supply", "complete_frame"
    ).rows() == [("Terran_Supply_Depot", 1400, 9, 2002)]
    assert steps.filter(player="Bob")["name"][0] == "Terran_SCV"


def test_tallies_replace_each_other_and_yield_to_single_games(tmp_path, db):
    write(tmp_path / "in/write/Bob.txt", "Rush 5 2\nTanks 1 0\n")
    write(tmp_path / "in/read/Bob.txt", "Rush 4 2\nTanks 1 0\n")
    ingest(tmp_path / "in", db, records=AS_ANN)
    assert (record(db), record(db, "Bob")) == ([("Bob", 6, 2)], [("Ann", 2, 6)])
    ingest(save(tmp_path / "a.rep", duel()), db)
    assert record(db) == [("Bob", 1, 0)]


def test_a_file_names_form_finds_its_player_only_if_one_fits():
    spellings = [
        ("Iron bot", False),
        ("ironbot", True),
        ("A B", False),
        ("AB", False),
        ("a_b", True),
    ]
    names = resolve_spellings(spellings, {})
    assert (names["ironbot", True], names["a_b", True]) == ("Iron bot", "a_b")


def test_aliases_cannot_go_round(tmp_path, db):
    ingest(save(tmp_path / "a.rep", duel()), db)
    add_alias(db, "Anne", ["Ann"])
    with pytest.raises(ComsatError, match="already stands for"):
        add_alias(db, "Ann", ["Anne"])


def test_the_samples_have_the_same_win_rates_without_their_records(sample_db, db):
    ingest(SAMPLES.glob("*.rep"), db)
    assert queries.sql(sample_db, "FROM records").height > 70
    assert queries.standings(db).equals(queries.standings(sample_db))
    assert queries.conflicts(sample_db).is_empty()


def test_the_commands(tmp_path):
    write(tmp_path / "in/ladder.csv", "Sieger;loser\nAnn;Bob\nann2;BOB\n;Bob\n")
    write(tmp_path / "in/notes.txt", "nothing")
    done = comsat("ingest", "in", "--column", "winner=Sieger", cwd=tmp_path)
    assert "1 added, 0 already known, 1 skipped" in done.stdout
    assert "Line 4: a player has no name" in done.stderr
    assert "ann2" in comsat("alias", "Ann", "ann2", cwd=tmp_path).stdout
    assert record(tmp_path / "comsat.duckdb", "ann2") == [("Bob", 2, 0)]


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disk")
    lines = [
        result_line(n, "Ann", "Bob", frames, start=f"2023111{n}_221320")
        for n, frames in enumerate((1000, 2000, 1000, 5000, 3000))
    ]
    files = [
        write(folder / "early.txt", "".join(lines[:3])),
        write(folder / "final.txt", "".join(lines)),
        write(folder / "read/om_bob.txt", rolling([1, 2, 1])),
        write(folder / "write/om_bob.txt", rolling([2, 1, 3])),
        write(folder / "ladder.csv", "winner,loser,frames\nBob,Ann,5000\nAnn,Cat,5000\n"),
        write(folder / "Cat.txt", "Rush 5 2\n"),
        save(folder / "a.rep", duel()),
    ]
    ingest(files, folder / "all.duckdb", records=AS_ANN)
    return files, folder / "all.duckdb"


@settings(max_examples=4)
@given(st.permutations(range(7)), st.lists(st.integers(0, 6), max_size=2))
def test_any_order_and_any_repeats_give_the_same_warehouse(disk, tmp_path_factory, order, repeats):
    files, whole = disk
    db = tmp_path_factory.mktemp("shuffled") / "comsat.duckdb"
    for index in [*repeats, *order, *repeats]:
        ingest(files[index], db, records=AS_ANN)
    for table in ("games", "players", "timings", "records", "tallies"):
        query = f"FROM {table} ORDER BY ALL"
        assert queries.sql(db, query).rows() == queries.sql(whole, query).rows()


def test_a_corrected_writer_takes_the_overwritten_versions_too(tmp_path, db):
    for lengths in ([1, 2], [2, 3]):
        write(tmp_path / "in/om_Bob.txt", rolling(lengths))
        ingest(tmp_path / "in", db, records=RecordOptions(writer="Typo"))
    ingest(tmp_path / "in", db, records=AS_ANN)
    write(tmp_path / "in/write/om_Bob.txt", rolling([3, 4]))
    ingest(tmp_path / "in", db, records=RecordOptions(dates="dmy"))
    assert record(db, "Bob") == [("Ann", 0, 4)]


def test_two_bots_that_ship_one_file(tmp_path, db):
    for name in ("Ann", "Cat"):
        path = write(tmp_path / name / "om_Bob.txt", rolling([1]))
        ingest(path, db, records=RecordOptions(writer=name))
    assert record(db, "Bob") == [("Ann", 0, 1), ("Cat", 0, 1)]


@pytest.mark.parametrize(
    ("files", "games"),
    [
        ({"2023/results.csv": "A,B,\nC,D,", "2024/results.csv": "A,B,"}, 3),
        ({"results.csv": "A,B,", "results (1).csv": "A,B,\nC,D,"}, 2),
        ({"a.csv": "A,B,Benzene,2024-02-13", "b.csv": "A,B,(2)Benzene.scx,2024-02-13"}, 1),
    ],
)
def test_which_rows_are_one_game(tmp_path, db, files, games):
    for name, rows in files.items():
        write(tmp_path / "in" / name, "winner,loser,map,date\n" + rows)
    assert ingest(tmp_path / "in", db).total_games == games


def test_notes_are_no_tally(tmp_path, db):
    write(tmp_path / "in/notes.txt", "width 800 600\n")
    assert ingest(tmp_path / "in", db).skipped == 1


def test_docker_logs_that_come_late_and_end_in_zeros(tmp_path, db):
    result = docker_folder(tmp_path / "whole/GAME_A1", crashed=True)
    write(tmp_path / "in/GAME_A1/result.json", result.read_bytes())
    ingest(tmp_path / "in", db)
    assert record(db) == [("Bob", 0, 0)]
    with (result.parent / "logs_0/frames.csv").open("ab") as log:
        log.write(bytes(200_000))
    for logs in result.parent.glob("logs_*"):
        shutil.copytree(logs, tmp_path / "in/GAME_A1" / logs.name)
    ingest(tmp_path / "in", db)
    assert record(db) == [("Bob", 1, 0)]


def test_a_cut_copy_and_a_reused_id(tmp_path, db):
    whole = result_line(1, "Ann", "Bob", 2000) + result_line(2, "Ann", "Bob", 3000)
    write(tmp_path / "in/whole.txt", whole)
    write(tmp_path / "in/cut.txt", whole[:-44])
    pairs = [("C", "D"), ("D", "C"), ("E", "F"), ("F", "E")]
    write(tmp_path / "in/results.txt", "".join(json_report(*pair) for pair in pairs))
    assert ingest(tmp_path / "in", db).total_games == 4
