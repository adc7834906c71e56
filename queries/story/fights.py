"""A game's fights."""

import polars as pl

from comsat.parsers import Replay
from comsat.queries.story.coverage import query_story
from comsat.queries.story.replays import tell_replay
from comsat.warehouse.storage.database import PathLike


def fights(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of `fights`, one for each player of each fight. All are estimates."""
    return query_story(db, "story/fights", game_id)


def replay_fights(replay: Replay) -> pl.DataFrame:
    """The same rows as `fights`, with no warehouse."""
    return tell_replay(replay).fights()
