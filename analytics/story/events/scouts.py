"""Each player's first scout: the first of their units to get into an enemy's base, if alone."""

import numpy as np

from comsat.analytics.story.events.log import NOBODY, EventKind, Log, add_entry
from comsat.analytics.story.events.territory import Territory, base_in, holders_at
from comsat.analytics.story.events.whereabouts import moments_at
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import SLOTS, Paths
from comsat.analytics.tracking.records import point_of
from comsat.broodwar import parse_time
from comsat.parsers.replay.commands import Rows

_LAST_FRAME = parse_time("10:00")
_MOST_SCOUTS = 2  # a pair of Zerglings


def log_scouts(land: Territory, lives: Rows, paths: Paths, log: Log) -> None:
    regions, teams, homes = land.regions, land.teams, land.homes
    is_waiting, home_frames = np.zeros(SLOTS, np.bool_), np.full(len(lives), -1)
    for life in lives:
        is_waiting[life["army"]] = True
    abroad, arrivals = np.zeros(SLOTS, np.int32), np.zeros(SLOTS, np.int32)
    for frame in range(0, min(_LAST_FRAME, land.end_frames.max()), paths.tick_frames):
        moments, holders = moments_at(paths, frame), holders_at(land, frame)
        abroad[:], arrivals[:] = 0, -1
        for at, moment in enumerate(moments):
            row = moment["life"]
            army, role = lives[row]["army"], KINDS[lives[row]["item"]]["role"]
            if not is_waiting[army] or role == Role.BUILDING:
                continue
            base = base_in(regions, point_of(moment))
            holder = NOBODY if base == NOBODY else holders[base]
            if holder == army or home_frames[row] < 0:
                home_frames[row] = frame
            elif holder != NOBODY and teams[holder] != teams[army] and moment["alive"] > 0.5:
                abroad[army] += 1
                if homes[base] == base or _has_depot(lives, moments, land, base):
                    arrivals[army] = at
        for army in range(SLOTS):
            if arrivals[army] >= 0:
                is_waiting[army], moment = False, moments[arrivals[army]]
                if abroad[army] <= _MOST_SCOUTS:
                    point = point_of(moment)
                    target = int(holders[base_in(regions, point)])
                    row = add_entry(log, EventKind.SCOUT.value, frame, army, target, point)
                    log.entries[row]["item"] = lives[moment["life"]]["item"]
                    log.entries[row]["left_frame"] = home_frames[moment["life"]]
        if not is_waiting.any():
            return


def _has_depot(lives: Rows, moments: Rows, land: Territory, base: int) -> bool:
    """An empty natural shows a scout nothing."""
    for moment in moments:
        is_depot = KINDS[lives[moment["life"]]["item"]]["is_depot"]
        if is_depot and base_in(land.regions, point_of(moment)) == base:
            return True
    return False
