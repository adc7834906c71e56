"""Players' ratings, and whether one has got better."""

from typing import Unpack

import numpy as np
import polars as pl

from comsat.analytics.metagame.ratings import Ratings, rate
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, read_day, with_tallies
from comsat.queries.meetings import SCORE, meetings
from comsat.queries.names import find_player
from comsat.queries.session import read_session, run
from comsat.queries.which_game import for_game
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import Connection, PathLike

_PERIODS = ("before", "after")


def pair_records(connection: Connection, filters: Filters) -> pl.DataFrame:
    return run(connection, "results/pairs", **with_tallies(filters))


def rating_table(pairs: pl.DataFrame) -> pl.DataFrame:
    names, fitted = _fit(pairs)
    ends = {"rating": 0, "rating_low": -1, "rating_high": 1}
    columns = {
        name: np.round(fitted.ratings + side * fitted.margins) for name, side in ends.items()
    }
    return pl.DataFrame({"player": names, **columns, "rating_group": fitted.groups}).cast(
        dict.fromkeys(ends, pl.Int32)
    )


def _fit(pairs: pl.DataFrame) -> tuple[pl.Series, Ratings]:
    names = pl.concat([pairs["player"], pairs["opponent"]]).unique().sort()
    ones, others = (
        names.search_sorted(pairs[side]).to_numpy().astype(np.int64)
        for side in ("player", "opponent")
    )
    return names, rate(
        ones, others, pairs["wins"].to_numpy(), pairs["games"].to_numpy(), len(names)
    )


def progress(
    db: PathLike,
    player: str,
    at: int | str,
    *,
    game: Game | None = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """One row that sets a player's games before `at` against those from then on.

    `at` is a day, or the number of the first game of the new version, from 1. The player is rated
    once for each period, so `change` allows for who was met. `verdict` is better, worse or unclear.
    """
    with read_session(for_game(db, game)) as connection:
        name = find_player(connection, player)
        games = meetings(connection, name, None, filters).filter("duel")
        pairs = pair_records(connection, filters)
    games = games.with_columns(after=_is_after(at)).filter(pl.col("opponent") != name)
    games = games.with_columns(wins=SCORE).drop_nulls(["after", "wins"])
    periods = [games.filter(after=after) for after in (False, True)]
    for period, some in zip(_PERIODS, periods, strict=True):
        if some.is_empty():
            raise QueryError(f"{name} has no decided one-on-one game {period} {at}.")
    # No name has a line break.
    split = [
        some.group_by("opponent").agg(
            pl.col("wins").sum(), games=pl.len(), player=pl.lit(f"\n{period}")
        )
        for period, some in zip(_PERIODS, periods, strict=True)
    ]
    rest = pairs.filter(pl.col("player") != name, pl.col("opponent") != name)
    names, fitted = _fit(pl.concat([rest, *split], how="diagonal_relaxed").sort(pl.all()))
    before, after = (names.search_sorted(f"\n{period}") for period in _PERIODS)
    change, margin = fitted.gap(after, before)
    row: dict[str, object] = {"player": name}
    for period, some, number in zip(_PERIODS, periods, (before, after), strict=True):
        met = fitted.ratings[names.search_sorted(some["opponent"]).to_numpy()]
        row |= {
            f"games_{period}": some.height,
            f"win_rate_{period}": some["wins"].mean(),
            f"opponent_rating_{period}": round(met.mean()),
            f"rating_{period}": round(fitted.ratings[number]),
        }
    verdict = "unclear" if abs(change) <= margin else "better" if change > 0 else "worse"
    ends = {"change": change, "change_low": change - margin, "change_high": change + margin}
    return pl.DataFrame([row | {k: round(v) for k, v in ends.items()} | {"verdict": verdict}])


def _is_after(at: int | str) -> pl.Expr:
    if str(at).isdecimal() and len(str(at)) < 8:
        return pl.int_range(1, pl.len() + 1) >= int(at)
    return pl.col("played_at").dt.date() >= read_day(str(at))
