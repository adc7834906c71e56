"""`comsat conflicts`."""

from typing import TYPE_CHECKING

from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import print_frame

if TYPE_CHECKING:
    pass


def conflicts(db: Db = DEFAULT_DB, output: FormatOption = Format.TABLE) -> None:
    """List the games whose sources disagree, and those that may be counted twice.

    Example: comsat conflicts --format csv
    """
    from comsat import queries

    print_frame(queries.conflicts(db), output)
