"""`comsat ingest`."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comsat import warehouse
from comsat.broodwar import ComsatError
from comsat.broodwar.interrupts import interruptible
from comsat.broodwar.serialising import plural
from comsat.cli.common.cells import printable
from comsat.cli.common.options import DEFAULT_DB, Db, Openings, read_rules
from comsat.cli.common.output import note
from comsat.cli.common.paths import expand_paths
from comsat.cli.common.progress_bar import progress_bars

if TYPE_CHECKING:
    from comsat.parsers import RecordOptions
    from comsat.warehouse import FileNote, IngestSummary

_NOTES_OF_A_KIND = 3

DateOrder = Literal["dmy", "mdy", "ymd"]


def ingest(
    paths: Annotated[
        list[Path], typer.Argument(help="Replays, records, results, folders or archives.")
    ],
    db: Db = DEFAULT_DB,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 if any file fails or is damaged.")
    ] = False,
    commands: Annotated[
        bool, typer.Option("--commands", help="Also store every command, in the table 'commands'.")
    ] = False,
    writer: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="The bot that wrote the records.")
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="NAME,NAME", help="Who played games of Planet Wars that do not say."),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="MEANING=HEADING", help="For a table: winner=Sieger."),
    ] = None,
    dates: Annotated[
        DateOrder | None, typer.Option(help="For a table: how to read 01/02/24.")
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="For records that are not in Unicode: cp1250, gbk."),
    ] = None,
    openings: Openings = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to use; one a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Analyse replays on this Dask cluster.")
    ] = None,
) -> None:
    """Add replays, bots' records and results to the warehouse. Only what is new is added.

    Example: comsat ingest my_replays season2.zip
    """
    from comsat.parsers import RecordOptions

    pairs = [column.partition("=") for column in columns or ()]
    if not all(heading for _, _, heading in pairs):
        raise ComsatError("Write --column MEANING=HEADING, as in --column winner=Sieger.")
    headings = {meaning.strip().lower(): heading for meaning, _, heading in pairs}
    names = tuple(name.strip() for name in players.split(",")) if players else ()
    records = RecordOptions(writer and writer.strip(), headings, dates, encoding or None, names)
    summary = run_ingest(
        paths,
        db,
        records=records,
        commands=commands,
        openings=openings,
        workers=workers,
        scheduler=scheduler,
    )
    if strict and (summary.failed or summary.damaged):
        raise typer.Exit(1)


def run_ingest(
    paths: Sequence[Path],
    db: Path,
    *,
    commands: bool = False,
    records: "RecordOptions | None" = None,
    openings: Path | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    settle_seconds: float = 0,
) -> "IngestSummary":

    paths = expand_paths(paths)
    try:
        with interruptible(), progress_bars() as bar:
            summary = warehouse.ingest(
                paths,
                db,
                commands=commands,
                rules=read_rules(openings),
                records=records,
                workers=workers,
                scheduler=scheduler,
                on_progress=bar("Reading", "Read", "file"),
                on_compiling=bar("Compiling, once", "For this first run, compiled", "part"),
                settle_seconds=settle_seconds,
            )
    except KeyboardInterrupt:
        note("Interrupted. The warehouse holds whole games only; ingest again to add the rest.")
        raise
    _list_notes("Warning", summary.warnings, _NOTES_OF_A_KIND)
    _list_notes("Failed", summary.failed, None)
    parts = [
        f"{summary.added:,} added",
        f"{summary.known:,} already known",
        *([f"{summary.renewed:,} analysed again"] if summary.renewed else []),
        f"{summary.skipped:,} skipped" + (" (of no known format)" if summary.skipped else ""),
        f"{len(summary.failed):,} failed",
        *([f"{summary.damaged:,} read only in part"] if summary.damaged else []),
    ]
    print(f"{plural(summary.files, 'file')}: {', '.join(parts)}.")
    held = [f"{plural(summary.total_games, 'game')}, {summary.new_games:,} new"]
    if count := summary.planetwars_games:
        held = held * bool(summary.total_games)
        held.append(f"{plural(count, 'game')} of Planet Wars, {summary.new_planetwars_games:,} new")
    print(printable(f"{db} holds {', and '.join(held)}."))
    if summary.new_planetwars_games:
        note("Add --game planetwars to standings, opponents or games to see those.")
    if summary.skipped:
        note("'comsat sources --status skipped' lists the skipped files, and says why.")
    if summary.ambiguous_games:
        note(
            f"Warning: {plural(summary.ambiguous_games, 'game')} could not be told apart from "
            "other sources' games, so some may count twice. 'comsat conflicts' lists them."
        )
    return summary


def _list_notes(heading: str, notes: Sequence["FileNote"], most: int | None) -> None:
    by_message = sorted(notes, key=lambda entry: entry.message)
    for message, group in groupby(by_message, lambda entry: entry.message):
        paths = [entry.path for entry in group]
        note(f"{heading}: {message}")
        for path in paths[:most]:
            note(f"  {path}")
        if most and len(paths) > most:
            note(f"  and {len(paths) - most:,} more, which 'comsat sources' lists")
