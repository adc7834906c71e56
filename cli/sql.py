"""`comsat sql`."""

from typing import TYPE_CHECKING, Annotated

import typer

from comsat import queries
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import print_frame

if TYPE_CHECKING:
    import polars as pl


def sql(
    query: Annotated[str, typer.Argument(help="One read-only query, in DuckDB's dialect.")],
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Run your own SQL on games, players, build_steps and the other tables of the manual.

    Example: comsat sql "SELECT map, count(*) AS games FROM games GROUP BY map"
    """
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
