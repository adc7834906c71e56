"""`comsat book`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from comsat import queries
from comsat.broodwar import ComsatError, Race, parse_time
from comsat.broodwar.serialising import plural
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import (
    DEFAULT_DB,
    BotName,
    ColoniesOption,
    Db,
    FirstOnly,
    Force,
    Format,
    chosen_bot,
    format_option,
)
from comsat.cli.common.output import note, print_rows
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.parsers.builds.bots import Bot
    from comsat.parsers.builds.configs import EnemyWeights

BookFormat = Literal["kasobot", "steamhammer", "ualbertabot"]


@filtered
def book(
    filters: Filters,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    race: Annotated[
        Race | None, typer.Option(case_sensitive=False, help="Your bot's race; all by default.")
    ] = None,
    bot: BotName = None,
    advise: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Add this player's choice against each opponent."),
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write a copy of this configuration with the book in it."
        ),
    ] = None,
    player: Annotated[str | None, typer.Option(help="Only this player's builds.")] = None,
    opponent: Annotated[str | None, typer.Option(help="Only builds against this player.")] = None,
    wide: Annotated[
        bool, typer.Option("--wide", help="Take lost games, islands and rare openings too.")
    ] = False,
    wins: Annotated[
        bool, typer.Option("--wins", "--wins-only", help="Never take a build from a lost game.")
    ] = False,
    min_games: Annotated[
        int | None,
        typer.Option(min=0, max=10**6, metavar="N", help="Only openings with so many results."),
    ] = None,
    min_eapm: Annotated[
        int | None,
        typer.Option(min=0, max=10**6, metavar="N", help="Only players with this effective APM."),
    ] = None,
    count: Annotated[
        int, typer.Option(min=1, max=99, metavar="N", help="The most builds for each matchup.")
    ] = 12,
    until: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TIME|DATE",
            help="Stop each build at this time (m:ss) or frame, or take games up to this day.",
        ),
    ] = None,
    workers: Annotated[bool, typer.Option("--workers/--no-workers", help="List workers.")] = True,
    first_only: FirstOnly = False,
    colonies: ColoniesOption = "sunken",
    force: Force = False,
    db: Db = DEFAULT_DB,
    output: Annotated[
        BookFormat | None, format_option("Without --bot; kasobot, a file a build, by default.")
    ] = None,
) -> None:
    """Write each matchup's winning builds, as files for a bot.

    Example: comsat book --race Zerg --bot steamhammer --out BO
    """
    from comsat.queries.books.picking import GUESSED

    chosen = chosen_bot(output, bot, colonies, first_only or not workers)
    if (advise or config) and not chosen:
        raise ComsatError("--advise and --config need a --bot.")
    days = [text for text in until or () if re.match(r"\s*\d{4}[-/.]", text)]
    times = [text for text in until or () if text not in days]
    filters["until"], until_frame = (
        days[-1] if days else None,
        parse_time(times[-1]) if times else None,
    )
    entries = queries.book(
        db,
        race=race,
        player=player,
        opponent=opponent,
        wins_only=wins,
        count=count,
        until_frame=until_frame,
        workers=workers,
        first_only=first_only,
        bot=chosen,
        wide=wide,
        min_games=min_games,
        min_eapm=min_eapm,
        **filters,
    )
    if not entries and until_frame is not None and until_frame < parse_time("0:01"):
        raise ComsatError(
            f"--until {times[-1]} is before any build begins. Give a time such as 7:00."
        )
    if not entries:
        raise ComsatError(
            entries.summary()
            if entries.left_out
            else "No one-on-one game with a named opening fits. A book needs replays, since a"
            " record holds no build. 'comsat games --duels --source replay' lists those."
        )
    enemies = _enemies(db, advise, entries, chosen, config) if advise and chosen else None
    # Without --bot, the file keeps the format's name whichever colonies it has.
    named = chosen if bot else output if chosen else None
    matchup = entries[0].matchup if filters["matchup"] else None
    rows = queries.write_book(
        entries, out, force=force, bot=named, enemies=enemies, config=config, matchup=matchup
    )
    _print(rows, "strategy" if chosen else "file")
    note(entries.summary())
    if marked := sorted({row["matchup"] for row in rows if row["marks"] and not wide}):
        note(f"No sound build was found for {', '.join(marked)}. What there is has marks.")
    if guessed := sum(GUESSED in row["changes"] for row in rows):
        note(f"The commands of {plural(guessed, 'build')} are guessed. Ingest their replays again.")
    if advise and not enemies:
        note(f"{advise} has played no one-on-one game as this book's race, so it has no choices.")
    where = out / rows[0]["file"] if chosen else out
    against = f", and a choice against {plural(len(enemies), 'opponent')}," if enemies else ""
    note(f"Wrote {plural(len(rows), 'build')}{against} to {where}. index.json has the details.")


def _enemies(
    db: Path, player: str, entries: "queries.Book", bot: "Bot", config: Path | None
) -> "EnemyWeights":
    from comsat.queries.advice.book_choices import enemy_weights
    from comsat.queries.books.folder import opening_names
    from comsat.queries.books.rows import named_builds

    own_names = opening_names(config) if config else []
    return enemy_weights(db, player, named_builds(entries, bot)[0], own_names)


def _print(rows: list[dict[str, Any]], where: str) -> None:
    shown = [
        row
        | {
            "opening_record": f"{row['opening_wins']}-{row['opening_losses']}",
            "changes": len(row["changes"]),
            "marks": ", ".join(row["marks"]) or None,
        }
        for row in rows
    ]
    columns = ["matchup", "rank", "opening_record", "games", "wins", "losses", "win_rate", "low"]
    columns += ["eapm", "changes", where, *["marks"] * any(row["marks"] for row in rows)]
    print_rows(columns, shown, Format.TABLE)
