"""Whether to steal an opponent's gas."""

from typing import NamedTuple

from comsat.analytics.rates import chance_of_better
from comsat.broodwar import format_time, parse_time

# A scout arrives at about 2:00. Four minutes are ample to knock the building down.
_LATE_FRAME = parse_time("6:00")
_FEWEST_TRIES = 5
_TRIES_PER_SUCCESS = 10


class StealRecord(NamedTuple):
    """Our steals against an opponent. Games with an unknown result are neither won nor lost."""

    tries: int = 0
    successes: int = 0
    wins_with: int = 0
    losses_with: int = 0
    wins_without: int = 0
    losses_without: int = 0


class StealAdvice(NamedTuple):
    """`verdict` is steal, try or skip."""

    verdict: str
    reason: str

    @property
    def words(self) -> str:
        return {"steal": "Steal gas", "try": "Try a gas steal", "skip": "Do not steal gas"}[
            self.verdict
        ]


def advise_steal(
    record: StealRecord, rush_chance: float, gasless_share: float | None, spent_frame: int | None
) -> StealAdvice:
    """`spent_frame` is when the opponent usually first spends gas, when left alone."""
    tries, successes = record.tries, record.successes
    if rush_chance >= 0.5:
        return StealAdvice("skip", f"A rush is {rush_chance:.0%} likely, and it needs no gas.")
    if gasless_share is not None and gasless_share > 0.5:
        return StealAdvice("skip", f"They go without gas in {gasless_share:.0%} of their games.")
    if spent_frame is not None and spent_frame >= _LATE_FRAME:
        when = format_time(spent_frame)
        return StealAdvice("skip", f"They first use gas at about {when}, too late to be delayed.")
    if tries < _FEWEST_TRIES:
        reason = (
            f"It takes {_FEWEST_TRIES} tries to judge it, and these games have {tries or 'none'}."
        )
        return StealAdvice("try", reason)
    if tries >= _TRIES_PER_SUCCESS and tries > _TRIES_PER_SUCCESS * successes:
        return StealAdvice("skip", f"Only {successes} of {tries} tries got the building down.")
    better = chance_of_better(*record[2:])
    tally = "{}-{} with a try and {}-{} without".format(*record[2:])
    verdict = "steal" if better > 0.5 else "skip"
    return StealAdvice(verdict, f"The record is {tally}: a {better:.0%} chance that it helps.")
