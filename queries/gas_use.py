"""When opponents take gas, and whether stealing it pays."""

from typing import Any, Unpack

import polars as pl

from comsat.analytics.scouting.forecast import forecast_plans
from comsat.analytics.scouting.stealing import StealAdvice, StealRecord, advise_steal
from comsat.broodwar import parse_time
from comsat.queries.filters import Filters
from comsat.queries.meetings import about, matchup_column, meetings
from comsat.queries.runner import run, steady
from comsat.warehouse.database import Connection, PathLike

_EVENTS = {
    "refinery started": "refinery_frame",
    "refinery finished": "refinery_complete_frame",
    "gas gathered": "gathered_frame",
    "gas spent": "spent_frame",
    "gas seen spent": "seen_spent_frame",
}
_TOO_SHORT_FRAME = parse_time("3:00")  # to show that a player goes without gas
_TELLING = ~pl.col("gasless") | (pl.col("gasless") & (pl.col("end_frame") >= _TOO_SHORT_FRAME))
_RUSHES = ("Worker rush", "Fast rush")
_STEALS = {
    **dict.fromkeys(("opponent", "matchup"), pl.String),
    **dict.fromkeys(("games", *StealRecord._fields), pl.Int64),
    **dict.fromkeys(("win_rate_with", "win_rate_without"), pl.Float64),
    **dict.fromkeys(("lived_frames", "delay_frames", "their_tries"), pl.Int64),
    **dict.fromkeys(("advice", "reason"), pl.String),
}


def gas_games(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """The opponent's gas in each game, and whether the player tried to steal it."""
    with steady(db) as connection:
        games = _gas_of(connection, player, opponent, filters)
    return games.insert_column(4, matchup_column()).drop("race", "opponent_race")


def gas(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """The earliest and the quartiles of each gas event, by opponent and matchup.

    Without an `opponent` or a `player`, everyone is pooled by matchup. `count` is the games in
    which the event came, `gasless` the share without gas, and `usually` the first purchase.
    """
    with steady(db) as connection:
        met = meetings(connection, player, opponent, filters, showing="gas")
        rows = run(connection, "gas_rows", met)
    games = met.join(rows, ["game_id", "slot"]).with_columns(matchup_column())
    if opponent is None and player is None:
        games = games.with_columns(opponent=pl.lit(None, pl.String))
    return gas_summary(games)


def gas_summary(games: pl.DataFrame) -> pl.DataFrame:
    """What `gas` makes of rows of `gas_games`."""
    games = games.filter(_TELLING)
    purchase = pl.col("spent_on").drop_nulls().mode().min()
    summaries = [
        games.group_by("opponent", "matchup").agg(
            event=pl.lit(event),
            games=pl.len(),
            count=frames.count(),
            earliest_frame=frames.min(),
            q1_frame=frames.quantile(0.25, "linear").round().cast(pl.Int32),
            median_frame=frames.median().round().cast(pl.Int32),
            q3_frame=frames.quantile(0.75, "linear").round().cast(pl.Int32),
            gasless=pl.col("gasless").mean(),
            usually=purchase if column == "spent_frame" else pl.lit(None, pl.String),
        )
        for event, column in _EVENTS.items()
        for frames in [pl.col(column)]
    ]
    never = (pl.col("gasless") == 1) & (pl.col("event") == next(iter(_EVENTS)))
    rows = pl.concat(summaries).filter((pl.col("count") > 0) | never)
    return rows.sort("opponent", "matchup", maintain_order=True)


def gas_steals(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Steals against each opponent in each matchup, and the `advice` with its `reason`.

    `lived_frames` is the building's median life. `delay_frames` is how much later the opponent's
    gas came after a steal than without one.
    """
    with steady(db) as connection:
        met = meetings(connection, player, opponent, filters, showing="anything")
        games = _gas_of(connection, player, opponent, filters).with_columns(matchup_column())
    groups = met.with_columns(matchup_column()).partition_by("opponent", "matchup", as_dict=True)
    gas_groups = games.partition_by("opponent", "matchup", as_dict=True)
    rows = [
        (*key, *_steals(gas_groups.get(key, games.clear()), group["plan"].drop_nulls().to_list()))
        for key, group in sorted(groups.items())
    ]
    return pl.DataFrame(rows, _STEALS, orient="row")


def usual_steal_advice(steals: pl.DataFrame) -> StealAdvice:
    """Of the rows of `gas_steals`, the advice for the matchup with the most games."""
    return StealAdvice(*steals.sort("games").select("advice", "reason").row(-1))


def gas_subsets(games: pl.DataFrame) -> pl.DataFrame:
    """Rows of `gas_games`, once for each `subset` that `gas` or `gas_steals` counts them in."""
    tried = pl.col("steal_tried").fill_null(False)
    tests = {
        "gasless": pl.col("gasless") & _TELLING,
        "steal tried": tried,
        "steal not tried": ~tried,
        "steal built": pl.col("steal_built"),
        "their steal tried": pl.col("their_steal_tried"),
    }
    rows = games.lazy()
    events = (
        rows.filter(_TELLING).with_columns(subset=pl.lit(event), frame=column).drop_nulls("frame")
        for event, column in _EVENTS.items()
    )
    others = (rows.filter(test).with_columns(subset=pl.lit(name)) for name, test in tests.items())
    return pl.concat([*events, *others], how="diagonal_relaxed").collect()


def _gas_of(
    connection: Connection, player: str | None, opponent: str | None, filters: Filters
) -> pl.DataFrame:
    met = meetings(connection, player, opponent, filters, showing="gas")
    game_ids = met["game_id"].unique().sort().to_list() or [""]  # an empty list has no type
    return about(connection, "gas_games", met, game_ids=game_ids)


def _steals(games: pl.DataFrame, plans: list[str]) -> tuple[Any, ...]:
    tried = games.filter("steal_tried")
    untried = games.filter(~pl.col("steal_tried").fill_null(False))
    robbed = games.filter("steal_built")
    left_alone = games.filter(~pl.col("steal_built").fill_null(False), _TELLING)
    results = [some.filter(result=r).height for some in (tried, untried) for r in ("win", "loss")]
    record = StealRecord(tried.height, robbed.height, *results)
    # Each kind of time is set only against its own kind.
    delays = [
        after - usual
        for column in ("refinery_frame", "seen_spent_frame")
        if (after := _median(robbed[column])) and (usual := _median(left_alone[column]))
    ]
    chances = forecast_plans(plans)
    advice = advise_steal(
        record,
        sum(chances.get(plan, 0) for plan in _RUSHES),
        left_alone.select(pl.col("gasless").mean()).item(),
        _median(left_alone["spent_frame"]) or _median(left_alone["seen_spent_frame"]),
    )
    rates = [won / (won + lost) if won + lost else None for won, lost in (results[:2], results[2:])]
    lived, theirs = _median(robbed["steal_lived_frames"]), games["their_steal_tried"].sum()
    return games.height, *record, *rates, lived, next(iter(delays), None), theirs, *advice


def _median(frames: pl.Series) -> int | None:
    median = frames.median()
    return round(median) if isinstance(median, float) else None
