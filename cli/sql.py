"""`comsat sql`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import print_frame


def sql(
    query: Annotated[str, typer.Argument(help="One read-only query, in DuckDB's dialect.")],
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Run your own SQL on games, players, build_steps and the other tables of the manual.

    Example: comsat sql "SELECT map, count(*) AS games FROM games GROUP BY map"
    """
    print_frame(queries.sql(db, query), output, raw=True)
