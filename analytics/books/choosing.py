"""The most typical game of an opening, and whether two builds really differ."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from comsat.analytics.arrays import Floats
from comsat.broodwar import ITEMS, Item, Kind, parse_time

_FAR_FRAMES = parse_time("1:30")  # further off than this is just different
_UNIT_WEIGHT = 0.25  # buildings and research make an opening, while units follow the game
_FLAW_PENALTY_FRAMES = parse_time("1:00")
_UNITS = [item.name for item in ITEMS if item.kind is Kind.UNIT]

_CANCELLED = pl.col("cancel_frame").is_not_null()
_LOST_UNITS = ((pl.col("supply").diff() < -1) & (pl.col("game").diff() == 0)).fill_null(False)
_FLAWS = _LOST_UNITS.cast(int) + (_CANCELLED | (pl.col("confidence") < 0.6))


def with_comparison_columns(steps: pl.DataFrame) -> pl.DataFrame:
    """Add what `frames_from_typical` reads to ordered steps, whose `game` numbers the games."""
    item = pl.struct("name", "level").hash()
    nth = (~_CANCELLED).cum_sum().over("game", item)
    return steps.with_columns(
        flaws=_FLAWS,
        nth_item=item + nth,  # the same for the second Gateway of every game
        is_unit=pl.col("name").is_in(_UNITS),
        started=~_CANCELLED,
    )


def frames_from_typical(steps: pl.DataFrame, until_frame: int) -> Floats:
    """How far each game's steps lie from the median game's, plus a penalty for each flaw."""
    games = steps["game"].to_numpy() - steps["game"][0]
    flaws = np.bincount(games, steps["flaws"].to_numpy())
    started = steps["started"].to_numpy()
    items, frames, units = (
        steps[name].to_numpy()[started] for name in ("nth_item", "frame", "is_unit")
    )
    _, firsts, items = np.unique(items, return_index=True, return_inverse=True)
    starts = np.full((len(flaws), len(firsts)), until_frame + _FAR_FRAMES // 2)  # never
    starts[games[started], items] = frames
    gaps = np.minimum(abs(starts - np.median(starts, axis=0)), _FAR_FRAMES)
    weights = np.where(units[firsts], _UNIT_WEIGHT, 1)
    return np.asarray(gaps @ weights + _FLAW_PENALTY_FRAMES * flaws)


def build_signature(items: Sequence[Item]) -> tuple[str, ...]:
    """What makes a build the one it is: its buildings and research in order, without supply.

    It begins with the number of units before the first of those, which tells 9 Pool from 12 Pool.
    """
    is_key = [item.kind is not Kind.UNIT and item.provides_halves != 16 for item in items]
    lead = is_key.index(True) if any(is_key) else 0
    return str(lead), *(item.name for item, key in zip(items, is_key, strict=True) if key)
