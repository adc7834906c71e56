"""Rushes with units: the first that a player can make, or workers, at an enemy's door."""

from typing import Any

from comsat.analytics.story.events.forces import LAST_RUSH_FRAME, MARINE, ZEALOT, ZERGLING
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.broodwar import parse_time
from comsat.broodwar.clock import NEVER
from comsat.parsers.replay.commands import Rows

# A Pool on 9 supply has its first eggs by 2:10. One on 12 does not.
_LAST_EGG_FRAME, _LAST_ZERGLING_FRAME = parse_time("2:10"), parse_time("4:00")
# One Gateway or Barracks at home cannot have so many across the map so soon.
_LAST_THREE_ZEALOTS_FRAME, _LAST_TWO_ZEALOTS_FRAME = parse_time("4:10"), parse_time("3:20")
_LAST_MARINE_FRAME = parse_time("4:00")
_ZERGLINGS, _MARINES, _WORKERS = 5, 4, 4


def rush_item(force: Any, army_value: float, army: int, frame: int, lives: Rows) -> int:
    """What a force at an enemy's base is a rush of, or -1."""
    if frame > LAST_RUSH_FRAME:
        return -1
    has_zerglings = round(force["zerglings"]) >= _ZERGLINGS and frame <= _LAST_ZERGLING_FRAME
    if has_zerglings and first_start_frame(lives, army, ZERGLING) <= _LAST_EGG_FRAME:
        return ZERGLING
    zealots = 2 if frame <= _LAST_TWO_ZEALOTS_FRAME else 3
    if round(force["zealots"]) >= zealots and frame <= _LAST_THREE_ZEALOTS_FRAME:
        return ZEALOT
    if round(force["marines"]) >= _MARINES and frame <= _LAST_MARINE_FRAME:
        return MARINE
    if round(force["workers"]) >= _WORKERS and not army_value:
        for life in lives:
            if life["army"] == army and KINDS[life["item"]]["role"] == Role.WORKER:
                return int(life["item"])
    return -1


def first_start_frame(lives: Rows, army: int, item: int) -> int:
    frame = NEVER
    for life in lives:
        if life["army"] == army and life["item"] == item:
            frame = min(frame, life["start_frame"])
    return frame
