"""How far a win rate can be trusted."""

from math import sqrt

_Z_95 = 1.959963984540054


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The Wilson 95% interval of a win rate. With no games it runs from 0 to 1."""
    if not 0 <= wins <= games:
        raise ValueError(f"{wins} wins in {games} games is impossible")
    if games == 0:
        return 0.0, 1.0
    weight = games + _Z_95**2
    centre = (wins + _Z_95**2 / 2) / weight
    margin = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / weight
    return centre - margin if wins else 0.0, centre + margin if wins < games else 1.0
