"""`comsat export`."""

from pathlib import Path
from typing import Annotated

import typer

from comsat import warehouse
from comsat.cli.common.options import DEFAULT_DB, Db, Force, Format, FormatOption
from comsat.cli.common.output import print_rows


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write to.")],
    force: Force = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Write the warehouse's tables as Parquet files.

    Example: comsat export tables
    """
    written = warehouse.export_tables(db, folder, force=force)
    rows = [{"file": str(folder / path.name), "rows": rows} for path, rows in written.items()]
    print_rows(("file", "rows"), rows, output)
