"""`comsat gas`, `timings` and `plans`: an opponent's past games."""

from typing import TYPE_CHECKING, Annotated

import typer

from comsat.broodwar import ComsatError, format_time, parse_time
from comsat.cli.filtering import filtered
from comsat.cli.options import DEFAULT_DB, Db, Format, FormatOption, Opponent, Us
from comsat.cli.output import note, print_frame, say, with_labels

if TYPE_CHECKING:
    from comsat.queries import Filters

EachGame = Annotated[bool, typer.Option("--games", help="One row for each game.")]


@filtered
def gas(
    filters: "Filters",
    opponent: Opponent = None,
    player: Us = None,
    games: EachGame = False,
    steals: Annotated[bool, typer.Option("--steals", help="Only steals and the advice.")] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show when an opponent takes and spends gas, and whether to steal it.

    Example: comsat gas --opponent Mutaflock
    """
    from comsat import queries
    from comsat.analytics import StealAdvice
    from comsat.queries.runner import steady

    if games and steals:
        raise ComsatError("Give either --games or --steals.")
    question = queries.gas_games if games else queries.gas_steals if steals else queries.gas
    with steady(db):
        rows = question(db, opponent, player=player, **filters)
        has_advice = output is Format.TABLE and opponent and not games
        advice_rows = (
            queries.gas_steals(db, opponent, player=player, **filters) if has_advice else rows
        )
    if output is not Format.TABLE:
        print_frame(rows, output)
        return
    if rows.is_empty():
        note("None of these games has a replay, a log or a record that tells of gas.")
        return
    if not steals:
        rows = rows.drop("opponent") if opponent or not (player or games) else rows
        rows = rows.drop("opponent_slot", strict=False)
        print_frame(with_labels(rows, "spent_on" if games else "usually"), output, sparse=True)
    if steals or (opponent and not games):
        rows = advice_rows
        if not steals:
            say()
        counts = ("wins_with", "losses_with", "wins_without", "losses_without")
        print_frame(rows.drop("advice", "reason", *counts), output)
        say()
        for row in rows.iter_rows(named=True):
            advice = StealAdvice(row["advice"], row["reason"])
            say(f"{advice.words} against {row['opponent']} in {row['matchup']}. {advice.reason}")


@filtered
def timings(
    filters: "Filters",
    opponent: Opponent = None,
    player: Us = None,
    by: Annotated[
        str, typer.Option(metavar="TIME", help="Give the chance that each is there by then.")
    ] = "5:00",
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="NAME", help="Only this threat or thing, or 'threats'."),
    ] = None,
    games: EachGame = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show when each of an opponent's threats, buildings and units is ready.

    Example: comsat timings --opponent Mutaflock --by 7:00
    """
    from comsat import queries

    by_frame = parse_time(by)
    if games:
        rows = queries.timing_games(db, opponent, player=player, only=only or (), **filters)
        if output is Format.TABLE:
            rows = with_labels(rows.drop("opponent_slot"), "name")
        print_frame(rows, output)
        return
    rows = queries.timings(
        db, opponent, player=player, by_frame=by_frame, only=only or (), **filters
    )
    if output is Format.TABLE:
        print_frame(with_labels(rows.drop("by_frame", "earliest_game_id"), "name"), output)
        note(f"chance: that it is there by {format_time(by_frame)}, in a game that lasts so long.")
    else:
        print_frame(rows, output)


@filtered
def plans(
    filters: "Filters",
    opponent: Opponent = None,
    player: Us = None,
    games: EachGame = False,
    predicted: Annotated[
        bool, typer.Option("--predicted", help="Only records' predicted against recognised.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show how often an opponent uses each plan, and the win rate against it.

    Example: comsat plans --opponent Bunkerhead
    """
    from comsat import queries
    from comsat.queries.runner import steady

    if games and predicted:
        raise ComsatError("Give either --games or --predicted.")
    question = (
        queries.plan_games if games else queries.plan_predictions if predicted else queries.plans
    )
    with steady(db):
        rows = question(db, opponent, player=player, **filters)
        guesses = queries.plan_predictions(db, opponent, player=player, **filters)
    print_frame(rows, output, sparse=True)
    if output is Format.TABLE and not games and not predicted:
        if guesses.height:
            say()
            print_frame(guesses, output)
        if rows.height:
            note("Wins and losses are those of the side that faced the plan.")
