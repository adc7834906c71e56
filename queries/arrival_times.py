"""When each threat, building and unit of an opponent is ready."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Unpack

import polars as pl

from comsat.analytics.scouting.survival import arrivals
from comsat.broodwar import ITEMS, Race, item_named, parse_time
from comsat.broodwar.tech_tree import THREATS, is_given
from comsat.queries.filters import Filters
from comsat.queries.meetings import about, meetings
from comsat.warehouse.database import PathLike, connect

MOST_GAMES = 2000  # the latest
_ITEMS = {(item.name, item.level): item for item in ITEMS}
_BY_FRAME = parse_time("5:00")
# Steamhammer notes the tech for air and cloak, well before any such unit.
_SEEN_THREATS = {
    "combat unit": "combat unit",
    "air": "air tech",
    "cloak": "cloak tech",
    "static detection": "detection",
    "mobile detection": "detection",
    "scouted us": "scout",
}
_SCHEMA = {
    **dict.fromkeys(("race", "basis", "kind", "name"), pl.String),
    **dict.fromkeys(("games", "count", "earliest_frame", "p10_frame", "q1_frame"), pl.Int64),
    **dict.fromkeys(("median_frame", "q3_frame", "by_frame"), pl.Int64),
    **dict.fromkeys(("chance", "low", "high"), pl.Float64),
    "earliest_game_id": pl.String,
}

Firsts = dict[tuple[str, str], int]  # one game's frames, by kind and name


class _Watched(NamedTuple):
    """A game, and what its source would have told of."""

    game_id: str
    race: str | None
    end_frame: int
    firsts: Firsts
    watcher: str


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

    `basis` is `ready` from builds and `seen` from records, which are never mixed. A game that ended
    first counts only for as long as it lasted, so a quantile that the games do not reach is null.
    `only` names the threats or things to keep.
    """
    wanted = [name for typed in only for name in _names_for(typed)]
    with connect(db) as connection:
        latest = None if opponent or player else MOST_GAMES
        met = meetings(connection, player, opponent, filters, latest_planned=latest)
        # Bare results must not crowd out the games with builds.
        met = pl.concat(
            part.tail(MOST_GAMES)
            for part in (met.filter("has_build"), met.filter(~pl.col("has_build")))
        )
        firsts, seen = (about(connection, query, met) for query in ("firsts", "sightings"))
    facts = met.select("game_id", "opponent_race", "end_frame", "has_build").rows()
    ready = ready_frames(firsts)
    built = [
        _Watched(game_id, race, end, _by_then(ready[turn], end, race), "")
        for turn, (game_id, race, end, has_build) in enumerate(facts)
        if has_build and end
    ]
    recorded = [
        _Watched(facts[turn][0], facts[turn][1], facts[turn][2], firsts, watcher)
        for (turn, watcher), firsts in _seen_frames(seen).items()
    ]
    rows = [*_summaries("ready", built, by_frame), *_summaries("seen", recorded, by_frame)]
    order = "race", "basis", pl.col("kind") != "threat", "earliest_frame", "name"
    table = pl.DataFrame(rows, _SCHEMA, orient="row").sort(order, nulls_last=True)
    return table.filter(pl.col("name").is_in(wanted)) if wanted else table


def _names_for(typed: str) -> list[str]:
    threats = [*THREATS, "expansion", *_SEEN_THREATS.values()]
    if typed.lower() in ("threat", "threats"):
        return threats
    return [t for t in threats if t in (typed.lower(), f"{typed.lower()} tech")] or [
        item_named(typed).name
    ]


def ready_frames(firsts: pl.DataFrame) -> dict[int, Firsts]:
    """By turn, from the rows of `firsts.sql`."""
    games: dict[int, Firsts] = defaultdict(dict)
    columns = "turn", "name", "level", "ready_frame", "expansion_frame"
    for turn, name, level, frame, expansion_frame in firsts.select(columns).iter_rows():
        if expansion_frame:
            _keep_first(games[turn], "threat", "expansion", expansion_frame)
        item = _ITEMS[name, level]
        if frame and level == 1 and not (is_given(item) and item.kind == "unit"):
            games[turn][item.kind.value, name] = frame
            for threat in (threat for threat, names in THREATS.items() if name in names):
                _keep_first(games[turn], "threat", threat, frame)
    return games


def _keep_first(firsts: Firsts, kind: str, name: str, frame: int) -> None:
    firsts[kind, name] = min(frame, firsts.get((kind, name), frame))


def _by_then(firsts: Firsts, end_frame: int, race: str | None) -> Firsts:
    overlord = {("threat", "detection"): 0} if race == Race.ZERG else {}
    return {key: frame for key, frame in firsts.items() if frame <= end_frame} | overlord


def _seen_frames(seen: pl.DataFrame) -> dict[tuple[int, str], Firsts]:
    games: dict[tuple[int, str], Firsts] = defaultdict(dict)
    for turn, format_, event, name, frame in seen.iter_rows():
        # Steamhammer lists units only if that skill is on. Other bots watch for a few, always.
        threats = games[turn, format_]
        if event in _SEEN_THREATS:
            _keep_first(threats, "threat", _SEEN_THREATS[event], frame)
        elif event == "unit" and (name, 1) in _ITEMS and not is_given(item_named(name)):
            units = games[turn, "unit timings"] if format_ == "Steamhammer" else threats
            units[item_named(name).kind.value, name] = frame
    return games


def _summaries(basis: str, games: list[_Watched], by_frame: int) -> Iterator[tuple[Any, ...]]:
    watchers: dict[tuple[str | None, str, str], set[str]] = defaultdict(set)
    for game in games:
        for key in game.firsts:
            watchers[game.race, *key].add(game.watcher)
        if basis == "ready":  # that a threat never came is worth a row
            for threat in (*THREATS, "expansion"):
                watchers[game.race, "threat", threat].add(game.watcher)
    for (race, kind, name), able in watchers.items():
        some = [game for game in games if game.race == race and game.watcher in able]
        times = [(game.firsts.get((kind, name)), game.end_frame) for game in some]
        came = (
            (at, game.game_id) for (at, _), game in zip(times, some, strict=True) if at is not None
        )
        _, first_id = min(came, default=(0, None))
        curve = arrivals(times)
        quantiles = (curve.quantile(share) for share in (0, 0.1, 0.25, 0.5, 0.75))
        chance = curve.chance_by(by_frame) or (None, None, None)
        count = len(curve.arrived_frames)
        yield race, basis, kind, name, len(times), count, *quantiles, by_frame, *chance, first_id
