"""What bots' records tell of an opponent without a replay: openings, plans and sightings."""

from collections.abc import Iterator

import polars as pl

from comsat.analytics.scouting.plans import UNKNOWN
from comsat.broodwar import format_time
from comsat.broodwar.items import label_of
from comsat.broodwar.serialising import plural
from comsat.queries.findings import Finding, out_of, usual_time
from comsat.queries.meetings import query_meetings
from comsat.queries.review.changes import with_recognised
from comsat.warehouse.storage.database import Connection

_MOST_NAMED = 3
_MOST_SIGHTINGS = 1000  # the latest games
_CHEESE = ("Proxy", "Worker rush", "Fast rush", "Contain")
_SEEN = {
    "combat unit": "their first combat unit",
    "air": "air tech",
    "cloak": "cloak tech",
}
_TELLING_UNITS = ("Protoss_Dark_Templar", "Zerg_Mutalisk", "Zerg_Lurker", "Terran_Wraith")


def record_findings(connection: Connection, games: pl.DataFrame) -> Iterator[Finding]:
    """`games` are meetings without the opponent's build."""
    named = games.drop_nulls("opponent_opening")
    for name, some in commonest(named, "opponent_opening")[:_MOST_NAMED]:
        yield _build(f"{name}, as the records call it", some, named.height)
    # Unknown is mostly a scout that saw too little.
    planned = with_recognised(games).drop_nulls("recognised")
    for name, some in commonest(planned, "recognised")[: _MOST_NAMED - bool(named.height)]:
        meaning = f" ({some['plan'][0]})" * (some["plan"][0] not in (name, UNKNOWN, None))
        yield _build(f"{name}{meaning}, as their opponents saw it", some, planned.height)
    if plans := commonest(planned, "plan"):
        cheese = [(name, some) for name, some in plans if name in _CHEESE]
        for name, some in cheese:
            text = f"{name} in {out_of(some.height, planned.height)}, as their opponents saw it."
            yield Finding("cheese", text, some["game_id"], planned.height)
        if not cheese:
            text = f"No proxy or fast rush in {plural(planned.height, 'scouted game')}."
            yield Finding("cheese", text, planned["game_id"], planned.height)
    yield from _sightings(connection, games.filter("planned").tail(_MOST_SIGHTINGS))


def _build(words: str, games: pl.DataFrame, total: int) -> Finding:
    won = games.filter(their_result="win").height
    text = f"{words}, {out_of(games.height, total)}. They won {won:,} of those."
    return Finding("build", text, games["game_id"], total)


def commonest(games: pl.DataFrame, column: str) -> list[tuple[str, pl.DataFrame]]:
    groups = games.drop_nulls(column).partition_by(column, as_dict=True)
    return sorted(
        ((name, some) for (name,), some in groups.items()), key=lambda g: (-g[1].height, g[0])
    )


def _sightings(connection: Connection, games: pl.DataFrame) -> Iterator[Finding]:
    if games.is_empty():
        return
    seen = query_meetings(connection, "scouting/sightings", games)
    words = _SEEN | {name: f"a {label_of(name)}" for name in _TELLING_UNITS}
    what = pl.when(event="unit").then("name").otherwise("event").replace_strict(words, default=None)
    firsts = seen.group_by("meeting", what=what).agg(pl.min("frame")).drop_nulls().sort("meeting")
    total = seen["meeting"].n_unique()
    for thing, some in sorted(commonest(firsts, "what"), key=lambda group: min(group[1]["frame"])):
        text = (
            f"Their opponents saw {thing} in {out_of(some.height, total)},"
            f" at {usual_time(some['frame'])} (earliest {format_time(min(some['frame']))})."
        )
        yield Finding("attack", text, games["game_id"].gather(some["meeting"]), total)
