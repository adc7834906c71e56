"""`comsat plans`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, EachGame, Format, FormatOption, Opponent, Us
from comsat.cli.common.output import note, note_whose, print_frame, say
from comsat.queries import Filters


@filtered
def plans(
    filters: Filters,
    opponent: Opponent = None,
    player: Us = None,
    games: EachGame = False,
    predicted: Annotated[
        bool, typer.Option("--predicted", help="Only records' predicted against recognised.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show how often an opponent uses each plan, and the win rate against it.

    Example: comsat plans --opponent Bunkerhead
    """
    if games and predicted:
        raise ComsatError("Give either --games or --predicted.")
    question = (
        queries.plan_games if games else queries.plan_predictions if predicted else queries.plans
    )
    rows = question(db, opponent, player=player, **filters)
    note_whose("plans", player, opponent)
    print_frame(rows, output, sparse=True)
    if output is Format.TABLE and not games and not predicted:
        if (guesses := queries.plan_predictions(db, opponent, player=player, **filters)).height:
            say()
            print_frame(guesses, output)
        if rows.height:
            note("Wins and losses are those of the side that faced the plan.")
