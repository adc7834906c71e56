"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from comsat.analytics import OpeningRules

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
Openings = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own rules for naming openings.")
]
Duels = Annotated[bool, typer.Option("--duels", help="Only one-on-one games.")]


def read_rules(path: Path | None) -> "OpeningRules | None":
    from comsat.analytics import OpeningRules, RulesError
    from comsat.parsers.text_files import read_text

    try:
        return None if path is None else OpeningRules(read_text(path))
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
