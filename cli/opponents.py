"""`comsat opponents`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption, GameOption
from comsat.cli.common.output import print_frame
from comsat.queries import Filters


@filtered
def opponents(
    filters: Filters,
    player: Annotated[str, typer.Option(help="Whose record to show.")],
    worst_first: Annotated[
        bool, typer.Option("--worst-first", help="Sort by win rate, not by games.")
    ] = False,
    game: GameOption = "broodwar",
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show a player's win rate against each opponent, with its 95% interval.

    Example: comsat opponents --player Ironclad
    """
    rows = queries.opponents(db, player, game=game, **filters)
    if worst_first:
        rows = rows.sort("win_rate", "high", "opponent", nulls_last=True)
    print_frame(
        rows.drop("only_totals") if output is Format.TABLE else rows,
        output,
        sparse=game == "planetwars",
    )
