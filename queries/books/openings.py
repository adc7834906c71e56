"""Each matchup's openings and their follow-ups, ranked, with the games to take builds from."""

from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from typing import Any, NamedTuple

import polars as pl

from comsat.analytics import wilson_interval
from comsat.broodwar import Race

_LOSING_RATE, _MANY_WINS = 0.4, 5
_RESULTS = {"win": (), "loss": ("lost game",)}


class Candidate(NamedTuple):
    game_id: str
    slot: int
    steps_id: str
    steps_slot: int
    player: str
    result: str
    odd_map: str | None
    is_weak: bool
    is_bot: bool
    counts: bool  # in its opening's record
    eapm: int | None
    strength: float
    is_short: bool  # too much so to show a build

    @property
    def marks(self) -> tuple[str, ...]:
        of_map = (self.odd_map,) if self.odd_map else ()
        return *of_map, *_RESULTS.get(self.result, ("no win",)), *["slow player"] * self.is_weak


class Record(NamedTuple):
    """The weighted figures count each game by its player's strength."""

    games: int
    wins: int
    losses: int
    unknown: int
    weighted_wins: float
    weighted_games: float

    @property
    def score(self) -> float:
        return wilson_interval(min(self.weighted_wins, self.weighted_games), self.weighted_games)[0]

    @property
    def weight(self) -> float:
        """What has been played more often is trusted with more games."""
        return self.score * sqrt(self.weighted_games)

    def marks(self, fewest_games: int) -> tuple[str, ...]:
        """An opening that loses more than it wins is kept if it has won often and may be even."""
        decided = self.games - self.unknown
        may_be_even = self.wins >= _MANY_WINS and wilson_interval(self.wins, decided)[1] > 0.5
        is_losing = self.wins < _LOSING_RATE * decided and not may_be_even
        return *["too few games"] * (decided < fewest_games), *["losing record"] * is_losing


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """An opening with one follow-up."""

    follow_up: str | None
    record: Record
    candidates: list[Candidate]


@dataclass(frozen=True, slots=True, eq=False)
class Opening:
    matchup: str
    race: Race
    name: str
    record: Record
    lines: list[Line]  # best first


def ranked_openings(groups: pl.DataFrame) -> dict[str, list[Opening]]:
    """By matchup, best first. The rows are those of `book_groups.sql`."""
    by_matchup: dict[str, list[Opening]] = {}
    for (matchup, race, name), rows in groupby(groups.to_dicts(), _opening_of):
        lines = sorted(map(_line, rows), key=lambda it: (not it.follow_up, *_order(it.record)))
        record = Record(*map(sum, zip(*(line.record for line in lines), strict=True)))
        by_matchup.setdefault(matchup, []).append(Opening(matchup, Race(race), name, record, lines))
    return {
        matchup: sorted(openings, key=lambda opening: _order(opening.record))
        for matchup, openings in by_matchup.items()
    }


def _opening_of(row: dict[str, Any]) -> tuple[str, str, str]:
    return row["matchup"], row["race"], row["opening"]


def _line(row: dict[str, Any]) -> Line:
    record = Record(*(row[name] for name in Record._fields))
    return Line(row["follow_up"], record, [Candidate(**one) for one in row["candidates"]])


def _order(record: Record) -> tuple[float, ...]:
    """One game shows too little to displace what has won among several."""
    return record.games < 2 or not record.wins, -record.score, record.losses, -record.games
