"""Whether scores mean what they say: of the answers scored 0.8, about 80% should be right."""

from collections.abc import Sequence

import numpy as np

BINS = 10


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
