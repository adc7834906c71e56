"""Everything that might set some games apart from the others, as a column of yes, no or unknown."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np
import polars as pl

from comsat.broodwar import FRAME_MS, ITEMS, Kind, format_time, parse_time
from comsat.broodwar.tech_tree import is_given
from comsat.queries.meetings import query_meetings
from comsat.warehouse.storage.database import Connection

_FEWEST_GAMES = 3  # with a trait, and without it
_MOST_VALUES = 30
_MOST_BUILDS = 300  # the latest
_LATEST_TIMING_FRAME = parse_time("9:00")  # what comes later follows from how the game went
_ROUND_SECONDS = 5
_LENGTH_SHARES = tuple(twentieths / 20 for twentieths in range(1, 20))
_TIMING_SHARES = (0.25, 0.5, 0.75)
_DEEDS = {"scout": "scout arrived", "expand": "first expansion began"}
_DEEDS |= {"attack": "first attack came", "drop": "first drop came"}
_TIMED = _DEEDS | {
    item.name: f"first {item.label} began" if item.kind is Kind.BUILDING else f"{item.label} began"
    for item in ITEMS
    if item.level == 1 and item.kind is not Kind.UNIT and not is_given(item)
}
_SEEN = {"combat unit": "first combat unit", "air": "air tech", "cloak": "cloak tech"}
_SEEN |= {"gas spent": "first use of gas", "scouted us": "scout"}


class Trait(NamedTuple):
    """`words` go on from "lost 9 of 10 games". Traits of one `subject` say much the same."""

    topic: str
    subject: str
    words: str
    has: pl.Series
    other_words: str | None = None  # for the games without it, if those have a name


def traits_of(
    connection: Connection, games: pl.DataFrame, us: str, them: str | None
) -> list[Trait]:
    """`games` are meetings. `them` is None if they are against several."""
    who = them or "the opponent"
    kinds = [
        ("opponent", "opponent", "against {}"),
        ("race", "race", "as {}"),
        ("race", "opponent_race", "against {}"),
        ("opening", "opening", "when opening {}"),
        ("opening", "follow_up", "when going into {}"),
        ("opening", "opponent_opening", "against {}"),
        ("opening", "opponent_follow_up", "against {}"),
        ("opening", "recognised", "against the plan {}"),
        ("opening", "both_openings", "with {}"),
        ("map", "map", "on {}"),
    ]
    games = games.with_columns(
        both_openings=pl.format("{} against {}", "opening", "opponent_opening")
    )
    if min(games[column].drop_nulls().n_unique() for column in ("opening", "opponent_opening")) < 2:
        kinds = [kind for kind in kinds if kind[1] != "both_openings"]
    traits = [
        *(trait for topic, column, words in kinds for trait in _each(topic, games[column], words)),
        *_starts(connection, games, who),
        *_faults(games, who),
        *_lengths(games),
        *_timings(connection, games, us, who),
    ]
    return [t for t in traits if min(t.has.sum(), (~t.has).sum()) >= _FEWEST_GAMES]


def _each(topic: str, values: pl.Series, words: str) -> Iterator[Trait]:
    counts = (
        values.drop_nulls()
        .value_counts(name="games")
        .sort("games", values.name, descending=[True, False])
    )
    common = counts[values.name].head(_MOST_VALUES).to_list()
    if len(common) == 2:
        yield Trait(
            topic,
            values.name,
            words.format(common[0]),
            values == common[0],
            words.format(common[1]),
        )
        return
    for value in common:
        yield Trait(topic, f"{values.name} {value}", words.format(value), values == value)


def _starts(connection: Connection, games: pl.DataFrame, them: str) -> Iterator[Trait]:
    """A start is held against the other starts of its map."""
    told = games.with_row_index("at").filter("scouted").tail(10 * _MOST_BUILDS)
    if told.height < 2 * _FEWEST_GAMES:
        return
    found = query_meetings(connection, "review/starts", told)
    if found.is_empty():
        return
    found = found.with_columns(at=told["at"].gather(found["meeting"]))
    starts = (
        games.select("map").with_row_index("at").join(found, "at", "left", maintain_order="left")
    )
    own, theirs = pl.col("own_start"), pl.col("their_start")
    wordings = (
        pl.format("starting at {} on {}", own, "map"),
        pl.format("with {} at {} on {}", pl.lit(them), theirs, "map"),
        pl.format("at {} against {} on {}", own, theirs, "map"),
    )
    often = starts.drop_nulls(["own_start", "map"]).filter(
        pl.len().over("map") >= 2 * _FEWEST_GAMES
    )
    for name in often["map"].unique().sort():
        for words in wordings:
            places = starts.select(pl.when(map=name).then(words).alias(f"start {name}")).to_series()
            yield from (
                trait._replace(subject=places.name) for trait in _each("start", places, "{}")
            )
    hours = (side.str.extract(r"^(\d+) o").cast(int) for side in (own, theirs))
    is_cross = (next(hours) - next(hours)).abs().is_between(5, 7)
    varies = is_cross.drop_nulls().n_unique().over("map") > 1
    has = starts.select(pl.when(varies).then(is_cross)).to_series()
    yield Trait("start", "distance", "in cross positions", has, "in close positions")


def _faults(games: pl.DataFrame, them: str) -> Iterator[Trait]:
    for fault, deed in (("crash", "crashed"), ("time-out", "timed out")):
        is_own = games["fault"].str.contains(fault).fill_null(False)
        is_theirs = (games["ending"] == fault) & games["fault"].is_null()
        yield Trait(
            fault, f"own {fault}", f"by {'crashing' if fault == 'crash' else 'timing out'}", is_own
        )
        yield Trait(fault, f"their {fault}", f"in which {them} {deed}", is_theirs)
    yield Trait("time-out", "limit", "that ran to the time limit", games["ending"] == "frame limit")


def _lengths(games: pl.DataFrame) -> Iterator[Trait]:
    """A crash or a time-out ends a game early, and has its own finding."""
    is_cut = pl.col("ending").is_in(["crash", "time-out", "disconnect"])
    frames = games.select(pl.when(~is_cut).then("frames")).to_series()
    for time, has in _earlier(frames, _LENGTH_SHARES):
        yield Trait(
            "length", "length", f"that were over before {time}", has, f"that reached {time}"
        )


def _timings(connection: Connection, games: pl.DataFrame, us: str, them: str) -> Iterator[Trait]:
    games = games.with_row_index("at")
    built, recorded = (
        games.filter("scouted", has_build=has).tail(_MOST_BUILDS) for has in (True, False)
    )
    if max(built.height, recorded.height) < 2 * _FEWEST_GAMES:
        return
    times = query_meetings(connection, "review/times", built)
    seen = query_meetings(connection, "scouting/sightings", recorded)
    whose = pl.when("is_own").then(pl.lit(us)).otherwise(pl.lit(them))
    rows = pl.concat(
        [
            times.select(
                "frame",
                at=built["at"].gather(times["meeting"]),
                what=pl.format(
                    "{}'s {}", whose, pl.col("name").replace_strict(_TIMED, default=None)
                ),
            ),
            seen.select(
                "frame",
                at=recorded["at"].gather(seen["meeting"]),
                what=pl.format(
                    "{}'s {} was seen",
                    pl.lit(them),
                    pl.col("event").replace_strict(_SEEN, default=None),
                ),
            ),
        ],
        how="vertical_relaxed",
    )
    things = (
        rows.drop_nulls()
        .group_by("what", "at")
        .min()
        .group_by("what")
        .all()
        .filter(pl.col("frame").list.median() < _LATEST_TIMING_FRAME)
        .filter(pl.col("at").list.len() >= 2 * _FEWEST_GAMES)
    )
    for what, places, frames in things.sort("what").rows():
        column = pl.repeat(None, games.height, dtype=pl.Int32, eager=True).scatter(places, frames)
        for time, has in _earlier(column, _TIMING_SHARES):
            yield Trait(
                "timing", what, f"when {what} before {time}", has, f"when {what} at {time} or later"
            )


def _earlier(frames: pl.Series, shares: tuple[float, ...]) -> Iterator[tuple[str, pl.Series]]:
    """Which of these frames came before a round time: at each quantile, and at the widest gap."""
    known = frames.drop_nulls().sort().to_numpy()
    if len(known) < 2 * _FEWEST_GAMES:
        return
    first, last = (round(share * (len(known) - 1)) for share in (shares[0], shares[-1]))
    places = [first + int(np.diff(known[first : last + 1]).argmax())]
    places += [round(share * (len(known) - 1)) for share in shares]
    step = _ROUND_SECONDS * 1000 / FRAME_MS
    for time in sorted({format_time(ceil((known[at] // step + 1) * step)) for at in places}):
        yield time, frames < parse_time(time)
