"""What to play next against an opponent."""

from dataclasses import dataclass
from typing import Any, Unpack

import polars as pl

from comsat.analytics.metagame.choosing import DEFAULT_METHOD
from comsat.analytics.scouting.stealing import StealAdvice
from comsat.broodwar.reprs import short_repr
from comsat.queries.advice.next_opening import NextOpening, next_openings
from comsat.queries.filters import Filters
from comsat.queries.scouting.gas import gas_steals, usual_steal_advice
from comsat.queries.scouting.prediction import likely_plans
from comsat.queries.scouting.timings import timings
from comsat.queries.session import read_session
from comsat.warehouse.storage.database import PathLike


@short_repr
@dataclass(frozen=True, slots=True)
class Advice:
    """`next` has the openings. `plans` and `threats` are the opponent's."""

    next: NextOpening
    plans: pl.DataFrame
    threats: pl.DataFrame
    steal: StealAdvice | None

    def to_dict(self) -> dict[str, Any]:
        names = self.next.openings["opening"]
        return {
            "opponent": self.next.opponent,
            "race": self.next.race,
            "opening": None if self.next.has_only_lost else next(iter(names), None),
            "basis": self.next.basis,
            "openings": self.next.openings.to_dicts(),
            "plans": self.plans.to_dicts(),
            "threats": self.threats.to_dicts(),
            "steal": self.steal and self.steal._asdict(),
        }


def advise(
    db: PathLike,
    player: str,
    opponent: str | None = None,
    *,
    method: str = DEFAULT_METHOD,
    **filters: Unpack[Filters],
) -> list[Advice]:
    """Advice for each race that the player plays, against one opponent or each that was met.

    The `map` filter is the map of the next game: games on other maps still count, but for less.
    """
    with read_session(db):
        choices = next_openings(db, player, opponent, method=method, **filters)
        return [_with_scouting(db, choice, filters | {"map": None}) for choice in choices]


def _with_scouting(db: PathLike, choice: NextOpening, filters: Filters) -> Advice:
    player, opponent = choice.player, choice.opponent if choice.known else None
    narrow = filters | {"matchup": choice.matchup or filters.get("matchup")}
    plans = likely_plans(db, opponent, player, narrow).head(3)
    if not (opponent or choice.matchup):
        plans = plans.clear()
    # Anyone's games show when an opponent's threats come.
    threats = (
        timings(db, opponent, only=["threats"], **(filters if opponent else narrow))
        .filter(pl.col("count") > 0, ~pl.col("name").is_in(["detection", "scout"]))
        .select("race", "name", "basis", "games", "count", "earliest_frame", "median_frame")
        .sort("earliest_frame", "name")
    )
    steal = _steal(db, opponent, player, narrow) if opponent else None
    return Advice(choice, plans, threats if opponent or choice.matchup else threats.clear(), steal)


def _steal(db: PathLike, opponent: str, player: str | None, filters: Filters) -> StealAdvice | None:
    """By the player's own games, or by everyone's if those tell nothing."""
    own = gas_steals(db, opponent, player=player, **filters)
    advice = usual_steal_advice(own) if own.height else None
    if advice is None or advice.verdict == "unknown":
        anyones = gas_steals(db, opponent, **filters)
        if anyones.height and (pooled := usual_steal_advice(anyones)).verdict != "unknown":
            return pooled._replace(reason=f"By everyone's games against them: {pooled.reason}")
    return advice
