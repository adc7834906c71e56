"""`comsat standings`."""

from comsat import queries
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption, GameOption
from comsat.cli.common.output import print_frame
from comsat.queries import Filters


@filtered
def standings(
    filters: Filters,
    game: GameOption = "broodwar",
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Rank the players by the low end of their win rate's 95% interval.

    Example: comsat standings --duels
    """
    rows = queries.standings(db, game=game, **filters)
    if output is Format.TABLE and rows["rating_group"].drop_nulls().n_unique() < 2:
        rows = rows.drop("rating_group")
    print_frame(rows, output, sparse=game == "planetwars")
