"""`comsat fights`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from comsat import queries
from comsat.broodwar import format_time
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, print_table
from comsat.cli.common.told_game import GameArgument, note_coverage, replay_named

if TYPE_CHECKING:
    import polars as pl

_HEADINGS = ("fight", "from", "to", "place", "player", "peak army", "lost", "workers", "buildings")
_LEAST_FIGHT_VALUE = 100  # lost by all sides


def fights(
    game: GameArgument,
    player: Annotated[str | None, typer.Option(help="Only this player's rows.")] = None,
    armies: Annotated[
        bool,
        typer.Option("--armies", help="Add each player's units, as 'comsat battle' reads them."),
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show where and when the players fought, and what each is likely to have lost.

    Example: comsat fights LastReplay.rep
    """
    replay = replay_named(game)
    ask = partial(queries.replay_fights, replay) if replay else partial(queries.fights, db, game)
    rows = ask(player=player)
    if output is not Format.TABLE:
        print_frame(rows, output)
    elif rows.is_empty():
        print("No fights were found.")
    else:
        _print_fights(rows, rows if player is None else ask(), armies)
    if (armies or output is not Format.TABLE) and rows["army"].has_nulls():
        from comsat.queries.story.coverage import NO_ARMIES

        note(NO_ARMIES)
    note_coverage(replay, db, game, output)


def _print_fights(rows: "pl.DataFrame", everyones: "pl.DataFrame", armies: bool) -> None:
    totals = everyones["fight", "lost_value"].group_by("fight").sum()
    shown = rows.join(totals.filter(totals["lost_value"] >= _LEAST_FIGHT_VALUE), "fight", "semi")
    if not shown.is_empty():
        shown = shown.sort("fight", "slot")
        headings, lines = [*_HEADINGS], _lines(shown)
        if armies:
            headings.append("army")
            lines = [(*line, army or "-") for line, army in zip(lines, shown["army"], strict=True)]
        print_table(headings, lines)
        note("peak army and lost are minerals plus gas. workers and buildings count the lost.")
    if count := rows["fight"].n_unique() - shown["fight"].n_unique():
        note(
            f"Left out: {count} skirmish{'es' * (count > 1)} that cost under {_LEAST_FIGHT_VALUE}."
            " CSV and JSON have every fight."
        )


def _lines(rows: "pl.DataFrame") -> list[tuple[str, ...]]:
    """Only a fight's first line says when and where it was."""
    from comsat.analytics.story.wording import LEAST_LOSS, about

    lines = []
    for row, is_first in zip(rows.to_dicts(), rows["fight"].is_first_distinct(), strict=True):
        times = format_time(row["frame"]), format_time(row["end_frame"])
        heading = (str(row["fight"]), *times, row["place"]) if is_first else ("",) * 4
        values = row["army_value"], row["lost_value"]
        counts = row["lost_workers"], row["lost_buildings"]
        figures = [about(value) if value >= LEAST_LOSS else "-" for value in values]
        figures += [f"~{count}" if count else "-" for count in counts]
        lines.append((*heading, row["player"], *figures))
    return lines
