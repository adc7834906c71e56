"""A game's events."""

from collections.abc import Sequence

import polars as pl

from comsat.analytics.story.events.finding import EVENT_KINDS
from comsat.parsers import Replay
from comsat.queries.errors import QueryError
from comsat.queries.one_game.builds import narrow
from comsat.queries.one_game.facts import game_players
from comsat.queries.session import read_session
from comsat.queries.story.coverage import query_story
from comsat.queries.story.replays import tell_replay
from comsat.warehouse.storage.database import PathLike


def events(
    db: PathLike,
    game_id: str,
    *,
    kind: str | Sequence[str] | None = None,
    player: str | None = None,
) -> pl.DataFrame:
    """A game's rows of `events`, in order. `kind` is one or several. All are inferred."""
    kinds = _read_kinds(kind)
    with read_session(db):
        rows = query_story(db, "story/events", game_id).filter(pl.col("kind").is_in(kinds))
        return narrow(rows, game_players(db, game_id)["name"].to_list(), player, None)


def replay_events(
    replay: Replay, *, kind: str | Sequence[str] | None = None, player: str | None = None
) -> pl.DataFrame:
    """The same rows as `events`, with no warehouse."""
    kinds, told = _read_kinds(kind), tell_replay(replay)
    return narrow(told.events().filter(pl.col("kind").is_in(kinds)), told.names, player, None)


def _read_kinds(typed: str | Sequence[str] | None) -> list[str]:
    words = ",".join([typed] if isinstance(typed, str) else typed or ())
    kinds = ["-".join(word.lower().split()) for word in words.split(",") if word.strip()]
    for kind in kinds:
        if kind not in EVENT_KINDS:
            raise QueryError(
                f"'{kind}' is no kind of event. The kinds are {', '.join(EVENT_KINDS)}."
            )
    return kinds or list(EVENT_KINDS)
