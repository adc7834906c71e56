import shutil

import pytest

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.warehouse import add_alias, export_aliases, import_aliases, ingest
from tests.dashboards.client import printed
from tests.support import KOREAN, duel, save

AWKWARD = ["H4 ", "#1", "=cmd|x", "'=q", "a,b;c", '"Ace"', "a   b", KOREAN, "1.5E+10", "name"]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aliases")
    for seed, name in enumerate(["Bob", "Bobby", "Rob", *AWKWARD]):
        save(folder / f"{seed}.rep", duel("Ann", name, seed=1_700_000_000 + seed))
    ingest(folder, folder / "original.duckdb")
    return folder / "original.duckdb"


@pytest.fixture
def db(original, tmp_path):
    return shutil.copy(original, tmp_path / "comsat.duckdb")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "aliases.csv"


def test_any_name_survives_the_round_trip(original, db, file):
    add_alias(db, "#main", AWKWARD)
    assert export_aliases(db, file) == len(AWKWARD)
    assert ",=" not in file.read_text("utf-8")
    other = shutil.copy(original, db.with_name("other.duckdb"))
    assert import_aliases(other, file).unseen == ()
    assert queries.aliases(other).rows() == [("#main", name) for name in sorted(AWKWARD)]
    assert queries.games(other, player="#main").height == len(AWKWARD)
    again = import_aliases(other, file)
    assert (again.added, again.already_known) == (0, len(AWKWARD))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Our clan\r\n\r\nAlias;Notes;Player\r\nBobby;old;Bob\r\nRob;;Bob\r\n", "utf-16"),
        ("Bob, Bobby, Rob\n", "utf-8"),
        ("| name | aka |\n| --- | --- |\n| Bob | Bobby |\n| Bob | Rob |\n", "utf-8"),
    ],
)
def test_lists_as_people_save_them(db, file, text, encoding):
    file.write_bytes(text.encode(encoding))
    import_aliases(db, file)
    assert queries.aliases(db).rows() == [("Bob", "Bobby"), ("Bob", "Rob")]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Bobby,Bob", "line 3: 'Bobby' already stands for 'Bob'"),
        ("Ann,Bobby", "Line 2 says so"),
        ("Ann,", "line 3: a row needs"),
        ("Ann,x,y", "more cells than headings"),
        ("Ann,2.31314E+14", "rounded"),
    ],
)
def test_all_or_nothing(db, file, row, words):
    file.write_text(f"name,spelling\nBob,Bobby\n{row}\n", "utf-8")
    with pytest.raises(ComsatError, match=words):
        import_aliases(db, file)
    assert queries.aliases(db).is_empty()


def test_an_unseen_spelling_waits_for_its_games(db, file, tmp_path):
    file.write_text("name,spelling\nBob,Robert\n", "utf-8")
    assert "'Robert'" in printed("alias", "--import", file, "--db", db)[1]
    ingest(save(tmp_path / "new.rep", duel("Ann", "Robert", seed=1_600_000_000)), db)
    assert queries.games(db, player="Bob").height == 2
    file.write_text("name,spelling\nAnn,Robert\n", "utf-8")
    with pytest.raises(ComsatError, match="--remove"):
        import_aliases(db, file)


def test_no_file_is_overwritten_unasked(db, file):
    file.write_text("mine", "utf-8")
    with pytest.raises(ComsatError, match="--force"):
        printed("alias", "--export", file, "--db", db)
    with pytest.raises(ComsatError, match="warehouse itself"):
        export_aliases(db, db, force=True)
    assert file.read_text("utf-8") == "mine"
    printed("alias", "--export", file, "--force", "--db", db)
    assert file.read_text("utf-8-sig") == "name,spelling\n"
