"""The units and buildings of a game, and where they were."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.parsers.replay.commands import Rows

# Something that a build order says was started, or that an army has from the outset.
START = np.dtype(
    [
        ("army", "i4"),
        ("item", "i4"),
        ("frame", "i4"),  # negative from the outset
        ("cancel_frame", "i4"),
        ("maker", "i4"),  # a row of the tracked units, or -1
        ("x", "i4"),  # of a building that was placed. Otherwise -1
        ("y", "i4"),
    ]
)
# One unit or building. Morphing ends one life and begins another, with the same tag.
LIFE = np.dtype(
    [
        ("army", "i4"),
        ("item", "i4"),
        ("start_frame", "i4"),
        ("ready_frame", "i4"),
        ("until_frame", "i4"),  # when it became something else or was cancelled, or NEVER
        ("unit", "i4"),  # its row of the tracked units, or -1 if it was never seen
        ("maker", "i4"),  # the same of what made it
        ("former", "i4"),  # the life that it was morphed from, or -1
        ("x", "i4"),  # of a building, or of its maker. Otherwise -1
        ("y", "i4"),
        ("fast_frame", "i4"),  # when its speed was upgraded
        ("heard_frame", "i4"),  # when it last showed that it lived
        ("gone_frame", "i4"),  # when it was surely dead, or NEVER
        ("death_chance", "f4"),
        ("death_frame", "i4"),  # by which it is likelier dead than not, or NEVER
    ]
)
# A life at one tick. The flags tell what happened to it during the tick.
MOMENT = np.dtype(
    [
        ("life", "i4"),
        ("x", "i2"),
        ("y", "i2"),
        ("tick", "i2"),
        ("is_picked", "?"),  # or clicked on, by anyone
        ("is_targeted", "?"),  # by an enemy
        ("is_ordered", "?"),
        ("is_attacking", "?"),
        ("is_exposed", "?"),  # an enemy, or an enemy's click, may have been within a screen
        ("is_near_enemy", "?"),  # a living one was. Known only after it was last heard of
        ("alive", "f4"),  # the chance that it was, at the start of the tick
        ("dies", "f4"),  # and that it died during the tick
    ],
    align=True,
)


class Sides(NamedTuple):
    """The arrays have a row for each start slot."""

    teams: Integers  # counted from 0. A slot with no army has -1
    end_frames: Integers
    mains: Rows  # points
    hatches: Rows  # true for Zerg
    map_pixels: int  # of its longer side


class Paths(NamedTuple):
    tick_frames: int
    moments: Rows  # tick by tick
    tick_starts: Integers  # where each tick's moments begin, and where the last one's end


class Lives(NamedTuple):
    rows: Rows  # of LIFE
    sides: Sides
    paths: Paths
    is_at_enemy: Rows  # for each action: whether it is a click on an enemy
