import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.analytics import Step, Tactics, build_orders, play_build, playable_build
from comsat.analytics.books.exporting import bot_for
from comsat.broodwar import ITEMS, Race, item_named
from comsat.parsers import (
    kasobot_json,
    parse_builds,
    read_replay,
    steamhammer_json,
    ualbertabot_json,
)
from tests.support import SAMPLES, comsat
from tools.make_samples import play_game

VARIANTS = [
    ("kasobot", {}),
    ("kasobot", {"workers": False}),
    ("kasobot", {"first_only": True}),
    ("kasobot", {"first_only": True, "workers": False}),
    ("steamhammer", {}),
    ("steamhammer", {"colonies": "creep"}),
    ("ualbertabot", {}),
]
WRITERS = {
    "kasobot": kasobot_json,
    "steamhammer": lambda build: steamhammer_json([build]),
    "ualbertabot": lambda build: ualbertabot_json([build]),
}


def steps(*entries):
    return [
        Step(item_named(name), 100 * number, 9, **facts)
        for number, (name, facts) in enumerate(
            e if isinstance(e, tuple) else (e, {}) for e in entries
        )
    ]


def lines(race, given_steps, **options):
    export = playable_build("build", race, given_steps, "steamhammer", **options)
    line = steamhammer_json([export.build]).split('"OpeningBuildOrder": ["')[1].split('"]')[0]
    return line.replace('"', ""), export.changes


def assert_sound(race, given_steps, target, options):
    build, _ = playable_build("build", race, given_steps, target, **options)
    assert play_build(build).jam is None
    if bot := bot_for(target, options.get("colonies", "sunken"), None):
        assert play_build(build, bot=bot).faults == []
    if build.items:
        assert parse_builds(WRITERS[target](build)) == [build]


ZERG = steps(
    *["drone"] * 5,
    ("extractor", {"cancel_frame": 650, "place": "home"}),
    "drone",
    "overlord",
    ("hatch", {"place": "natural"}),
    ("pool", {"place": "home"}),
    ("hatch", {"place": "home"}),
    ("creep colony", {"place": "natural"}),
    ("extractor", {"place": "proxy"}),
    "ling",
    "sunken",
)


@pytest.mark.parametrize(
    ("bot", "at_home", "colony"),
    [
        ("steamhammer", "main", "sunken colony"),
        ("steamhammer-3", "main", "creep colony"),
        ("steamhammer-2", "macro", "creep colony"),
    ],
)
def test_a_zerg_build_for_each_steamhammer(bot, at_home, colony):
    assert lines(Race.ZERG, ZERG, bot=bot) == (
        "go defensive, 5 x drone, go extractor trick drone, overlord, hatchery @ natural, "
        f"spawning pool, go scout once around, go steal gas, hatchery @ {at_home}, "
        f"{colony} @ natural, zergling",
        (),
    )
    assert lines(Race.ZERG, ZERG, colonies="creep") == lines(Race.ZERG, ZERG, bot="steamhammer-2")


def test_ualbertabot_gets_zerglings_for_a_sunken_and_no_third_hatchery():
    build, changes = playable_build("build", Race.ZERG, ZERG, "ualbertabot")
    labels = [entry.item.label for entry in build.items]
    assert labels[7:] == ["Hatchery", "Spawning Pool", "Zergling", "Zergling", "Zergling"]
    assert any("never has more than 2" in change for change in changes)


def test_a_players_tactics_become_commands():
    played = steps(*["drone"] * 5, "pool", "drone", "extractor", "overlord", "drone", "ling")
    played += [
        Step(item_named(name), frame, 9)
        for name, frame in (("ling speed", 2600), ("drone", 3000), ("ling", 3500), ("lair", 5000))
    ]
    tactics = Tactics(scout_frame=650, move_out_frame=3600, gas_frames=(1300, 2000, 3200))
    assert lines(Race.ZERG, played, tactics=tactics)[0] == (
        "go defensive, 5 x drone, spawning pool, drone, go scout, extractor, go gas until 100, "
        "overlord, drone, zergling, metabolic boost, drone, go start gas, zergling, "
        "go aggressive, lair"
    )
    rush = lines(Race.ZERG, played, tactics=Tactics(move_out_frame=1600))[0]
    assert "go " not in rush


def test_a_steal_that_was_cancelled_at_once_is_none(shared_data):
    replay = shared_data / "replays/screpdb/bo_12hatch_tvz_mbushine.rep"
    book = comsat(
        "build-order", replay, "--player", "MBU_Shine", "--until", "3:00", "--bot", "steamhammer"
    )
    assert "hatchery @ natural" in book.stdout
    assert "steal" not in book.stdout


def test_research_is_put_off_until_its_building_is_free():
    played = steps("rax", "refinery", "academy", "scv", "stim", "marine range", *["scv"] * 9)
    text, changes = lines(Race.TERRAN, played)
    assert text.index("stim packs") < text.rindex("scv", 0, text.index("u 238 shells"))
    assert any(change.startswith("Put Marine Range at 0:21 later") for change in changes)


def test_the_first_expansion_is_the_natural_wherever_the_player_took_it():
    played = steps(
        *["drone"] * 5, ("hatch", {"place": "expansion"}), "drone", ("hatch", {"place": "natural"})
    )
    assert lines(Race.ZERG, played)[0].endswith("hatchery @ natural, drone, hatchery @ expo")


def test_a_format_without_the_trick_gets_its_overlord_first():
    build, changes = playable_build("build", Race.ZERG, ZERG)
    assert [entry.item.label for entry in build.items[4:7]] == ["Drone", "Overlord", "Drone"]
    assert changes == ("Moved Overlord at 0:29 up to 0:25, as supply would be full.",)


def test_what_a_player_made_again_after_losing_it_is_left_out():
    played = steps("rax", "refinery", "academy", "stim", "refinery", "stim")
    build, changes = playable_build("build", Race.TERRAN, played, "kasobot", workers=False)
    assert [entry.item.label for entry in build.items[1:]] == ["Refinery", "Academy", "Stim Packs"]
    assert changes == (
        "Left out Refinery at 0:16: no geyser is free.",
        "Left out Stim Packs at 0:21: it has been researched already.",
    )


def test_a_build_is_cut_at_200_supply():
    build, changes = playable_build("build", Race.PROTOSS, steps(*["probe"] * 250))
    assert sum(entry.item.label == "Probe" for entry in build.items) == 196
    assert changes[-1].startswith("Cut the build")


@given(st.sampled_from(list(Race)), st.sampled_from(VARIANTS), st.data())
def test_any_steps_export_to_a_build_that_plays_and_reads_back(race, variant, data):
    own = [item for item in ITEMS if item.race is race]
    items = st.sampled_from(own) | st.sampled_from([item for item in own if item.gas == 0])
    chosen = data.draw(st.lists(items, min_size=20, max_size=70))
    assert_sound(race, [Step(item, 200 * n, n) for n, item in enumerate(chosen)], *variant)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_whole_real_games_export(shared_data, variant):
    for path in shared_data.glob("truth/c*/*.rep"):
        for build in build_orders(read_replay(path)):
            assert_sound(build.player.race, build.steps, *variant)


def test_the_builds_that_the_samples_were_played_from_are_found_again():
    found = played = right = 0
    for number, path in enumerate(sorted(SAMPLES.glob("*.rep"))[:10], 1):
        for build, truth in zip(
            build_orders(read_replay(path)), play_game(number).starts, strict=True
        ):
            found, played = found + len(build.steps), played + len(truth)
            right += sum(
                any(s.item is item and abs(s.frame - frame) < 60 for s in build.steps)
                for item, frame in truth
            )
    assert 2 * right / (found + played) > 0.97
