"""`comsat mechanics`."""

from typing import Annotated, Literal

import typer

from comsat import queries
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, with_labels

Part = Literal["hotkeys", "gaps", "army", "alliances"]


def mechanics(
    game: Annotated[str, typer.Argument(help="A game id from 'comsat games'.")],
    show: Annotated[Part | None, typer.Option(help="These rows in place of the totals.")] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show each player's hotkeys, multitasking and gaps in production, beside their APM.

    Example: comsat mechanics 7z34 --show hotkeys
    """
    question = {
        None: queries.mechanics,
        "hotkeys": queries.hotkeys,
        "gaps": queries.production_gaps,
        "army": queries.army_mix,
        "alliances": queries.alliances,
    }[show]
    rows = question(db, game)
    if output is Format.TABLE:
        for column in {"name", "makes"} & set(rows.columns):
            rows = with_labels(rows, column)
        rows = rows.drop("slot", "ally_slot", strict=False)
    print_frame(rows, output)
    if output is Format.TABLE and rows.height and show in (None, "gaps", "army"):
        note("Gaps and armies are inferred from the players' commands.")
