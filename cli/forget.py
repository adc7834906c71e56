"""`comsat forget`."""

from pathlib import Path
from typing import Annotated

import typer

from comsat import warehouse
from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import plural
from comsat.cli.common.options import DEFAULT_DB, Db
from comsat.cli.common.output import note, say
from comsat.cli.common.paths import expand_paths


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
    if not (paths or missing):
        raise ComsatError("Name what to forget, or give --missing.")
    if "" in (paths or ()):  # an unset variable, which would mean the whole current folder
        raise ComsatError("A path is empty. Write . for the current folder.")
    roots = expand_paths([Path(path) for path in paths or ()])
    done = warehouse.forget(db, roots, missing=missing, dry_run=dry_run)
    verb = "Would forget" if dry_run else "Forgot"
    say(f"{verb} {plural(done.sources, 'source')} and {plural(done.games, 'game')}.")
    if done.kept:
        note(f"Kept {plural(done.kept, 'source')} of which a copy was ingested from elsewhere.")
