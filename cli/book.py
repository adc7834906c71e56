"""`comsat book`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from comsat import queries
from comsat.broodwar import ComsatError, Race, parse_time
from comsat.broodwar.serialising import plural
from comsat.cli.common.options import (
    DEFAULT_DB,
    ColoniesOption,
    Db,
    FirstOnly,
    Force,
    Format,
    PlayedOut,
    format_option,
    require_timed_format,
)
from comsat.cli.common.output import note, print_rows

BookFormat = Literal["kasobot", "steamhammer", "ualbertabot"]


def book(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    race: Annotated[
        Race | None, typer.Option(case_sensitive=False, help="Your bot's race; all by default.")
    ] = None,
    player: Annotated[str | None, typer.Option(help="Only this player's builds.")] = None,
    opponent: Annotated[str | None, typer.Option(help="Only builds against this player.")] = None,
    map: Annotated[str | None, typer.Option(help="Only maps with this in their name.")] = None,
    wins: Annotated[
        bool, typer.Option("--wins", "--wins-only", help="Take builds only from won games.")
    ] = False,
    played_out: PlayedOut = False,
    count: Annotated[
        int, typer.Option(min=1, max=99, metavar="N", help="Builds for each matchup.")
    ] = 12,
    until: Annotated[
        str, typer.Option(help="Stop each build at this time (m:ss) or frame.")
    ] = "7:00",
    workers: Annotated[bool, typer.Option("--workers/--no-workers", help="List workers.")] = True,
    first_only: FirstOnly = False,
    colonies: ColoniesOption = "sunken",
    force: Force = False,
    db: Db = DEFAULT_DB,
    output: Annotated[BookFormat, format_option("The bot to write for.")] = "kasobot",
) -> None:
    """Write the best distinct builds of each matchup, as files for a bot.

    Example: comsat book --race Terran --out BO
    """
    require_timed_format(output, first_only or not workers)
    until_frame = parse_time(until)
    entries = queries.book(
        db,
        race=race,
        player=player,
        opponent=opponent,
        map=map,
        wins_only=wins,
        played_out=played_out,
        count=count,
        until_frame=until_frame,
        target=output,
        workers=workers,
        first_only=first_only,
        colonies=colonies,
    )
    if not entries and until_frame < parse_time("0:01"):
        raise ComsatError(f"--until {until} is before any build begins. Give a time such as 7:00.")
    if not entries:
        raise ComsatError(
            "No one-on-one game with a named opening fits. A book needs replays, since a record"
            " holds no build. 'comsat games --duels --source replay' lists those."
        )
    rows = queries.write_book(entries, out, output, force=force)
    where = "file" if output == "kasobot" else "strategy"
    columns = ("matchup", "rank", "games", "wins", "losses", "win_rate", "low", "changes", where)
    print_rows(columns, [row | {"changes": len(row["changes"])} for row in rows], Format.TABLE)
    note(f"Wrote {plural(len(rows), 'build')} to {out}. index.json lists sources and changes.")
