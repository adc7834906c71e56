"""Whether to steal an opponent's gas."""

from typing import NamedTuple

from comsat.analytics.rates import chance_of_better
from comsat.broodwar import format_time, parse_time
from comsat.broodwar.serialising import percent

# A worker that leaves after the first supply building is there by about 1:30, on a small map.
_SOONEST_ARRIVAL_FRAME = parse_time("1:30")
# A scout usually arrives at about 2:00. Four minutes are ample to knock the building down.
_LATE_FRAME = parse_time("6:00")
_FEWEST_TRIES = 5
_TRIES_PER_SUCCESS = 10
_WORDS = {
    "steal": "Steal gas",
    "try": "Try a gas steal",
    "skip": "Do not steal gas",
    "unknown": "No advice on a gas steal",
}


class StealRecord(NamedTuple):
    """Our steals against an opponent. Games with an unknown result are neither won nor lost."""

    tries: int = 0
    successes: int = 0
    wins_with: int = 0
    losses_with: int = 0
    wins_without: int = 0
    losses_without: int = 0


class StealAdvice(NamedTuple):
    """`verdict` is steal, try or skip, or unknown where nothing tells of their gas."""

    verdict: str
    reason: str

    @property
    def words(self) -> str:
        return _WORDS[self.verdict]


def advise_steal(
    record: StealRecord,
    rush_chance: float,
    gasless_share: float | None,
    spent_frame: int | None,
    refinery_frame: int | None = None,
) -> StealAdvice:
    """The frames are when the opponent, left alone, usually spends gas and starts its refinery."""
    tries, successes = record.tries, record.successes
    if rush_chance >= 0.5:
        return StealAdvice("skip", f"A rush is {percent(rush_chance)} likely, and it needs no gas.")
    if gasless_share is not None and gasless_share > 0.5:
        share = percent(gasless_share)
        return StealAdvice("skip", f"They go without gas in {share} of their games.")
    if spent_frame is not None and spent_frame >= _LATE_FRAME:
        when = format_time(spent_frame)
        return StealAdvice("skip", f"They first use gas at about {when}, too late to be delayed.")
    if not successes and refinery_frame is not None and refinery_frame < _SOONEST_ARRIVAL_FRAME:
        when = format_time(refinery_frame)
        return StealAdvice("skip", f"They take it at about {when}, before a worker can get there.")
    if not tries and gasless_share is None:
        return StealAdvice("unknown", "None of these games shows whether they take gas.")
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
    chance = percent(min(max(better, 1e-6), 1 - 1e-6))  # no record makes it certain
    return StealAdvice(verdict, f"The record is {tally}: a {chance} chance that it helps.")
