"""A player's openings against an opponent, ranked for the next game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

import polars as pl

from comsat.analytics.metagame.choosing import DEFAULT_METHOD, Lesson, opening_weights
from comsat.analytics.metagame.methods import Method, method_named
from comsat.broodwar import Race
from comsat.broodwar.maps import map_key
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import SCORE, meetings
from comsat.queries.names import NoSuchPlayerError, find_player, races_of
from comsat.queries.records import with_rates
from comsat.queries.runner import QueryError, run, steady
from comsat.warehouse.database import Connection, PathLike

Totals = dict[str, tuple[float, int]]  # each opening's wins and games

_MOST_GAMES = 300
_OTHER_MAP = 0.5  # what a game on another map counts for
_FALLBACK_GAMES = 20  # the most that an opening's games against others count for
_MOST_UNTRIED = 3
_LATELY = 5
_SCHEMA = {
    "opening": pl.String,
    "weight": pl.Float64,
    **dict.fromkeys(("games", "wins", "losses", "unknown"), pl.Int64),
    "reason": pl.String,
}


@dataclass(frozen=True, slots=True)
class NextOpening:
    """`openings` are best first. `weight` is how often to play each; `basis` says why, in words.

    `own_names` is false if Comsat named the openings, so that the bot does not know them.
    `known` is whether the opponent is in the warehouse, and `player` is None without any games.
    """

    opponent: str
    known: bool
    player: str | None
    race: str | None
    matchup: str | None
    basis: str
    own_names: bool
    openings: pl.DataFrame


def next_openings(
    db: PathLike,
    player: str,
    opponent: str | None = None,
    *,
    method: str = DEFAULT_METHOD,
    **filters: Unpack[Filters],
) -> list[NextOpening]:
    """The openings alone of `advise`."""
    chooser = method_named(method)
    with steady(db) as connection:
        history = _History(connection, player, filters)
        if opponent is None:
            met = history.meetings(None)
            names = sorted({*met["opponent"], *history.tallies["opponent"]} - {history.player})
            return [
                history.choose(name, met.filter(opponent=name), True, race, chooser)
                for name in names
                for race in history.races
            ]
        try:
            name, known = find_player(connection, opponent), True
        except NoSuchPlayerError as error:
            if error.is_near and not filters.get("matchup"):
                raise QueryError(f"{error} For a new opponent, give the matchup.") from None
            name, known = opponent, False
        met = history.meetings(name) if known else history.no_meetings()
        faced = met["race"].drop_nulls().reverse()
        races = faced.unique(maintain_order=True).to_list() or history.races
        return [history.choose(name, met, known, race, chooser) for race in races]


class _History:
    def __init__(self, connection: Connection, player: str, filters: Filters) -> None:
        self.map, self.filters = filters.get("map"), filters | {"map": None}
        try:
            player, self.is_known = find_player(connection, player), True
        except NoSuchPlayerError as error:
            if not filters.get("matchup"):
                raise QueryError(f"{error} For a new player, give the matchup.") from None
            self.is_known = False
        self.connection, self.player = connection, player
        self.tallies = run(connection, "tallies", player=player)
        if any(filters.get(name) for name in ("since", "until", "source", "played_out")):
            self.tallies = self.tallies.clear()
        own = run(connection, "own_openings", player=player)["opening"].to_list()
        self.own_names = bool(own or self.tallies.height)
        # A bot can play only what its own book names.
        self.is_playable = pl.col("opening").is_in(own) | (not self.own_names)
        self.counts = run(connection, "history", player=player, **parameters(self.filters))
        sides = (filters.get("matchup") or "").upper().split("V")
        self.given = [
            next((r.value for r in Race if r[0] == side), None) for side in (sides[0], sides[-1])
        ]
        races = [self.given[0]] if self.given[0] else races_of(connection, player)
        self.races: list[str | None] = [*races] or [None]

    def meetings(self, opponent: str | None) -> pl.DataFrame:
        if not self.is_known:
            return self.no_meetings()
        return meetings(self.connection, self.player, opponent, self.filters).filter("duel")

    def no_meetings(self) -> pl.DataFrame:
        return meetings(self.connection, None, None, self.filters, latest=0)

    def choose(
        self, opponent: str, met: pl.DataFrame, known: bool, race: str | None, method: type[Method]
    ) -> NextOpening:
        theirs = [self.given[1]] if self.given[1] else races_of(self.connection, opponent)
        matchup = f"{race[0]}v{theirs[0][0]}" if race and len(theirs) == 1 else None
        fits = self.is_playable, pl.col("race").is_null() | (pl.col("race") == pl.lit(race))
        scored = _scored(met.filter(fits))
        direct = scored.tail(_MOST_GAMES).with_columns(games=1)
        records = self._tallied(opponent)
        if sum(count for _, count in records.values()) > direct.height:
            direct = direct.clear()  # the totals may well include them
        else:
            records = _totals(direct)
        others = _scored(self.counts.filter(*fits, pl.col("opponent") != opponent))
        if theirs and (alike := others.filter(pl.col("opponent_race").is_in(theirs))).height:
            others, where = alike, f"in {matchup}" if matchup else "against those races"
        else:
            where = "against all races"
        whose = f"{self.player}'s"
        if not records and others.is_empty() and matchup:
            everyone = parameters(self.filters | {"matchup": matchup})
            others = _scored(run(self.connection, "history", player=None, **everyone))
            others = others.filter(~pl.col("own"))  # not from another bot's book
            whose, where = "other players'", f"in {matchup}"
        borrowed = _totals(others)
        lessons = [*_borrowed(borrowed, records), *self._lessons(direct, records)]
        weights = opening_weights(lessons, method) if lessons else {}
        if records:
            count = sum(n for _, n in records.values())
            basis = f"From {count} game{'s' * (count > 1)} against {opponent}."
            if direct.height and (mute := met.filter(fits[1]).height - scored.height):
                basis += f" {mute} more show{'s' * (mute == 1)} no opening of {whose} or no result."
            if self.map and not any(map(self._is_here, direct["map"])):
                basis += f" None was on '{self.map}'."
        elif borrowed:
            basis = (
                f"No game against {opponent} shows an opening and a result, so this falls back on "
                f"{whose} {others['games'].sum()} games {where}."
            )
        else:
            basis = "No game shows an opening and a result. Ingest replays or the bot's records."
        reason = partial(self._reason, direct, records, borrowed, where)
        rows = [(n, w, *_record(direct, records, n), reason(n)) for n, w in weights.items()]
        table = with_rates(pl.DataFrame(rows, _SCHEMA, orient="row")).drop("unknown")
        ranked = table.sort("weight", "low", descending=True, nulls_last=True, maintain_order=True)
        ranked = ranked.select(pl.exclude("reason"), "reason")
        player = self.player if self.counts.height or self.tallies.height else None
        own_names = self.own_names and whose != "other players'"
        return NextOpening(opponent, known, player, race, matchup, basis, own_names, ranked)

    def _tallied(self, opponent: str) -> Totals:
        rows = self.tallies.filter(opponent=opponent).drop("opponent").rows()
        return {name: (wins, wins + losses) for name, wins, losses in rows if wins + losses}

    def _is_here(self, map_name: str | None) -> bool:
        return not self.map or (map_key(self.map) or self.map) in map_key(map_name or "")

    def _lessons(self, direct: pl.DataFrame, records: Totals) -> Iterator[Lesson]:
        if direct.is_empty():
            yield from (Lesson(name, None, won / n, n) for name, (won, n) in records.items())
        for opening, plan, won, map_name in direct.select("opening", "plan", "won", "map").rows():
            yield Lesson(opening, plan, won, 1 if self._is_here(map_name) else _OTHER_MAP)

    def _reason(
        self, direct: pl.DataFrame, records: Totals, borrowed: Totals, where: str, name: str
    ) -> str:
        if name not in records:
            untried = "Worth a first try" if records else "Untried"
            return f"{untried} against them; {_score(*borrowed[name])} {where}."
        played = direct.filter(opening=name).select("won", "map").rows()
        parts = [f"{_score(*records[name])} against them"]
        if self.map:
            here = [won for won, map_name in played if self._is_here(map_name)]
            parts.append(f"{_score(sum(here), len(here)) if here else 'untried'} on this map")
        if len(played) > _LATELY:
            parts.append(f"{_score(sum(won for won, _ in played[-_LATELY:]), _LATELY)} lately")
        elif records[name][1] < _LATELY:
            parts.append("too few to be sure")
        return ", ".join(parts) + "."


def _scored(games: pl.DataFrame) -> pl.DataFrame:
    return games.with_columns(won=SCORE).drop_nulls(["won", "opening"])


def _totals(games: pl.DataFrame) -> Totals:
    wins = (pl.col("won") * pl.col("games")).sum()
    rows = games.group_by("opening").agg(wins, pl.col("games").sum()).sort("opening").rows()
    return {name: (wins, count) for name, wins, count in rows}


def _borrowed(borrowed: Totals, records: Totals) -> Iterator[Lesson]:
    """A long book would drown what is known in untried openings, so only its best few come in."""
    untried = sorted(
        borrowed.keys() - records.keys(),
        key=lambda name: (-(borrowed[name][0] + 1) / (borrowed[name][1] + 2), name),
    )
    for name in [
        *untried[: _MOST_UNTRIED * (1 if records else 2)],
        *sorted(borrowed.keys() & records.keys()),
    ]:
        wins, games = borrowed[name]
        own_games = records.get(name, (0, 0))[1]
        weight = min(games / 2, 1) / (1 + own_games) if records else min(games, _FALLBACK_GAMES)
        yield Lesson(name, None, wins / games, weight)


def _record(direct: pl.DataFrame, records: Totals, opening: str) -> tuple[Any, ...]:
    """A draw is half a win in `records`, and here neither a win nor a loss."""
    score, games = records.get(opening, (0, 0))
    halves = direct.filter(opening=opening, result="draw").height / 2
    return games, int(score - halves), int(games - score - halves), 0


def _score(wins: float, games: int) -> str:
    return f"{wins:g}-{games - wins:g}"
