"""The samples' stories, against what their simulation knows really happened."""

from functools import cache

import pytest

from comsat.analytics import tell_story
from comsat.analytics.maps.layout import map_layout
from comsat.analytics.maps.routes import ground_pixels
from comsat.broodwar.bodies import value_of
from comsat.parsers import read_replay
from comsat.parsers.replay import opcodes as op
from tests.support import SAMPLES
from tools.make_samples import play_game
from tools.samples.maps import MAPS, ground_of
from tools.samples.units import Tags
from tools.samples.ways import ways_of

NUMBERS = (2, 3, 5, 7, 12, 20)  # all three races and maps, with a rush and a drop

played = cache(play_game)


@cache
def replay_of(number):
    return read_replay(SAMPLES / played(number).name)


@cache
def story_of(number):
    return tell_story(replay_of(number))


def is_in(death, fight):
    is_near = abs(death.point - complex(fight.x, fight.y)) < 640
    return is_near and fight.frame - 240 <= death.frame <= fight.end_frame + 240


def lost_value(deaths, slot):
    return sum(value_of(death.item) for death in deaths if death.slot == slot)


@pytest.mark.parametrize("drawn", MAPS, ids=lambda drawn: drawn.file)
def test_a_map_is_read_as_it_was_drawn(drawn):
    number = next(n for n in NUMBERS if played(n).recording.map_name == drawn.name)
    layout = map_layout(replay_of(number).map)
    assert layout.terrain.ground.tolist() == ground_of(drawn)
    sides = drawn.bases(0), drawn.bases(1)
    assert {base.centre for base in layout.bases} == {b.point for side in sides for b in side}
    assert not any(base.is_island for base in layout.bases)
    for slot, (_, natural, *_) in enumerate(sides):
        found = [b.centre for b in layout.bases if b.natural_of == layout.main_bases[slot]]
        assert found == [natural.point]
    mains = sides[0][0].point, sides[1][0].point
    walked = ways_of(drawn).pixels(*mains)
    assert ground_pixels(layout.routes, *mains) == pytest.approx(walked, rel=0.2)


def test_the_fights_are_where_and_when_units_died():
    deaths = [(death, story_of(n).fights) for n in NUMBERS for death in played(n).deaths]
    told = [any(is_in(death, fight) for fight in fights) for death, fights in deaths]
    assert len(told) > 300
    assert sum(told) / len(told) > 0.8
    fights = [(fight, played(n).deaths) for n in NUMBERS for fight in story_of(n).fights]
    real = [any(is_in(death, fight) for death in deaths) for fight, deaths in fights]
    assert sum(real) / len(real) > 0.75


def test_the_losses_are_near_the_real_ones():
    error = total = 0
    for number in NUMBERS:
        parts = [part for fight in story_of(number).fights for part in fight.fighters]
        for slot in 0, 1:
            real = lost_value(played(number).deaths, slot)
            error += abs(sum(part.lost_value for part in parts if part.slot == slot) - real)
            total += real
    assert error / total < 0.45


@pytest.mark.parametrize("number", NUMBERS)
def test_the_winner_wins_the_last_minute(number):
    game = played(number)
    last = [death for death in game.deaths if death.frame > game.recording.frames - 1430]
    assert lost_value(last, game.outcome.winner) < lost_value(last, 1 - game.outcome.winner)


@pytest.mark.parametrize("number", NUMBERS)
def test_the_dead_are_never_selected(number):
    death_frames = {death.tag: death.frame for death in played(number).deaths}
    selections = [one for one in played(number).recording.commands if one.body[0] == op.SELECT]
    assert death_frames
    for frame, _, body in selections:
        for at in range(2, len(body), 2):
            assert frame <= death_frames.get(int.from_bytes(body[at : at + 2], "little"), frame)


def test_a_new_unit_takes_the_place_that_was_freed_last():
    tags = Tags()
    assert [tags.take() for _ in range(3)] == [2048 + 1700, 2048 + 1699, 2048 + 1698]
    tags.free(2048 + 1698)
    tags.free(2048 + 1700)
    assert [tags.take() for _ in range(3)] == [4096 + 1700, 4096 + 1698, 2048 + 1697]
