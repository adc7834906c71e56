"""What an opponent will do: before the game, and during it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
import polars as pl

from comsat.analytics.arrays import Floats
from comsat.analytics.scouting.deduction import Implied, deduce
from comsat.analytics.scouting.forecast import forecast_plans
from comsat.analytics.scouting.plans import UNKNOWN
from comsat.analytics.scouting.prediction import (
    PastGame,
    Thing,
    number_things,
    predict_from_sightings,
)
from comsat.analytics.scouting.sightings import (
    Sighting,
    needs_race,
    parse_sighting,
    parse_sightings,
)
from comsat.broodwar import Item, Race, item_named, parse_time
from comsat.broodwar.reprs import short_repr
from comsat.broodwar.serialising import plural
from comsat.broodwar.tech_tree import THREATS, is_given
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters
from comsat.queries.meetings import meetings, query_meetings
from comsat.queries.names import NoSuchPlayerError, find_player, races_of
from comsat.queries.scouting.timings import ready_frames
from comsat.queries.session import read_session
from comsat.warehouse.storage.database import Connection, PathLike

_MOST_GAMES = 300  # the latest of the opponent's, and as many of others'
_AHEAD_FRAMES = parse_time("4:00")
_SHOWS_PLAN_FRAME = parse_time("4:00")
_LEAST_CHANCE, _LEAST_NEW_STRATEGY_CHANCE = 0.005, 0.02
_FACTS = (
    *("opponent", "race", "opponent_race", "opponent_opening", "plan", "end_frame"),
    *("has_build", "steps_id", "steps_slot", "recognised_plan", "opponent_strategy"),
)
_SCHEMA = {
    "kind": pl.String,
    "name": pl.String,
    "probability": pl.Float64,
    "frame": pl.Int64,
    "reason": pl.String,
}


@short_repr
@dataclass(frozen=True, slots=True)
class Prediction:
    """`rows` have a `kind`: implied, plan, strategy, opening or next. `basis` is what they rest on.

    `frame` is the latest start of what is implied, and the median time at which what comes next is
    ready. Its `probability` is that of being ready within four minutes of the last sighting.
    """

    rows: pl.DataFrame
    basis: str


def predict_plan(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    seen: Iterable[Sighting | str] = (),
    **filters: Unpack[Filters],
) -> Prediction:
    """From the opponent's games and the matchup's, and from sightings such as `gateway@1:50`."""
    sightings = read_sightings(db, seen, opponent, filters)
    implied = deduce(sightings)
    race = sightings[0].item.race.value if sightings else None
    matchup = (filters.get("matchup") or "").upper()
    if race and len(matchup) == 3 and matchup[-1] != race[0]:
        raise QueryError(f"The sightings are {race}, so the matchup has to end in v{race[0]}.")
    with read_session(db) as connection:
        games, basis = _games(connection, player, opponent, race, filters)
        built = games.filter("has_build")
        firsts = query_meetings(connection, "scouting/firsts", built, starts=True)
    prior = _forecast(games)
    in_question = {it.item.name for it in implied} | {seen.item.name for seen in sightings}
    past = _past_games(built, firsts.filter(pl.col("name").is_in(list(in_question))))
    reading = predict_from_sightings(past, prior, sightings, implied)
    if sightings and built.height:
        basis += f" The sightings fit {reading.fitting} of the {built.height} with a build."
        basis += " The plans are those of the nearest, and a guess." * (not reading.fitting)
    if sightings and not built.height and "Fast rush" in reading.plans:
        basis += " A building early enough is a Fast rush by rule."
    # Even if all the fitting games agree, the next may not.
    sureness = reading.fitting / (reading.fitting + 1)
    own_plans = Counter(games.filter("own")["plan"])
    rows = [
        *(("implied", _name(it), 1.0, it.latest_start_frame, it.reason) for it in implied),
        *(("plan", n, chance, None, _used(own_plans, n)) for n, chance in reading.plans.items()),
        *(_builds(built, reading.weights) if reading.fitting else ()),
        *_next(ready_frames(firsts).collect(), sureness * reading.weights, sightings, implied),
    ]
    table = pl.DataFrame(rows, _SCHEMA, orient="row")
    return Prediction(table.filter(pl.col("probability") >= _LEAST_CHANCE), basis)


def read_sightings(
    db: PathLike, seen: Iterable[Sighting | str], opponent: str | None, filters: Filters
) -> list[Sighting]:
    """`gas` and `expansion` are of the race that the rest, the matchup or the opponent has."""
    seen = list(seen)
    races = {
        (parse_sighting(one) if isinstance(one, str) else one).item.race
        for one in seen
        if not (isinstance(one, str) and needs_race(one))
    }
    theirs = (filters.get("matchup") or "").upper().rpartition("V")[2]
    races = races or {race for race in Race if race[0] == theirs}
    if seen and opponent and not races:
        with suppress(NoSuchPlayerError), read_session(db) as connection:
            races = set(map(Race, races_of(connection, find_player(connection, opponent))))
    race = races.pop() if len(races) == 1 else None
    typed = parse_sightings((one for one in seen if isinstance(one, str)), race)
    return [one for one in seen if not isinstance(one, str)] + typed


def likely_plans(
    db: PathLike, opponent: str | None, player: str | None, filters: Filters
) -> pl.DataFrame:
    """The plans alone of `predict_plan` before the game, for which no build has to be read."""
    with read_session(db) as connection:
        games, _ = _games(connection, player, opponent, None, filters)
    own_plans = Counter(games.filter("own")["plan"])
    rows = [
        (name, chance, _used(own_plans, name))
        for name, chance in _forecast(games).items()
        if chance >= _LEAST_CHANCE
    ]
    return pl.DataFrame(rows, {"plan": str, "probability": float, "reason": str}, orient="row")


def likely_strategy(
    db: PathLike, opponent: str, player: str | None, filters: Filters
) -> tuple[str, float] | None:
    """The first strategy of `predict_plan` before the game, if they have been seen to play it."""
    with read_session(db) as connection:
        games, _ = _games(connection, player, opponent, None, filters)
    built = games.filter("has_build")
    past = [PastGame(plan, own, {}) for plan, own in built.select("plan", "own").rows()]
    weights = predict_from_sightings(past, _forecast(games), (), ()).weights
    played = set(built.filter("own")["opponent_strategy"])
    first = next((row[1:3] for row in _builds(built, weights) if row[0] == "strategy"), None)
    return first if first and first[0] in played else None


def _forecast(games: pl.DataFrame) -> dict[str, float]:
    history, others = (games.filter(own=own)["plan"].to_list() for own in (True, False))
    return forecast_plans(history, others)


def _games(
    connection: Connection,
    player: str | None,
    opponent: str | None,
    race: str | None,
    filters: Filters,
) -> tuple[pl.DataFrame, str]:
    """The matchup's games and then the opponent's, which are marked `own`, and that in words."""
    player = None if player is None else find_player(connection, player)
    others, words = _planned(connection, None, None, race, filters), ""
    own = others.clear()
    try:
        opponent = None if opponent is None else find_player(connection, opponent)
    except QueryError as error:
        if not (race or filters.get("matchup")):
            raise QueryError(f"{error} For a new opponent, give the matchup.") from None
        opponent, words = None, f"{error} "
    if opponent is not None:
        own = _planned(connection, player, opponent, race, filters)
        if own.is_empty() and player is not None:
            own = _planned(connection, None, opponent, race, filters)
        others = others.filter(pl.col("opponent") != opponent)
        races = races_of(connection, opponent)
        if race and races and race not in races:
            words += f"{opponent} has only played {' and '.join(races)}. "
        others = _like(others, "opponent_race", [] if race else races)
    if player is not None:
        others = _like(others, "race", races_of(connection, player))
    own, others = own.tail(_MOST_GAMES), others.tail(_MOST_GAMES)
    if own.height:
        words += f"From {own.height} of {opponent}'s games and {others.height} of other players'."
    elif others.height:
        mixed = others["opponent_race"].n_unique() > 1
        scope = "all races alike" if mixed else "the matchup alone"
        words += f"From {scope}: {others.height} games of other players."
    else:
        words += "No game here shows a plan in this matchup."
    return pl.concat([others.with_columns(own=False), own.with_columns(own=True)]), words


def _planned(
    connection: Connection,
    player: str | None,
    opponent: str | None,
    race: str | None,
    filters: Filters,
) -> pl.DataFrame:
    latest = None if opponent else 16 * _MOST_GAMES  # enough for any one matchup
    met = meetings(
        connection,
        player,
        opponent,
        filters,
        their_race=race,
        showing="plan",
        latest=latest,
        facts=_FACTS,
    )
    # Unknown is a plan like any other, unless the scout failed or the game was over too soon.
    was_seen = pl.col("has_build") & (pl.col("end_frame") >= _SHOWS_PLAN_FRAME)
    was_seen |= pl.col("recognised_plan").fill_null(UNKNOWN) != UNKNOWN
    return met.drop_nulls("plan").filter((pl.col("plan") != UNKNOWN) | was_seen)


def _like(games: pl.DataFrame, column: str, races: list[str]) -> pl.DataFrame:
    return games.filter(pl.col(column).is_in(races)) if races else games


def first_starts(firsts: pl.DataFrame) -> dict[int, dict[Thing, int]]:
    """By meeting, from `firsts.sql`. Each has at most four of a thing."""
    steps: dict[int, list[tuple[Item, int]]] = defaultdict(list)
    for meeting, name, level, frames in firsts.select(
        "meeting", "name", "level", "start_frames"
    ).rows():
        steps[meeting] += [(item_named(name, level), frame) for frame in frames]
    return {meeting: number_things(some) for meeting, some in steps.items()}


def _past_games(built: pl.DataFrame, firsts: pl.DataFrame) -> list[PastGame]:
    starts = first_starts(firsts)
    return [
        PastGame(plan, own, starts.get(meeting, {}))
        for meeting, (plan, own) in enumerate(built.select("plan", "own").rows())
    ]


def _name(implied: Implied) -> str:
    return implied.item.name + (f" #{implied.number}" if implied.number > 1 else "")


def _used(counts: Counter[str], name: str) -> str | None:
    used = counts and f"in {counts[name] or 'none'} of their {plural(counts.total(), 'game')}"
    meaning = name == UNKNOWN and "none of the named plans, such as tech on one base"
    return "; ".join(str(part) for part in (used, meaning) if part) or None


def _builds(built: pl.DataFrame, weights: Floats) -> Iterator[tuple[Any, ...]]:
    for kind in ("strategy", "opening"):
        column = f"opponent_{kind}"
        chances: dict[str, float] = defaultdict(float)
        for name, weight in zip(built[column], weights.tolist(), strict=True):
            chances[name] += weight
        own = Counter(built.filter("own")[column])
        for name in sorted(filter(None, chances), key=lambda name: -chances[name]):
            if kind == "opening" or own[name] or chances[name] >= _LEAST_NEW_STRATEGY_CHANCE:
                yield kind, name, chances[name], None, _used(own, name)


def _next(
    ready: pl.DataFrame, weights: Floats, sightings: Sequence[Sighting], implied: Sequence[Implied]
) -> list[tuple[Any, ...]]:
    """The threats and units that have not been seen, soonest first."""
    horizon = max((seen.frame for seen in sightings), default=parse_time("3:00")) + _AHEAD_FRAMES
    there = {it.item.name for it in implied}
    there |= {threat for threat, names in THREATS.items() if names & there}
    there |= {"expansion" for it in implied if is_given(it.item)}
    coming = ready.filter(
        pl.col("kind").is_in(["threat", "unit"]),
        ~pl.col("name").is_in(list(there)),
        pl.col("frame") <= horizon,
    ).sort("frame", "meeting")
    rows = []
    for (name,), games in coming.group_by("name"):
        frames, shares = games["frame"].to_numpy(), weights[games["meeting"].to_numpy()]
        median = frames[np.searchsorted(np.cumsum(shares), shares.sum() / 2)]
        if shares.sum() >= 0.1:
            rows.append(("next", name, min(1.0, shares.sum()), int(median), None))
    return sorted(rows, key=lambda row: (row[3], row[1]))
