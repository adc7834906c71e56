"""What an opponent will do, from the plans they have used before."""

from collections import Counter
from collections.abc import Iterable, Sequence

# How much each game weighs against the next. Opponents differ in how soon they change.
_MEMORIES = (0.5, 0.8, 0.95)
_GAMES_OF_DOUBT = (0.3, 1.5)  # how much the matchup's habits weigh against their own
_TRUST_KEPT = 0.98  # of the evidence for each setting, from one game to the next


def forecast_plans(history: Sequence[str], others: Iterable[str] = ()) -> dict[str, float]:
    """The chance of each plan, likeliest first, from an opponent's plans, oldest first.

    `others` are the plans of other players of the matchup. Several ways to weigh the past are
    tried on the history, and each counts by how well it foretold it.
    """
    counts = Counter(others)
    names = sorted({*history, *counts})
    usual = {name: (counts[name] + 1 / len(names)) / (counts.total() + 1) for name in names}
    chances, trust = dict.fromkeys(names, 0.0), 0.0
    for memory in _MEMORIES:
        for doubt in _GAMES_OF_DOUBT:
            total, credit = 0.0, 1.0
            last_used = dict.fromkeys(names, (0.0, 0))  # the plan's tally, and after which game
            for played, plan in enumerate(history):
                tally, then = last_used[plan]
                tally *= memory ** (played - then)
                credit = credit**_TRUST_KEPT * (tally + doubt * usual[plan]) / (total + doubt)
                last_used[plan] = memory * tally + 1, played + 1
                total = memory * total + 1
            trust += credit
            for name, (tally, then) in last_used.items():
                tally *= memory ** (len(history) - then)
                chances[name] += credit * (tally + doubt * usual[name]) / (total + doubt)
    return {name: chances[name] / trust for name in sorted(names, key=lambda n: -chances[n])}
