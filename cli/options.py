"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_DB = Path("comsat.duckdb")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


Db = Annotated[
    Path, typer.Option("--db", envvar="COMSAT_DB", metavar="FILE", help="The warehouse.")
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")
]
Matchup = Annotated[
    str | None, typer.Option(help="Only this matchup, with the player's race first: TvZ.")
]
Duels = Annotated[bool, typer.Option("--duels", help="Only one-on-one games.")]
