"""Build orders, in one shape whether they come from the warehouse or straight from a replay."""

import numpy as np
import polars as pl

from comsat.analytics import build_orders
from comsat.analytics.build_tables import step_table
from comsat.analytics.builds import STEP
from comsat.parsers import Replay
from comsat.queries.game_search import about_game, game_players
from comsat.queries.names import pick_name
from comsat.warehouse.database import PathLike


def build_order(
    db: PathLike, game_id: str, *, player: str | None = None, until_frame: int | None = None
) -> pl.DataFrame:
    """A game's rows of `build_steps`, player by player."""
    names = game_players(db, game_id)["name"].to_list()
    return _narrow(about_game(db, "build_order", game_id), names, player, until_frame)


def replay_build_order(
    replay: Replay, *, player: str | None = None, until_frame: int | None = None
) -> pl.DataFrame:
    """The same rows as `build_order`, with no warehouse."""
    builds = build_orders(replay)
    tables = [
        step_table(rows).select(
            pl.lit(name).alias("player"),
            pl.lit(slot, pl.Int8).alias("slot"),
            pl.int_range(1, pl.len() + 1, dtype=pl.Int32).alias("step"),
            pl.all(),
        )
        for name, slot, rows in [(b.player.name, b.player.slot, b.step_rows) for b in builds]
        or [("", 0, np.empty(0, STEP))]
    ]
    return _narrow(pl.concat(tables), [b.player.name for b in builds], player, until_frame)


def _narrow(
    rows: pl.DataFrame, names: list[str], player: str | None, until_frame: int | None
) -> pl.DataFrame:
    if player is not None:
        rows = rows.filter(player=pick_name(player, names, "this game"))
    return rows if until_frame is None else rows.filter(pl.col("frame") <= until_frame)
