"""`comsat report`."""

import re
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comsat import queries
from comsat.cli.common.filters import filtered
from comsat.cli.common.findings import latest_games, print_findings
from comsat.cli.common.options import DEFAULT_DB, Db, Format, Us, format_option
from comsat.cli.common.output import note, print_frame, say
from comsat.queries import Filters

if TYPE_CHECKING:
    import polars as pl

ReportFormat = Literal["table", "csv", "json", "markdown"]


@filtered
def report(
    filters: Filters,
    opponent: Annotated[str, typer.Option(help="Whom it is about.")],
    player: Us = None,
    db: Db = DEFAULT_DB,
    output: Annotated[ReportFormat, format_option("How to print it.")] = "table",
) -> None:
    """Write a coach's note on an opponent: their builds, attacks, habits and weak spots.

    Example: comsat report --opponent Mutaflock
    """
    from comsat.queries.report.report import matchup_words

    found = queries.report(db, opponent, player=player, **filters)
    if output in ("csv", "json"):
        print_frame(found.rows, Format(output))
        note(found.basis)
        return
    sections = {
        matchup_words(matchup): rows
        for (matchup,), rows in found.rows.group_by("matchup", maintain_order=True)
    }
    if output == "markdown":
        _print_markdown(opponent, found.basis, sections)
        return
    for title, rows in sections.items():
        say(title)
        print_findings(rows, rows["topic"].to_list())
        say()
    note(found.basis)


def _print_markdown(opponent: str, basis: str, sections: "dict[str, pl.DataFrame]") -> None:
    say(f"# {_escaped(opponent)}")
    say()
    say(_escaped(basis))
    for title, rows in sections.items():
        say()
        say(f"## {title}")
        say()
        for topic, finding, game_ids in rows.select("topic", "finding", "game_ids").rows():
            games = f" `{latest_games(game_ids)}`" if game_ids else ""
            say(f"- **{topic.capitalize()}.** {_escaped(finding)}{games}")


def _escaped(text: str) -> str:
    """Names are full of the marks that Markdown obeys."""
    return re.sub(r"([\\`*_\[\]<>|~#&!$])", r"\\\1", text)
