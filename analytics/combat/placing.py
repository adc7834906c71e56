"""Where the armies stand at the start, which differs from seed to seed."""

import numpy as np

from comsat.analytics.combat.records import NOBODY, SET_UP, Field, Record, Role, rows_of_side

_NEAREST_FRONTS, _FARTHEST_FRONTS = 96, 512  # from an ambush to beyond a sieged tank's range
_MOST_SIDEWAYS = 96
_SHORTEST_COLUMN = 8
_MINE_LEAD = 96
_LEAST_ROOM, _MOST_ROOM = 8, 56  # between neighbours
_LATEST_START_FRAME = 8
_FAR_AWAY = 1e4
_LAST_RANK, _MOST_DISORDER = 500, 1500  # a rank is about a weapon's range


def place_armies(field: Field, seed: int) -> None:
    """In facing columns, from orderly (mines, the shortest range, the unarmed) to a jumble."""
    np.random.seed(seed)
    fronts = _between(_NEAREST_FRONTS, _FARTHEST_FRONTS)
    field.progress[0]["leading_side"] = seed % 2
    for side in range(2):
        first, end = rows_of_side(field, side)
        column_units = int(max(_SHORTEST_COLUMN, np.sqrt(2 * (end - first))) * _between(0.4, 2))
        middle, depth = _between(-_MOST_SIDEWAYS, _MOST_SIDEWAYS) / 2, fronts / 2
        disorder = _between(0, 1) ** 2 * _MOST_DISORDER
        room, ranks = _between(_LEAST_ROOM, _MOST_ROOM), np.empty(end - first)
        for row in range(first, end):
            ranks[row - first] = _rank(field, field.units[row]) + _between(0, disorder)
        order = _in_order(ranks) + first
        for start in range(0, len(order), column_units):
            depth += _place_column(field, order[start : start + column_units], middle, depth, room)
    for unit in field.units:
        unit["wake_frame"] = int(_between(0, _LATEST_START_FRAME))
        if unit["inside"] != NOBODY:
            unit["x"], unit["y"] = (
                field.units[unit["inside"]]["x"],
                field.units[unit["inside"]]["y"],
            )


def _between(low: float, high: float) -> float:
    return low + (high - low) * np.random.random()


def _in_order(ranks: Record) -> Record:
    """As `argsort`, which takes Numba seconds to compile."""
    order = np.empty(len(ranks), np.int64)
    for at in range(len(ranks)):
        place = at
        while place and ranks[order[place - 1]] > ranks[at]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = at
    return order


def _rank(field: Field, unit: Record) -> float:
    if unit["role"] == Role.MINE.value:
        return -_FAR_AWAY
    if unit["speed"] == 0 and unit["detection"] < _FAR_AWAY:
        return (
            -1.0
            if field.weapons[unit["weapons"]]["range"] >= 0 or not unit["is_armed"]
            else _LAST_RANK
        )
    reach = -1.0
    for weapon in field.weapons[
        unit["weapons"] : unit["weapons"] + SET_UP + (unit["role"] == Role.ARTILLERY.value)
    ]:
        reach = max(reach, weapon["range"])
    if unit["role"] == Role.MEDIC.value or unit["role"] == Role.TRANSPORT.value:
        return 128.0  # among the Marines
    return reach if unit["threat"] > 0.1 and unit["inside"] == NOBODY else _LAST_RANK


def _place_column(field: Field, rows: Record, middle: float, depth: float, room: float) -> float:
    """Gives the column's thickness."""
    length = widest = 0.0
    for row in rows:
        length += 2 * field.units[row]["radius"] + room
        widest = max(widest, field.units[row]["radius"])
    y = middle - length / 2
    for row in rows:
        unit = field.units[row]
        x = depth + widest + _between(0, room)
        if unit["role"] == Role.MINE.value:
            x -= _between(0, 2 * _MINE_LEAD)
        elif unit["detection"] > _FAR_AWAY:  # a Comsat scans from home
            x, unit["is_cloaked"], unit["is_hidden"] = _FAR_AWAY, True, True
        unit["x"] = x if unit["side"] else -x
        unit["y"] = y + unit["radius"] + _between(0, room)
        y += 2 * unit["radius"] + room
    return 2 * widest + room
