"""A game's fights."""

import polars as pl

from comsat.parsers import Replay
from comsat.queries.one_game.builds import narrow
from comsat.queries.one_game.facts import game_players
from comsat.queries.session import read_session
from comsat.queries.story.coverage import query_story
from comsat.queries.story.replays import tell_replay
from comsat.warehouse.storage.database import PathLike


def fights(db: PathLike, game_id: str, *, player: str | None = None) -> pl.DataFrame:
    """A game's rows of `fights`, one for each player of each fight. All are estimates.

    `army` is text for `battle`. It is empty for none, and null if an older Comsat read the game.
    """
    with read_session(db):
        rows = query_story(db, "story/fights", game_id)
        return narrow(rows, game_players(db, game_id)["name"].to_list(), player, None)


def replay_fights(replay: Replay, *, player: str | None = None) -> pl.DataFrame:
    """The same rows as `fights`, with no warehouse."""
    told = tell_replay(replay)
    return narrow(told.fights(), told.names, player, None)
