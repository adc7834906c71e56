"""`comsat export` and `comsat forget`."""

from pathlib import Path
from typing import Annotated

import typer

from comsat.broodwar import ComsatError
from comsat.cli.ingesting import expand_paths
from comsat.cli.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.output import count, note, print_rows, say


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write to.")],
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite files that Comsat did not write.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Write the warehouse's tables as Parquet files.

    Example: comsat export tables
    """
    from comsat import warehouse

    written = warehouse.export_tables(db, folder, force=force)
    rows = [{"file": str(folder / path.name), "rows": rows} for path, rows in written.items()]
    print_rows(("file", "rows"), rows, output)


def forget(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files, folders or archives that were ingested.")
    ] = None,
    missing: Annotated[
        bool, typer.Option("--missing", help="Only files that are gone from the disk.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Remove sources from the warehouse, with the games that only they told of. The files stay.

    Example: comsat forget sample_replays/results --dry-run
    """
    from comsat import warehouse

    if not (paths or missing):
        raise ComsatError("Name what to forget, or give --missing.")
    if "" in (paths or ()):  # an unset variable, which would mean the whole current folder
        raise ComsatError("A path is empty. Write . for the current folder.")
    roots = expand_paths([Path(path) for path in paths or ()])
    done = warehouse.forget(db, roots, missing=missing, dry_run=dry_run)
    verb = "Would forget" if dry_run else "Forgot"
    say(f"{verb} {count(done.sources, 'source')} and {count(done.games, 'game')}.")
    if done.kept:
        note(f"Kept {count(done.kept, 'source')} of which a copy was ingested from elsewhere.")
