"""Belief beside truth: when a bot first saw each thing, and when its enemy had started it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import polars as pl

from comsat.analytics import Step, summarize
from comsat.analytics.scouting.beliefs import Belief, Seat, Told, beliefs, misfit, seat_of
from comsat.analytics.step import steps_of
from comsat.broodwar import Race
from comsat.parsers import Replay, Trace
from comsat.parsers.traces.model import FirstSeen, Tracer
from comsat.queries.errors import QueryError
from comsat.queries.one_game.builds import replay_build_order
from comsat.queries.session import read_session, run
from comsat.queries.traces.entries import NO_TRACE, NoTraceError, trace_facts
from comsat.warehouse.storage.database import Connection, PathLike

_COLUMNS = {
    "player": pl.String,
    "enemy": pl.String,
    "kind": pl.String,
    "name": pl.String,
    "start_frame": pl.Int32,
    "complete_frame": pl.Int32,
    "seen_frame": pl.Int32,
}


class Seen(NamedTuple):
    """What the `player` in `slot` saw of the `enemy` in one game."""

    game_id: str
    slot: int
    player: str
    enemy: str
    beliefs: list[Belief]


class _Traced(NamedTuple):
    game_id: str
    told: Told
    names: dict[Seat, str]
    misfit: str | None


def trace_beliefs(db: PathLike, game_id: str) -> pl.DataFrame:
    """The first of each kind of building and unit that the traced bot's enemy had, in order.

    `start_frame` and `complete_frame` are inferred from the replay. `seen_frame` is from the trace,
    and is null for what the bot never saw. `unseen_frames` lie between the start and that.
    """
    with read_session(db) as connection:
        if (facts := trace_facts(db, game_id)).is_empty():
            raise NoTraceError(NO_TRACE)
        if why := misfit_in(connection, facts):
            raise QueryError(why)
        return _table(next(seen_in(connection, facts), None))


def replay_beliefs(replay: Replay, read: Trace) -> pl.DataFrame:
    """The same as `trace_beliefs`, with no warehouse."""
    seats = {
        Seat(p.slot, p.race, p.start_x, p.start_y): p.name
        for p in summarize(replay).players
        if not p.observer
    }
    told = Told(read.tracer, read.sightings or [], read.last_frame, read.decisions.height > 0)
    if why := misfit(told, list(seats), replay.frames):
        raise QueryError(why)
    if read.sightings is None:
        return _table(None)
    return _table(_seen("", told, seats, replay_build_order(replay)))


def seen_in(connection: Connection, facts: pl.DataFrame) -> Iterator[Seen]:
    """For each of these traces that tells it."""
    if facts.is_empty() or (facts := facts.filter("has_sightings")).is_empty():
        return
    steps = run(connection, "traces/steps", facts)
    by_game = steps.partition_by("game_id", as_dict=True)
    for game_id, told, names, why in _traced(connection, facts):
        own_steps = by_game.get((game_id,), steps.clear())
        if not why and (seen := _seen(game_id, told, names, own_steps)):
            yield seen


def misfit_in(connection: Connection, facts: pl.DataFrame) -> str | None:
    """A warning if this one trace does not fit its game."""
    return next(_traced(connection, facts)).misfit


def trace_warnings(db: PathLike, game_id: str) -> list[str]:
    with read_session(db) as connection:
        if (facts := trace_facts(db, game_id)).is_empty():
            return []
        return list(filter(None, [facts["message"].item(), misfit_in(connection, facts)]))


def _traced(connection: Connection, facts: pl.DataFrame) -> Iterator[_Traced]:
    sightings = run(connection, "traces/sightings", facts).rows_by_key("source_id")
    players = run(connection, "traces/seats", facts).rows_by_key("game_id")
    for row in facts.iter_rows(named=True):
        told = Told(
            Tracer(row["race"] and Race(row["race"]), row["start_x"], row["start_y"]),
            [FirstSeen(*one) for one in sightings.get(row["source_id"], ())],
            row["last_frame"],
            row["decision_count"] > 0,
        )
        names = {Seat(*seat): name for name, *seat in players.get(row["game_id"], ())}
        yield _Traced(row["game_id"], told, names, misfit(told, list(names), row["game_frames"]))


def _seen(game_id: str, told: Told, names: Mapping[Seat, str], steps: pl.DataFrame) -> Seen | None:
    if len(names) != 2 or not (own := seat_of(told.tracer, list(names), told.sightings)):
        return None
    [enemy] = names.keys() - {own}
    builds: dict[int, list[Step]] = {s.slot: steps_of(steps.filter(slot=s.slot)) for s in names}
    found = beliefs(told.sightings, own, enemy, builds)
    return Seen(game_id, own.slot, names[own], names[enemy], found)


def _table(seen: Seen | None) -> pl.DataFrame:
    if seen is None:
        raise QueryError(
            "What the bot saw is not known. That needs a game of two players, and a trace that is "
            "whole and shows which of them wrote it."
        )
    rows = [
        (seen.player, seen.enemy, item.kind.value, item.name, *frames)
        for item, *frames in seen.beliefs
    ]
    table = pl.DataFrame(rows, _COLUMNS, orient="row")
    return table.with_columns(unseen_frames=pl.col("seen_frame") - pl.col("start_frame"))
