"""`comsat alias`."""

from typing import Annotated

import typer

from comsat import queries, warehouse
from comsat.broodwar import ComsatError
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import print_frame


def alias(
    names: Annotated[
        list[str] | None, typer.Argument(help="The name to keep, and then its other spellings.")
    ] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="Make these spellings players of their own again.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Count several spellings as one player, and list the aliases.

    Example: comsat alias "Iron bot" Iron Iron2017
    """
    if remove and names:
        warehouse.remove_alias(db, names)
    elif names and len(names) > 1:
        warehouse.add_alias(db, names[0], names[1:])
    elif names or remove:
        raise ComsatError("Give the name to keep and another spelling, or --remove and a spelling.")
    print_frame(queries.aliases(db), output)
