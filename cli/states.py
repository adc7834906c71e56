"""`comsat states`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from comsat import queries
from comsat.broodwar import ComsatError, parse_time
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, with_labels
from comsat.cli.common.told_game import ESTIMATES, note_coverage, replay_named
from comsat.queries import Filters

if TYPE_CHECKING:
    import polars as pl


@filtered
def states(
    filters: Filters,
    game: Annotated[
        str | None, typer.Argument(help="A .rep file or a game id. Without one, all games.")
    ] = None,
    every: Annotated[
        str, typer.Option(metavar="TIME", help="The interval, as m:ss or in frames.")
    ] = "1:00",
    player: Annotated[str | None, typer.Option(help="Only this player.")] = None,
    opponent: Annotated[str | None, typer.Option(help="Only those who faced this player.")] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show each player's workers, army, economy and chance to win, as the game goes on.

    Example: comsat states LastReplay.rep --every 2:00
    """
    from comsat.analytics.story.records import STATE_SECONDS
    from comsat.queries.story.gaps import story_gaps
    from comsat.queries.story.states import FILTERS_WITH_GAME

    every_frames = parse_time(every)
    if game is None:
        rows = queries.states(
            db, every_frames=every_frames, player=player, opponent=opponent, **filters
        )
        _print(rows, output, "game_id")
        gaps = story_gaps(db, player, opponent, filters)
        for sentence in [ESTIMATES] * (output is Format.TABLE and rows.height > 0) + gaps.notes:
            note(sentence)
    elif opponent is not None or any(filters.values()):
        raise ComsatError(FILTERS_WITH_GAME)
    else:
        _print_game(game, every_frames, player, db, output)
    if every_frames < parse_time(f"0:{STATE_SECONDS:02}"):
        in_frames = f" --every {every} is in frames; write m:ss for seconds." * (":" not in every)
        note(f"A state is worked out every {STATE_SECONDS} seconds, so these repeat.{in_frames}")


def _print_game(game: str, every_frames: int, player: str | None, db: Path, output: Format) -> None:
    from comsat.warehouse.matching.copies import short_id

    if replay := replay_named(game):
        game_id = short_id(Path(game).read_bytes()) if Path(game).is_file() else None  # or a pipe
        rows = queries.replay_states(
            replay, every_frames=every_frames, player=player, game_id=game_id
        )
    else:
        rows = queries.states(db, game, every_frames=every_frames, player=player)
    _print(rows, output)
    if lean := note_coverage(replay, db, game, output).lean:
        note(lean.words)


def _print(rows: "pl.DataFrame", output: Format, *leading: str) -> None:
    """A table has the players of one moment together."""
    import polars as pl

    if output is not Format.TABLE:
        print_frame(rows, output)
        return
    shown = rows.sort("game_id", "frame", "slot").select(
        *(*leading, "frame", "player", "workers"),
        army="army_value",
        supply=pl.format("{}/{}", "supply", "supply_limit"),
        bases="bases",
        income=pl.format("{}/{}", "mineral_income", "gas_income"),
        bank=pl.format("{}/{}", "minerals", "gas"),
        lost="lost_value",
        tech="tech",
        chance="win_probability",
    )
    print_frame(with_labels(shown, "tech"), output)
    if rows.height:
        note(
            "army and lost are minerals plus gas; income (a minute) and bank are minerals/gas."
            " chance: to win, by the game so far."
        )
