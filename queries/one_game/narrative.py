"""A game's story in a few lines, and what those are told from."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from comsat.analytics.outcome import is_guess
from comsat.analytics.story.first_and_last_lines import Ending
from comsat.analytics.story.narrative import Line, narrate
from comsat.analytics.story.records import Event, Fight, Fighter
from comsat.analytics.story.turning_points import Curve, State, team_curves
from comsat.analytics.story.wording import Player, teams_of
from comsat.parsers import Replay
from comsat.queries.one_game.facts import game, game_players
from comsat.queries.session import read_session
from comsat.queries.story.coverage import (
    NoStoryError,
    StoryCoverage,
    replay_story_coverage,
    story_coverage,
)
from comsat.queries.story.events import events
from comsat.queries.story.fights import fights
from comsat.queries.story.replays import tell_replay
from comsat.queries.story.states import states
from comsat.warehouse.storage.database import PathLike

_LINES = {
    "kind": pl.String,
    "frame": pl.Int32,
    "text": pl.String,
    "detail": pl.String,
    "x": pl.Int32,
    "y": pl.Int32,
    "team": pl.Int8,
    "chance_before": pl.Float64,
    "chance_after": pl.Float64,
}


@dataclass(frozen=True, slots=True, eq=False)
class GameStory:
    """All up to `end_frame`. Where the story is missing, the lines have the openings and result."""

    game_id: str
    end_frame: int
    coverage: StoryCoverage
    players: list[Player]
    fights: list[Fight]
    events: list[Event]
    states: pl.DataFrame
    curves: dict[int, Curve]
    lines: list[Line]


def narrative(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game in a few sentences: its openings, first blood, turning points and ending.

    Each has a `kind`, `frame` and `text`, a fight's losses as `detail`, and `x` and `y` if it has a
    place. A turning point has the `team` that it favoured, with its `chance_before` and
    `chance_after`. Figures are estimates.
    """
    told = read_story(db, game_id)
    if told.coverage.missing:
        raise NoStoryError(told.coverage.missing)
    return pl.DataFrame(told.lines, _LINES, orient="row")


def read_story(db: PathLike, game_id: str) -> GameStory:
    with read_session(db):
        facts, coverage = game(db, game_id).row(0, named=True), story_coverage(db, game_id)
        tables = (
            None
            if coverage.missing
            else [fights(db, game_id), events(db, game_id), states(db, game_id)]
        )
        return _story(facts, game_players(db, game_id), coverage, tables)


def replay_story(replay: Replay) -> GameStory:
    """Its players have no openings, so it has no line for those."""
    told = tell_replay(replay)
    facts = {"game_id": "", "frames": replay.frames}
    facts |= {"ending": told.outcome.ending, "evidence": told.outcome.evidence}
    tables = [told.fights(), told.events(), told.states(None)]
    return _story(facts, told.players, replay_story_coverage(replay), tables)


def _story(
    facts: dict[str, Any],
    seats: pl.DataFrame,
    coverage: StoryCoverage,
    tables: list[pl.DataFrame] | None,
) -> GameStory:
    players = [
        Player(**row)
        for row in seats.select(pl.selectors.by_name(Player._fields, require_all=False)).to_dicts()
    ]
    end_frame = _end_frame(facts["frames"], players)
    if is_cut := coverage.cut_frame is not None and coverage.cut_frame < end_frame:
        end_frame = max(coverage.cut_frame or 0, 1)
    fought, happened, rows = [], [], pl.DataFrame(schema=dict.fromkeys(State._fields, pl.Int32))
    if tables:
        fight_rows, event_rows, rows = (
            table.filter(pl.col("frame") <= end_frame) for table in tables
        )
        fought = _as_fights(fight_rows)
        happened = [Event(*row) for row in event_rows[Event._fields].rows()]
    stood = [State(*row) for row in rows[State._fields].rows()]
    lean = None
    if coverage.lean:
        team = next(player.team for player in players if player.name in coverage.lean.players)
        lean = team, coverage.lean.win_probability
    curves = team_curves(stood, teams_of(players))
    ending = Ending(
        end_frame, facts["ending"] == "disconnect", lean, is_cut, is_guess(facts["evidence"])
    )
    lines = narrate(players, fought, happened, stood, ending)
    return GameStory(
        facts["game_id"], end_frame, coverage, players, fought, happened, rows, curves, lines
    )


def _end_frame(frames: int | None, players: list[Player]) -> int:
    """When the last team but one was gone, since a winner may linger in an empty game."""
    end_frame = max(frames or 0, 1)
    gone: dict[int, int] = {}
    for player in players:
        gone[player.team] = max(gone.get(player.team, 1), player.left_frame or end_frame)
    return sorted(gone.values())[-2] if len(gone) > 1 else end_frame


def _as_fights(rows: pl.DataFrame) -> list[Fight]:
    fighters: dict[tuple[int, int, int, int, int, str], list[Fighter]] = {}
    for row in rows.select("fight", *Fight._fields[:-1], *Fighter._fields).rows():
        fighters.setdefault(row[:6], []).append(Fighter(*row[6:]))
    return [Fight(*fight[1:], tuple(parts)) for fight, parts in fighters.items()]
