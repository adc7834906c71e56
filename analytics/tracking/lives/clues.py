"""What each tag gives away: by the commands that it took, and by its place in the engine's table.

A tag is a place in that table and a count of the place's uses. A new unit takes the place that was
freed last. Only if none is free does it take a new one, and those are counted down.
"""

from typing import Any

import numpy as np

from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.records import Task, Tracking, selected_units
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.broodwar.spells import SPELLS
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

CLUE = np.dtype(
    [
        ("ability", "i4"),  # the row of ABILITY_USERS that it has used, or 0
        ("building", "i4"),  # the item that it must be to make what it did, or -1
        ("task_count", "i4"),
        ("gather_count", "i4"),
        ("build_count", "i4"),
        ("merge_frame", "i4"),
        ("heard_frame", "i4"),  # when it last showed that it lived
        ("made_after_frame", "i4"),  # the last sight of the unit that had its place before
        ("new_place_frame", "i4"),  # about when it was made, if its place was new. Otherwise -1
        ("successor", "i4"),  # the next unit that was seen in its place, or -1
    ]
)

# The game offers a button only if all the selected units have it.
_BY_OPCODE = {
    op.SIEGE: ("tank",),
    op.UNSIEGE: ("tank",),
    op.STIM: ("Marine", "Firebat"),
    op.CLOAK: ("Wraith", "Ghost"),
    op.TRAIN_FIGHTER: ("Reaver", "Carrier"),
    op.CARRIER_STOP: ("Carrier",),
    op.REAVER_STOP: ("Reaver",),
    op.MERGE_ARCHON: ("High Templar",),
    op.MERGE_DARK_ARCHON: ("Dark Templar",),
    op.UNLOAD: ("Dropship", "Shuttle", "Overlord", "Bunker"),
    op.UNLOAD_ALL: ("Dropship", "Shuttle", "Overlord", "Bunker"),
}
_BY_ORDER = {
    op.ORDER_PLACE_MINE: ("Vulture",),
    op.ORDER_REPAIR: ("SCV",),
    op.ORDER_HEAL: ("Medic",),
    op.ORDER_HEAL_MOVE: ("Medic",),
    op.ORDER_CARRIER_ATTACK: ("Carrier",),
    op.ORDER_REAVER_ATTACK: ("Reaver",),
    op.ORDER_UNLOAD_AT: ("Dropship", "Shuttle", "Overlord"),
} | {order: (spell.caster,) for order, spell in SPELLS.items()}

_USERS = [(), *sorted({*_BY_OPCODE.values(), *_BY_ORDER.values()}, key=lambda u: (-len(u), u))]
# By ability and item. Of two abilities, the later has fewer users.
ABILITY_USERS = np.array([np.isin(range(len(KINDS)), list(map(index_of, u))) for u in _USERS])
_OF_OPCODE, _OF_ORDER = (
    np.array([_USERS.index(users.get(number, ())) for number in range(256)])
    for users in (_BY_OPCODE, _BY_ORDER)
)
_COMSAT = index_of("Comsat Station")
_QUICKEST_TRAINING_FRAMES = 300


def find_clues(tracking: Tracking, place_bits: int, hatches: Rows) -> Rows:
    """A row for each tag. `hatches` is true for the slots of Zerg armies."""
    units, clues = tracking.units, np.zeros(len(tracking.units), CLUE)
    for row, clue in enumerate(clues):
        clue["building"] = clue["new_place_frame"] = clue["successor"] = -1
        clue["merge_frame"], clue["heard_frame"] = NEVER, units[row]["last_seen_frame"]
    for action in tracking.actions:
        for unit in selected_units(tracking, action):
            _note_action(clues[unit], action)
    last_in_place = np.full(1 << place_bits, -1)
    for row, unit in enumerate(units):  # they are in the order first seen
        place = unit["tag"] & ((1 << place_bits) - 1)
        before = last_in_place[place]
        if before >= 0 and units[before]["last_seen_frame"] < unit["first_seen_frame"]:
            clues[before]["successor"] = row
            clues[row]["made_after_frame"] = units[before]["last_seen_frame"]
        last_in_place[place] = row
    _date_new_places(units, place_bits, hatches, clues)
    return clues


def _note_action(clue: Any, action: Any) -> None:
    opcode, task = action["opcode"], action["task"]
    ability = _OF_ORDER[action["order"]] if opcode == op.TARGETED_ORDER else _OF_OPCODE[opcode]
    clue["ability"] = max(clue["ability"], ability)
    clue["task_count"] += task != Task.NONE
    clue["gather_count"] += task in (Task.MINE, Task.GATHER_GAS, Task.RETURN_CARGO)
    clue["build_count"] += task == Task.BUILD
    if opcode == op.MERGE_ARCHON or opcode == op.MERGE_DARK_ARCHON:
        clue["merge_frame"] = action["frame"]
    if action["selected_count"] > 1:
        return
    clue["heard_frame"] = max(clue["heard_frame"], action["frame"])  # or no order would be sent
    if opcode == op.TARGETED_ORDER and action["order"] == op.ORDER_SCAN:
        clue["building"] = _COMSAT
    elif opcode == op.BUILD and action["order"] == op.ORDER_LAND:
        clue["building"] = action["item"]
    elif action["item"] >= 0 and task == Task.NONE and opcode != op.MORPH:
        clue["building"] = KINDS[action["item"]]["made_by"]


def _date_new_places(units: Rows, place_bits: int, hatches: Rows, clues: Rows) -> None:
    """No unit in a new place was made later than any in the places below it."""
    first_users = np.full(1 << place_bits, -1)
    for row, unit in enumerate(units):
        if unit["tag"] >> place_bits == 1:
            first_users[unit["tag"] & ((1 << place_bits) - 1)] = row
    frame = NEVER
    for row in first_users[2:]:  # the first place is used out of turn
        if row >= 0:
            unit = units[row]
            is_trained = unit["is_mobile"] and not (unit["is_building"] or hatches[unit["army"]])
            frame = min(frame, unit["first_seen_frame"] - _QUICKEST_TRAINING_FRAMES * is_trained)
            clues[row]["new_place_frame"] = max(frame, 0)
