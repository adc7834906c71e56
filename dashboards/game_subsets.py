"""Which games are behind a number, and how an address says so."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, cast, get_args

import polars as pl

from comsat import queries
from comsat.analytics import WinTable
from comsat.analytics.metagame.table import MOST_STRATEGIES
from comsat.broodwar import ComsatError, parse_time
from comsat.broodwar.items import label_of
from comsat.dashboards.facet_words import period_words
from comsat.dashboards.game_search import asked_conditions
from comsat.dashboards.links import FACETS
from comsat.dashboards.visit import Visit
from comsat.queries.books.ranking import book_games
from comsat.queries.catalogue.conditions import CONDITIONS
from comsat.queries.results.metagame import Strategies, usual_strategies
from comsat.queries.scouting.gas import gas_subsets

_MOST_PERIODS = 20
_FEWEST_IN_PERIOD = 4
_LENGTH_ENDS = ("5:00", "10:00", "15:00", "25:00")
LENGTHS = ("under 5:00", "5:00 to 10:00", "10:00 to 15:00", "15:00 to 25:00", "over 25:00")
NO_FOLLOW_UP = "none"
_MOST_STRATEGIES_ASKED = 100
_ID_LETTERS = 8  # enough to tell apart one player's games
_PICKED = {"game_id": pl.String, "opponent_slot": pl.Int8, "moment": pl.Int32}


class Subset(NamedTuple):
    """Some of an opponent's games: each one's id, their slot, and when the thing came.

    A slot of None stands for the game as a whole.
    """

    words: str
    games: Sequence[tuple[str, int | None, int | None]]

    @classmethod
    def of_games(cls, words: str, game_ids: Iterable[str]) -> "Subset":
        return cls(words, [(game_id, None, None) for game_id in dict.fromkeys(game_ids)])


@dataclass(frozen=True)
class Pair:
    """`us` is None for everyone."""

    visit: Visit
    us: str | None
    them: str

    def games(self, **facets: str) -> str:
        """The address of a list of their games. An exported site cannot work out a subset."""
        if self.visit.link.static and (subset := self.subset(facets)):
            facets = named_games([game_id for game_id, *_ in subset.games], subset.words)
        return self.visit.link("games", player=self.us, opponent=self.them, **facets)

    def subset(self, given: Mapping[str, str]) -> Subset | None:
        """By the first of the `SUBSETS` that is given."""
        return next((find(self, given) for key, find in SUBSETS.items() if given.get(key)), None)

    def timing_subset(self, given: Mapping[str, str]) -> Subset:
        """By `timing`, with `basis`, `race` and `came`."""
        name, basis = given["timing"], given.get("basis", "ready")
        games = self._timings.get((name, basis, given.get("race")), [])
        words = f"their {label_of(name)} {basis}"
        if given.get("came"):
            return Subset(words, [game for game in games if game[2] is not None])
        return Subset(f"{words}, or not", games)

    def gas_subset(self, given: Mapping[str, str]) -> Subset:
        """By `gas`, with `races`."""
        return Subset(given["gas"], self._gas.get((given["gas"], given.get("races")), []))

    def finding_subset(self, given: Mapping[str, str]) -> Subset:
        """By the `finding_key` of a row of the report or of `why`."""
        for name in ("report", "why"):
            if found := getattr(self, name):
                for at, row in enumerate(found.rows.drop("game_ids").iter_rows(named=True)):
                    if finding_key(row) == given["finding"]:
                        return Subset.of_games(row["finding"], found.rows["game_ids"][at])
        raise ComsatError("Newer games have changed that finding. Reload the page that it was on.")

    @cached_property
    def report(self) -> queries.Findings:
        return queries.report(self.visit.db, self.them, player=self.us, **self.visit.filters)

    @cached_property
    def why(self) -> queries.Findings | None:
        if self.us is None:
            return None
        return queries.why(self.visit.db, self.us, self.them, **self.visit.filters)

    @cached_property
    def steals(self) -> pl.DataFrame:
        return queries.gas_steals(self.visit.db, self.them, player=self.us, **self.visit.filters)

    @cached_property
    def gas_games(self) -> pl.DataFrame:
        return queries.gas_games(self.visit.db, self.them, player=self.us, **self.visit.filters)

    @cached_property
    def _timings(self) -> dict[tuple[str | None, ...], list[tuple[str, int, int | None]]]:
        games = queries.timing_games(self.visit.db, self.them, player=self.us, **self.visit.filters)
        return _grouped(games, "name", "basis", "race")

    @cached_property
    def _gas(self) -> dict[tuple[str | None, ...], list[tuple[str, int, int | None]]]:
        return _grouped(gas_subsets(self.gas_games), "subset", "matchup")


# By the parameter that names one. An entry is all that a new kind needs: `Pair.games` then links
# to it, on the server and in an export, and the Games page, its CSV and the API list it.
SUBSETS: dict[str, Callable[[Pair, Mapping[str, str]], Subset]] = {
    "timing": Pair.timing_subset,
    "gas": Pair.gas_subset,
    "finding": Pair.finding_subset,
}


def finding_key(row: Mapping[str, object]) -> str:
    return f"{zlib.crc32(repr((row.get('matchup'), row['finding'])).encode()):08x}"


def _grouped(
    games: pl.DataFrame, *keys: str
) -> dict[tuple[str | None, ...], list[tuple[str, int, int | None]]]:
    rows = games.select(*keys, "game_id", "opponent_slot", "frame")
    return rows.rows_by_key(keys)


def named_games(game_ids: list[str], words: str) -> dict[str, str]:
    """The facets by which the script of an exported list finds these games."""
    return {"only": ".".join(game_id[:_ID_LETTERS] for game_id in game_ids) or "-", "what": words}


def period_facets(visit: Visit, games: pl.DataFrame, period: str) -> dict[str, str]:
    """An exported list may hold more than these games, which would shift its periods."""
    if not visit.link.static:
        return {"period": period}
    games = games.filter(period=period)
    return named_games(games["game_id"].to_list(), period_words(games))


def book_facets(
    visit: Visit, player: str | None, opponent: str | None, build: Mapping[str, str]
) -> dict[str, str]:
    """The games that a book counts for a `matchup`, an `opening` and a `follow_up`.

    One player's typical builds are a wide book.
    """
    facets = {key: build[key] or NO_FOLLOW_UP for key in ("matchup", "opening", "follow_up")}
    if not visit.link.static:
        return facets | {"among": "book"}
    games = book_games(
        visit.db, player, opponent, visit.filters | {"matchup": build["matchup"]}, wide=bool(player)
    )
    games = games.fill_null(NO_FOLLOW_UP).filter(**facets)
    return facets | named_games(games["game_id"].to_list(), "in the book")


def asked_strategies(visit: Visit, parameter: str = "by") -> Strategies:
    by = visit.get(parameter) or usual_strategies(visit.get("player"), visit.get("opponent"))
    if by not in get_args(Strategies):
        raise ComsatError(f"'{parameter}' is players, openings or plans.")
    return cast("Strategies", by)


def asked_win_table(
    visit: Visit, by: Strategies, player: str | None, opponent: str | None
) -> WinTable:
    if not 0 < (top := visit.number("top", MOST_STRATEGIES)) <= _MOST_STRATEGIES_ASKED:
        raise ComsatError(f"'top' is from 1 to {_MOST_STRATEGIES_ASKED}.")
    return queries.win_table(
        visit.db, by, player=player, opponent=opponent, top=top, **visit.filters
    )


def is_duel(matchup: str | None) -> bool:
    return len(matchup or "") == len("TvZ")


def picked_games(visit: Visit) -> pl.DataFrame:
    """The games that the address picks, oldest first. A subset of them has a `moment`."""
    whose = visit.get("player"), visit.get("opponent")
    conditions = asked_conditions(visit)
    search = cast("queries.Search", {**visit.filters, **conditions})
    rows = queries.matches(visit.db, *whose, **search)
    # A win table of players takes a matchup both ways, and so does an exported list.
    both_ways = visit.get("among") == "players" or (visit.link.static and any(whose))
    if both_ways and is_duel(other := visit.their_matchup) and other != visit.filters["matchup"]:
        turned = queries.matches(visit.db, *whose, **(search | {"matchup": other}))
        rows = pl.concat([rows, turned]).sort("played_at", maintain_order=True)
    rows = with_facets(rows)
    # Periods are parts of all the games. An opponent's page counts a team game for only one of
    # those who faced them, and the lists behind its numbers have to do the same.
    is_counted = whose[1] and not whose[0] and conditions.keys() <= set(FACETS)
    if conditions and (visit.get("period") or (is_counted and not rows["duel"].all())):
        unconditioned = {k: v for k, v in visit.parameters.items() if k not in CONDITIONS}
        listed = picked_games(replace(visit, parameters=unconditioned))
        keys = ["game_id", "player"] + ["opponent_slot"] * (not whose[0] or bool(whose[1]))
        return listed.join(rows, keys, "semi", maintain_order="left")
    for facet in FACETS:
        if (value := visit.get(facet)) and facet not in ("opponent", "matchup", *CONDITIONS):
            parts = pl.col(facet).str.split(", ")  # a side can both crash and time out
            column = (
                pl.col(facet).fill_null(NO_FOLLOW_UP) if facet == "follow_up" else pl.col(facet)
            )
            rows = rows.filter(parts.list.contains(value) if facet == "fault" else column == value)
    if subset := subset_of(visit):
        picked = pl.DataFrame(subset.games, _PICKED, orient="row").rename({"opponent_slot": "slot"})
        fits = pl.col("slot").is_null() | (pl.col("slot") == pl.col("opponent_slot"))
        rows = rows.join(picked, "game_id", maintain_order="left").filter(fits).drop("slot")
    if visit.get("among") == "book":
        counted = book_games(visit.db, *whose, visit.filters, wide=bool(whose[0]))
        return rows.join(counted, ["game_id", "opponent_slot"], "semi", maintain_order="left")
    return _in_win_table(visit, rows) if visit.get("among") else rows


def subset_of(visit: Visit) -> Subset | None:
    if not any(map(visit.get, SUBSETS)):
        return None
    return Pair(visit, visit.get("player"), visit.need("opponent")).subset(visit.parameters)


def _in_win_table(visit: Visit, rows: pl.DataFrame) -> pl.DataFrame:
    among = asked_strategies(visit, "among")
    by_players = among == "players"
    whose = (None, None) if by_players else (visit.get("player"), visit.get("opponent"))
    table = asked_win_table(visit, among, *whose)
    theirs = pl.col({"players": "opponent", "openings": "opponent_opening", "plans": "plan"}[among])
    return rows.filter(
        "duel",
        theirs.is_in(table.columns),
        pl.col("result") != "unknown",
        (pl.col("player") != pl.col("opponent")) | (not by_players),
    )


def with_facets(games: pl.DataFrame) -> pl.DataFrame:
    """Adds the `DERIVED_FACETS`. Dated games fall into numbered periods of equal size."""
    dated = pl.col("played_at").is_not_null()
    count = games["played_at"].count()
    parts = max(1, min(_MOST_PERIODS, count // _FEWEST_IN_PERIOD))
    period = (dated.cum_sum().cast(pl.Int64) - 1) * parts // max(count, 1) + 1
    length = pl.sum_horizontal(pl.col("frames") >= parse_time(end) for end in _LENGTH_ENDS)
    return games.with_columns(
        period=pl.when(dated).then(period).cast(pl.String),
        on_map="map",
        as_race=pl.when("duel").then(pl.col("matchup").str.head(1)),
        at_fault=pl.when(pl.col("fault").is_not_null()).then(pl.lit("yes")),
        length=pl.when(pl.col("frames").is_not_null()).then(
            pl.lit(pl.Series(LENGTHS)).gather(length)
        ),
    )
