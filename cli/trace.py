"""`comsat trace`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from comsat import parsers, queries
from comsat.broodwar import ComsatError
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, with_labels

if TYPE_CHECKING:
    import polars as pl


def trace(
    game: Annotated[str, typer.Argument(help="A .rep file or its .cvis folder, or a game id.")],
    kind: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="board, task, log, sighting, value or order. May be repeated.",
        ),
    ] = None,
    search: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only entries with this in them.")
    ] = None,
    unit: Annotated[
        int | None, typer.Option(min=0, max=2**31, metavar="ID", help="Only this unit's entries.")
    ] = None,
    decision: Annotated[
        int | None,
        typer.Option(min=0, max=2**31, metavar="N", help="The modules that led to this decision."),
    ] = None,
    beliefs: Annotated[
        bool, typer.Option("--beliefs", help="When it saw each enemy thing, beside the truth.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show what a bot thought, by the CherryVis trace beside its replay.

    Example: comsat trace sample_replays/03_Ironclad_vs_Lingstorm.rep --kind log
    """
    from comsat.cli.common.chosen_game import is_game_id
    from comsat.queries.traces.beliefs import trace_warnings

    if sum((bool(kind or search) or unit is not None, decision is not None, beliefs)) > 1:
        raise ComsatError("Give only one of --beliefs, --decision, and what narrows the entries.")
    read = None if is_game_id(game) and not Path(game).is_dir() else parsers.read_trace(game)
    if beliefs:
        replay = read and parsers.read_replay(_replay_path(game))
        rows = (
            queries.replay_beliefs(replay, read)
            if replay and read
            else queries.trace_beliefs(db, game)
        )
        _print_beliefs(rows, output)
    elif decision is not None:
        rows = (
            queries.trace_decision_chain(read, decision)
            if read
            else queries.decision_chain(db, game, decision)
        )
        print_frame(rows, output, sparse=True)
    else:
        rows = (
            queries.trace_rows(read, kind=kind, search=search, unit=unit)
            if read
            else queries.trace(db, game, kind=kind, search=search, unit=unit)
        )
        # A long line would push the other columns out of sight.
        order = [name for name in rows.columns if name != "value"] + ["value"]
        print_frame(rows[order] if output is Format.TABLE else rows, output, sparse=True)
    for problem in read.problems if read else trace_warnings(db, game):
        note(f"Warning: {problem}")


def _replay_path(argument: str) -> Path:
    path = Path(argument).absolute()
    folder = next((p for p in (path, path.parent) if p.suffix.lower() == ".cvis"), None)
    return folder.with_suffix("") if folder else Path(argument)


def _print_beliefs(rows: "pl.DataFrame", output: Format) -> None:
    if output is not Format.TABLE or rows.is_empty():
        print_frame(rows, output)
        return
    print_frame(with_labels(rows, "name").drop("player", "enemy", "kind"), output)
    note(
        f"{rows['enemy'][0]}'s starts are inferred from the replay. "
        f"{rows['player'][0]} never saw those with a dash under seen."
    )
