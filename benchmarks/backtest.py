"""Predicting each opponent's plan from the games before it, beside two simple rules.

python -m benchmarks.backtest PATH..., with replays and bots' records.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from comsat import queries
from comsat.analytics import forecast_plans
from comsat.analytics.scouting.plans import PLANS, UNKNOWN
from comsat.analytics.scouting.prediction import PastGame, predict_from_sightings
from comsat.warehouse import ingest

Chances = dict[str, float]


def same_as_last(history: Sequence[str], _others: Sequence[str]) -> Chances:
    return {history[-1]: 1.0}


def steamhammer(history: Sequence[str], _others: Sequence[str]) -> Chances:
    """Each game weighs 1.25 times the one before. Its weights are scored as chances."""
    weights: Chances = defaultdict(float)
    for age, plan in enumerate(reversed(history)):
        weights[plan] += 1.25**-age
    return {plan: weight / sum(weights.values()) for plan, weight in weights.items()}


METHODS: dict[str, Callable[[Sequence[str], Sequence[str]], Chances]] = {
    "same as last game": same_as_last,
    "Steamhammer's weighting": steamhammer,
    "Comsat": forecast_plans,
}


def backtest(db: Path) -> dict[tuple[str, str], list[tuple[bool, float]]]:
    """Whether each guess was right, and its Brier score, by source and method."""
    histories: dict[tuple[str, str], list[str]] = defaultdict(list)
    by_matchup: dict[str, list[tuple[str, str]]] = defaultdict(list)
    scores = defaultdict(list)
    for game in queries.plan_games(db, duels=True).iter_rows(named=True):
        plan, matchup, opponent = game["plan"], game["matchup"], game["opponent"]
        source = "records" if "recognised it" in game["plan_why"] else "replays"
        if source == "records" and game["recognised_plan"] == UNKNOWN:
            continue  # the scout failed, so the truth is not known
        history = histories[opponent, matchup]
        others = [theirs for name, theirs in by_matchup[matchup] if name != opponent]
        for name, method in METHODS.items() if history else ():
            scores[source, name].append(score(method(history, others), plan))
        history.append(plan)
        if plan in PLANS:
            by_matchup[matchup].append((opponent, plan))
    return scores


def backtest_strategies(db: Path) -> dict[tuple[str, str], list[tuple[bool, float]]]:
    """The same for the strategies of replays, by the weights that `predict plan` gives games."""
    earlier: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    scores = defaultdict(list)
    games = queries.plan_games(db, duels=True).drop_nulls("strategy")
    for matchup, opponent, its_plan, strategy in games[
        "matchup", "opponent", "plan", "strategy"
    ].rows():
        past = sorted(earlier[matchup], key=lambda other: other[0] == opponent)
        if own := [other for other in past if other[0] == opponent]:
            plans = [plan for _, plan, _ in past]
            prior = forecast_plans(plans[-len(own) :], plans[: -len(own)])
            known = [PastGame(plan, name == opponent, {}) for name, plan, _ in past]
            weighed: Chances = defaultdict(float)
            for other, weight in zip(
                past, predict_from_sightings(known, prior, [], []).weights, strict=True
            ):
                weighed[other[2]] += weight
            for name, chances in (("same as last game", {own[-1][2]: 1.0}), ("Comsat", weighed)):
                scores["strategies", name].append(score(chances, strategy))
        earlier[matchup].append((opponent, its_plan, strategy))
    return scores


def score(chances: Chances, truth: str) -> tuple[bool, float]:
    brier = sum((chances.get(name, 0) - (name == truth)) ** 2 for name in {truth, *chances})
    return max(chances, key=chances.__getitem__) == truth, brier


def main(paths: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ingest(paths, db := Path(folder, "backtest.duckdb"))
        scores = backtest(db) | backtest_strategies(db)
    print(f"{'plans from':12}{'method':26}{'games':>6}{'right':>8}{'Brier':>8}")
    for (source, name), games in sorted(scores.items(), key=lambda score: score[0][0]):
        right, brier = map(fmean, zip(*games, strict=True))
        print(f"{source:12}{name:26}{len(games):6}{right:8.3f}{brier:8.3f}")


if __name__ == "__main__":
    main(sys.argv[1:])
