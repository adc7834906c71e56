"""The story of the game that an argument names, be it a replay or an id in the warehouse."""

from pathlib import Path
from typing import Annotated

import typer

from comsat import parsers, queries
from comsat.cli.common.options import Format
from comsat.cli.common.output import note

GameArgument = Annotated[str, typer.Argument(help="A .rep file, or a game id from 'comsat games'.")]

ESTIMATES = "These are estimates: a replay holds the players' commands, and not what came of them."


def replay_named(argument: str) -> "parsers.Replay | None":
    """None if the argument is a game's id."""
    from comsat.cli.common.chosen_game import is_game_id

    if is_game_id(argument):
        return None
    replay = parsers.read_replay(argument)
    for warning in replay.warnings:
        note(f"Warning: {warning}")
    return replay


def note_coverage(
    replay: "parsers.Replay | None", db: Path, game_id: str, output: Format
) -> "queries.StoryCoverage":
    """Say that a table holds estimates, and in any format what the story leaves out."""
    coverage = (
        queries.replay_story_coverage(replay) if replay else queries.story_coverage(db, game_id)
    )
    for sentence in [ESTIMATES] * (output is Format.TABLE) + coverage.notes:
        note(sentence)
    return coverage
