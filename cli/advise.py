"""`comsat advise`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comsat import queries
from comsat.broodwar import Race
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, You, format_option
from comsat.cli.common.output import note, print_frame, print_rows, say
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.queries import Advice, NextOpening
    from comsat.queries.books.rows import Row

AdviceFormat = Literal["table", "csv", "json", "steamhammer"]


@filtered
def advise(
    filters: Filters,
    player: You,
    opponent: Annotated[str | None, typer.Option(help="All that were met, by default.")] = None,
    method: Annotated[str, typer.Option(help="How to choose: ucb1, nash and so on.")] = "thompson",
    book: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Give the keys of this book, which 'comsat book' wrote."),
    ] = None,
    db: Db = DEFAULT_DB,
    output: Annotated[AdviceFormat, format_option("How to print it.")] = "table",
) -> None:
    """Say which opening to play next, and what to expect. --map is the map of that game.

    Example: comsat advise --player Ironclad --opponent Mutaflock
    """
    from comsat.queries.advice.book_choices import book_key
    from comsat.queries.books.index import book_rows

    keys = book_rows(book) if book else None
    if output == "json":
        advice = queries.advise(db, player, opponent, method=method, **filters)
        rows = [one.to_dict() for one in advice]
        for row, one in zip(rows, advice, strict=True) if keys else ():
            row["strategy"] = book_key(one.next, row["opening"], keys or ())
        print_rows(list(rows[0]) if rows else [], rows, Format.JSON)
        return
    if output == "table" and opponent:
        advice = queries.advise(db, player, opponent, method=method, **filters)
        for number, one in enumerate(advice):
            if number:
                say()
            _print_advice(one, keys, several=len(advice) > 1)
        if filters.get("map"):
            note("What to expect is from games on all maps. 'predict plan --map' keeps to one.")
        return
    choices = queries.next_openings(db, player, opponent, method=method, **filters)
    if output == "steamhammer":
        _print_block(db, choices, keys)
    else:
        _print_choices(choices, keys, Format(output))
    if not any(choice.openings.height for choice in choices):
        note("No game shows an opening and a result. Ingest replays or the bot's records.")


def _print_block(db: Path, choices: "list[NextOpening]", keys: "list[Row] | None") -> None:
    from comsat.parsers.builds.bots import bot_named
    from comsat.queries.advice.book_choices import book_key
    from comsat.queries.books.rows import named_builds

    to_name = [choice for choice in choices if choice.openings.height and not choice.own_names]
    bot = bot_named(keys[0]["format"].removesuffix("-openers") if keys else "steamhammer")
    if keys is None and to_name:
        races = {choice.race for choice in to_name}
        race = races.pop() if len(races) == 1 else None
        keys = named_builds(queries.book(db, race=Race(race) if race else None, bot=bot), bot)[0]
        command = f"comsat book{f' --race {race}' * bool(race)} --bot steamhammer"
        note(f"The keys are those of '{command}'. For any other book, give --book.")
    print(queries.enemy_specific_strategy(choices, keys, bot), end="")
    if left_out := ", ".join(choice.opponent for choice in choices if choice.has_only_lost):
        note(f"Left out, as every known opening has lost: {left_out}.")
    lacking = {
        f"{opening} in {choice.matchup or choice.race}"
        for choice in to_name
        for opening, weight in choice.openings.select("opening", "weight").head(1).rows()
        if weight and not (choice.has_only_lost or book_key(choice, opening, keys or ()))
    }
    if lacking:
        note(f"Advised, but not in the book: {', '.join(sorted(lacking))}.")


def _print_choices(choices: "list[NextOpening]", keys: "list[Row] | None", output: Format) -> None:
    from comsat.queries.advice.book_choices import book_key

    record = ("games", "wins", "losses", "win_rate", "low", "high")
    rows = [
        {"opponent": choice.opponent, "race": choice.race}
        | row
        | {"strategy": book_key(choice, row["opening"], keys or ())}
        for choice in choices
        for row in choice.openings.head(1 if output is Format.TABLE else 1000).to_dicts()
    ]
    names = "opening", *["strategy"] * bool(keys)
    print_rows(("opponent", "race", *names, "weight", *record, "reason"), rows, output)


def _print_advice(advice: "Advice", keys: "list[Row] | None", several: bool) -> None:
    from comsat.queries.advice.book_choices import book_key

    choice = advice.next
    if choice.has_only_lost:
        as_race = f" as {choice.race}" * several
        say(f"Try a new opening{as_race}: all that are known to fit this game have lost.")
    elif choice.openings.height:
        as_race = f"As {choice.race}, play" if several else "Play"
        opening = choice.openings["opening"][0]
        key = f" ({book_key(choice, opening, keys) or 'not in the book'})" if keys else ""
        say(f"{as_race} {opening}{key} against {choice.opponent}.")
    say(choice.basis)
    if choice.openings.height:
        say()
        print_frame(choice.openings.head(5), Format.TABLE, sparse=True)
    if advice.plans.height:
        say()
        print_frame(advice.plans.rename({"plan": "expect"}), Format.TABLE, sparse=True)
    if advice.threats.height:
        say()
        print_frame(advice.threats.rename({"name": "threat"}), Format.TABLE)
    if advice.steal:
        say()
        say(f"{advice.steal.words}. {advice.steal.reason}")
