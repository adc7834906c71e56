"""When opponents take gas, and whether stealing it pays."""

from typing import Any, Unpack

import polars as pl

from comsat.analytics.scouting.forecast import forecast_plans
from comsat.analytics.scouting.stealing import StealAdvice, StealRecord, advise_steal
from comsat.broodwar import parse_time
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import matchup_column, meetings, query_meetings
from comsat.queries.scouting.prediction import likely_plans
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike

_EVENTS = {
    "refinery started": "refinery_frame",
    "refinery finished": "refinery_complete_frame",
    "gas gathered": "gathered_frame",
    "gas spent": "spent_frame",
    "gas seen spent": "seen_spent_frame",
}
_TOO_SHORT_FRAME = parse_time("3:00")  # to show that a player goes without gas
_SHOWS_GAS_HABIT = ~pl.col("gasless") | (
    pl.col("gasless") & (pl.col("end_frame") >= _TOO_SHORT_FRAME)
)
_FACTS = (
    *("player", "opponent", "race", "opponent_race", "result", "end_frame"),
    *("has_build", "steps_id", "steps_slot"),
)
_RUSHES = ("Worker rush", "Fast rush")
_NEAR_RUSH_CHANCE = 0.2  # the advice heeds a chance of a half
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
    with read_session(db) as connection:
        met = meetings(connection, player, opponent, filters, showing="gas", facts=_FACTS)
        found = query_meetings(connection, "scouting/gas_games", met)
    return met[found["meeting"]].select(
        *("game_id", "played_at", "player", "opponent", matchup_column(), "result", "end_frame"),
        *found.drop("meeting"),
        opponent_slot="slot",
    )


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
    games = gas_games(db, opponent, player=player, **filters)
    if opponent is None and player is None:
        games = games.with_columns(opponent=pl.lit(None, pl.String))
    return gas_summary(games)


def gas_summary(games: pl.DataFrame) -> pl.DataFrame:
    """What `gas` makes of rows of `gas_games`."""
    games = games.filter(_SHOWS_GAS_HABIT)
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
    with read_session(db) as connection:
        games = gas_games(db, opponent, player=player, **filters)
        rushes = _rush_chances(db, connection, player, opponent, filters)
    keys = ["opponent", "matchup"]
    groups = rushes.join(games.group_by(keys).agg(**_steal_facts()), keys, "left").sort(keys)
    rows = [_steals(group) for group in groups.iter_rows(named=True)]
    return pl.DataFrame(rows, _STEALS)


def usual_steal_advice(steals: pl.DataFrame) -> StealAdvice:
    """Of the rows of `gas_steals`, the advice for the matchup with the most games."""
    matchup, verdict, reason = steals.sort("games").select("matchup", "advice", "reason").row(-1)
    if steals.height > 1:
        reason = f"In {matchup}, the most played: {reason}"
    return StealAdvice(verdict, reason)


def gas_subsets(games: pl.DataFrame) -> pl.DataFrame:
    """Rows of `gas_games`, once for each `subset` that `gas` or `gas_steals` counts them in."""
    tried = pl.col("steal_tried").fill_null(False)
    tests = {
        "gasless": pl.col("gasless") & _SHOWS_GAS_HABIT,
        "steal tried": tried,
        "steal not tried": ~tried,
        "steal built": pl.col("steal_built"),
        "their steal tried": pl.col("their_steal_tried"),
    }
    rows = games.lazy()
    events = (
        rows.filter(_SHOWS_GAS_HABIT)
        .with_columns(subset=pl.lit(event), frame=column)
        .drop_nulls("frame")
        for event, column in _EVENTS.items()
    )
    others = (rows.filter(test).with_columns(subset=pl.lit(name)) for name, test in tests.items())
    return pl.concat([*events, *others], how="diagonal_relaxed").collect()


def _rush_chances(
    db: PathLike, connection: Connection, player: str | None, opponent: str | None, filters: Filters
) -> pl.DataFrame:
    """A row for each opponent in each matchup of which more than results are known."""
    if opponent is None and player is None:  # bare results may be millions
        others = run(connection, "scouting/unplanned_matchups", **parameters(filters))
        needed = [*others.columns, "plan"]
        planned = meetings(connection, None, None, filters, showing="plan", facts=needed)
        met = pl.concat([planned[needed], others], how="diagonal")
    else:
        met = meetings(connection, player, opponent, filters, showing="anything")
    groups = met.group_by("opponent", matchup_column()).agg(pl.col("plan").drop_nulls())

    def chance(name: str, matchup: str, plans: list[str]) -> float:
        """That of `likely_plans`, which takes queries. It is asked only where a rush is near."""
        own = forecast_plans(plans)
        if (rough := sum(own.get(plan, 0.0) for plan in _RUSHES)) < _NEAR_RUSH_CHANCE:
            return rough
        narrow = filters if "?" in matchup else filters | {"matchup": matchup}
        likely = likely_plans(db, name, player, narrow)
        return float(likely.filter(pl.col("plan").is_in(_RUSHES))["probability"].sum())

    chances = [chance(*group) for group in groups.rows()]
    return groups.drop("plan").with_columns(rush_chance=pl.Series(chances, dtype=pl.Float64))


def _steal_facts() -> dict[str, pl.Expr]:
    tried, robbed = (pl.col(name).fill_null(False) for name in ("steal_tried", "steal_built"))
    won, lost = (pl.col("result") == result for result in ("win", "loss"))
    left_alone = ~robbed & _SHOWS_GAS_HABIT

    def median(column: str, among: pl.Expr) -> pl.Expr:
        return pl.col(column).filter(among).median().round().cast(pl.Int64)

    # Each kind of time is set only against its own kind.
    delays = (
        median(column, robbed) - median(column, left_alone)
        for column in ("refinery_frame", "seen_spent_frame")
    )
    return {
        "games": pl.len(),
        "tries": tried.sum(),
        "successes": robbed.sum(),
        "wins_with": (tried & won).sum(),
        "losses_with": (tried & lost).sum(),
        "wins_without": (~tried & won).sum(),
        "losses_without": (~tried & lost).sum(),
        "lived_frames": median("steal_lived_frames", robbed),
        "delay_frames": pl.coalesce(delays),
        "their_tries": pl.col("their_steal_tried").sum(),
        "gasless": pl.col("gasless").filter(left_alone).mean(),
        "refinery_frame": median("refinery_frame", left_alone),
        "spent_frame": pl.coalesce(
            median(column, left_alone) for column in ("spent_frame", "seen_spent_frame")
        ),
    }


def _steals(group: dict[str, Any]) -> dict[str, Any]:
    counts = {name: group[name] or 0 for name in ("games", *StealRecord._fields, "their_tries")}
    record = StealRecord(*(counts[name] for name in StealRecord._fields))
    habits = (group[name] for name in ("rush_chance", "gasless", "spent_frame", "refinery_frame"))
    advice = advise_steal(record, *habits)
    rates = {
        "win_rate_with": _rate(record.wins_with, record.losses_with),
        "win_rate_without": _rate(record.wins_without, record.losses_without),
    }
    return group | counts | rates | {"advice": advice.verdict, "reason": advice.reason}


def _rate(wins: int, losses: int) -> float | None:
    return wins / (wins + losses) if wins + losses else None
