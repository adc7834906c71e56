"""The stage that follows every unit and building from its start to its end."""

from collections.abc import Sequence

import numpy as np

from comsat.analytics.maps.geometry import TILE_PIXELS
from comsat.analytics.maps.layout import Layout
from comsat.analytics.tracking.armies import Army
from comsat.analytics.tracking.deaths import place_bits_of
from comsat.analytics.tracking.lives.fates import find_fates
from comsat.analytics.tracking.lives.paths import follow_paths
from comsat.analytics.tracking.lives.records import START, Lives, Paths, Sides
from comsat.analytics.tracking.lives.roster import list_lives
from comsat.analytics.tracking.records import Task, Tracking
from comsat.broodwar import Race
from comsat.broodwar.limits import SLOTS
from comsat.parsers.replay.commands import Rows

TICK_FRAMES = 96

_MOST_TICKS = 1500  # a game of over 100 minutes gets longer ones


def follow_lives(
    tracking: Tracking,
    starts: Sequence[Rows],
    layout: Layout,
    armies: Sequence[Army],
    unit_limit: int,
) -> Lives:
    """`starts` are what the armies' build orders say."""
    sides = _sides(armies, layout)
    everyones = np.concatenate([np.empty(0, START), *starts], dtype=START)
    everyones = everyones.take(everyones["frame"].argsort(kind="stable"))
    rows = list_lives(tracking, everyones, sides, place_bits_of(unit_limit))
    tick_frames = max(TICK_FRAMES, int(sides.end_frames.max()) // _MOST_TICKS)
    paths = Paths(tick_frames, *follow_paths(tracking, rows, sides, layout.routes, tick_frames))
    lives = Lives(rows, sides, paths, _is_at_enemy(tracking, rows, sides))
    find_fates(tracking.actions, lives)
    return lives


def _sides(armies: Sequence[Army], layout: Layout) -> Sides:
    teams, end_frames = np.full(SLOTS, -1, np.int32), np.zeros(SLOTS, np.int32)
    mains, hatches = np.zeros(SLOTS, np.complex128), np.zeros(SLOTS, np.bool_)
    numbers = list(dict.fromkeys(army.player.team for army in armies))
    for army in armies:
        slot = army.start_slot
        teams[slot], end_frames[slot] = numbers.index(army.player.team), army.end_frame
        mains[slot], hatches[slot] = layout.mains.get(slot, 0), army.player.race is Race.ZERG
    return Sides(teams, end_frames, mains, hatches, TILE_PIXELS * max(layout.regions.shape))


def _is_at_enemy(tracking: Tracking, lives: Rows, sides: Sides) -> Rows:
    owners = np.append(tracking.units["army"], -1)  # the last is for no target
    tagged = lives[lives["unit"] >= 0]
    owners[tagged["unit"]] = tagged["army"]
    teams, actions = np.append(sides.teams, -1), tracking.actions
    of_target = teams[owners[actions["target"]]]
    is_hostile = (of_target >= 0) & (of_target != teams[actions["army"]])
    return np.asarray(is_hostile & (actions["task"] == Task.MOVE))
