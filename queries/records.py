"""Win rates. They count games, and leave out those whose result is unknown."""

import polars as pl

from comsat.analytics.rates import wilson_interval
from comsat.queries.names import find_player, read_matchup
from comsat.queries.runner import run
from comsat.warehouse.database import PathLike, connect


def standings(
    db: PathLike, *, matchup: str | None = None, duels: bool = False, played_out: bool = False
) -> pl.DataFrame:
    """Every player's record, best first by the low end of the Wilson 95% interval.

    `matchup` is from the player's side, so `TvZ` ranks Terrans. `duels` keeps one-on-one games,
    and `played_out` drops those ended by a crash, time-out or disconnect.
    """
    with connect(db) as connection:
        records = run(
            connection, "standings", duels=duels, played_out=played_out, **read_matchup(matchup)
        )
    ranked = _with_rates(records)
    return ranked.sort("low", "games", descending=True, nulls_last=True, maintain_order=True)


def opponents(
    db: PathLike,
    player: str,
    *,
    matchup: str | None = None,
    duels: bool = False,
    played_out: bool = False,
) -> pl.DataFrame:
    """A player's record against each opponent, most played first.

    `low` and `high` are the Wilson 95% interval. A team game counts against each player of the
    other teams.
    """
    with connect(db) as connection:
        name = find_player(connection, player)
        records = run(
            connection,
            "opponents",
            player=name,
            duels=duels,
            played_out=played_out,
            **read_matchup(matchup),
        )
    return _with_rates(records)


def _with_rates(records: pl.DataFrame) -> pl.DataFrame:
    decided = pl.col("games") - pl.col("unknown")
    counts = records.select("wins", decided).rows()
    intervals = [wilson_interval(wins, games) if games else (None, None) for wins, games in counts]
    bounds = pl.DataFrame(intervals, {"low": pl.Float64, "high": pl.Float64}, orient="row")
    win_rate = pl.when(decided > 0).then(pl.col("wins") / decided)
    return records.with_columns(win_rate=win_rate).hstack(bounds)
