"""How much of a game its story can tell, and which way a game without a result leant."""

from dataclasses import dataclass

import polars as pl

from comsat.broodwar import format_time, parse_time
from comsat.parsers import Replay
from comsat.queries.errors import QueryError
from comsat.queries.one_game.facts import game_players, query_game
from comsat.queries.session import read_session
from comsat.queries.story.replays import tell_replay
from comsat.warehouse.storage.database import PathLike

RENEW_WORDS = "Run 'comsat ingest' again, with the replays in place."
_NO_REPLAY = "This game is known only from results or records, and its story needs a replay."
_NOT_RENEWED = (
    f"An older Comsat read this game, so it has no fights, events or states yet. {RENEW_WORDS}"
)
NO_ARMIES = f"An older Comsat read this game, so its fights have no armies yet. {RENEW_WORDS}"
_LEAST_LEAN = 0.6  # anything less is too close to call
_LONGEST_GAP_FRAMES = parse_time("0:15")  # from the last state to the end of a whole game


class NoStoryError(QueryError):
    """The game has no replay, or an older Comsat read it."""


@dataclass(frozen=True, slots=True)
class Lean:
    """The side that was ahead at the end of a game whose result is unknown. It is no result."""

    players: tuple[str, ...]
    win_probability: float
    frame: int

    @property
    def words(self) -> str:
        return (
            f"The result is unknown. At {format_time(self.frame)} the game leant to"
            f" {' and '.join(self.players)} ({self.win_probability:.0%}),"
            " which counts in no win rate."
        )


@dataclass(frozen=True, slots=True)
class StoryCoverage:
    """`missing` says why a game has no story, and is None if it has one.

    `cut_frame` is where the story of a damaged replay stops, short of the game's end.
    """

    missing: str | None
    knows_terrain: bool = False
    computers: tuple[str, ...] = ()
    lean: Lean | None = None
    cut_frame: int | None = None

    @property
    def notes(self) -> list[str]:
        """What a reader should know of the story's gaps, in sentences."""
        if self.missing:
            return [self.missing]
        notes = []
        if not self.knows_terrain:
            notes.append("This map's terrain is unknown, so places and ways are reckoned by air.")
        if self.computers:
            notes.append(
                f"Nothing is known of {' or '.join(dict.fromkeys(self.computers))}:"
                " the built-in computer records no commands."
            )
        if self.cut_frame is not None:
            time = format_time(self.cut_frame)
            notes.append(f"The replay is damaged, and nothing is known after {time}.")
        return notes


def story_coverage(db: PathLike, game_id: str) -> StoryCoverage:
    """Whether a game has a story, what that leaves out, and its lean if the result is unknown."""
    with read_session(db):
        if missing := _why_missing(db, game_id):
            return StoryCoverage(missing)
        _, knows_terrain, frames = query_game(db, "story/coverage", game_id).row(0)
        return _coverage(
            knows_terrain,
            frames,
            game_players(db, game_id),
            query_game(db, "story/game_states", game_id),
        )


def replay_story_coverage(replay: Replay) -> StoryCoverage:
    """The same as `story_coverage`, with no warehouse."""
    told = tell_replay(replay)
    return _coverage(told.story.knows_terrain, replay.frames, told.players, told.states(None))


def query_story(db: PathLike, query: str, game_id: str) -> pl.DataFrame:
    """An empty answer would say that nothing happened, so a game with no story is an error."""
    with read_session(db):
        if missing := _why_missing(db, game_id):
            raise NoStoryError(missing)
        return query_game(db, query, game_id)


def _why_missing(db: PathLike, game_id: str) -> str | None:
    has_replay, knows_terrain, _ = query_game(db, "story/coverage", game_id).row(0)
    if knows_terrain is not None:
        return None
    return _NOT_RENEWED if has_replay else _NO_REPLAY


def _coverage(
    knows_terrain: bool, frames: int, players: pl.DataFrame, states: pl.DataFrame
) -> StoryCoverage:
    players = players.sort("slot")
    computers = tuple(players.filter("computer")["name"])
    cut_frame = _cut_frame(frames, players, states)
    lean = _lean(players, states) if cut_frame is None else None
    return StoryCoverage(None, knows_terrain, computers, lean, cut_frame)


def _cut_frame(frames: int, players: pl.DataFrame, states: pl.DataFrame) -> int | None:
    """States go on while anyone plays, unless the commands are lost."""
    if states.is_empty():
        return None
    left_frames = players.join(states, "slot", "semi")["left_frame"].fill_null(frames)
    last_frame: int = states.select(pl.max("frame")).item()
    return last_frame if max(left_frames) - last_frame > _LONGEST_GAP_FRAMES else None


def _lean(players: pl.DataFrame, states: pl.DataFrame) -> Lean | None:
    undecided = players.filter(result="unknown")
    last = states.drop_nulls("win_probability").filter(pl.col("frame") == pl.col("frame").max())
    ahead = last.join(undecided, on="slot").filter(pl.col("win_probability") >= _LEAST_LEAN)
    if ahead.is_empty() or "win" in players["result"]:
        return None
    best = ahead.sort("win_probability", "slot").row(-1, named=True)
    side = tuple(players.filter(team=best["team"])["name"])
    return Lean(side, best["win_probability"], best["frame"])
