"""Logistic regression with weights, for the scripts that learn Comsat's models."""

import numpy as np

from comsat.analytics.arrays import Floats


def fit_logistic(
    features: Floats, shares: Floats, weights: Floats, penalty: float, start: Floats | None = None
) -> Floats:
    """By Newton's method. `shares` are the outcomes, from 0 to 1. There is no bias of its own."""
    count = features.shape[1]
    fitted = np.zeros(count) if start is None else start.copy()
    for _ in range(30):
        chances = 1 / (1 + np.exp(-np.clip(features @ fitted, -30, 30)))
        slope = features.T @ (weights * (shares - chances)) - penalty * fitted
        spread = weights * chances * (1 - chances)
        step = np.linalg.solve((features.T * spread) @ features + penalty * np.eye(count), slope)
        fitted += step / max(1, abs(step).max() / 2)
        if abs(step).max() < 1e-2:
            break
    return fitted
