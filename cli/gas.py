"""`comsat gas`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, EachGame, Format, FormatOption, Opponent, Us
from comsat.cli.common.output import note, note_whose, print_frame, say, with_labels
from comsat.queries import Filters


@filtered
def gas(
    filters: Filters,
    opponent: Opponent = None,
    player: Us = None,
    games: EachGame = False,
    steals: Annotated[bool, typer.Option("--steals", help="Only steals and the advice.")] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show when an opponent takes and spends gas, and whether to steal it.

    Example: comsat gas --opponent Mutaflock
    """
    from comsat.analytics import StealAdvice
    from comsat.queries.session import read_session

    if games and steals:
        raise ComsatError("Give either --games or --steals.")
    question = queries.gas_games if games else queries.gas_steals if steals else queries.gas
    with read_session(db):
        rows = question(db, opponent, player=player, **filters)
        has_advice = output is Format.TABLE and opponent and not games
        advice_rows = (
            queries.gas_steals(db, opponent, player=player, **filters) if has_advice else rows
        )
    note_whose("gas timings", player, opponent)
    if output is not Format.TABLE:
        print_frame(rows, output)
        return
    if rows.is_empty():
        note("None of these games has a replay, a log or a record that tells of gas.")
        return
    if not steals:
        rows = rows.drop("opponent") if opponent or not (player or games) else rows
        rows = rows.drop("opponent_slot", strict=False)
        print_frame(with_labels(rows, "spent_on" if games else "usually"), output, sparse=True)
    if steals or (opponent and not games):
        rows = advice_rows
        if not steals:
            say()
        counts = ("wins_with", "losses_with", "wins_without", "losses_without")
        print_frame(rows.drop("advice", "reason", *counts), output)
        say()
        for row in rows.iter_rows(named=True):
            advice = StealAdvice(row["advice"], row["reason"])
            say(f"{advice.words} against {row['opponent']} in {row['matchup']}. {advice.reason}")
