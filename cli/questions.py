"""The commands that ask the warehouse a question and print the rows."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from comsat.cli.filtering import filtered
from comsat.cli.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.output import note, print_frame

if TYPE_CHECKING:
    import polars as pl

    from comsat.queries import Filters

_SCREEN_GAMES = 1000


@filtered
def games(
    filters: "Filters",
    player: Annotated[str | None, typer.Option(help="Only this player's games.")] = None,
    opponent: Annotated[str | None, typer.Option(help="Only games against this player.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=2**31,
            metavar="N",
            help="Only the newest. A table on a terminal stops at 1,000 without it.",
        ),
    ] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """List games, newest first.

    Example: comsat games --player Ironclad --matchup TvZ
    """
    from comsat import queries

    on_screen = limit is None and output is Format.TABLE and sys.stdout.isatty()
    limit = _SCREEN_GAMES + 1 if on_screen else limit
    rows = queries.games(db, player=player, opponent=opponent, limit=limit, **filters)
    if output is Format.TABLE:
        rows = rows.drop("result" if player is None else "winner", "has_replay")
    print_frame(rows.head(_SCREEN_GAMES) if on_screen else rows, output)
    if on_screen and rows.height > _SCREEN_GAMES:
        note(f"These are the newest {_SCREEN_GAMES:,}. For more, give --limit or write to a file.")


@filtered
def standings(
    filters: "Filters",
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Rank the players by the low end of their win rate's 95% interval.

    Example: comsat standings --duels
    """
    from comsat import queries

    rows = queries.standings(db, **filters)
    if output is Format.TABLE and rows["rating_group"].drop_nulls().n_unique() < 2:
        rows = rows.drop("rating_group")
    print_frame(rows, output)


@filtered
def opponents(
    filters: "Filters",
    player: Annotated[str, typer.Option(help="Whose record to show.")],
    worst_first: Annotated[
        bool, typer.Option("--worst-first", help="Sort by win rate, not by games.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show a player's win rate against each opponent, with its 95% interval.

    Example: comsat opponents --player Ironclad
    """
    from comsat import queries

    rows = queries.opponents(db, player, **filters)
    if worst_first:
        rows = rows.sort("win_rate", "high", "opponent", nulls_last=True)
    print_frame(rows.drop("only_totals") if output is Format.TABLE else rows, output)


def conflicts(db: Db = DEFAULT_DB, output: FormatOption = Format.TABLE) -> None:
    """List the games whose sources disagree, and those that may be counted twice.

    Example: comsat conflicts --format csv
    """
    from comsat import queries

    print_frame(queries.conflicts(db), output)


def sql(
    query: Annotated[str, typer.Argument(help="One read-only query, in DuckDB's dialect.")],
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Run your own SQL on games, players, build_steps and the other tables of the manual.

    Example: comsat sql "SELECT map, count(*) AS games FROM games GROUP BY map"
    """
    from comsat import queries

    answer = queries.sql(db, query)
    for column in answer:
        if _has_far_date(column):
            raise queries.QueryError(
                f"The column '{column.name}' has a date outside the years 1 to 9999. "
                "Select it as text, with ::VARCHAR."
            )
    print_frame(answer, output, raw=True)


def _has_far_date(column: "pl.Series") -> bool:
    """DuckDB has dates before year 1, after 9999 and at infinity. Python has none of them."""
    import polars as pl

    if column.dtype == pl.Struct:
        return any(map(_has_far_date, column.struct.unnest()))
    if column.dtype == pl.Map:
        return _has_far_date(column.map.entries())
    if column.dtype in (pl.List, pl.Array):
        return _has_far_date(column.explode())
    is_dated = column.dtype in (pl.Date, pl.Datetime)
    return is_dated and column.dt.year().is_between(1, 9999).sum() < column.count()
