"""`comsat fights`."""

from typing import TYPE_CHECKING

from comsat import queries
from comsat.broodwar import format_time
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, print_table
from comsat.cli.common.told_game import GameArgument, note_coverage, replay_named

if TYPE_CHECKING:
    import polars as pl

_HEADINGS = ("fight", "from", "to", "place", "player", "army", "lost", "workers", "buildings")
_FIGURES = ("army_value", "lost_value", "lost_workers", "lost_buildings")


def fights(game: GameArgument, db: Db = DEFAULT_DB, output: FormatOption = Format.TABLE) -> None:
    """Show where and when the players fought, and what each is likely to have lost.

    Example: comsat fights LastReplay.rep
    """
    replay = replay_named(game)
    rows = queries.replay_fights(replay) if replay else queries.fights(db, game)
    if output is not Format.TABLE:
        print_frame(rows, output)
    elif rows.is_empty():
        print("No fights were found.")
    else:
        print_table(_HEADINGS, _lines(rows))
        note("army and lost are minerals plus gas. workers and buildings are counts of the lost.")
    note_coverage(replay, db, game, output)


def _lines(rows: "pl.DataFrame") -> list[tuple[str, ...]]:
    """Only a fight's first line says when and where it was."""
    lines = []
    for row, is_first in zip(rows.to_dicts(), rows["fight"].is_first_distinct(), strict=True):
        times = format_time(row["frame"]), format_time(row["end_frame"])
        heading = (str(row["fight"]), *times, row["place"]) if is_first else ("",) * 4
        lines.append((*heading, row["player"], *(str(row[name] or "-") for name in _FIGURES)))
    return lines
