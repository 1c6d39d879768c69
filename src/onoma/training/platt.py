"""Platt's scaling: a logistic regression from an answer's log-odds to its being right."""

import numpy as np
from numpy.typing import ArrayLike

_NEWTON_STEPS = 30


def fit_platt(scores: ArrayLike, right: ArrayLike, prior: float = 0.0) -> tuple[float, float]:
    """The slope and the intercept. `prior` pulls them towards no change."""
    chances = np.asarray(scores, dtype=float).clip(1e-4, 1 - 1e-4)
    outcomes = np.asarray(right, dtype=float)
    inputs = np.column_stack([np.log(chances / (1 - chances)), np.ones(len(chances))])
    unchanged = np.array([1.0, 0.0])
    # From zero, Newton's steps cannot overshoot as they do from a confident start.
    weights = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (fitted - outcomes) + prior * (weights - unchanged)
        curvature = (inputs.T * fitted * (1 - fitted)) @ inputs + prior * np.eye(2)
        weights -= np.linalg.solve(curvature, gradient)
    return float(weights[0]), float(weights[1])
