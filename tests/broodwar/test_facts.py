import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.broodwar import ITEMS, ComsatError, Kind, format_time, item_named, parse_time
from comsat.broodwar.slang import NICKNAMES, PLAYERS_WORDS


@pytest.mark.parametrize(("frame", "text"), [(0, "0:00"), (1428, "0:59"), (100_000, "70:00")])
def test_frames_show_at_fastest_speed(frame, text):
    assert format_time(frame) == text


@pytest.mark.parametrize(("text", "frame"), [("5:00", 7143), (" 7143", 7143), ("1:10:00", 100_000)])
def test_times_and_frames_can_be_typed(text, frame):
    assert parse_time(text) == frame


@given(st.integers(0, 500), st.integers(0, 59))
def test_a_typed_time_shows_as_typed(minutes, seconds):
    assert format_time(parse_time(f"{minutes}:{seconds:02}")) == f"{minutes}:{seconds:02}"


@pytest.mark.parametrize("text", ["", "5:75", "-3", "five", "5.5"])
def test_other_text_is_no_time(text):
    with pytest.raises(ComsatError, match="m:ss"):
        parse_time(text)


@pytest.mark.parametrize("typed", ["Zerg_Spawning_Pool", "spawning pool", "POOL", "pools"])
def test_loose_names(typed):
    assert item_named(typed).id == 142


def test_a_misspelt_name_suggests_the_nearest():
    with pytest.raises(ComsatError, match="Did you mean 'Barracks'"):
        item_named("baracks")


def test_every_nickname_leads_to_its_own_item():
    words = [(name, word) for name, words in NICKNAMES.items() for word in words]
    for name, word in [*words, *PLAYERS_WORDS.items()]:
        assert item_named(word).name == name


def test_upgrade_levels_have_their_own_price_and_label():
    second = item_named("infantry weapons", 2)
    assert (second.minerals, second.label) == (175, "+2 Infantry Weapons")


def test_units_agree_with_bwapi(shared_data):
    with (shared_data / "facts/units.csv").open(encoding="utf-8") as file:
        facts = {row["name"]: row for row in csv.DictReader(file)}
    units = [item for item in ITEMS if item.kind in (Kind.UNIT, Kind.BUILDING)]
    assert len(units) > 85
    for item in units:
        for column in ("id", "minerals", "gas", "build_frames"):
            assert getattr(item, column) == int(facts[item.name][column])
