"""What each player had, at any interval, in one game or in many."""

from typing import Unpack

import polars as pl

from comsat.analytics.story.records import STATE_SECONDS
from comsat.broodwar.clock import FRAME_MS, NEVER
from comsat.parsers import Replay
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import resolve_names
from comsat.queries.one_game.builds import narrow
from comsat.queries.one_game.facts import game_players
from comsat.queries.session import read_session, run
from comsat.queries.story.coverage import NoStoryError, query_story
from comsat.queries.story.gaps import story_gaps
from comsat.queries.story.replays import tell_replay
from comsat.warehouse.storage.database import Connection, PathLike

FILTERS_WITH_GAME = "Filters choose among games. Leave them out, or leave out the game."
_MOST_REPEATS = 2_000_000


def states(
    db: PathLike,
    game_id: str | None = None,
    *,
    every_frames: int | None = None,
    player: str | None = None,
    opponent: str | None = None,
    labels: bool = False,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Rows of `states`, player by player: of one game, or else of all that the filters leave.

    They are stored every five seconds. With `every_frames`, each row is the latest state at or
    before its `frame`. All are estimates. `player`, `opponent` and a matchup's first race keep to
    that side's rows.

    `labels` makes it a table to train on. It adds the `race` and the `matchup`, whether the player
    `won`, and the `next_building` that they started after that frame, at `next_building_frame`.
    """
    every_ms, chosen = _interval_ms(every_frames), parameters(filters)
    with read_session(db) as connection:
        if game_id is None:
            rows = run(
                connection,
                "story/states",
                **resolve_names(connection, player, opponent),
                **chosen,
                frame_ms=FRAME_MS,
                every_ms=every_ms or 1,
                near_ms=1000 * STATE_SECONDS + 2 * FRAME_MS,
            )
            if rows.is_empty() and (gaps := story_gaps(db, player, opponent, filters)).not_renewed:
                raise NoStoryError(gaps.renewing_words)
        elif opponent is not None or any(chosen.values()):
            raise QueryError(FILTERS_WITH_GAME)
        else:
            names = game_players(db, game_id)["name"].to_list()
            rows = narrow(query_story(db, "story/game_states", game_id), names, player, None)
        rows = _at_interval(rows, every_ms)
        return _with_labels(connection, rows) if labels else rows


def _with_labels(connection: Connection, rows: pl.DataFrame) -> pl.DataFrame:
    side = ["game_id", "slot"]
    sides = rows[side].unique().sort(side)
    return rows.join(
        run(connection, "story/sides", sides), side, "left", maintain_order="left"
    ).join_asof(
        run(connection, "story/next_buildings", sides),
        left_on="frame",
        right_on="next_building_frame",
        by=side,
        strategy="forward",
        allow_exact_matches=False,
        check_sortedness=False,
    )


def replay_states(
    replay: Replay,
    *,
    every_frames: int | None = None,
    player: str | None = None,
    game_id: str | None = None,
) -> pl.DataFrame:
    """The same rows as `states`, with no warehouse. `game_id` only fills that column."""
    every_ms, told = _interval_ms(every_frames), tell_replay(replay)
    return _at_interval(narrow(told.states(game_id), told.names, player, None), every_ms)


def _interval_ms(every_frames: int | None) -> int | None:
    """A minute is 1428.6 frames, so the frames of a whole number of seconds stand for just that."""
    if every_frames is None:
        return None
    if every_frames < 1:
        raise QueryError("The interval must be longer than 0:00. Try 1:00.")
    milliseconds = min(every_frames, NEVER) * FRAME_MS
    excess = milliseconds % 1000
    return milliseconds - excess if excess < FRAME_MS else milliseconds


def _at_interval(rows: pl.DataFrame, every_ms: int | None) -> pl.DataFrame:
    """Each state stands for the times from its frame up to the player's next state."""
    if every_ms is None:
        return rows
    frame = pl.col("frame").cast(pl.Int64)
    goes_on = pl.all_horizontal(
        pl.col("game_id", "slot").eq_missing(pl.col("game_id", "slot").shift(-1))
    )
    next_frame = pl.when(goes_on).then(frame.shift(-1)).otherwise(frame + 1)
    first, after_last = ((at - 1) * FRAME_MS // every_ms + 1 for at in (frame, next_frame))
    if (count := rows.select((after_last - first).sum()).item()) > rows.height + _MOST_REPEATS:
        raise QueryError(
            f"That would be {count:,} rows, though a state changes only every {STATE_SECONDS}"
            " seconds. Give a longer interval, or fewer games."
        )
    return (
        rows.with_columns(frame=pl.int_ranges(first, after_last))
        .filter(pl.col("frame").list.len() > 0)
        .explode("frame")
        .with_columns(frame=((frame * every_ms + FRAME_MS - 1) // FRAME_MS).cast(pl.Int32))
    )
