"""A list of items played in turn by the economy's rules, as a kernel, and mended on the way.

An entry is an item's index, or MACRO_HATCHERY.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.books.playing import USUAL_SCOUT_AFTER
from comsat.analytics.books.production_manager import (
    LASTING_SCOUT_FRAMES,
    NATURAL_WALK_FRAMES,
    PLACING_FRAMES,
)
from comsat.analytics.economy import forward, miners, mining, needs
from comsat.analytics.economy.forward import HOME_WALK_FRAMES, Lack, Wait
from comsat.analytics.economy.game import GAME, Game
from comsat.analytics.economy.needs import NOTHING
from comsat.broodwar import ITEMS, Race
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

MACRO_HATCHERY = NOTHING + 1  # a depot at home, which is no base
MOST_ENTRIES = 240

ROW = np.dtype(
    [(name, "i8") for name in ("entry", "earliest_frame", "item", "frame", "ready_frame", "supply")]
)

_MOST_MENDS = 50
_LOOK_AHEAD = 6
_PLENTY_HALVES = 400
_GEYSER_RATE = mining.gas_rate(mining.WORKERS_PER_GEYSER, 1)
_SCOUTS_AFTER = np.array([item.name in USUAL_SCOUT_AFTER for item in ITEMS])
_NO_ABSENCES = np.zeros((0, 3), np.int64)

Absence = tuple[int, int, int]  # from a frame, until a frame, so many workers


class Terms(NamedTuple):
    """`start` has one game. `most` is how many of each item a list may make."""

    start: Rows
    most: Integers
    end_frame: int
    workers_per_patch: float = 0.0  # of a bot that makes no more than so many


class Played(NamedTuple):
    """The `rows` that started by the end, and the `game` then."""

    rows: Rows
    game: Game


@cache
def new_game(race: Race, kept_on_minerals: int = 0) -> Rows:
    """As an array of one."""
    games = np.zeros(1, GAME)
    forward.set_up(games[0], race)
    games["kept_on_minerals"] = kept_on_minerals
    return games


def mend_list(terms: Terms, entries: list[int]) -> Played:
    """Play it with supply and requirements added in time, and with idle waits filled."""
    rows = np.zeros(MOST_ENTRIES + _MOST_MENDS, ROW)
    count = min(len(entries), MOST_ENTRIES)
    rows["entry"][:count] = entries[:count]
    return _played(terms, rows, count, _NO_ABSENCES, _MOST_MENDS)


def play_list(terms: Terms, rows: Rows, absences: tuple[Absence, ...] = ()) -> Played:
    """Each row's `entry` in turn, not before its `earliest_frame`. What cannot start is skipped."""
    away = np.array(absences, np.int64).reshape(-1, 3)
    return _played(terms, rows.copy(), len(rows), away, 0)


def _played(terms: Terms, rows: Rows, count: int, absences: Rows, mends: int) -> Played:
    games = np.empty(1, GAME)
    limits = terms.most.copy(), terms.end_frame, terms.workers_per_patch
    count = _play(games, terms.start, *limits, rows, count, absences, mends)
    return Played(rows[:count], games[0])


@kernel
def _play(
    games: Rows,
    start: Rows,
    most: Integers,
    end_frame: int,
    workers_per_patch: float,
    rows: Rows,
    count: int,
    absences: Rows,
    mends: int,
) -> int:
    """Gives how many rows started. After each mend, it begins again."""
    game, at, settled, has_scouted = games[0], -1, 0, False
    while at < count:
        if at < 0:
            games[0], at, has_scouted = start[0], 0, False
            for away in range(len(absences)):
                miners.send_away(game, absences[away, 0], absences[away, 1], absences[away, 2])
            continue
        if workers_per_patch:  # and a patch is spared, as in fitting a build to the bot
            room = miners.wanted_workers(game, workers_per_patch, 1) - game["worker_count"]
            most[game["worker"]] = game["owned_count"][game["worker"]] + room
        item = _item_of(game, rows[at]["entry"])
        lack, remedy = forward.obstacle(game, item, 0)
        is_allowed = game["owned_count"][item] < most[item]
        if is_allowed and mends and _is_curable(game, most, remedy):
            count, settled = _put_before(game, rows, count, at, remedy, end_frame)
            at, mends = -1, mends - 1
            continue
        looks_to = min(count, at + 1 + _LOOK_AHEAD) if mends and at >= settled else at
        wait, ready = Wait.NONE, NOTHING
        if is_allowed and lack == Lack.NONE:
            forward.run_until(game, min(end_frame, int(rows[at]["earliest_frame"])))
            wait, ready = _wait_for(game, most, rows, at, looks_to, end_frame)
        if game["frame"] >= end_frame:
            break
        if ready == NOTHING:
            count = _remove(rows, count, at)
            continue
        _move_up(rows, ready, at)
        _start(game, rows, at, wait)
        if _SCOUTS_AFTER[rows[at]["item"]] and game["workers"] > 1 and not has_scouted:
            has_scouted = True
            miners.send_away(game, game["frame"], game["frame"] + LASTING_SCOUT_FRAMES, 1)
        at += 1
    forward.run_until(game, end_frame)
    return at


def _item_of(game: Game, entry: int) -> int:
    return int(game["depot"] if entry == MACRO_HATCHERY else entry)


def _is_curable(game: Game, most: Integers, remedy: int) -> bool:
    """A base is too much to add for a geyser's sake."""
    if remedy == NOTHING or remedy == game["depot"]:
        return False
    return bool(game["owned_count"][remedy] < most[remedy])


def _wait_for(
    game: Game, most: Integers, rows: Rows, at: int, looks_to: int, end_frame: int
) -> tuple[Wait, int]:
    """Until the row can start, or a later one at no cost to it. Gives which, or NOTHING."""
    item, waited = _item_of(game, rows[at]["entry"]), Wait.NONE
    while game["frame"] < end_frame:
        wait, frame = forward.next_wait(game, item, 0, 0.0)
        if wait == Wait.NONE:
            return waited, at
        if frame >= NEVER:
            break
        waited, soonest = wait, frame
        if wait != Wait.MINERALS and looks_to > at:
            coming = miners.rates(game)[0] * (frame - game["frame"])
            kept = max(needs.MINERALS[item] - coming, 0.0)
            for later in range(at + 1, looks_to):
                other = _item_of(game, rows[later]["entry"])
                if _may_pass(game, most, other, item):
                    other_wait, other_frame = forward.next_wait(game, other, 0, kept)
                    if other_wait == Wait.NONE:
                        return Wait.NONE, later
                    soonest = min(soonest, other_frame)
        forward.run_until(game, min(soonest, end_frame))
    return waited, NOTHING


def _may_pass(game: Game, most: Integers, item: int, head: int) -> bool:
    """Only what has another maker, so that the list still decides what each one makes."""
    if needs.MAKER[item] == needs.MAKER[head] or game["owned_count"][item] >= most[item]:
        return False
    if needs.GAS[item] and needs.GAS[item] + needs.GAS[head] > game["gas"]:
        return False
    return forward.obstacle(game, item, 0)[0] == Lack.NONE


def _start(game: Game, rows: Rows, at: int, waited: Wait) -> None:
    row = rows[at]
    item = _item_of(game, row["entry"])
    new_base = row["entry"] == game["depot"]
    is_delayed = needs.IS_PLACED[item] and waited != Wait.REQUIREMENT
    frame = game["frame"] + PLACING_FRAMES * is_delayed
    row["item"], row["frame"], row["supply"] = item, frame, forward.supply(game)
    walk_frames = NATURAL_WALK_FRAMES if new_base else HOME_WALK_FRAMES
    row["ready_frame"] = forward.make(game, item, frame, walk_frames, new_base)[0]


def _put_before(
    game: Game, rows: Rows, count: int, at: int, remedy: int, end_frame: int
) -> tuple[int, int]:
    """The remedy goes early enough to be ready for the row. Gives the new count and its place."""
    item, lead_frames = _item_of(game, rows[at]["entry"]), needs.FRAMES[remedy] + PLACING_FRAMES
    if remedy == game["refinery"]:
        lead_frames += int(needs.GAS[item] / _GEYSER_RATE)
    elif remedy == game["supply_provider"] and not needs.IS_PLACED[item]:
        while game["frame"] < end_frame:  # until it would have started, given the supply
            wait, frame = forward.next_wait(game, item, _PLENTY_HALVES, 0.0)
            if wait == Wait.NONE or frame >= NEVER:
                break
            forward.run_until(game, frame)
    place = at
    while place and rows[place - 1]["frame"] >= game["frame"] - lead_frames:
        place -= 1
    listed = at + 1
    while listed < count and rows[listed]["entry"] != remedy:
        listed += 1
    rows[listed]["entry"] = remedy
    _move_up(rows, listed, place)
    return max(count, listed + 1), place


def _move_up(rows: Rows, at: int, to: int) -> None:
    entry = rows[at]["entry"]
    for place in range(at, to, -1):
        rows[place]["entry"] = rows[place - 1]["entry"]
    rows[to]["entry"] = entry


def _remove(rows: Rows, count: int, at: int) -> int:
    for place in range(at, count - 1):
        rows[place] = rows[place + 1]
    return count - 1
