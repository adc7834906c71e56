"""A player's openings against an opponent, ranked for the next game."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

import polars as pl

from comsat.analytics.metagame.choosing import DEFAULT_METHOD, WeightedGame, opening_weights
from comsat.analytics.metagame.methods import Method, method_named
from comsat.analytics.rates import wilson_interval
from comsat.broodwar import Race
from comsat.broodwar.maps import map_key
from comsat.broodwar.serialising import plural
from comsat.queries.advice.opening_totals import OpeningTotals, Totals, games_in, summed
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import SCORE, meetings
from comsat.queries.names import NoSuchPlayerError, find_player, races_of, races_of_everyone
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike

_MOST_GAMES = 300
_OTHER_MAP = 0.5  # what a game on another map counts for
_FALLBACK_GAMES = 20  # the most that an opening's games against others count for
_MOST_UNTRIED = 3
_LATELY = 5
_FEWEST_FOR_IDEA = 5
_FACTS = "opponent", "race", "opening", "plan", "result", "map"
_SCHEMA = {
    "opening": pl.String,
    "weight": pl.Float64,
    **dict.fromkeys(("games", "wins", "losses"), pl.Int64),
    **dict.fromkeys(("win_rate", "low", "high"), pl.Float64),
    "reason": pl.String,
}


class _Game(NamedTuple):
    race: str | None
    opening: Any  # None if unknown, or not in the player's book
    plan: str | None
    won: Any  # from 0 to 1, or None
    map: str | None


class _Borrowed(NamedTuple):
    """Openings' records in games against others than this opponent."""

    totals: Totals
    where: str
    is_own: bool


@dataclass(frozen=True, slots=True)
class NextOpening:
    """`openings` are best first. `weight` is how often to play each; `basis` says why, in words.

    `own_names` is false if Comsat named the openings, so that the bot does not know them.
    `known` is whether the opponent is in the warehouse, and `player` is None without any games.
    `has_only_lost` says that none of the openings has won, so that none is advised.
    """

    opponent: str
    known: bool
    player: str | None
    race: str | None
    matchup: str | None
    basis: str
    own_names: bool
    openings: pl.DataFrame
    has_only_lost: bool = False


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
    with read_session(db) as connection:
        history = _History(connection, player, filters)
        if opponent is None:
            met, races = history.meetings(None), races_of_everyone(connection)
            return [
                history.choose(name, races.get(name, []), met.get(name, []), True, race, chooser)
                for name in sorted({*met, *history.tallies} - {history.player})
                for race in history.races
            ]
        try:
            name, known = find_player(connection, opponent), True
        except NoSuchPlayerError as error:
            if error.is_near and not filters.get("matchup"):
                raise QueryError(f"{error} For a new opponent, give the matchup.") from None
            name, known = opponent, False
        games = history.meetings(name).get(name, []) if known else []
        faced: list[str | None] = [*dict.fromkeys(g.race for g in reversed(games) if g.race)]
        theirs = races_of(connection, name)
        return [
            history.choose(name, theirs, games, known, race, chooser)
            for race in faced or history.races
        ]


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
        self.map_keys = set(pl.DataFrame(connection.sql("FROM map_names"))["map_key"])
        self.tallies: dict[str, Totals] = defaultdict(dict)
        if not any(filters.get(name) for name in ("since", "until", "source", "played_out")):
            for name, opening, wins, losses in run(
                connection, "advice/tallies", player=player
            ).rows():
                self.tallies[name] |= {opening: (wins, wins + losses)} if wins + losses else {}
        own = run(connection, "advice/own_openings", player=player)["opening"].to_list()
        self.own_names = bool(own or self.tallies)
        # A bot can play only what its own book names.
        self.opening = pl.when(pl.col("opening").is_in(own) | (not self.own_names)).then("opening")
        counts = run(connection, "advice/history", player=player, **parameters(self.filters))
        self.has_games = bool(counts.height or self.tallies)
        self.book = OpeningTotals(counts.with_columns(self.opening))
        sides = (filters.get("matchup") or "").upper().split("V")
        self.given = [
            next((r.value for r in Race if r[0] == side), None) for side in (sides[0], sides[-1])
        ]
        races = [self.given[0]] if self.given[0] else races_of(connection, player)
        self.races: list[str | None] = [*races] or [None]

    def meetings(self, opponent: str | None) -> dict[str, list[_Game]]:
        """By opponent, oldest first."""
        games = defaultdict(list)
        if self.is_known:
            met = meetings(self.connection, self.player, opponent, self.filters, facts=_FACTS)
            columns = "opponent", "race", self.opening, "plan", SCORE, "map"
            for name, *game in met.filter("duel").select(columns).rows():
                games[name].append(_Game(*game))
        return games

    def choose(
        self,
        opponent: str,
        theirs: list[str],
        met: list[_Game],
        known: bool,
        race: str | None,
        method: type[Method],
    ) -> NextOpening:
        theirs = [self.given[1]] if self.given[1] else theirs
        matchup = f"{race[0]}v{theirs[0][0]}" if race and len(theirs) == 1 else None
        met = [game for game in met if game.race in (None, race)]
        scored = [game for game in met if game.opening is not None and game.won is not None]
        direct = scored[-_MOST_GAMES:]
        records = self.tallies.get(opponent, {})
        if games_in(records) > len(direct):
            direct = []  # the totals may well include them
        else:
            records = summed((game.opening, game.won, 1) for game in direct)
        borrowed = self._borrow(opponent, race, theirs, matchup, records)
        all_have_lost = bool(records) and not _has_won(records)
        untried = {name: it for name, it in borrowed.totals.items() if name not in records}
        if not _has_won(records) and _has_won(untried):
            hopeful = {name: it for name, it in untried.items() if it[0] or not records}
            weighted = [*_borrowed_games(hopeful, records)]
        else:
            weighted = [*_borrowed_games(borrowed.totals, records)]
            weighted += self._weighted_games(direct, records)
        weights = opening_weights(weighted, method) if weighted else {}
        weights |= dict.fromkeys(sorted(records.keys() - weights.keys()), 0.0)
        has_only_lost = bool(weights) and not _has_won(records) and not _has_won(untried)
        rows = []
        for name, weight in weights.items():
            played = [game for game in direct if game.opening == name]
            if name in records:
                reason = self._reason(played, *records[name])
            else:
                first_try = "Worth a first try" if records else "Untried"
                reason = f"{first_try} against them; {_score(*untried[name])} {borrowed.where}."
            reason += " It has only lost, so try something new." * has_only_lost
            rows.append((name, weight, *_record(played, *records.get(name, (0, 0))), reason))
        basis = self._basis(opponent, records, borrowed, direct, len(met) - len(scored))
        basis += " Every opening that was tried against them has lost." * all_have_lost
        ranked = pl.DataFrame(sorted(rows, key=_rank), _SCHEMA, orient="row")
        player = self.player if self.has_games else None
        own_names = self.own_names and borrowed.is_own
        return NextOpening(
            opponent, known, player, race, matchup, basis, own_names, ranked, has_only_lost
        )

    def _borrow(
        self,
        opponent: str,
        race: str | None,
        theirs: list[str],
        matchup: str | None,
        records: Totals,
    ) -> _Borrowed:
        """The player's games against others, or other players' if those offer nothing."""
        where = f"in {matchup}" if matchup else "against those races"
        if not (own := self.book.against_others(opponent, race, theirs)):
            own, where = self.book.against_others(opponent, race, None), "against all races"
        has_games = bool(records or own)
        # A bot with a book of its own cannot play other players' openings.
        if not matchup or (has_games and (self.own_names or _has_won(own | records))):
            return _Borrowed(own, where, True)
        others = self._of_everyone(matchup)
        if has_games:  # one lucky game of someone else's is no idea
            ideas = {name: it for name, it in others.items() if name not in records and it[0]}
            others = {name: it for name, it in ideas.items() if it[1] >= _FEWEST_FOR_IDEA} or ideas
            if not others:
                return _Borrowed(own, where, True)
        return _Borrowed(others, f"in {matchup}" + " for other players" * bool(records), False)

    def _basis(
        self,
        opponent: str,
        records: Totals,
        borrowed: _Borrowed,
        direct: list[_Game],
        unusable: int,
    ) -> str:
        if not records and not borrowed.totals:
            return "No game shows an opening and a result. Ingest replays or the bot's records."
        if not records:
            whose = f"{self.player}'s" if borrowed.is_own else "other players'"
            return (
                f"No game against {opponent} shows an opening and a result, so this falls back on "
                f"{whose} {games_in(borrowed.totals)} games {borrowed.where}."
            )
        basis = f"From {plural(games_in(records), 'game')} against {opponent}."
        if direct and unusable:
            verb = "shows" if unusable == 1 else "show"
            basis += f" {unusable} more {verb} no opening of {self.player}'s or no result."
        if self.map and not any(self._is_here(game.map) for game in direct):
            basis += f" None was on '{self.map}'."
        return basis

    def _of_everyone(self, matchup: str) -> Totals:
        everyone = parameters(self.filters | {"matchup": matchup})
        counts = run(self.connection, "advice/history", player=None, **everyone)
        counts = counts.filter(~pl.col("own"))  # not from another bot's book
        return summed(
            counts.select("opening", SCORE * pl.col("games"), "games").drop_nulls().rows()
        )

    def _is_here(self, map_name: str | None) -> bool:
        if not self.map:
            return True
        wanted, played = map_key(self.map), map_key(map_name or "")
        return wanted == played if wanted in self.map_keys else wanted in played

    def _weighted_games(self, direct: list[_Game], records: Totals) -> Iterator[WeightedGame]:
        if not direct:
            yield from (WeightedGame(name, None, won / n, n) for name, (won, n) in records.items())
        for _, opening, plan, won, map_name in direct:
            yield WeightedGame(opening, plan, won, 1 if self._is_here(map_name) else _OTHER_MAP)

    def _reason(self, played: list[_Game], wins: float, games: int) -> str:
        parts = [f"{_score(wins, games)} against them"]
        if self.map:
            here = [game.won for game in played if self._is_here(game.map)]
            parts.append(f"{_score(sum(here), len(here)) if here else 'untried'} on this map")
        if len(played) > _LATELY:
            parts.append(f"{_score(sum(game.won for game in played[-_LATELY:]), _LATELY)} lately")
        elif games < _LATELY:
            parts.append("too few to be sure")
        return ", ".join(parts) + "."


def _has_won(totals: Totals) -> bool:
    return any(wins for wins, _ in totals.values())


def _borrowed_games(borrowed: Totals, records: Totals) -> Iterator[WeightedGame]:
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
        yield WeightedGame(name, None, wins / games, weight)


def _record(played: list[_Game], score: float, games: int) -> tuple[Any, ...]:
    """A draw is half a win in `score`, and here neither a win nor a loss."""
    if not games:
        return 0, 0, 0, None, None, None
    halves = sum(game.won == 0.5 for game in played) / 2
    wins = int(score - halves)
    return games, wins, int(games - score - halves), wins / games, *wilson_interval(wins, games)


def _rank(row: tuple[Any, ...]) -> tuple[float, float]:
    _, weight, *_, low, _, _ = row
    return -weight, 1 if low is None else -low


def _score(wins: float, games: int) -> str:
    return f"{wins:g}-{games - wins:g}"
