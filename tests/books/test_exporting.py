import pytest
from hypothesis import given
from hypothesis import strategies as st

from comsat.analytics import Step, build_orders, play_build, playable_build
from comsat.broodwar import ITEMS, Race, item_named
from comsat.parsers import (
    kasobot_json,
    parse_builds,
    read_replay,
    steamhammer_json,
    ualbertabot_json,
)
from tests.support import SAMPLES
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


def test_a_zerg_build_for_steamhammer():
    assert lines(Race.ZERG, ZERG) == (
        "5 x drone, go extractor trick drone, overlord, hatchery @ natural, spawning pool, "
        "go scout once around, hatchery @ macro, sunken colony @ natural, go steal gas, zergling",
        (),
    )
    assert (
        "creep colony @ natural, go steal gas, zergling"
        in lines(Race.ZERG, ZERG, colonies="creep")[0]
    )


def test_a_format_without_the_trick_gets_its_overlord_first():
    build, changes = playable_build("build", Race.ZERG, ZERG)
    assert [entry.item.label for entry in build.items[4:7]] == ["Drone", "Overlord", "Drone"]
    assert changes == ("Moved Overlord at 0:29 up to 0:25, as supply would be full.",)


def test_what_a_player_made_again_after_losing_it_is_left_out():
    text, changes = lines(
        Race.TERRAN, steps("rax", "refinery", "academy", "stim", "refinery", "stim")
    )
    assert text.endswith("refinery, academy, stim packs")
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
