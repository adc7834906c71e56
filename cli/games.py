"""`comsat games`."""

import sys
from typing import Annotated

import typer

from comsat import queries
from comsat.broodwar.serialising import plural
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame
from comsat.queries import Filters

_SCREEN_GAMES = 1000


@filtered
def games(
    filters: Filters,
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
    on_screen = limit is None and output is Format.TABLE and sys.stdout.isatty()
    limit = _SCREEN_GAMES + 1 if on_screen else limit
    rows = queries.games(db, player=player, opponent=opponent, limit=limit, **filters)
    if output is Format.TABLE:
        rows = rows.drop("result" if player is None else "winner", "has_replay")
    print_frame(rows.head(_SCREEN_GAMES) if on_screen else rows, output)
    if on_screen and rows.height > _SCREEN_GAMES:
        note(f"These are the newest {_SCREEN_GAMES:,}. For more, give --limit or write to a file.")
    if tallied := int(queries.running_totals(db, player, opponent, **filters)["games"].sum()):
        note(f"Not listed: {plural(tallied, 'game')} known only from a bot's running totals.")
