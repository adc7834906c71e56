"""What an opponent built and did in each of their games with a build."""

from collections import defaultdict
from typing import NamedTuple

import polars as pl

from comsat.analytics.scouting.prediction import Thing
from comsat.queries.meetings import query_meetings
from comsat.queries.scouting.prediction import first_starts
from comsat.warehouse.storage.database import Connection

_BLOWS = ("attack", "harass", "drop")


class Deed(NamedTuple):
    """An event. Its `place` is without its owner's name, such as `natural`."""

    kind: str
    frame: int
    detail: str | None
    place: str
    is_owned: bool
    is_at_home: bool


class Played(NamedTuple):
    """`deeds` is None where the game has no story. `blows` are the attacks on them."""

    game_id: str
    end_frame: int
    strategy: str | None
    starts: dict[Thing, int]
    ready: dict[str, int]
    deeds: list[Deed] | None
    blows: list[Deed]

    @property
    def opening(self) -> str | None:
        return self.strategy and self.strategy.partition(" into ")[0]

    @property
    def follow_up(self) -> str | None:
        return (self.strategy or "").partition(" into ")[2] or None

    def all_of(self, *kinds: str) -> list[Deed]:
        return [deed for deed in self.deeds or () if deed.kind in kinds]

    @property
    def first_blow(self) -> Deed | None:
        return next(iter(self.all_of(*_BLOWS)), None)


def played_games(connection: Connection, built: pl.DataFrame, *, with_deeds: bool) -> list[Played]:
    """`built` are meetings in which the opponent's build is known."""
    firsts = query_meetings(connection, "scouting/firsts", built, starts=True).filter(level=1)
    ready: dict[int, dict[str, int]] = defaultdict(dict)
    for meeting, name, frame in firsts.select("meeting", "name", "ready_frame").drop_nulls().rows():
        ready[meeting][name] = frame
    deeds: dict[int, list[Deed]] = {}
    blows: dict[int, list[Deed]] = defaultdict(list)
    events = query_meetings(connection, "report/events", built).rows() if with_deeds else []
    for meeting, is_theirs, *deed in events:
        own = deeds.setdefault(meeting, [])
        if is_theirs or deed[0] in _BLOWS:
            (own if is_theirs else blows[meeting]).append(Deed(*deed))
    games = built.select("game_id", pl.col("end_frame").fill_null(0), "opponent_strategy").rows()
    starts = first_starts(firsts)
    return [
        Played(
            game_id, end_frame, strategy, starts.get(at, {}), ready[at], deeds.get(at), blows[at]
        )
        for at, (game_id, end_frame, strategy) in enumerate(games)
    ]
