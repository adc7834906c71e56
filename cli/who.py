"""`comsat who`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame
from comsat.cli.common.told_game import GameArgument, replay_named


def who(
    game: GameArgument,
    player: Annotated[str | None, typer.Option(help="Their name in that game.")] = None,
    slot: Annotated[int | None, typer.Option(help="Tells apart two of one name.")] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show which known player is likely to be behind a name, by their habits alone.

    Example: comsat who LastReplay.rep --player IlIlIlIl
    """
    from comsat.queries.identity.identifying import INFERRED_WORDS, NOBODY

    if replay := replay_named(game):
        found = queries.replay_who(db, replay, player=player, slot=slot)
    else:
        found = queries.who(db, game, player=player, slot=slot)
    if output is Format.TABLE:
        rows = found.likeliest
        rows = rows.with_columns(rows["name"].fill_null(NOBODY), rows["likeness"].round(2))
        print_frame(rows.rename({"race_games": f"as {found.race or 'that race'}"}), output)
        for words in filter(None, (found.rest_words, INFERRED_WORDS)):
            note(words)
    else:
        print_frame(found.rows, output)
    for words in found.notes:
        note(words)
