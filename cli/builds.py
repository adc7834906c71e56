"""`comsat build-order`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from comsat.broodwar import ComsatError, format_time, item_named, parse_time
from comsat.cli.options import DEFAULT_DB, Db, Format
from comsat.cli.output import note, print_frame, print_table, printable

if TYPE_CHECKING:
    import polars as pl


class BuildFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    KASOBOT = "kasobot"


def build_order(
    game: Annotated[str, typer.Argument(help="A .rep file, or a game id from 'comsat games'.")],
    player: Annotated[str | None, typer.Option(help="Only this player.")] = None,
    slot: Annotated[
        int | None, typer.Option(min=0, max=11, help="Only this slot, where players share a name.")
    ] = None,
    until: Annotated[str | None, typer.Option(help="Stop at this time (m:ss) or frame.")] = None,
    db: Db = DEFAULT_DB,
    output: Annotated[
        BuildFormat, typer.Option("--format", case_sensitive=False, help="How to print the build.")
    ] = BuildFormat.TABLE,
) -> None:
    """Show what each player built, when, and at what supply. A replay needs no warehouse.

    Example: comsat build-order LastReplay.rep --until 5:00
    """
    from comsat import queries
    from comsat.analytics.kasobot import kasobot_json
    from comsat.parsers import read_replay

    until_frame = None if until is None else parse_time(until)
    if Path(game).exists() or not re.fullmatch(r"\w+", game):
        replay = read_replay(game)
        for warning in replay.warnings:
            note(f"Warning: {warning}")
        steps = queries.replay_build_order(replay, player=player, until_frame=until_frame)
    else:
        steps = queries.build_order(db, game, player=player, until_frame=until_frame)

    if slot is not None:
        steps = steps.filter(slot=slot)
    if steps.is_empty():
        note("Nothing was built. A replay holds no commands of the built-in computer.")

    if output is BuildFormat.KASOBOT:
        _require_one_player(steps)
        rows = steps.select("name", "supply", "frame").rows()
        print(
            kasobot_json((item_named(name), supply, frame) for name, supply, frame in rows), end=""
        )
    elif output is BuildFormat.TABLE:
        _print_builds(steps)
    else:
        print_frame(steps, Format(output))


def _print_builds(steps: "pl.DataFrame") -> None:
    for build in steps.partition_by("slot"):
        print(printable(build["player"][0]))
        rows = build.select("supply", "frame", "name", "level").rows()
        print_table(
            ("supply", "time", "name"),
            [(str(s), format_time(frame), item_named(*item).label) for s, frame, *item in rows],
        )
        print()


def _require_one_player(steps: "pl.DataFrame") -> None:
    players = steps.select("player", "slot").unique(maintain_order=True)
    if players.height > 1:
        choices = (
            [f"--slot {slot} ({name})" for name, slot in players.rows()]
            if players["player"].is_duplicated().any()
            else [f'--player "{name}"' for name in players["player"]]
        )
        raise ComsatError(f"This format holds one player's build. Add {' or '.join(choices)}.")
