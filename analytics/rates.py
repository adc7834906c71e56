"""How far a win rate can be trusted."""

from math import cos, exp, lgamma, log, pi, sin, sqrt, tan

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


def t_95(samples: int) -> float:
    """How many standard errors a mean's 95% interval reaches each way, by Student's t.

    SciPy has it, but its import would add a fifth to the time of a tournament.
    """
    freedom, low, high = samples - 1, 0.0, pi / 2
    while low < (angle := (low + high) / 2) < high:
        low, high = (angle, high) if _t_within(angle, freedom) < 0.95 else (low, angle)
    return sqrt(freedom) * tan(angle)


def _t_within(angle: float, freedom: int) -> float:
    """The chance that |t| < sqrt(freedom) tan(angle). Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    series, term = 0.0, sin(angle)
    for power in range(freedom % 2, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + cos(angle) * series) / (pi / 2) if freedom % 2 else series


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
