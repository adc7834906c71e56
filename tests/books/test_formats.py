import json
from importlib.resources import files

import jsonschema
import pytest

from comsat.analytics import play_build
from comsat.broodwar import Race, item_named
from comsat.parsers import (
    Build,
    BuildFileError,
    BuildItem,
    kasobot_json,
    parse_builds,
    read_builds,
    steamhammer_json,
    ualbertabot_json,
)
from tests.books.lists import opening

SCHEMA = json.loads(
    files("comsat.parsers.builds").joinpath("kasobot.schema.json").read_text("utf-8")
)


def test_kasobots_own_unsorted_sample():
    (build,) = parse_builds(
        """{"items": [
            {"name": "Terran_Academy", "id": 112, "type": 2, "supply": 200, "frame": 10915},
            {"name": "Terran_Barracks", "id": 111, "type": 2, "supply": 22, "frame": 2161}]}"""
    )
    assert [(e.item.label, e.frame, e.supply) for e in build.items] == [
        ("Barracks", 2161, 11),
        ("Academy", 10915, None),
    ]
    assert kasobot_json(build).splitlines()[1:3] == [
        '  {"name": "Terran_Barracks", "id": 111, "type": 2, "supply": 22, "frame": 2161},',
        '  {"name": "Terran_Academy", "id": 112, "type": 2, "supply": 200, "frame": 10915}',
    ]


def test_a_supply_of_100_is_not_lost_as_not_given():
    build = Build("build", Race.ZERG, (BuildItem(item_named("burrow"), frame=9, supply=100),))
    jsonschema.validate(json.loads(kasobot_json(build)), SCHEMA)
    assert parse_builds(kasobot_json(build)) == [build]


def test_the_schema_rejects_a_sixth_key():
    item = {"name": "Terran_SCV", "id": 7, "type": 1, "supply": 8, "frame": 0, "x": 1}
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"items": [item]}, SCHEMA)


def test_steamhammers_syntax():
    build = opening(
        "Zerg",
        "2 x Drone, Zerg_Hatchery @ min only then go scout, "
        "go extractor trick zergling, carapace, zerg carapace",
    )
    assert build.entries == (
        *[BuildItem(item_named("drone"))] * 2,
        BuildItem(item_named("hatch"), "min only"),
        "go scout",
        BuildItem(item_named("ling"), via="trick"),
        BuildItem(item_named("Zerg_Carapace", 1)),
        BuildItem(item_named("Zerg_Carapace", 2)),
    )


def test_a_colony_stands_for_its_creep_colony_unless_one_is_listed():
    assert [e.via for e in opening("Zerg", "creep colony, sunken colony, spore colony").items] == [
        None,
        None,
        "colony",
    ]


def test_what_is_written_for_each_bot():
    build = opening(
        "Terran", "scv, scv, tank, bunker @ natural, bunker @ natural, infantry weapons"
    )
    book = json.loads(steamhammer_json([build], {"TvP": {"build": 7}}))["Strategy"]
    assert book["TvP"] == {"Terran": [{"Weight": 7, "Strategy": "build"}]}
    assert book["Strategies"]["build"] == {
        "Race": "Terran",
        "OpeningGroup": "tanks",
        "OpeningBuildOrder": [
            "2 x scv",
            "siege tank tank mode",
            *["bunker @ natural"] * 2,
            "terran infantry weapons",
        ],
    }
    book = json.loads(ualbertabot_json([build]))["Strategy"]
    assert book["Terran"] == "build"
    assert book["Strategies"]["build"]["OpeningBuildOrder"][1:3] == [
        "Terran_SCV",
        "Terran_Siege_Tank_Tank_Mode",
    ]


def test_a_line_copied_out_of_a_configuration():
    line = '  "4Pool" : { "Race" : "Zerg", "OpeningBuildOrder" : ["spawning pool"] },\n'
    assert [build.name for build in parse_builds(line)] == ["4Pool"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ('{"items": [}', "line 1, column 12"),
        ("[1]", "neither"),
        ("[" * 100_000, "nested too deeply"),
        ('{"items": [{"name": "Terran_Baracks", "frame": 1}]}', "Item 1.*Did you mean"),
        ('{"items": [{"name": "rax", "frame": -4}]}', '"frame" must be a number'),
        ('{"A": {"Race": "Orc", "OpeningBuildOrder": []}}', "In 'A'.*Race"),
        ('{"Race": "Zerg", "OpeningBuildOrder": ["999999 x drone"]}', "at most 5,000"),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_are_explained(text, words):
    with pytest.raises(BuildFileError, match=words):
        parse_builds(text)


def test_the_four_real_books(shared_data):
    builds = [
        b for path in (shared_data / "records/opening-books").glob("*/*") for b in read_builds(path)
    ]
    assert len(builds) == 482
    for build in builds:
        assert parse_builds(steamhammer_json([build])) == [build]
        assert build.warnings == ()
        # Many list too little supply, because these bots add it themselves. Nothing else jams.
        jam = play_build(build).jam
        assert jam is None or (jam.is_supply and not play_build(build, auto_supply=True).jam), (
            build.name
        )


def test_what_only_comsat_understands_is_warned_of():
    assert opening("Terran", "5x scv, depot, Barracks @ natrual, 12 x scarab, SCV").warnings == (
        '"5x scv" needs blanks around x and @.',
        '"depot" must be spelt "supply depot".',
        "\"Barracks @ natrual\" names no place that the bot knows. Did you mean 'natural'?",
    )
    (build,) = parse_builds('{"items": [{"name": "Terran_Barracks", "id": 7, "frame": 1}]}')
    assert build.warnings == ('Item 1 should have "id": 111.',)
