"""How often each strategy beats each other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Floats
from comsat.broodwar.reprs import short_repr

MOST_STRATEGIES = 12  # on each side of a table from the warehouse, by default
MOST_THIN_SHARE = 0.25  # of the cells. With more, an equilibrium is a guess

EVEN_GAMES = 2  # added to every cell, half of them won
TIE = 1e-9


class Cycle(NamedTuple):
    """Each beats the next, and the last the first, all at `weakest` or better."""

    strategies: tuple[str, str, str]
    weakest: float


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class WinTable:
    """`rates` are those of the row against the column. A table from games also has the counts.

    In a `mirrored` table both sides choose from the same strategies, and a game counts for both.
    `blanks` are the empty cells of a table without counts. `left_out` is how many strategies were
    played too little to be in it.
    """

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    rates: Floats
    wins: Floats | None = None
    games: Floats | None = None
    mirrored: bool = False
    blanks: frozenset[tuple[str, str]] = frozenset()
    left_out: int = 0

    @classmethod
    def from_counts(
        cls,
        rows: Sequence[str],
        columns: Sequence[str],
        cells: Iterable[tuple[str, str, float, float]],
        *,
        mirrored: bool = False,
    ) -> "WinTable":
        """From `(row, column, wins, games)`. Thin cells shrink towards even."""
        wins, games = np.zeros((2, len(rows), len(columns)))
        across, down = ({name: at for at, name in enumerate(names)} for names in (columns, rows))
        for row, column, won, played in cells:
            if row in down and column in across:
                wins[down[row], across[column]] += won
                games[down[row], across[column]] += played
        rates = (wins + EVEN_GAMES / 2) / (games + EVEN_GAMES)
        return cls(tuple(rows), tuple(columns), rates, wins, games, mirrored)

    @property
    def met(self) -> NDArray[np.bool_]:
        """The cells of which anything is known. A strategy is known to be even with itself."""
        if self.games is None:
            met = np.array([[(r, c) not in self.blanks for c in self.columns] for r in self.rows])
        else:
            met = self.games > 0
        return met | np.eye(len(self.rows), dtype=bool) if self.mirrored else met

    @property
    def thin_share(self) -> float:
        """Of the cells, those with fewer than five games."""
        if self.games is None:
            return 0.0
        cells = self.games[np.triu_indices(len(self.rows), 1)] if self.mirrored else self.games
        return float((cells < 5).mean()) if cells.size else 0.0

    def redrawn(self, random: np.random.Generator) -> Floats:
        """Rates that the same games might have come from."""
        assert self.wins is not None
        assert self.games is not None
        rates = random.beta(self.wins + EVEN_GAMES / 2, self.games - self.wins + EVEN_GAMES / 2)
        if not self.mirrored:
            return rates
        return np.triu(rates, 1) + np.tril(1 - rates.T, -1) + np.eye(len(rates)) / 2

    def cycles(self) -> list[Cycle]:
        """Every rock-paper-scissors, the most marked first."""
        found = []
        for a, b, c in combinations(range(len(self.rows)) if self.mirrored else (), 3):
            for x, y, z in ((a, b, c), (a, c, b)):
                weakest = float(min(self.rates[x, y], self.rates[y, z], self.rates[z, x]))
                if weakest > 0.5 + TIE:
                    found.append(Cycle((self.rows[x], self.rows[y], self.rows[z]), weakest))
        return sorted(found, key=lambda cycle: -cycle.weakest)
