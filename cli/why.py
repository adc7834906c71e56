"""`comsat why`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.broodwar import ComsatError, format_time
from comsat.cli.common.filters import filtered
from comsat.cli.common.findings import print_findings
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, say
from comsat.cli.common.told_game import replay_named
from comsat.queries import Filters


@filtered
def why(
    filters: Filters,
    game: Annotated[str | None, typer.Argument(help="A .rep file, or a game id.")] = None,
    player: Annotated[str | None, typer.Option(help="Whose losses, or whose lapses.")] = None,
    opponent: Annotated[str | None, typer.Option(help="Only against this player.")] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Say why a game was lost, or what sets a player's losses apart from their wins.

    Example: comsat why --player Ironclad --opponent Mutaflock
    """
    if game is None:
        if player is None:
            raise ComsatError("Give a game, or --player NAME with an optional --opponent NAME.")
        found = queries.why(db, player, opponent, **filters)
        labels = found.rows["topic"].to_list()
    elif opponent or any(filters.values()):
        raise ComsatError("--opponent and the filters choose among games. Drop them, or the game.")
    else:
        replay = replay_named(game)
        found = (
            queries.why_replay(replay, player=player)
            if replay
            else queries.why_game(db, game, player=player)
        )
        labels = [
            topic if whose else f"{format_time(frame)} {topic}"
            for topic, whose, frame in found.rows.select("topic", "player", "frame").rows()
        ]
    if output is not Format.TABLE:
        print_frame(found.rows, output)
    elif found.rows.height:
        print_findings(found.rows, labels)
    else:
        say(found.basis)
        return
    note(found.basis)
