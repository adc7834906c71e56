"""The first building that sets one build apart from others."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from comsat.analytics.scouting.prediction import Thing
from comsat.broodwar import Kind, parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import bwapi_names

Starts = Mapping[Thing, int]

_SHOWN_SHARE = 0.8  # of the build's games
_MISLEADING_SHARE = 0.25  # of other builds' games
_SLACK_FRAMES = parse_time("0:20")  # by which it is sooner than in other builds
_FEWEST_OTHERS = 3
# Supply, and defences that answer the other player.
_SAYS_NOTHING = bwapi_names(
    "depot", "pylon", "creep colony", "sunken", "spore", "bunker", "turret", "cannon"
)


class Tell(NamedTuple):
    thing: Thing
    frame: int  # its median start


def find_tell(games: Sequence[Starts], *others: Sequence[Starts], before_frame: int) -> Tell | None:
    """What nearly all of `games` have by some time, and few in any group of `others` do."""
    tells = []
    for thing in {thing for game in games for thing in game}:
        if thing[0].kind is not Kind.BUILDING or thing[0].name in _SAYS_NOTHING:
            continue
        frames = sorted(game.get(thing, NEVER) for game in games)
        by_frame = frames[round(_SHOWN_SHARE * len(frames)) - 1] + _SLACK_FRAMES
        is_rare = all(
            sum(game.get(thing, NEVER) <= by_frame for game in group)
            <= _MISLEADING_SHARE * len(group)
            for group in others
        )
        if by_frame < before_frame and is_rare and sum(map(len, others)) >= _FEWEST_OTHERS:
            tells.append(Tell(thing, round(median(frame for frame in frames if frame < NEVER))))
    return min(tells, key=lambda tell: (tell.frame, tell.thing[0].name), default=None)
