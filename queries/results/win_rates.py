"""Win rates. They count games, and leave out those whose result is unknown."""

from typing import Literal, Unpack, get_args

import polars as pl

from comsat.analytics.rates import wilson_interval
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters, with_tallies
from comsat.queries.meetings import resolve_names
from comsat.queries.names import find_player
from comsat.queries.results.ratings import pair_records, rating_table
from comsat.queries.session import ask, read_session, run
from comsat.queries.which_game import for_game
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import Connection, PathLike

NamedBy = Literal["opening", "strategy"]

_DRAWS = pl.col("games") - pl.col("wins") - pl.col("losses") - pl.col("unknown")


def standings(
    db: PathLike, *, game: Game | None = None, **filters: Unpack[Filters]
) -> pl.DataFrame:
    """Every player's record, best first by the low end of the Wilson 95% interval.

    `rating` is on the Elo scale, from one-on-one games, and allows for who was met.
    """
    with read_session(for_game(db, game)) as connection:
        ranked = ranked_records(connection, filters)
        ratings = rating_table(pair_records(connection, filters))
    return ranked.join(ratings, "player", "left", maintain_order="left")


def ranked_records(connection: Connection, filters: Filters) -> pl.DataFrame:
    """The standings without their ratings."""
    records = with_rates(run(connection, "results/standings", **with_tallies(filters)))
    return records.sort("low", "games", descending=True, nulls_last=True, maintain_order=True)


def opponents(
    db: PathLike, player: str, *, game: Game | None = None, **filters: Unpack[Filters]
) -> pl.DataFrame:
    """A player's record against each opponent, most played first.

    `low` and `high` are the Wilson 95% interval. A team game counts against each player of the
    other teams. `only_totals` marks a record that is a bot's running total, with no single games.
    """
    with read_session(for_game(db, game)) as connection:
        name = find_player(connection, player)
        return with_rates(
            run(connection, "results/opponents", player=name, **with_tallies(filters))
        )


def openings(
    db: PathLike,
    player: str | None = None,
    opponent: str | None = None,
    *,
    by: NamedBy = "opening",
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """The record of each opening or strategy in one-on-one games, most played first.

    `named_by` is `Comsat` for a name that is inferred from builds, `bot` for the word of a bot's
    own record or of a table of results, or `both`. A strategy is always Comsat's.
    """
    if by not in get_args(NamedBy):
        raise QueryError("Openings are listed by opening or by strategy.")
    with read_session(db) as connection:
        names = resolve_names(connection, player, opponent)
        counts = run(connection, "results/opening_records", by=by, **names, **parameters(filters))
    counts = counts.rename({"name": by})
    own = pl.col("is_own_word")
    whose = pl.when(own.all()).then(pl.lit("bot")).when(own.any()).then(pl.lit("both"))
    namers = counts.group_by(by).agg(named_by=whose.otherwise(pl.lit("Comsat")))
    return records_by(counts, by, games=pl.col("games")).join(namers, by, maintain_order="left")


def opening_counts(
    connection: Connection, player: str | None, opponent: str | None, filters: Filters
) -> pl.DataFrame:
    return run(
        connection,
        "results/openings",
        **resolve_names(connection, player, opponent),
        **parameters(filters),
    )


def records_by(rows: pl.DataFrame, *columns: str, games: pl.Expr | None = None) -> pl.DataFrame:
    """Rows that have a `result`, as a record for each group, most played first.

    Each row is one game, unless `games` says how many.
    """
    rows = rows.select(*columns, "result", games=pl.lit(1, pl.Int64) if games is None else games)
    counts = rows.group_by(columns).agg(
        pl.col("games").sum(),
        **{
            name: (pl.col("games") * (pl.col("result") == word)).sum()
            for name, word in {"wins": "win", "losses": "loss", "unknown": "unknown"}.items()
        },
    )
    return with_rates(counts.sort(-pl.col("games"), *columns)).with_columns(draws=_DRAWS)


def with_rates(records: pl.DataFrame) -> pl.DataFrame:
    decided = pl.col("games") - pl.col("unknown")
    counts = records.select("wins", decided).rows()
    intervals = [wilson_interval(wins, games) if games else (None, None) for wins, games in counts]
    bounds = pl.DataFrame(intervals, {"low": pl.Float64, "high": pl.Float64}, orient="row")
    win_rate = pl.when(decided > 0).then(pl.col("wins") / decided)
    return records.with_columns(win_rate=win_rate).hstack(bounds)


def race_balance(db: PathLike, **filters: Unpack[Filters]) -> pl.DataFrame:
    """The record of the first race in each one-on-one `matchup` of two races."""
    records = ask(db, "results/race_balance", **parameters(filters))
    return with_rates(records).with_columns(draws=_DRAWS)
