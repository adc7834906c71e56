"""Who is what, where, and until when, in scripted games."""

import struct
from dataclasses import replace

import pytest

from comsat.analytics import OpeningRules, summarize, tell_story
from comsat.analytics.builds.build_order import infer_game
from comsat.broodwar import ITEMS
from comsat.broodwar.clock import NEVER
from tests.analytics.script import DEPOT, WORKER, Script
from tests.plain_map import BASES
from tests.support import parsed
from tools import clicks
from tools.replay_writer import Command

ANN, BOB = 0, 1
GATEWAY, NEXT_USE = 30, 1 << 11  # a tag, and what the next use of its place adds to it
RALLY, FIELD = (700, 700), (2000, 2000)
ZEALOTS, ZERGLINGS = [40, 41, 42], list(range(740, 746))
FIGHT_FRAME = 7000
STORM = struct.pack("<B4H2B", 0x15, *RALLY, 0, 228, 142, 0)


def with_units(*names):
    """Each is trained in turn, and sent to the rally point as it comes out."""
    script = Script("Protoss").make(700, WORKER, "pylon", (15, 10)).mine(800, WORKER)
    script.make(1700, WORKER, "gateway", (18, 10)).mine(1800, WORKER)
    script.make(2500, WORKER, "pylon", (15, 14)).mine(2600, WORKER)
    for number, name in enumerate(names):
        script.make(3200 + 800 * number, GATEWAY, name)
        script.do(4000 + 800 * number, 40 + number, clicks.right_click(*RALLY))
    return script


def against_zerglings(script, frames=16_000):
    """Bob's six wait in the field, and are picked now and then to the end."""
    bob = Script("Zerg").make(1500, WORKER, "pool", (104, 100)).make(2900, [40, 41, 42], "zergling")
    for frame in range(3500, frames, 500):
        bob.do(frame, list(range(40, 46)), clicks.right_click(*FIELD))
    game = script.recording(frames)
    return replace(game, commands=game.commands + [as_bobs(command) for command in bob.commands])


def as_bobs(command):
    if command.body[0] != 0x09:
        return command._replace(player_id=BOB)
    tags = struct.unpack_from(f"<{command.body[1]}H", command.body, 2)
    return Command(command.frame, BOB, clicks.select(*(700 + tag for tag in tags)))


def inferred(recording):
    replay = parsed(recording)
    return infer_game(replay, summarize(replay), OpeningRules())


def lives_of(game, label):
    return [life for life in game.lives.rows if ITEMS[life["item"]].label == label]


def lost_battle():
    """Ann's Zealots attack, are never picked again, and new Probes take their places."""
    script = with_units("zealot", "zealot", "zealot")
    script.do(FIGHT_FRAME - 450, ZEALOTS, clicks.right_click(*FIELD))
    script.do(FIGHT_FRAME, ZEALOTS, clicks.right_click(*FIELD, ZERGLINGS[0]))
    for number, tag in enumerate(ZEALOTS):
        frame = FIGHT_FRAME + 600 + 400 * number
        script.make(frame, DEPOT, "probe").mine(frame + 320, tag + NEXT_USE)
    recording = against_zerglings(script)
    bites = [
        Command(FIGHT_FRAME + 20 + 40 * number, BOB, clicks.right_click(*FIELD, tag))
        for number, tag in enumerate(ZEALOTS)
    ]
    return replace(recording, commands=recording.commands + bites)


@pytest.mark.parametrize("caster", [40, 41])
def test_a_spell_shows_which_tag_is_the_templar(caster):
    script = with_units().make(5000, GATEWAY, "High Templar").make(5010, GATEWAY + 1, "zealot")
    script.do(6000, [40, 41], clicks.right_click(*RALLY)).do(7000, caster, STORM)
    # With no map, the income is not known, and gas is taken to be there.
    script.make(1500, WORKER + 1, "assimilator", (4, 4))
    game = inferred(replace(script.recording(9000), chk=b""))
    (templar,) = lives_of(game, "High Templar")
    assert game.tracking.units[templar["unit"]]["tag"] == caster


def test_a_zealot_walks_four_pixels_a_frame():
    script = with_units("zealot").do(4800, 40, clicks.right_click(RALLY[0] + 3000, RALLY[1]))
    game = inferred(script.recording(9000))
    (zealot,) = (
        n for n, life in enumerate(game.lives.rows) if ITEMS[life["item"]].label == "Zealot"
    )
    tick_frames, moments, tick_starts = game.lives.paths
    tick = (4800 + 480) // tick_frames
    now = moments[tick_starts[tick] : tick_starts[tick + 1]]
    (moment,) = now[now["life"] == zealot]
    assert (moment["x"], moment["y"]) == pytest.approx((RALLY[0] + 4 * 480, RALLY[1]), abs=20)


def test_units_whose_places_are_used_again_died_where_they_fought():
    (fight,) = tell_story(parsed(lost_battle())).fights
    assert FIGHT_FRAME - 200 < fight.frame < fight.end_frame < FIGHT_FRAME + 500
    assert abs(complex(fight.x, fight.y) - complex(*FIELD)) < 200
    ann, bob = fight.fighters
    assert 200 < ann.lost_value <= 300  # they may also have lingered there, and died later
    assert (bob.lost_value, bob.army_value) == (0, 150)


def test_the_dead_free_their_supply():
    anns, _ = (army.build for army in inferred(lost_battle()).armies)
    probes = [step.supply for step in anns.steps if step.item.label == "Probe"]
    assert probes == pytest.approx([4, 5, 6], abs=1)  # with the Zealots it would be 10 to 12


def test_states_follow_the_army():
    states = tell_story(parsed(lost_battle()))._states
    anns = states[states["slot"] == ANN]
    before, after = (anns[anns["frame"] < frame][-1] for frame in (FIGHT_FRAME - 500, 12_000))
    columns = ["workers", "army_value", "supply", "supply_limit", "bases"]
    assert before[columns].tolist() == (4, 300, 10, 9 + 8 + 8, 1)
    assert after[columns].tolist() == (7, 0, 7, 9 + 8 + 8, 1)
    assert after["win_percent"] != before["win_percent"]


def test_an_army_that_is_left_at_home_stays_alive():
    game = inferred(against_zerglings(with_units("zealot", "zealot", "zealot")))
    assert [life["death_frame"] for life in lives_of(game, "Zealot")] == [NEVER] * 3


def test_a_drone_that_becomes_a_building_has_not_died():
    script = Script("Zerg").make(1500, WORKER, "pool").make(2500, WORKER + 1, "hatchery", (12, 42))
    game = inferred(script.recording(9000))
    assert game.census[ANN][-1]["workers"] == pytest.approx(2, abs=0.1)
    assert {life["death_frame"] for life in lives_of(game, "Drone")} == {NEVER}


def test_a_site_that_is_built_on_again_was_cleared():
    script = with_units().make(9000, WORKER, "forge", (15, 14))
    first, second = lives_of(inferred(script.recording(12_000)), "Pylon")
    assert first["death_frame"] == NEVER
    assert second["start_frame"] < second["death_frame"] <= 9100


def test_a_second_depot_at_the_same_minerals_is_no_base():
    natural, main = BASES[0][1].depot, BASES[0][0].depot
    script = Script("Zerg").make(2500, WORKER, "hatchery", (main[0] + 5, main[1]))
    script.make(6000, WORKER + 1, "hatchery", natural)
    states = tell_story(parsed(script.recording(10_000)))._states
    anns = states[states["slot"] == ANN]
    assert [anns[anns["frame"] < frame][-1]["bases"] for frame in (7000, 9000)] == [1, 2]


def test_tech_never_goes_back_up_the_tree():
    script = Script("Terran").make(1500, WORKER, "barracks").make(1700, WORKER + 1, "refinery")
    for frame, name in ((5000, "factory"), (7500, "starport"), (10_000, "academy")):
        script.make(frame, WORKER, name)
    states = tell_story(parsed(replace(script.recording(13_000), chk=b"")))._states
    anns = states[(states["slot"] == ANN) & (states["tech"] >= 0)]
    labels = [ITEMS[item].label for item in dict.fromkeys(anns["tech"])]
    assert labels == ["Barracks", "Factory", "Starport"]
    assert anns["tech_value"][-1] == 150 + 300 + 250 + 150


def test_the_chance_to_win_is_the_same_whoever_leaves():
    game = lost_battle()
    chances = []
    for leaver in ANN, BOB:
        leaving = Command(game.frames, leaver, clicks.leave())
        replay = parsed(replace(game, commands=[*game.commands, leaving]))
        assert [p.result for p in summarize(replay).players][leaver] == "loss"
        states = tell_story(replay)._states
        anns, bobs = (states[states["slot"] == slot]["win_percent"] for slot in (ANN, BOB))
        assert set(anns + bobs) == {100}
        chances.append(anns.tolist())
    assert chances[0] == chances[1]
