"""`comsat standings`."""

from typing import TYPE_CHECKING

from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import print_frame

if TYPE_CHECKING:
    from comsat.queries import Filters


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
