"""How busy each participant was: APM, EAPM, and when they fell silent or left."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.broodwar.clock import FRAME_MS, FRAMES_PER_MINUTE
from comsat.broodwar.limits import PLAYER_IDS
from comsat.parsers import Replay
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_TALLY = np.dtype(
    [
        ("actions", "i4"),
        ("effective", "i4"),
        ("production", "i4"),
        ("last_frame", "i4"),
        ("left_frame", "i4"),
        ("leave_reason", "i4"),
        ("previous", "i4"),  # the row of the player's previous action
        ("run_length", "i4"),  # how many like actions in a row
        ("run_frame", "i4"),
    ]
)


class Activity(NamedTuple):
    actions: int = 0
    effective_actions: int = 0
    production_orders: int = 0
    last_action_frame: int = 0
    left_frame: int | None = None
    leave_reason: int | None = None

    def per_minute(self, count: int) -> int:
        """A rate up to the last action, since a winner may linger in an empty game."""
        minutes = self.last_action_frame / FRAMES_PER_MINUTE
        return round(count / minutes) if minutes else 0


def activity_by_slot(replay: Replay) -> dict[int, Activity]:
    tallies = np.zeros(PLAYER_IDS, _TALLY)
    tallies["left_frame"] = tallies["previous"] = -1
    _tally(replay.commands.rows, tallies)
    by_slot = {participant.slot: Activity() for participant in replay.participants}
    for participant in replay.participants:
        if participant.player_id is not None:
            actions, effective, production, last, left, reason, *_ = tallies[
                participant.player_id
            ].tolist()
            leave = (left, reason) if left >= 0 else (None, None)
            by_slot[participant.slot] = Activity(actions, effective, production, last, *leave)
    return by_slot


def actions_by_minute(replay: Replay) -> dict[int, list[int]]:
    """By slot, up to the minute of the last action. The first is from 0:00 to 0:59."""
    rows = replay.commands.rows
    minutes = int(rows["frame"][-1]) * FRAME_MS // 60_000 + 1 if len(rows) else 0
    counts = np.zeros((PLAYER_IDS, minutes), np.int32)
    _count_by_minute(rows, counts)
    by_slot = {
        p.slot: counts[p.player_id].tolist() for p in replay.participants if p.player_id is not None
    }
    for actions in by_slot.values():
        while actions and not actions[-1]:
            actions.pop()
    return by_slot


@kernel
def _count_by_minute(rows: Rows, counts: NDArray[np.int32]) -> None:
    for index in range(len(rows)):
        row = rows[index]
        if op.IS_UNIT_COMMAND[row["opcode"]]:
            counts[row["player_id"], int(row["frame"]) * FRAME_MS // 60_000] += 1


@kernel
def _tally(rows: Rows, tallies: Rows) -> None:
    for index in range(len(rows)):
        row = rows[index]
        tally, opcode = tallies[row["player_id"]], row["opcode"]
        if opcode == op.LEAVE and tally["left_frame"] < 0:
            tally["left_frame"], tally["leave_reason"] = row["frame"], row["value"]
        if not op.IS_UNIT_COMMAND[opcode]:
            continue
        tally["actions"] += 1
        tally["production"] += opcode == op.BUILD or opcode == op.TRAIN or opcode == op.MORPH
        tally["last_frame"] = row["frame"]
        if tally["previous"] < 0:
            tally["effective"], tally["run_length"], tally["run_frame"] = 1, 1, row["frame"]
        elif not _is_wasted(row, rows[tally["previous"]], tally):
            tally["effective"] += 1
        tally["previous"] = index


def _is_wasted(row: Any, before: Any, tally: Any) -> bool:
    """Whether an action adds nothing to the one before it, by the rules that screp uses."""
    opcode, gap = row["opcode"], row["frame"] - before["frame"]
    alike = bool(opcode == before["opcode"] and row["modifier"] == before["modifier"])
    if opcode == op.GROUP or opcode == op.TARGETED_ORDER or opcode == op.UPGRADE:
        alike = alike and row["value"] == before["value"]
    if alike and row["frame"] - tally["run_frame"] <= 25:
        tally["run_length"] += 1
    else:
        tally["run_length"], tally["run_frame"] = 1, row["frame"]

    if opcode == op.TRAIN or opcode == op.TRAIN_FIGHTER:
        return bool(tally["run_length"] > 5)  # a queue holds five
    if _undoes(opcode, before["opcode"]):
        return bool(gap <= 20)
    if opcode == op.CANCEL_TRAIN:
        return bool(tally["run_length"] > 5)
    if _replaces_selection(row):
        double_tap = opcode == op.GROUP and alike and tally["run_length"] <= 2  # moves the camera
        return bool(gap <= 8 and _replaces_selection(before) and not double_tap)
    if opcode == op.STOP or opcode == op.HOLD or _is_movement(row):
        return bool(alike and gap <= 10)
    if opcode == op.BUILD:  # only a Probe is free to build again at once
        return bool(alike and row["value"] != op.ORDER_PROBE_BUILD)
    return alike and _repeats_to_no_effect(opcode)


def _replaces_selection(row: Any) -> bool:
    recall = row["opcode"] == op.GROUP and row["modifier"] == op.RECALL_GROUP
    return bool(recall or row["opcode"] == op.SELECT)


def _is_movement(row: Any) -> bool:
    order = row["value"]
    if row["opcode"] == op.BUILD:
        return bool(order == op.ORDER_LAND)
    attack = order == op.ORDER_ATTACK or order == op.ORDER_ATTACK_MOVE
    rally = order in op.RALLY_ORDERS
    return bool(row["opcode"] == op.TARGETED_ORDER and (order == op.ORDER_MOVE or attack or rally))


def _undoes(opcode: int, earlier: int) -> bool:
    return (
        (opcode == op.CANCEL_TRAIN and (earlier == op.TRAIN or earlier == op.TRAIN_FIGHTER))
        or (opcode == op.CANCEL_MORPH and (earlier == op.MORPH or earlier == op.MORPH_BUILDING))
        or (opcode == op.CANCEL_RESEARCH and earlier == op.RESEARCH)
        or (opcode == op.CANCEL_UPGRADE and earlier == op.UPGRADE)
    )


def _repeats_to_no_effect(opcode: int) -> bool:
    return (
        op.CANCEL_NUKE <= opcode <= op.MORPH_BUILDING  # lift-off, research and their cancels
        or opcode == op.MORPH
        or opcode == op.GROUP
        or opcode == op.MERGE_ARCHON
        or opcode == op.MERGE_DARK_ARCHON
        or opcode == op.CANCEL_CONSTRUCTION
        or opcode == op.CANCEL_MORPH
    )
