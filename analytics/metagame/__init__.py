"""Win rates as decisions: equilibria, ways to choose a strategy, and ratings."""
