"""The assignment problem: who goes where, at the least cost in all."""

import numpy as np

from comsat.analytics.arrays import Floats


def assign(costs: Floats) -> list[tuple[int, int]]:
    """Pairs of a row and a column, each used once at most, and none with an infinite cost.

    They are as many as can be, and of such sets the cheapest.
    """
    rows, columns = np.nonzero(np.isfinite(costs))
    if not len(rows):
        return []
    allowed = costs[rows, columns]
    if 1 in costs.shape:
        return [(int(rows[allowed.argmin()]), int(columns[allowed.argmin()]))]
    import highspy  # SciPy's linear_sum_assignment takes half a second to import

    # As a linear program, whose corners are all whole. One more pair outweighs any cost.
    reward = (np.ptp(allowed) + 1) * min(costs.shape)
    count, limits = len(allowed), sum(costs.shape)
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("solver", "simplex")
    solver.addRows(limits, np.zeros(limits), np.ones(limits), 0, [], [], [])
    solver.addCols(
        count,
        allowed - allowed.min() - reward,
        np.zeros(count),
        np.ones(count),
        2 * count,
        np.arange(0, 2 * count, 2),
        np.column_stack([rows, len(costs) + columns]).ravel(),
        np.ones(2 * count),
    )
    solver.run()
    chosen = np.flatnonzero(np.array(solver.getSolution().col_value) > 0.5)
    return [(int(rows[at]), int(columns[at])) for at in chosen]
