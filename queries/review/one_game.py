"""Why one game went as it did: its turning points, and the lapses that cost most."""

from dataclasses import fields, replace

import polars as pl

from comsat.analytics.review.lapses import Macro, Stay, find_lapses
from comsat.analytics.step import steps_of
from comsat.analytics.story.narrative import Line
from comsat.analytics.story.wording import Player, about, about_percent, team_words
from comsat.broodwar import format_time
from comsat.parsers import Replay
from comsat.queries.findings import Findings
from comsat.queries.names import pick_name
from comsat.queries.one_game.builds import build_order, replay_build_order
from comsat.queries.one_game.narrative import GameStory, read_story, replay_story
from comsat.queries.review.unseen import unseen_lines
from comsat.queries.session import read_session
from comsat.queries.story.coverage import NoStoryError
from comsat.queries.story.playback import buildings
from comsat.queries.story.replays import tell_replay
from comsat.queries.traces.beliefs import seen_in
from comsat.queries.traces.entries import trace_facts
from comsat.warehouse.storage.database import PathLike

_COLUMNS = {
    "topic": pl.String,
    "finding": pl.String,
    "player": pl.String,
    "frame": pl.Int32,
    "end_frame": pl.Int32,
    "cost": pl.Int32,
}
_STATES = [field.name for field in fields(Macro)][3:]
_LOST_CHANCE = 0.15

Row = tuple[str, str, str | None, int, int | None, int | None]


def why_game(db: PathLike, game_id: str, *, player: str | None = None) -> Findings:
    """A game's turning points and ending, and then each player's lapses, the losers' first.

    A lapse has its `player`, its worst stretch, and its `cost`: the minerals plus gas that it left
    unmined or unspent. `player` keeps to one player's lapses. All are estimates. With a trace,
    the units that its bot met unwarned come last.
    """
    with read_session(db) as connection:
        told = read_story(db, game_id)
        if told.coverage.missing:
            raise NoStoryError(told.coverage.missing)
        found = why_told(told, build_order(db, game_id), buildings(db, game_id), player)
        unseen = [
            ("unseen", words, seen.player, frame, None, None)
            for seen in seen_in(connection, trace_facts(db, game_id))
            if player is None or player.casefold() == seen.player.casefold()
            for frame, words in unseen_lines(seen.player, seen.beliefs)
        ]
    return replace(found, rows=found.rows.vstack(pl.DataFrame(unseen, _COLUMNS, orient="row")))


def why_replay(replay: Replay, *, player: str | None = None) -> Findings:
    """The same as `why_game`, with no warehouse."""
    stays = tell_replay(replay).buildings()
    return why_told(replay_story(replay), replay_build_order(replay), stays, player)


def why_told(
    told: GameStory, steps: pl.DataFrame, stays: pl.DataFrame, typed: str | None
) -> Findings:
    name = typed and pick_name(typed, [player.name for player in told.players], "this game")
    turns = [line for line in told.lines if line.kind == "turning point"]
    # A game with no swing was decided by its rush, or by its largest fights.
    turns = turns or [line for line in told.lines if line.kind not in ("opening", "ending")]
    rows = [_line_row(line, told) for line in (*turns, told.lines[-1])]
    until = _decided_frame(told)
    for player in sorted(told.players, key=lambda player: player.result != "loss"):
        if name in (None, player.name):
            rows += _lapse_rows(player, told.states.filter(pl.col("frame") <= until), steps, stays)
    basis = "These are estimates. Costs are resources left unmined or unspent, and they overlap."
    if until < told.end_frame:
        basis += f" Lapses count until {format_time(until)}, after which the game was not in doubt."
    return Findings(
        pl.DataFrame(rows, _COLUMNS, orient="row"), " ".join([basis, *told.coverage.notes])
    )


def _line_row(line: Line, told: GameStory) -> Row:
    words = [line.text, line.detail]
    if line.team is not None and line.chance_before is not None and line.chance_after is not None:
        before, after = map(about_percent, (line.chance_before, line.chance_after))
        words.append(
            f"The chance of {team_words(line.team, told.players)} went from {before} to {after}."
        )
    return line.kind, " ".join(filter(None, words)), None, line.frame, None, None


def _decided_frame(told: GameStory) -> int:
    """What a player fails to make while being overrun is no cause of it."""
    losers = {player.team for player in told.players if player.result == "loss"}
    if len(told.curves) != 2 or len(losers) != 1 or not (curve := told.curves.get(losers.pop())):
        return told.end_frame
    if curve.chances[-1] >= _LOST_CHANCE:
        return told.end_frame
    hopeful = (frame for frame, chance in zip(*curve, strict=True) if chance >= _LOST_CHANCE)
    return max(hopeful, default=told.end_frame)


def _lapse_rows(
    player: Player, states: pl.DataFrame, steps: pl.DataFrame, stays: pl.DataFrame
) -> list[Row]:
    if not (macro := macro_of(player.slot, states, steps, stays)):
        return []
    return [
        (kind, f"{player.name} {text}. It cost {about(cost)}.", player.name, frame, end_frame, cost)
        for kind, text, cost, frame, end_frame in find_lapses(macro)
    ]


def macro_of(
    slot: int, states: pl.DataFrame, steps: pl.DataFrame, stays: pl.DataFrame
) -> Macro | None:
    states, steps, stays = (table.filter(slot=slot) for table in (states, steps, stays))
    if not (made := steps_of(steps)):
        return None
    return Macro(
        made[0].item.race,
        made,
        [Stay(*row) for row in stays.drop_nulls("complete_frame")[Stay._fields].rows()],
        *(states[column].to_numpy().astype(float) for column in _STATES),
    )
