"""`comsat events`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import print_frame
from comsat.cli.common.told_game import GameArgument, note_coverage, replay_named


def events(
    game: GameArgument,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="Only this kind, such as attack or drop. May be repeated.",
        ),
    ] = None,
    player: Annotated[str | None, typer.Option(help="Only what this player did.")] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show when and where the players scouted, expanded, attacked, dropped and so on.

    Example: comsat events LastReplay.rep --kind attack
    """
    if replay := replay_named(game):
        rows = queries.replay_events(replay, kind=kind, player=player)
    else:
        rows = queries.events(db, game, kind=kind, player=player)
    if output is not Format.TABLE:
        print_frame(rows, output)
    elif rows.is_empty():
        print(f"No {'such ' * bool(kind or player)}events were found.")
    else:
        print_frame(
            rows["frame", "player", "kind", "target", "place", "detail"], output, sparse=True
        )
    note_coverage(replay, db, game, output)
