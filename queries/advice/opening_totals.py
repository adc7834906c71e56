"""What each of a player's openings has won, against everyone but one opponent."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import polars as pl

from comsat.queries.meetings import SCORE

Totals = dict[str, tuple[float, int]]  # each opening's wins and games. A draw is half a win


class OpeningTotals:
    """Takes one opponent's games off the sum of all, so that a whole ladder is read only once."""

    def __init__(self, history: pl.DataFrame) -> None:
        """From the rows of `history.sql`."""
        keys = "race", "opponent_race", "opening"
        scored = history.select("opponent", *keys, wins=SCORE * pl.col("games"), games="games")
        scored = scored.drop_nulls(["opening", "wins"])
        self._sums = scored.group_by(keys).agg(pl.sum("wins", "games")).rows()
        self._less = defaultdict(list)
        for opponent, *key, wins, games in scored.rows():
            self._less[opponent].append((*key, -wins, -games))

    def against_others(
        self, opponent: str, race: str | None, their_races: Collection[str] | None
    ) -> Totals:
        """As that race or an unknown one, against these races, or with None against any."""
        return summed(
            (opening, wins, games)
            for ours, theirs, opening, wins, games in [*self._sums, *self._less[opponent]]
            if ours in (None, race) and (their_races is None or theirs in their_races)
        )


def summed(rows: Iterable[tuple[str, float, int]]) -> Totals:
    totals: Totals = {}
    for opening, wins, games in rows:
        wins_before, games_before = totals.get(opening, (0, 0))
        totals[opening] = wins_before + wins, games_before + games
    return {opening: totals[opening] for opening in sorted(totals) if totals[opening][1]}


def games_in(totals: Totals) -> int:
    return sum(games for _, games in totals.values())
