"""`comsat openings`."""

from typing import Annotated, Literal

import typer

from comsat import queries
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame
from comsat.queries import Filters


@filtered
def openings(
    filters: Filters,
    player: Annotated[str | None, typer.Option(help="Only this player's openings.")] = None,
    opponent: Annotated[
        str | None, typer.Option(help="Only those played against this player.")
    ] = None,
    by: Annotated[
        Literal["opening", "strategy"],
        typer.Option(case_sensitive=False, help="A strategy is an opening with its follow-up."),
    ] = "opening",
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show how often each opening is played one on one, and its win rate with the 95% interval.

    Example: comsat openings --player Ironclad --matchup TvZ
    """
    rows = queries.openings(db, player, opponent, by=by, **filters)
    has_own_words = (rows["named_by"] != "Comsat").any()
    if output is Format.TABLE:
        rows = rows.drop(["draws"] * (not rows["draws"].sum()) + ["named_by"] * (not has_own_words))
    print_frame(rows, output)
    if output is Format.TABLE and has_own_words:
        note(
            "named_by: 'bot' is the word of a bot's own record, or of a table of results. "
            "Comsat's names are inferred from builds, and --by strategy has only those."
        )
    if opponent and not player:
        note(f"These were played against {opponent}. --player {opponent} gives their own.")
