"""What tracking finds out. A unit or an action is known by its row, and -1 stands for none."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows


class Task(IntEnum):
    """What an action tells its units to do."""

    NONE = 0  # it is for a building, or moves nobody
    MOVE = 1  # or attack, or cast a spell
    MINE = 2
    GATHER_GAS = 3
    BUILD = 4
    RETURN_CARGO = 5
    STOP = 6


# A command other than selecting.
ACTION = np.dtype(
    [
        ("frame", "i4"),
        ("opcode", "u1"),
        ("army", "u1"),  # the slot of its start
        ("is_queued", "?"),
        ("task", "u1"),
        ("order", "i4"),  # the engine's order id, of a build or a targeted order
        ("item", "i4"),  # what it makes, as an index of ITEMS
        ("queue_place", "i4"),  # of the training that it cancels
        ("unit_type", "i4"),  # of the target, or of the building to place
        ("target", "i4"),
        ("x", "i4"),  # of the click, or of the building's centre
        ("y", "i4"),
        ("tile_x", "i4"),  # of the building's top left
        ("tile_y", "i4"),
        ("unit", "i4"),  # the one that leads the selection
        ("first_selected", "i4"),  # these two are for `selected_units`
        ("selected_count", "i4"),
        ("walk_pixels", "i4"),  # how far the leader had to go
        ("next_action", "i4"),  # the next that gave the leader something else to do
    ],
    align=True,
)
# A unit or a building, known only by its tag. It is seen when anyone selects it or clicks on it.
UNIT = np.dtype(
    [
        ("tag", "u4"),
        ("army", "i4"),  # of whoever first gave it a command
        ("first_seen_frame", "i4"),
        ("last_seen_frame", "i4"),
        ("clicked_x", "i4"),  # where it was last clicked on
        ("clicked_y", "i4"),
        ("first_task_frame", "i4"),  # NEVER if it was given none
        ("last_task_frame", "i4"),
        ("last_task", "i4"),
        ("led_action", "i4"),  # its last task's action, if it was the leader of that
        ("from_x", "f4"),  # where it was at its last task
        ("from_y", "f4"),
        ("to_x", "f4"),  # where that sent it
        ("to_y", "f4"),
        ("replaced_frame", "i4"),  # when a new unit was seen in its place in the engine, or NEVER
        ("is_worker", "?"),  # these three are false until a command shows otherwise
        ("is_mobile", "?"),
        ("is_building", "?"),
    ],
    align=True,
)
# A unit that a player picked by hand, which shows that it lived. A control group does not.
PICK = np.dtype([("frame", "i4"), ("unit", "i4"), ("army", "i2"), ("count", "i2")])


class Tracking(NamedTuple):
    actions: Rows
    selections: Integers  # the selected units of all the actions, one after another
    units: Rows
    picks: Rows  # the `count` that were picked at once follow one another

    def of_army(self, army: int) -> "Tracking":
        """One army's actions, with everyone's units."""
        return self._replace(actions=_actions_of(self.actions, army))


def selected_units(tracking: Tracking, action: Any) -> Integers:
    first = action["first_selected"]
    return tracking.selections[first : first + action["selected_count"]]


def point_of(record: Any) -> complex:
    return complex(record["x"], record["y"])


@kernel
def _actions_of(actions: Rows, army: int) -> Rows:
    own, count = np.empty(len(actions), ACTION), 0
    new_rows = np.empty(len(actions), np.int32)
    for row, action in enumerate(actions):
        new_rows[row] = count
        if action["army"] == army:
            own[count] = action
            count += 1
    for action in own[:count]:
        following = action["next_action"]
        is_last = following < 0 or new_rows[following] == count
        action["next_action"] = -1 if is_last else new_rows[following]
    return own[:count]
