"""`comsat planetwars forecast` and `comsat planetwars review`."""

from pathlib import Path
from typing import Annotated

import typer

from comsat import parsers, queries
from comsat.broodwar import ComsatError
from comsat.cli.common.filters import filtered
from comsat.cli.common.findings import print_findings
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame
from comsat.cli.common.usage import CommandGroup
from comsat.queries import Filters

planetwars = typer.Typer(
    cls=CommandGroup,
    no_args_is_help=True,
    help="Forecast and review games of Planet Wars.\n\nExample: comsat planetwars review game.txt",
)

_GAME_HELP = "A file, or an id from 'comsat games --game planetwars'."


@planetwars.command()
def forecast(
    file: Annotated[str, typer.Argument(help=_GAME_HELP)],
    turn: Annotated[int, typer.Option(metavar="N", help="After this turn. 0 is the opening.")],
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show who will have each planet, and with how many ships, once all fleets have landed.

    Example: comsat planetwars forecast game.txt --turn 20
    """
    rows = queries.planetwars_forecast(_game_named(file, db), turn)
    print_frame(rows.drop("landed_turn") if output is Format.TABLE else rows, output)
    if output is Format.TABLE:
        note(
            f"A forecast for turn {rows['landed_turn'][0]}, if nobody launches more. 0 is neutral."
        )


@planetwars.command()
@filtered
def review(
    filters: Filters,
    file: Annotated[str | None, typer.Argument(help=_GAME_HELP)] = None,
    player: Annotated[str | None, typer.Option(help="Whose play to review.")] = None,
    opponent: Annotated[str | None, typer.Option(help="Only against this player.")] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Review a game's expansions and mistakes, or sum up a player's by opponent.

    Example: comsat planetwars review --player Sniper
    """
    if file is None:
        if player is None:
            raise ComsatError("Give a game, or --player NAME with an optional --opponent NAME.")
        print_frame(queries.planetwars_summary(db, player, opponent, **filters), output)
        return
    if opponent or any(filters.values()):
        raise ComsatError("--opponent and the filters choose among games. Drop them, or the game.")
    rows = queries.planetwars_review(_game_named(file, db), player=player)
    if output is Format.TABLE and rows.height:
        marked = rows["turn", "is_lapse"].rows()
        print_findings(rows, [f"turn {turn}{' !' * is_lapse}" for turn, is_lapse in marked])
        note("! marks what counts against the player.")
    else:
        print_frame(rows, output)


def _game_named(argument: str, db: Path) -> "parsers.PlanetWarsGame":
    from comsat.cli.common.chosen_game import is_game_id

    if is_game_id(argument):
        return queries.planetwars_game(db, argument)
    game = parsers.read_planetwars(argument)
    if game.playback.problem:
        note(f"Warning: {game.playback.problem}")
    return game
