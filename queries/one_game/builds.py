"""Build orders, in one shape whether they come from the warehouse or straight from a replay."""

from collections.abc import Callable, Sequence

import polars as pl

from comsat.analytics import BuildOrder, build_orders
from comsat.analytics.build_tables import step_table
from comsat.parsers import Replay
from comsat.queries.names import pick_name
from comsat.queries.one_game.facts import game_players, query_game
from comsat.warehouse.storage.database import PathLike


def build_order(
    db: PathLike, game_id: str, *, player: str | None = None, until_frame: int | None = None
) -> pl.DataFrame:
    """A game's rows of `build_steps`, player by player."""
    names = game_players(db, game_id)["name"].to_list()
    return narrow(query_game(db, "one_game/build_order", game_id), names, player, until_frame)


def orders(
    db: PathLike, game_id: str, *, player: str | None = None, until_frame: int | None = None
) -> pl.DataFrame:
    """A game's rows of `orders`: each command to make something, with its verdict."""
    names = game_players(db, game_id)["name"].to_list()
    return narrow(query_game(db, "one_game/orders", game_id), names, player, until_frame)


def replay_build_order(
    replay: Replay, *, player: str | None = None, until_frame: int | None = None
) -> pl.DataFrame:
    """The same rows as `build_order`, with no warehouse."""
    builds = build_orders(replay)
    names = [participant.name for participant in replay.participants]
    return narrow(table_of(builds, step_table), names, player, until_frame)


def table_of(
    builds: Sequence[BuildOrder],
    table: Callable[[Sequence[BuildOrder], pl.DataFrame], pl.DataFrame],
) -> pl.DataFrame:
    owners = [(build.player.name, build.player.slot) for build in builds]
    return table(builds, pl.DataFrame(owners, {"player": pl.String, "slot": pl.Int8}, orient="row"))


def narrow(
    rows: pl.DataFrame, names: list[str], player: str | None, until_frame: int | None
) -> pl.DataFrame:
    if player is not None:
        rows = rows.filter(player=pick_name(player, names, "this game"))
    return rows if until_frame is None else rows.filter(pl.col("frame") <= until_frame)
