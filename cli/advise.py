"""`comsat advise`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comsat import queries
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, You, format_option
from comsat.cli.common.output import note, print_frame, print_rows, say
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.queries import Advice, NextOpening

AdviceFormat = Literal["table", "csv", "json", "steamhammer"]


@filtered
def advise(
    filters: Filters,
    player: You,
    opponent: Annotated[str | None, typer.Option(help="All that were met, by default.")] = None,
    method: Annotated[str, typer.Option(help="How to choose: ucb1, nash and so on.")] = "thompson",
    db: Db = DEFAULT_DB,
    output: Annotated[AdviceFormat, format_option("How to print it.")] = "table",
) -> None:
    """Say which opening to play next, and what to expect. --map is the map of that game.

    Example: comsat advise --player Ironclad --opponent Mutaflock
    """
    if output == "json":
        advice = queries.advise(db, player, opponent, method=method, **filters)
        rows = [one.to_dict() for one in advice]
        print_rows(list(rows[0]) if rows else [], rows, Format.JSON)
        return
    if output == "table" and opponent:
        advice = queries.advise(db, player, opponent, method=method, **filters)
        for number, one in enumerate(advice):
            if number:
                say()
            _print_advice(one, several=len(advice) > 1)
        if filters.get("map"):
            note("What to expect is from games on all maps. 'predict plan --map' keeps to one.")
        return
    choices = queries.next_openings(db, player, opponent, method=method, **filters)
    if output == "steamhammer":
        print(queries.enemy_specific_strategy(choices), end="")
        if left_out := ", ".join(choice.opponent for choice in choices if choice.has_only_lost):
            note(f"Left out, as every known opening has lost: {left_out}.")
        if any(choice.openings.height and not choice.own_names for choice in choices):
            note("Comsat named these openings. Change each to its name in the bot's book.")
    else:
        _print_choices(choices, Format(output))
    if not any(choice.openings.height for choice in choices):
        note("No game shows an opening and a result. Ingest replays or the bot's records.")


def _print_choices(choices: "list[NextOpening]", output: Format) -> None:
    record = ("games", "wins", "losses", "win_rate", "low", "high")
    rows = [
        {"opponent": choice.opponent, "race": choice.race} | row
        for choice in choices
        for row in choice.openings.head(1 if output is Format.TABLE else 1000).to_dicts()
    ]
    print_rows(("opponent", "race", "opening", "weight", *record, "reason"), rows, output)


def _print_advice(advice: "Advice", several: bool) -> None:
    choice = advice.next
    if choice.has_only_lost:
        as_race = f" as {choice.race}" * several
        say(f"Try a new opening{as_race}: all that are known to fit this game have lost.")
    elif choice.openings.height:
        as_race = f"As {choice.race}, play" if several else "Play"
        say(f"{as_race} {choice.openings['opening'][0]} against {choice.opponent}.")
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
