"""How often an opponent uses each plan, and how well the records foresaw it."""

from typing import Unpack

import polars as pl

from comsat.queries.filters import Filters
from comsat.queries.meetings import matchup_column, meetings
from comsat.queries.results.win_rates import records_by
from comsat.queries.session import read_session
from comsat.warehouse.storage.database import PathLike

_PLANS = "plan", "predicted_plan", "recognised_plan", "plan_why"
_FACTS = "player", "opponent", "race", "opponent_race", "result", "opponent_strategy", *_PLANS


def plan_games(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """The opponent's plan in each game, with its evidence and their `strategy`, oldest first."""
    with read_session(db) as connection:
        met = meetings(connection, player, opponent, filters, showing="plan", facts=_FACTS)
    return met.drop_nulls("plan").select(
        "game_id",
        "played_at",
        "player",
        "opponent",
        matchup_column(),
        "result",
        *_PLANS,
        strategy="opponent_strategy",
    )


def plans(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Each opponent's plans, with their `share` and the record of those who faced them.

    Without an `opponent` or a `player`, everyone is pooled. `recognised_as` has the words of bots
    that call the plan something else, and `usually` is the commonest strategy behind it.
    """
    games = plan_games(db, opponent, player=player, **filters)
    if opponent is None and player is None:
        games = games.with_columns(opponent=pl.lit(None, pl.String))
    keys, words = ["opponent", "plan"], pl.col("recognised_plan")
    is_translated = pl.col("plan_why").str.ends_with(words) & (words != pl.col("plan"))
    called = games.filter(is_translated).group_by(keys).agg(recognised_as=words.unique().sort())
    rows = (
        records_by(games, *keys)
        .join(called, keys, "left", nulls_equal=True, maintain_order="left")
        .with_columns(pl.col("recognised_as").list.join(", "))
        .sort("opponent", maintain_order=True)
    )
    commonest = pl.col("strategy").drop_nulls().mode().min()
    usual = games.group_by(keys).agg(usually=commonest)
    rows = rows.join(usual, keys, "left", nulls_equal=True, maintain_order="left")
    share = pl.col("games") / pl.col("games").sum().over("opponent")
    return rows.insert_column(3, share.alias("share"))


def plan_predictions(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """From bots' records: how often each predicted plan met each recognised one."""
    games = plan_games(db, opponent, player=player, **filters)
    columns = "predicted_plan", "recognised_plan"
    return records_by(games.drop_nulls(columns), *columns)
