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
        before_each, tallies, total = _tallied(history, names, memory)
        for doubt in _GAMES_OF_DOUBT:
            credit = 1.0
            for plan, tally, games in before_each:
                credit = credit**_TRUST_KEPT * (tally + doubt * usual[plan]) / (games + doubt)
            trust += credit
            for name in names:
                chances[name] += credit * (tallies[name] + doubt * usual[name]) / (total + doubt)
    return {name: chances[name] / trust for name in sorted(names, key=lambda n: -chances[n])}


def _tallied(
    history: Sequence[str], names: Sequence[str], memory: float
) -> tuple[list[tuple[str, float, float]], dict[str, float], float]:
    """Each game's plan with its faded tally and all games' so far, and the tallies at the end."""
    before_each, total = [], 0.0
    last_used = dict.fromkeys(names, (0.0, 0))  # the plan's tally, and after which game
    for played, plan in enumerate(history):
        tally, then = last_used[plan]
        tally *= memory ** (played - then)
        before_each.append((plan, tally, total))
        last_used[plan] = memory * tally + 1, played + 1
        total = memory * total + 1
    tallies = {
        name: tally * memory ** (len(history) - then) for name, (tally, then) in last_used.items()
    }
    return before_each, tallies, total
