"""`comsat sources`."""

from typing import Annotated, Literal

import typer

from comsat import queries
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame

Status = Literal["ok", "damaged", "failed", "skipped", "replaced"]


def sources(
    status: Annotated[Status | None, typer.Option(help="Only the files with this status.")] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the files that ingest met, and why any was skipped, failed or read only in part.

    Example: comsat sources --status skipped
    """
    files = queries.sources(db, status=status)
    if output is not Format.TABLE:
        print_frame(files, output)
        return
    print_frame(files["status", "path", "format", "games", "message"], output, sparse=True)
    if counts := files.group_by("status", maintain_order=True).len().rows():
        note(", ".join(f"{count:,} {name}" for name, count in counts) + ".")
