"""Ways to choose the next strategy. Each plays many separate runs at once, one to a row."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Floats
from comsat.analytics.metagame.equilibrium import nash_mixture
from comsat.analytics.metagame.table import TIE
from comsat.broodwar import ComsatError
from comsat.broodwar.errors import did_you_mean

Choices = NDArray[np.int64]
UNSEEN = -1


class Method(ABC):
    """`chart` has the rates of our strategies against theirs, as believed beforehand."""

    memory = 1.0  # how much of the past is kept from one game to the next

    def __init__(self, chart: Floats, runs: int, random: np.random.Generator) -> None:
        self.chart, self.runs, self.random = chart, np.arange(runs), random
        self.wins, self.games = np.zeros((2, runs, len(chart)))

    @abstractmethod
    def choose(self) -> Choices:
        """The row to play next in each run."""

    def learn(self, own: Choices, theirs: Choices, won: Floats, weight: float = 1.0) -> None:
        """Note a game. `theirs` is -1 if not seen, and `weight` is how many games it stands for."""
        if self.memory < 1:
            self.wins *= self.memory
            self.games *= self.memory
        self.wins[self.runs, own] += weight * won
        self.games[self.runs, own] += weight

    def learn_history(self, own: Choices, theirs: Choices, won: Floats, weights: Floats) -> None:
        """Note the same games, oldest first, in every run."""
        for *game, weight in zip(own, theirs, won, weights, strict=True):
            own_choices, their_choices, results = (np.full(len(self.runs), it) for it in game)
            self.learn(own_choices, their_choices, results, weight)

    def best(self, scores: Floats) -> Choices:
        """The highest score of each run, with ties broken by lot."""
        lots = self.random.random(scores.shape)
        lots *= TIE
        lots += scores
        return np.asarray(lots.argmax(axis=1))

    def draw(self, chances: Floats) -> Choices:
        """By one row of chances, or by a row for each run."""
        lots, edges = self.random.random(len(self.runs)), chances.cumsum(axis=-1)[..., :-1]
        if chances.ndim == 1:
            return edges.searchsorted(lots)
        return np.asarray((lots[:, None] > edges).sum(axis=1))

    def sometimes(self, chance: float, rare: Choices, usual: Choices) -> Choices:
        return np.where(self.random.random(len(self.runs)) < chance, rare, usual)


class Frequentist(Method):
    """The chart's best answer to their most frequent choice."""

    their_memory = 1.0

    def __init__(self, chart: Floats, runs: int, random: np.random.Generator) -> None:
        super().__init__(chart, runs, random)
        self.seen = np.zeros((runs, chart.shape[1]))

    def choose(self) -> Choices:
        return self.best(self.chart.T.take(self.best(self.seen), axis=0))

    def learn(self, own: Choices, theirs: Choices, won: Floats, weight: float = 1.0) -> None:
        told = theirs != UNSEEN
        if self.their_memory < 1:
            self.seen *= np.where(told, self.their_memory, 1.0)[:, None]
        self.seen[self.runs, theirs] += weight * told


class ReplyLast(Frequentist):
    """The chart's best answer to their last choice."""

    their_memory = 0.0


class Nash(Method):
    """A draw from the chart's equilibrium."""

    def __init__(self, chart: Floats, runs: int, random: np.random.Generator) -> None:
        super().__init__(chart, runs, random)
        self.mixture = nash_mixture(chart)

    def choose(self) -> Choices:
        return self.draw(self.mixture)


class EpsilonNash(Frequentist, Nash):
    """Frequentist four times in ten, and otherwise Nash."""

    def choose(self) -> Choices:
        return self.sometimes(0.4, Frequentist.choose(self), Nash.choose(self))


class AlphaGreedy(Method):
    """Any strategy one time in five, and otherwise the one with the best wins minus losses."""

    def choose(self) -> Choices:
        any_at_all = self.random.integers(len(self.chart), size=len(self.runs))
        return self.sometimes(0.2, any_at_all, (2 * self.wins - self.games).argmax(axis=1))


class Single(Method):
    """Always the strategy with the best average in the chart."""

    def __init__(self, chart: Floats, runs: int, random: np.random.Generator) -> None:
        super().__init__(chart, runs, random)
        self._choice = chart.mean(axis=1).argmax()

    def choose(self) -> Choices:
        return np.full(len(self.runs), self._choice)


class Ucb1(Method):
    """The best win rate plus a bonus for being little tried (Auer and others, 2002)."""

    def choose(self) -> Choices:
        games = np.maximum(self.games, TIE)
        total = np.maximum(games.sum(axis=1, keepdims=True), 2)
        return self.best(self.wins / games + np.sqrt(2 * np.log(total) / games))


class Exp3(Method):
    """A draw by exponential weights, which assumes nothing of the opponent (Auer and others)."""

    exploring = 0.1  # `wins` holds the logarithms of its weights

    def _chances(self) -> Floats:
        weights = np.exp(self.wins - self.wins.max(axis=1, keepdims=True))
        shares = weights / weights.sum(axis=1, keepdims=True)
        return np.asarray((1 - self.exploring) * shares + self.exploring / len(self.chart))

    def choose(self) -> Choices:
        return self.draw(self._chances())

    def learn(self, own: Choices, theirs: Choices, won: Floats, weight: float = 1.0) -> None:
        gain = won / self._chances()[self.runs, own] * self.exploring / len(self.chart)
        super().learn(own, theirs, gain, weight)


class Thompson(Method):
    """Each strategy as often as it may be the best, with old games fading."""

    memory = 0.99
    boldness = 2  # a tournament is too short to explore as much as the textbook does

    def choose(self) -> Choices:
        losses = np.maximum(self.games - self.wins, 0)
        return self.best(
            self.random.beta(1 + self.boldness * self.wins, 1 + self.boldness * losses)
        )

    def learn_history(self, own: Choices, theirs: Choices, won: Floats, weights: Floats) -> None:
        faded = weights * self.memory ** np.arange(len(own))[::-1]
        kept = self.memory ** len(own)
        self.wins = kept * self.wins + np.bincount(own, faded * won, len(self.chart))
        self.games = kept * self.games + np.bincount(own, faded, len(self.chart))


METHODS: dict[str, type[Method]] = {
    "reply-last": ReplyLast,
    "epsilon-nash": EpsilonNash,
    "alpha-greedy": AlphaGreedy,
    "frequentist": Frequentist,
    "nash": Nash,
    "single": Single,
    "ucb1": Ucb1,
    "exp3": Exp3,
    "thompson": Thompson,
}
PUBLISHED = tuple(METHODS)[:6]


def method_named(name: str) -> type[Method]:
    if (name := name.lower()) not in METHODS:
        hint = did_you_mean(name, METHODS) or f" The methods are {', '.join(METHODS)}."
        raise ComsatError(f"No method is called '{name}'.{hint}")
    return METHODS[name]
