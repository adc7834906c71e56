"""How far a win rate can be trusted."""

from math import exp, lgamma, log, sqrt

Z_95 = 1.959963984540054


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    """The Wilson 95% interval of a win rate. With no games it runs from 0 to 1."""
    if not 0 <= wins <= games:
        raise ValueError(f"{wins} wins in {games} games is impossible")
    if games == 0:
        return 0.0, 1.0
    weight = games + Z_95**2
    centre = (wins + Z_95**2 / 2) / weight
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / weight
    return centre - margin if wins else 0.0, centre + margin if wins < games else 1.0


def chance_of_better(wins: int, losses: int, other_wins: int, other_losses: int) -> float:
    """The chance that the first record's true win rate is the higher, from flat priors."""
    a, b, c, d = wins + 1, losses + 1, other_wins + 1, other_losses + 1
    terms = (
        _log_beta(c + i, b + d) - log(b + i) - _log_beta(1 + i, b) - _log_beta(c, d)
        for i in range(a)
    )
    return round(sum(map(exp, terms)), 9)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
