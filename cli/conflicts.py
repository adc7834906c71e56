"""`comsat conflicts`."""

from comsat import queries
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import print_frame


def conflicts(db: Db = DEFAULT_DB, output: FormatOption = Format.TABLE) -> None:
    """List the games whose sources disagree, and those that may be counted twice.

    Example: comsat conflicts --format csv
    """
    print_frame(queries.conflicts(db), output)
