import pytest

from comsat import queries
from comsat.broodwar.maps import map_key, plain_map_name
from comsat.warehouse import ingest
from tests.records.files import write
from tests.support import duel, save

MAPS = ("The Hunters", "Big Game Hunters", "(4)VermeerSE2.1.scm", "Vermeer SE 2.1")


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filters")
    rows = (f"Cat,Dan,{name},{9000 + number}" for number, name in enumerate(MAPS))
    write(folder / "in/replays.csv", "\n".join(["winner,loser,map,frames", *rows]))
    save(folder / "in/a.rep", duel())
    ingest(folder / "in", folder / "ladder.duckdb")
    return folder / "ladder.duckdb"


@pytest.mark.parametrize(("typed", "count"), [("Hunters", 1), ("hunters", 1), ("hunter", 2)])
def test_a_maps_whole_name_picks_that_map_alone(ladder, typed, count):
    assert queries.games(ladder, map=typed).height == count


@pytest.mark.parametrize(("typed", "count"), [("replay", 1), ("replays", 4)])
def test_a_formats_name_picks_that_format_alone(ladder, typed, count):
    assert queries.games(ladder, source=typed).height == count


def test_one_map_is_one_entry(ladder):
    assert queries.overview(ladder).maps == ["Big Game Hunters", "Hunters", "Twin Mesa", "Vermeer"]


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("Eclipse", "(2)EclipseBW1.16.1.scx"),
        ("Eclipse", "이클립스 1.2"),
        ("Neo Moon Glaive", "(3)NeoMoonGlaive_2.1_KeSPA.scx"),
        ("Third World", "제3세계(Third World) 1.0"),
        ("Overwatch", "(2)Overwatch(n)2.2.scx"),
    ],
)
def test_editions_and_tags_make_no_other_map(name, spelling):
    assert map_key(spelling) == map_key(name)


@pytest.mark.parametrize("name", ["Eclipse", "ECLIPSE", "Colosseum II", "Base", "815", "SE"])
def test_a_name_that_only_ends_like_a_tag_is_kept(name):
    assert plain_map_name(name) == name


def test_a_name_without_its_spaces_is_the_same_map():
    assert map_key("TheFortress") == map_key("(4)The Fortress 1.1.scx")
