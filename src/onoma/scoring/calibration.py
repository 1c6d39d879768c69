"""Whether scores mean what they say: of the answers scored 0.8, about 80% should be right."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

BINS = 10
_NEWTON_STEPS = 30


def reliability(scores: Sequence[float], right: Sequence[bool]) -> list[dict[str, float]]:
    """The count, mean score and accuracy of each tenth of the scale that holds any score."""
    values, outcomes = np.asarray(scores, dtype=float), np.asarray(right, dtype=float)
    bins = np.clip((values * BINS).astype(int), 0, BINS - 1)
    return [
        {
            "from": number / BINS,
            "to": (number + 1) / BINS,
            "count": int(np.count_nonzero(bins == number)),
            "mean_score": float(values[bins == number].mean()),
            "accuracy": float(outcomes[bins == number].mean()),
        }
        for number in np.unique(bins).tolist()
    ]


def expected_calibration_error(scores: Sequence[float], right: Sequence[bool]) -> float:
    """The gap between mean score and accuracy in each bin, weighted by the bin's count."""
    bins = reliability(scores, right)
    return sum(b["count"] * abs(b["mean_score"] - b["accuracy"]) / len(scores) for b in bins)


def fit_platt(scores: ArrayLike, right: ArrayLike, prior: float = 0.0) -> tuple[float, float]:
    """Platt's slope and intercept for the log-odds. `prior` pulls them towards no change."""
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
