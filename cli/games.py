"""`comsat games`."""

import sys
from typing import Annotated

import typer

from comsat import queries
from comsat.broodwar.serialising import plural
from comsat.cli.common import conditions as asked
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption, GameOption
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
    result: asked.Result = None,
    opening: asked.Opening = None,
    strategy: asked.Strategy = None,
    made: asked.Made = None,
    event: asked.Event = None,
    their_opening: asked.TheirOpening = None,
    their_strategy: asked.TheirStrategy = None,
    their_made: asked.TheirMade = None,
    their_event: asked.TheirEvent = None,
    before: asked.Before = None,
    longer_than: asked.LongerThan = None,
    shorter_than: asked.ShorterThan = None,
    game: GameOption = "broodwar",
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """List games, newest first, or find those with an opening, a result, a unit or an event.

    Example: comsat games --player Ironclad --matchup TvZ --result loss --event drop --before 9:00
    """
    from comsat.queries.session import read_session
    from comsat.queries.which_game import for_game

    search: queries.Search = {
        **filters,
        "result": result,
        "opening": opening,
        "strategy": strategy,
        "made": made,
        "event": event,
        "their_opening": their_opening,
        "their_strategy": their_strategy,
        "their_made": their_made,
        "their_event": their_event,
        "before": before,
        "longer_than": longer_than,
        "shorter_than": shorter_than,
    }
    on_screen = limit is None and output is Format.TABLE and sys.stdout.isatty()
    limit = _SCREEN_GAMES + 1 if on_screen else limit
    with read_session(asked_db := for_game(db, game)):
        rows = queries.games(asked_db, player=player, opponent=opponent, limit=limit, **search)
        untested = queries.untested_games(asked_db, player, opponent, **search)
        totals = queries.running_totals(asked_db, player, opponent, **filters)
    if output is Format.TABLE:
        rows = rows.drop("result" if player is None else "winner", "has_replay")
    print_frame(
        rows.head(_SCREEN_GAMES) if on_screen else rows, output, sparse=game == "planetwars"
    )
    if on_screen and rows.height > _SCREEN_GAMES:
        note(f"These are the newest {_SCREEN_GAMES:,}. For more, give --limit or write to a file.")
    if output is Format.TABLE and rows.height and (made or event or their_made or their_event):
        note("Units and events are inferred from the players' commands.")
    if untested.games:
        note(untested.words)
    if tallied := int(totals["games"].sum()):
        note(f"Not listed: {plural(tallied, 'game')} known only from a bot's running totals.")
