"""Fights: deaths that are near each other in place and time."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Integers, Singles
from comsat.analytics.combat.armies import can_fight
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import Paths
from comsat.broodwar import ITEMS, item_named
from comsat.broodwar.limits import SLOTS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

FIGHT = np.dtype(
    [
        ("frame", "i4"),
        ("end_frame", "i4"),
        ("x", "i4"),
        ("y", "i4"),
        ("lost_value", "f4", SLOTS),  # these are by start slot
        ("lost_workers", "f4", SLOTS),
        ("lost_buildings", "f4", SLOTS),
        ("army_value", "f4", SLOTS),  # the most that was there at once
    ]
)

FIGHTING_ITEMS = tuple(filter(can_fight, ITEMS))
COMSAT_COLUMN = FIGHTING_ITEMS.index(item_named("comsat"))

_COLUMN_COUNT = len(FIGHTING_ITEMS)
_COLUMNS = np.array([FIGHTING_ITEMS.index(item) if can_fight(item) else -1 for item in ITEMS])
_CELL_PIXELS = 128
_LEAST_CHANCE = 0.008
_LEAST_SEED_DEATHS = 0.02  # for a spot to be tried as the middle of a fight
_RADIUS_PIXELS = 400  # a little more than a screen across
_UNPLACED_WEIGHT = 0.2
_LULL_TICKS = 2
_FEWEST_DEATHS = 1.0  # to be a fight, and within each lull to go on

# The deaths that one army is expected to have had in one cell during one tick.
_SPOT = np.dtype(
    [
        ("tick", "i4"),
        ("army", "i4"),
        ("x", "f4"),
        ("y", "f4"),
        ("deaths", "f4"),
        ("placed_deaths", "f4"),  # those of units that had enemies near, and so were likely here
        ("value", "f4"),
        ("workers", "f4"),
        ("buildings", "f4"),
        ("is_taken", "?"),
    ],
    align=True,
)


@kernel
def find_fights(lives: Rows, paths: Paths) -> tuple[Rows, Singles]:
    """The bloodiest place and time is a fight, as far as it reaches. Then the next, and so on.

    With them come the most units that were there at once, by fight, start slot and FIGHTING_ITEMS.
    """
    spots, tick_starts = _spots(lives, paths)
    last_tick, crowding = len(tick_starts) - 2, np.zeros(len(spots))
    for row, spot in enumerate(spots):
        if spot["deaths"] > _LEAST_SEED_DEATHS:
            around = _during(spots, tick_starts, spot["tick"] - 1, spot["tick"] + 1)
            crowding[row] = _gather(around, spot["x"], spot["y"], _RADIUS_PIXELS // 2)[0]
    fights, count = np.zeros(len(spots), FIGHT), 0
    for row in np.argsort(-crowding):
        spot = spots[row]
        if spot["is_taken"] or crowding[row] == 0:
            continue
        around = _during(spots, tick_starts, spot["tick"] - _LULL_TICKS, spot["tick"] + _LULL_TICKS)
        deaths, x, y = _gather(around, spot["x"], spot["y"], _RADIUS_PIXELS)
        if deaths < _FEWEST_DEATHS:
            continue
        first = _reach(spots, tick_starts, spot["tick"], -1, x, y)
        last = _reach(spots, tick_starts, spot["tick"], 1, x, y)
        _, x, y = _gather(_during(spots, tick_starts, first, last), x, y, _RADIUS_PIXELS)
        fight = fights[count]
        fight["frame"], fight["x"], fight["y"] = first * paths.tick_frames, x, y
        fight["end_frame"] = (min(last, last_tick) + 1) * paths.tick_frames - 1
        _take_losses(fight, _during(spots, tick_starts, first - _LULL_TICKS, last + _LULL_TICKS))
        count += 1
    units = np.zeros((count, SLOTS, _COLUMN_COUNT), np.float32)
    for row in range(count):
        _weigh_armies(fights[row], units[row], lives, paths)
    _add_comsats(fights[:count], units, lives)
    return fights[:count], units


def _spots(lives: Rows, paths: Paths) -> tuple[Rows, Integers]:
    moments, most = paths.moments, 0
    for moment in moments:
        most += moment["dies"] > _LEAST_CHANCE
    spots, count = np.zeros(most, _SPOT), 0
    tick_starts = np.zeros(len(paths.tick_starts), np.int32)
    for tick in range(len(tick_starts) - 1):
        for moment in moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]:
            if moment["dies"] > _LEAST_CHANCE:
                life, row = lives[moment["life"]], tick_starts[tick]
                while row < count and not _holds(spots[row], moment, life):
                    row += 1
                count = max(count, row + 1)
                spots[row]["tick"] = tick
                _add_death(spots[row], moment, life)
        tick_starts[tick + 1] = count
    return spots[:count], tick_starts


def _holds(spot: Any, moment: Any, life: Any) -> bool:
    is_near = max(abs(spot["x"] - moment["x"]), abs(spot["y"] - moment["y"])) < _CELL_PIXELS
    return bool(is_near and spot["army"] == life["army"])


def _add_death(spot: Any, moment: Any, life: Any) -> None:
    kind, chance = KINDS[life["item"]], moment["dies"]
    spot["army"] = life["army"]
    spot["deaths"] += chance
    spot["x"] += (moment["x"] - spot["x"]) * chance / spot["deaths"]
    spot["y"] += (moment["y"] - spot["y"]) * chance / spot["deaths"]
    is_placed = moment["is_near_enemy"] and (life["unit"] >= 0 or kind["role"] == Role.BUILDING)
    spot["placed_deaths"] += chance * (1.0 if is_placed else _UNPLACED_WEIGHT)
    spot["value"] += chance * kind["value"]
    spot["workers"] += chance * (kind["role"] == Role.WORKER)
    spot["buildings"] += chance * (kind["role"] == Role.BUILDING)


def _during(spots: Rows, tick_starts: Integers, first_tick: int, last_tick: int) -> Rows:
    end = len(tick_starts) - 1
    return spots[
        tick_starts[min(max(first_tick, 0), end)] : tick_starts[min(max(last_tick + 1, 0), end)]
    ]


def _is_within(place: Any, x: float, y: float, pixels: float) -> bool:
    return bool((place["x"] - x) ** 2 + (place["y"] - y) ** 2 < pixels * pixels)


def _gather(spots: Rows, x: float, y: float, pixels: float) -> tuple[float, float, float]:
    """The deaths around a point that are in no fight yet, and their middle."""
    deaths = x_sum = y_sum = 0.0
    for spot in spots:
        if not spot["is_taken"] and _is_within(spot, x, y, pixels):
            weight = spot["placed_deaths"]
            deaths, x_sum, y_sum = (
                deaths + weight,
                x_sum + weight * spot["x"],
                y_sum + weight * spot["y"],
            )
    return (deaths, x_sum / deaths, y_sum / deaths) if deaths else (0.0, float(x), float(y))


def _reach(spots: Rows, tick_starts: Integers, tick: int, way: int, x: float, y: float) -> int:
    """The last tick of the fight, or with a `way` of -1 the first."""
    deaths, step = 0.0, 1
    while step <= _LULL_TICKS:
        at = tick + way * step
        deaths += _gather(_during(spots, tick_starts, at, at), x, y, _RADIUS_PIXELS)[0]
        if deaths > _FEWEST_DEATHS:
            tick, deaths, step = at, 0.0, 0
        step += 1
    return tick


def _take_losses(fight: Any, spots: Rows) -> None:
    for spot in spots:
        if not spot["is_taken"] and _is_within(spot, fight["x"], fight["y"], _RADIUS_PIXELS):
            spot["is_taken"], army = True, spot["army"]
            fight["lost_value"][army] += spot["value"]
            fight["lost_workers"][army] += spot["workers"]
            fight["lost_buildings"][army] += spot["buildings"]


def _weigh_armies(fight: Any, most_units: Singles, lives: Rows, paths: Paths) -> None:
    """Each unit counts by the chance that it lived."""
    values, units = np.empty(SLOTS), np.empty(SLOTS * _COLUMN_COUNT, np.float32)
    tick_frames = paths.tick_frames
    for tick in range(fight["frame"] // tick_frames, fight["end_frame"] // tick_frames + 1):
        values[:] = 0
        units[:] = 0
        for moment in paths.moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]:
            if _is_within(moment, fight["x"], fight["y"], _RADIUS_PIXELS):
                life = lives[moment["life"]]
                army, column = life["army"], _COLUMNS[life["item"]]
                values[army] += moment["alive"] * KINDS[life["item"]]["army_value"]
                if column >= 0 and _takes_part(life, moment, tick * tick_frames):
                    at = army * _COLUMN_COUNT + column
                    units[at] += moment["alive"]
                    most_units[army, column] = max(most_units[army, column], units[at])
        for army in range(SLOTS):
            fight["army_value"][army] = max(fight["army_value"][army], values[army])


def _takes_part(life: Any, moment: Any, frame: int) -> bool:
    """Not what is unfinished, nor a worker that was not told to attack."""
    is_working = KINDS[life["item"]]["role"] == Role.WORKER and not moment["is_attacking"]
    return bool(life["ready_frame"] <= frame and not is_working)


def _add_comsats(fights: Rows, units: Singles, lives: Rows) -> None:
    """One scans from anywhere, and one is enough."""
    units[:, :, COMSAT_COLUMN] = 0
    for life in lives:
        if _COLUMNS[life["item"]] == COMSAT_COLUMN:
            end_frame = min(life["until_frame"], life["death_frame"])
            for row, fight in enumerate(fights):
                if life["ready_frame"] <= fight["end_frame"] and fight["frame"] < end_frame:
                    units[row, life["army"], COMSAT_COLUMN] = 1
