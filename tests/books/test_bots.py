"""Each bot's own rules. What is expected here was read in that bot's source."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from comsat.analytics import Step, play_build, playable_build
from comsat.broodwar import ITEMS, ComsatError, Race
from comsat.parsers import parse_builds
from comsat.parsers.builds.bots import bot_named, profiles
from comsat.parsers.builds.configs import bot_config, config_json, named_for_bot
from comsat.parsers.builds.reader import read_build_files
from tests.books.lists import opening
from tests.support import comsat

ZERG = "5 x drone, overlord, 2 x drone, spawning pool, 2 x drone, extractor, 2 x drone"
TERRAN = "5 x scv, supply depot, 2 x scv, barracks, refinery, 4 x scv, supply depot"
PROTOSS = "4 x probe, pylon, 2 x probe, gateway, assimilator, 3 x probe, pylon"
RACES = {"drone": "Zerg", "scv": "Terran", "probe": "Protoss"}
GROUPS = {"Terran": {"OpeningGroup": "bio"}, "Protoss": {"OpeningGroup": "dragoons"}}


def faults(bot, lines, name="Opening"):
    race = next(race for worker, race in RACES.items() if worker in lines.lower())
    entry = {"Race": race, **GROUPS.get(race, {}), "OpeningBuildOrder": lines.split(", ")}
    return " ".join(play_build(parse_builds(json.dumps({name: entry}))[0], bot=bot).faults)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("steamhammer", "Steamhammer 3.5.10"),
        ("Steamhammer 3.2.19", "Steamhammer 3.1"),
        ("steamhammer_2.3", "Steamhammer 2.0"),
        ("steamhammer2", "Steamhammer 2.4"),
        ("steamhammer-5.3.6", "Steamhammer 3.5.10"),
        ("LOCUTUS", "Locutus"),
    ],
)
def test_a_version_has_the_rules_that_were_in_force(typed, title):
    assert bot_named(typed).title == title


@pytest.mark.parametrize("typed", ["steamhammer-1.4", "locutos", "", "-"])
def test_an_unknown_bot(typed):
    with pytest.raises(ComsatError, match="The bots are steamhammer-2, "):
        bot_named(typed)


@pytest.mark.parametrize(
    ("lines", "wrong_for", "words", "right_for"),
    [
        (f"{ZERG}, hatchery @ macro", "steamhammer-3.3.5", "names no place", "steamhammer-2"),
        (f"{ZERG}, hatchery @ main", "steamhammer-2", "makes an expansion", "steamhammer-3"),
        (f"{ZERG}, sunken colony", "steamhammer-3", "Creep Colony listed first", "steamhammer"),
        (f"{ZERG}, creep colony", "steamhammer", "never morphs it", "steamhammer-3"),
        (f"{PROTOSS}, pylon @ proxy", "steamhammer-2.3", "names no place", "steamhammer-2.4"),
        (f"{PROTOSS}, pylon @ hidden tech", "steamhammer", "names no place", "locutus"),
        (f"{PROTOSS}, pylon then go scout", "steamhammer", "only Locutus", "locutus"),
        (f"{PROTOSS}, go steal gas", "locutus", "only sends a scout", "steamhammer"),
        (f"{PROTOSS}, zealot, 9 x probe, 8 x zealot", "locutus", "supply is full", "steamhammer"),
        (f"{PROTOSS}, forge, protoss ground weapons", "steamhammer", "on its way", "locutus"),
        (f"{PROTOSS}, forge, 2 x probe, ground weapons", "locutus", "must be spelt", "steamhammer"),
        (f"{PROTOSS}, 4 x gateway", "steamhammer", "4 for each base", "steamhammer-3.3.5"),
        (f"{TERRAN}, factory, 2 x starport", "steamhammer", "more than 1", "steamhammer-3.3.5"),
        (f"{ZERG}, go lift barracks", "steamhammer-3.0.2", "no command", "steamhammer-3.1"),
    ],
)
def test_what_one_bot_gets_wrong_another_plays(lines, wrong_for, words, right_for):
    assert words in faults(wrong_for, lines)
    assert faults(right_for, lines) == ""


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (f"{TERRAN}, academy, 3 x scv, stim packs, u 238 shells", "busy with other research"),
        (f"{TERRAN}, academy, 3 x scv, 1 x u 238 shells", "no digit"),
        (
            f"{TERRAN}, factory, 2 x scv, machine shop, siege tank tank mode",
            "Machine Shop has not started",
        ),
        ("5 x scv, barracks, marine", "builder of the Barracks"),
        ("5 x drone, spawning pool, hydralisk den", "leaves its book"),
        ("4 x drone, go extractor trick drone", "supply to spare"),
        ("5 x drone, overlord, 7 x drone", "only 15 Drones"),
        ("5 x drone, go scuot", "Did you mean 'scout'"),
        ("5 x drone, hatchery, 2 x drone, hatchery @ natural", "natural is taken"),
        (f"{ZERG}, hydralisk den, lair, lurker aspect", "gives up its book"),
        (
            f"{PROTOSS}, archon",
            "cannot make one",
        ),
    ],
)
def test_what_steamhammer_loses(lines, words):
    assert words in faults("steamhammer", lines)


def test_steamhammer_waits_for_a_spire_only_with_mutalisks():
    assert faults("steamhammer", f"{ZERG}, lair, overlord, spire, 5 x drone, mutalisk") == ""


def test_steamhammer_brings_forward_what_needs_no_gas():
    build = opening("Zerg", "5 x drone, spawning pool, overlord, extractor, lair, evo")
    plain, by_bot = (play_build(build, bot=bot).started[-1] for bot in (None, "steamhammer-3"))
    assert (plain.item.label, by_bot.item.label) == ("Evolution Chamber", "Lair")


def test_ualbertabot_needs_its_own_names_and_cannot_morph_a_colony():
    pool = "Zerg_Drone, Zerg_Spawning_Pool, Zerg_Drone"
    assert faults("ualbertabot", pool, "Zerg_ZerglingRush") == ""
    assert "makes no army" in faults("ualbertabot", pool, "ZvZ_5Pool")
    assert 'spelt "Zerg_Drone"' in faults("ualbertabot", "drone", "Zerg_ZerglingRush")
    colony = f"{pool}, Zerg_Creep_Colony, Zerg_Sunken_Colony"
    assert "Sunken Colony" in faults("ualbertabot", colony, "Zerg_ZerglingRush")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("scv $5, depot, scv $2, barracks, scv $4, refinery, factory, vulture", None),
        ("scv $4, barracks, refinery, factory", "for ever for gas"),  # none with ten miners
        ("scv $5, depot, scv $8, barracks, refinery, factory, vulture", "supply is full"),
        ("scv $5, depot, barracks, refinery, academy, stim", "strategy's tech"),
        ("scv $5, rax", 'spelt "barracks"'),
    ],
)
def test_kasobots_openers(lines, words):
    (build,) = parse_builds(json.dumps({"openers": {"mine": lines.split(", ")}}))
    found = " ".join(play_build(build, bot="kasobot").faults)
    assert words in found if words else not found


@settings(max_examples=40)
@given(st.sampled_from(profiles()), st.data())
def test_whatever_is_written_for_a_bot_passes_in_all_its_versions(profile, data):
    bot = bot_named(profile)
    race = Race(data.draw(st.sampled_from(bot.races)))
    own = [item for item in ITEMS if item.race is race]
    items = st.sampled_from(own) | st.sampled_from([item for item in own if item.gas == 0])
    places = st.sampled_from(["home", "natural", "expansion", "proxy", "afield"])
    chosen = data.draw(st.lists(st.tuples(items, places), min_size=20, max_size=50))
    steps = [
        Step(
            item,
            200 * n,
            n,
            place=place if item.tile_width > 1 and item.kind == "building" else None,
        )
        for n, (item, place) in enumerate(chosen)
    ]
    (build,) = named_for_bot(bot, [playable_build("Mine", race, steps, bot=bot).build])
    if build.items:
        (read,) = parse_builds(config_json(bot_config(bot, [build])))
        assert [play_build(read, bot=version).faults for version in bot.versions] == [[]] * len(
            bot.versions
        )


def test_the_real_books_fail_only_where_their_bots_do(shared_data):
    """The reasons were each followed up in the bot's source."""
    failed = {}
    for path in (shared_data / "records/opening-books").glob("*/*"):
        (file,) = read_build_files(path)
        plays = [play_build(build, bot=file.bot) for build in file.builds]
        failed[file.bot.title] = sum(bool(play.faults) for play in plays)
        known = "busy with other", "33 Drones", "Spire is not finished", "no Pylon", "no army"
        for fault in (play.faults[0] for play in plays if play.faults):
            assert any(words in fault for words in (*known, "more than 2")), fault
    assert failed.keys() == {"Steamhammer 2.4", "Steamhammer 3.5.10", "Locutus", "UAlbertaBot"}
    assert sum(failed.values()) < 30


@pytest.mark.parametrize(
    ("file", "content", "title"),
    [
        ("a.json", {"Bot Info": {"BotName": "Steamhammer 2.3"}}, "Steamhammer 2.0"),
        ("Steamhammer_3.1.json", {"Bot Info": {"BotName": "Steamhammer"}}, "Steamhammer 3.1"),
        ("locutus-protoss.json", {}, "Locutus"),
        ("a.json", {}, "Steamhammer 3.5.10"),
    ],
)
def test_check_build_tells_the_bot_from_the_file(tmp_path, file, content, title):
    entry = {"Race": "Protoss", "OpeningGroup": "zealots", "OpeningBuildOrder": ["go scuot"]}
    (tmp_path / file).write_text(json.dumps(content | {"Strategy": {"Strategies": {"A": entry}}}))
    checked = comsat("check-build", tmp_path / file, "--format", "json")
    assert (checked.returncode, f"rules of {title}." in checked.stderr) == (1, True)
    assert "go scuot" in json.loads(checked.stdout)[0]["fault"]
    assert comsat("check-build", tmp_path / file, "--bot", "none").returncode == 0
