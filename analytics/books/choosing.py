"""The most typical game of an opening, and whether two builds really differ."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from comsat.analytics.arrays import Floats
from comsat.broodwar import ITEMS, Item, Kind, parse_time

_FAR_FRAMES = parse_time("1:30")  # further off than this is just different
_UNIT_WEIGHT = 0.25  # buildings and research make an opening, while units follow the game
_BLEMISH_FRAMES = parse_time("1:00")
_UNITS = [item.name for item in ITEMS if item.kind is Kind.UNIT]

_CANCELLED = pl.col("cancel_frame").is_not_null()
_LOST_UNITS = ((pl.col("supply").diff() < -1) & (pl.col("game").diff() == 0)).fill_null(False)
_BLEMISHES = _LOST_UNITS.cast(int) + (_CANCELLED | (pl.col("confidence") < 0.6))


def oddness(steps: pl.DataFrame, until_frame: int) -> Floats:
    """How far each game's steps lie from the median game's, with a charge for each blemish.

    `steps` is a step table, in order, in which `game` numbers the games from 0.
    """
    blemishes = np.bincount(
        steps["game"].to_numpy(), steps.select(_BLEMISHES).to_series().to_numpy()
    )
    nth = pl.col("frame").cum_count().over("game", "name", "level")
    thing, is_unit = pl.struct("name", "level", nth).hash(), pl.col("name").is_in(_UNITS)
    started = steps.filter(~_CANCELLED).select("game", thing, "frame", is_unit=is_unit)
    games, things, frames, units = (column.to_numpy() for column in started)
    _, firsts, things = np.unique(things, return_index=True, return_inverse=True)
    starts = np.full((len(blemishes), len(firsts)), until_frame + _FAR_FRAMES // 2)  # never
    starts[games, things] = frames
    gaps = np.minimum(abs(starts - np.median(starts, axis=0)), _FAR_FRAMES)
    return np.asarray(gaps @ np.where(units[firsts], _UNIT_WEIGHT, 1) + _BLEMISH_FRAMES * blemishes)


def skeleton(items: Sequence[Item]) -> tuple[str, ...]:
    """What makes a build the one it is: its buildings and research in order, without supply.

    It begins with the number of units before the first of those, which tells 9 Pool from 12 Pool.
    """
    is_bone = [item.kind is not Kind.UNIT and item.provides_halves != 16 for item in items]
    lead = is_bone.index(True) if any(is_bone) else 0
    return str(lead), *(item.name for item, bone in zip(items, is_bone, strict=True) if bone)
