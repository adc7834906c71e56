"""`comsat timings`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.broodwar import format_time, parse_time
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, EachGame, Format, FormatOption, Opponent, Us
from comsat.cli.common.output import note, note_whose, print_frame, with_labels
from comsat.queries import Filters


@filtered
def timings(
    filters: Filters,
    opponent: Opponent = None,
    player: Us = None,
    by: Annotated[
        str, typer.Option(metavar="TIME", help="Give the chance that each is there by then.")
    ] = "5:00",
    only: Annotated[
        list[str] | None,
        typer.Option(
            "--only",
            metavar="NAME",
            help="Only this threat, thing or event, or 'threats' or 'events'.",
        ),
    ] = None,
    games: EachGame = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show when each of an opponent's threats, buildings and units is ready, and when they attack.

    Example: comsat timings --opponent Mutaflock --by 7:00
    """
    from comsat.queries.scouting.event_timings import names_for
    from comsat.queries.story.gaps import story_gaps

    by_frame = parse_time(by)
    note_whose("timings", player, opponent)
    wants_events = not only or any(map(names_for, only))
    if wants_events and (gaps := story_gaps(db, player, opponent, filters)).not_renewed:
        note(gaps.renewing_words)
    if games:
        rows = queries.timing_games(db, opponent, player=player, only=only or (), **filters)
        if output is Format.TABLE:
            rows = with_labels(rows.drop("opponent_slot"), "name")
        print_frame(rows, output)
        return
    rows = queries.timings(
        db, opponent, player=player, by_frame=by_frame, only=only or (), **filters
    )
    if output is Format.TABLE:
        print_frame(with_labels(rows.drop("by_frame", "earliest_game_id"), "name"), output)
        note(f"chance: that it is there by {format_time(by_frame)}, in a game that lasts so long.")
    else:
        print_frame(rows, output)
