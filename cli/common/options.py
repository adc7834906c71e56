"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from comsat.broodwar import ComsatError

if TYPE_CHECKING:
    from comsat.analytics import OpeningRules
    from comsat.parsers.builds.bots import Bot

DEFAULT_DB = Path("comsat.duckdb")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def format_option(text: str) -> Any:
    return typer.Option("--format", case_sensitive=False, help=text)


Colonies = Literal["sunken", "creep"]
Db = Annotated[
    Path, typer.Option("--db", envvar="COMSAT_DB", metavar="FILE", help="The warehouse.")
]
GameOption = Annotated[
    Literal["broodwar", "planetwars"],
    typer.Option("--game", case_sensitive=False, help="Whose games: Brood War's, or Planet Wars'."),
]
FormatOption = Annotated[Format, format_option("How to print the rows.")]
Opponent = Annotated[str | None, typer.Option("--opponent", help="Whom it is about.")]
Us = Annotated[str | None, typer.Option("--player", help="Only their games against this player.")]
You = Annotated[str, typer.Option("--player", help="You, or your bot.")]
EachGame = Annotated[bool, typer.Option("--games", help="One row for each game.")]
Openings = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own rules for naming openings.")
]
OpeningName = Annotated[
    str | None, typer.Option("--opening", metavar="NAME", help="Which opening of a book.")
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite files that Comsat did not write.")]
FirstOnly = Annotated[bool, typer.Option("--first-only", help="Only the first of each thing.")]
ColoniesOption = Annotated[
    Colonies, typer.Option("--colonies", help="creep is the same as --bot steamhammer-2.")
]
BotName = Annotated[
    str | None,
    typer.Option(
        "--bot",
        metavar="NAME",
        help="steamhammer, steamhammer-3 (to 3.3), steamhammer-2, locutus, ualbertabot or kasobot.",
    ),
]


def read_rules(path: Path | None) -> "OpeningRules | None":
    if path is None:
        return None
    from comsat.analytics import OpeningRules, RulesError
    from comsat.parsers.text_files import read_text

    try:
        return OpeningRules(read_text(path))
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None


def chosen_bot(
    output: str | None, name: str | None, colonies: Colonies, leaves_things_out: bool
) -> "Bot | None":
    """The bot that `--bot` or `--format` asks for. Tables and timed builds are for none."""
    from comsat.parsers.builds.bots import bot_named

    if name is None and output in ("steamhammer", "ualbertabot"):
        name = "steamhammer-2" if (output, colonies) == ("steamhammer", "creep") else output
    if name is None:
        return None
    bot = bot_named(name)
    if output not in (None, bot.format):
        raise ComsatError(f"--format {output} is not what {bot.title} reads. Give --bot alone.")
    if leaves_things_out:
        raise ComsatError(
            "An opening book has to list everything. Drop --first-only and --no-workers."
        )
    return bot
