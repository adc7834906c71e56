"""The mixture of strategies that no answer can exploit."""

from dataclasses import dataclass

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.metagame.table import TIE, Cycle, WinTable
from comsat.broodwar.reprs import short_repr

_SOLVER_ERROR = 1e-7
_CELLS_AT_A_TIME = 20_000


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class Equilibrium:
    """`mixture` wins at least `value` against anything, and `their_mixture` holds it to that.

    `low` and `high` are a 95% interval of each probability, and `support` is how often the
    strategy is in the mixture at all. `value_range` is a 95% interval of what the mixture really
    wins against its best answer. They are None for a table without counts.
    """

    table: WinTable
    mixture: Floats
    their_mixture: Floats
    value: float
    best_answers: dict[str, str]  # to each column, among the rows that met it
    dominated: dict[str, str]  # a row, and what does at least as well against everything
    cycles: list[Cycle]
    low: Floats | None = None
    high: Floats | None = None
    support: Floats | None = None
    value_range: tuple[float, float] | None = None


def solve(table: WinTable, *, draws: int = 200, seed: int = 0) -> Equilibrium:
    """The Nash equilibrium. Its error comes from solving `draws` tables that fit the same games."""
    mixture = nash_mixture(table.rates)
    low = high = support = value_range = None
    if table.games is not None and draws:
        random = np.random.default_rng(seed)
        tables = [table.redrawn(random) for _ in range(draws)]
        mixtures = _maximins(tables)
        worst, best = np.quantile((mixture @ np.array(tables)).min(axis=1), (0.025, 0.975))
        value_range = float(worst), float(best)
        low, high = np.quantile(mixtures, (0.025, 0.975), axis=0)
        low, high = np.minimum(low, mixture), np.maximum(high, mixture)
        support = (mixtures > _SOLVER_ERROR).mean(axis=0)
    answers = np.where(table.met, table.rates, -1).argmax(axis=0)
    has_met = table.met.any(axis=0)
    return Equilibrium(
        table,
        mixture,
        nash_mixture(1 - table.rates.T),
        float((mixture @ table.rates).min()),
        {table.columns[at]: table.rows[answers[at]] for at in np.flatnonzero(has_met)},
        _dominated(table),
        table.cycles(),
        low,
        high,
        support,
        value_range,
    )


def nash_mixture(rates: Floats) -> Floats:
    """Where several mixtures are as safe, the one that leans least on any one strategy."""
    margins = rates[:, None] - rates
    outdone = ((margins.min(axis=2) >= -TIE) & (margins.max(axis=2) > TIE)).any(axis=0)
    mixture = np.zeros(len(rates))
    mixture[~outdone] = _most_even(rates[~outdone])
    return mixture


def _most_even(rates: Floats) -> Floats:
    count = len(rates)
    [safest] = _maximins([rates])
    value = (safest @ rates).min()
    limits = np.block(
        [[-rates.T, np.zeros((rates.shape[1], 1))], [np.eye(count), -np.ones((count, 1))]]
    )
    bounds = np.append(np.full(rates.shape[1], -value), np.zeros(count))
    # The two further rows make the probabilities add up to 1.
    total = np.append(np.ones(count), 0)
    spread = _solve_linear_programs(
        np.eye(count + 1)[-1], np.vstack([limits, total, -total])[None], np.append(bounds, [1, -1])
    )
    return safest if spread is None else _normalised(spread[0, :count])


def _maximins(tables: list[Floats]) -> Floats:
    """Each table's safest mixture."""
    (count, width), mixtures = tables[0].shape, list[Floats]()
    step = max(1, _CELLS_AT_A_TIME // (count * width))
    for some in (tables[at : at + step] for at in range(0, len(tables), step)):
        # With payoffs above 0, the mixture is the smallest weights that earn 1 against everything.
        limits = np.array([-(rates.T - rates.min() + 1) for rates in some])
        weights = _solve_linear_programs(np.ones(count), limits, -np.ones(width))
        assert weights is not None
        mixtures += map(_normalised, weights)
    return np.array(mixtures)


def _solve_linear_programs(costs: Floats, matrices: Floats, bounds: Floats) -> Floats | None:
    """For each matrix, the cheapest x >= 0 with `matrix @ x <= bounds`. None if any has no such x.

    Many small programs are solved fastest side by side as one.
    """
    import highspy  # SciPy has the same solver, but takes half a second to import

    programs, rows, columns = matrices.shape
    size = programs * columns
    solver = highspy.Highs()
    solver.silent()
    solver.addVars(size, np.zeros(size), np.full(size, np.inf))
    solver.changeColsCost(size, np.arange(size), np.tile(costs, programs))
    solver.addRows(
        programs * rows,
        np.full(programs * rows, -np.inf),
        np.tile(bounds, programs),
        matrices.size,
        np.arange(0, matrices.size, columns),
        np.arange(size).reshape(programs, columns).repeat(rows, axis=0).ravel(),
        matrices.ravel(),
    )
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    return np.reshape(solver.getSolution().col_value, (programs, columns))


def _normalised(weights: Floats) -> Floats:
    kept = np.where(weights > TIE * weights.sum(), weights, 0)
    return np.asarray(kept / kept.sum())


def _dominated(table: WinTable) -> dict[str, str]:
    """Only rows that met every column can be compared against everything."""
    whole = np.flatnonzero(table.met.all(axis=1))
    names, rates, dominated = [table.rows[row] for row in whole], table.rates[whole], {}
    if len(rates) < 2:
        return {}
    margins = [np.delete(rates, row, axis=0) - rates[row] for row in range(len(rates))]
    for row, (margin, mixture) in enumerate(zip(margins, _maximins(margins), strict=True)):
        others = names[:row] + names[row + 1 :]
        better = (margin.min(axis=1) >= -TIE) & (margin.max(axis=1) > TIE)
        if better.any():
            dominated[names[row]] = others[np.where(better, margin.sum(axis=1), -1).argmax()]
        elif (mixture @ margin).min() > _SOLVER_ERROR:
            parts = ", ".join(others[at] for at in np.flatnonzero(mixture))
            dominated[names[row]] = f"a mixture of {parts}"
    return dominated
