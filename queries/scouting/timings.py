"""When each threat, building and unit of an opponent is ready, and each event first comes."""

from collections.abc import Iterable
from typing import Any, Unpack

import polars as pl

from comsat.analytics.scouting.survival import Arrivals, arrivals, in_agreement
from comsat.broodwar import ITEMS, ComsatError, Race, item_named, parse_time
from comsat.broodwar.tech_tree import THREATS, is_given
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters
from comsat.queries.meetings import meetings, query_meetings
from comsat.queries.scouting import event_timings
from comsat.queries.session import once_per_session, read_session
from comsat.warehouse.storage.database import Connection, PathLike

MOST_GAMES = 2000  # the latest
_BY_FRAME = parse_time("5:00")
_THINGS = pl.LazyFrame(
    [(item.name, item.kind.value, is_given(item)) for item in ITEMS if item.level == 1],
    ["name", "kind", "given"],
    orient="row",
)
_THREATS = pl.LazyFrame(
    [(name, threat) for threat, names in THREATS.items() for name in names],
    ["name", "threat"],
    orient="row",
)
# Steamhammer notes the tech for air and cloak, well before any such unit.
_SEEN_THREATS = {
    "combat unit": "combat unit",
    "air": "air tech",
    "cloak": "cloak tech",
    "static detection": "detection",
    "mobile detection": "detection",
    "scouted us": "scout",
}
_KEYS = ("race", "basis", "kind", "name")
_SCHEMA = {
    **dict.fromkeys(_KEYS, pl.String),
    **dict.fromkeys(("games", "count", "earliest_frame", "p10_frame", "q1_frame"), pl.Int64),
    **dict.fromkeys(("median_frame", "q3_frame", "by_frame"), pl.Int64),
    **dict.fromkeys(("chance", "low", "high"), pl.Float64),
    "earliest_game_id": pl.String,
}
_THREAT = pl.lit("threat")
_IS_EVENT = pl.col("kind") == "event"


def timings(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    by_frame: int = _BY_FRAME,
    only: Iterable[str] = (),
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Each threat and thing: its earliest, quantiles, and `chance` of being there by `by_frame`.

    `basis` is `ready` from builds, `seen` from records and `inferred` for events such as the first
    attack, and they are never mixed. A game that ended first counts only for as long as it lasted,
    so a quantile that the games do not reach is null. `only` names the threats, things or events
    to keep.
    """
    names = _names(only)
    games = _shared_timing_rows(db, player, opponent, filters, names)
    frame, end_frame = pl.col("frame"), pl.col("end_frame")
    groups = games.group_by(_KEYS).agg(
        frame.drop_nulls(),
        cut=end_frame.filter(frame.is_null()),
        longest=pl.max_horizontal(frame, end_frame).max(),
        game_id=pl.col("game_id").filter(frame == frame.min()).min(),
    )
    rows = []
    for (_, basis), some in groups.group_by("race", "basis"):
        each = map(arrivals, some["frame"], some["cut"], some["longest"])
        curves = dict(zip(some["name"], each, strict=True))
        curves = in_agreement(curves) if basis == "ready" else curves
        rows += [
            (*key, name, *_summary(curves[name], by_frame), game_id)
            for *key, name, game_id in some[[*_KEYS, "game_id"]].rows()
        ]
    order = "race", _IS_EVENT, "basis", pl.col("kind") != "threat", "earliest_frame", "name"
    table = pl.DataFrame(rows, _SCHEMA, orient="row")
    return table.filter(_is_among(names)).sort(order, nulls_last=True)


def timing_games(
    db: PathLike,
    opponent: str | None = None,
    *,
    player: str | None = None,
    only: Iterable[str] = (),
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """What `timings` sums up: a row for each thing in each game whose source would tell of it.

    `frame` is when it came, and null if it did not before `end_frame`.
    """
    names = _names(only)
    games = _shared_timing_rows(db, player, opponent, filters, names).filter(_is_among(names))
    return games.sort(_IS_EVENT, "basis", "meeting", "kind", "name").drop("meeting")


def _shared_timing_rows(
    db: PathLike, player: str | None, opponent: str | None, filters: Filters, names: set[str]
) -> pl.DataFrame:
    with_events = not names or not names.isdisjoint(event_timings.NAMES)
    with read_session(db) as connection:
        return once_per_session(
            ("timing_games", player, opponent, repr(filters), with_events),
            lambda: _timing_rows(connection, player, opponent, filters, with_events),
        )


def _is_among(names: set[str]) -> pl.Expr:
    return pl.col("name").is_in(names) if names else pl.lit(True)


def _names(only: Iterable[str]) -> set[str]:
    """A word such as `recall` means both a thing and an event."""
    names = set()
    for typed in only:
        names.update(events := event_timings.names_for(typed))
        try:
            names.update(_names_for(typed))
        except ComsatError:
            if events:
                continue
            if kind := event_timings.kind_like(typed):
                raise QueryError(f"No event is called '{typed}'. Did you mean '{kind}'?") from None
            raise
    return names


def _names_for(typed: str) -> list[str]:
    threats = [*THREATS, "expansion", *_SEEN_THREATS.values()]
    if typed.lower() in ("threat", "threats"):
        return threats
    return [t for t in threats if t in (typed.lower(), f"{typed.lower()} tech")] or [
        item_named(typed).name
    ]


def _timing_rows(
    connection: Connection,
    player: str | None,
    opponent: str | None,
    filters: Filters,
    with_events: bool,
) -> pl.DataFrame:
    if opponent or player:
        met = meetings(connection, player, opponent, filters)
    else:
        met = meetings(connection, None, None, filters, showing="plan", latest=2 * MOST_GAMES)
    # Bare results must not crowd out the games with builds.
    built, rest = (met.filter(has_build=has).tail(MOST_GAMES) for has in (True, False))
    met = pl.concat([built, rest])
    games = (
        met.lazy()
        .with_row_index("meeting")
        .select(
            *("meeting", "game_id", "played_at", "opponent"),
            opponent_slot="slot",
            race="opponent_race",
            end_frame="end_frame",
        )
    )
    firsts = query_meetings(connection, "scouting/firsts", built, starts=None)
    sightings = query_meetings(connection, "scouting/sightings", met)
    parts = [_ready(games.head(built.height), firsts), _seen(games, sightings)]
    if with_events:
        events = query_meetings(connection, "scouting/first_events", built)
        parts.append(event_timings.first_events(games, events))
    rows = pl.concat(parts, how="diagonal_relaxed")
    columns = "game_id", "played_at", "opponent", "opponent_slot", *_KEYS, "frame", "end_frame"
    return rows.select("meeting", *columns).collect()


def ready_frames(firsts: pl.DataFrame) -> pl.LazyFrame:
    """The `meeting`, `kind`, `name` and `frame` of each thing and threat, from `firsts.sql`."""
    things = (
        firsts.lazy()
        .filter(pl.col("ready_frame") > 0, level=1)
        .join(_THINGS, "name")
        .filter(~pl.col("given") | (pl.col("kind") != "unit"))
        .select("meeting", "kind", "name", frame="ready_frame")
    )
    threats = things.join(_THREATS, "name").select(
        "meeting", kind=_THREAT, name="threat", frame="frame"
    )
    expansions = (
        firsts.lazy()
        .filter(pl.col("expansion_frame") > 0)
        .select("meeting", kind=_THREAT, name=pl.lit("expansion"), frame="expansion_frame")
    )
    return pl.concat([things, threats, expansions]).group_by("meeting", "kind", "name").min()


def _ready(games: pl.LazyFrame, firsts: pl.DataFrame) -> pl.LazyFrame:
    games = games.filter(pl.col("end_frame") > 0)
    came = (
        ready_frames(firsts).join(games, "meeting").filter(pl.col("frame") <= pl.col("end_frame"))
    )
    # That a threat never came is worth a row.
    threats = pl.LazyFrame({"kind": "threat", "name": [*THREATS, "expansion"]})
    things = pl.concat(
        [
            came.select("race", "kind", "name"),
            games.select("race").unique().join(threats, how="cross"),
        ]
    )
    overlord = (pl.col("race") == Race.ZERG.value) & (pl.col("name") == "detection")
    return (
        games.join(things.unique(), "race", nulls_equal=True)
        .join(came.select("meeting", "name", "frame"), ["meeting", "name"], "left")
        .with_columns(basis=pl.lit("ready"), frame=pl.when(overlord).then(0).otherwise("frame"))
    )


def _seen(games: pl.LazyFrame, sightings: pl.DataFrame) -> pl.LazyFrame:
    """A game counts for a thing if its `recorder` has told of that thing in any game."""
    seen = sightings.lazy().with_columns(recorder="format")
    threats = seen.filter(pl.col("event").is_in(list(_SEEN_THREATS))).with_columns(
        kind=_THREAT, name=pl.col("event").replace(_SEEN_THREATS)
    )
    # Steamhammer lists units only if that skill is on. Other bots watch for a few, always.
    units = (
        seen.filter(event="unit")
        .join(_THINGS.filter(~pl.col("given")), "name")
        .with_columns(recorder=pl.col("format").replace("Steamhammer", "unit timings"))
    )
    keys = "meeting", "recorder", "kind", "name"
    came = pl.concat(part.select(*keys, "frame") for part in (threats, units)).group_by(keys).min()
    recorded = pl.concat(part.select("meeting", "recorder") for part in (seen, units)).unique()
    things = came.join(games, "meeting").select("race", "recorder", "kind", "name").unique()
    return (
        games.join(recorded, "meeting")
        .join(things, ["race", "recorder"], nulls_equal=True)
        .join(came, keys, "left")
        .with_columns(basis=pl.lit("seen"))
    )


def _summary(curve: Arrivals, by_frame: int) -> tuple[Any, ...]:
    quantiles = (curve.quantile(share) for share in (0, 0.1, 0.25, 0.5, 0.75))
    chance = curve.chance_by(by_frame) or (None, None, None)
    return curve.count + len(curve.cut_frames), curve.count, *quantiles, by_frame, *chance
