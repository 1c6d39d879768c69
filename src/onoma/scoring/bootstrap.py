"""Whether one system beats another by more than the luck of the test set and of the seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.scoring.spans import Counts, f_score, precision_and_recall

_CELLS_AT_ONCE = 2_000_000


class Difference(NamedTuple):
    """A system's mean F1 less the baseline's, its 95% interval and its two-sided p-value."""

    mean: float
    low: float
    high: float
    p_value: float


def paired_bootstrap(
    baseline: Sequence[Counts],
    system: Sequence[Counts],
    macro: bool = False,
    samples: int = 5000,
) -> Difference:
    """Each side gives its runs' counts by document.

    A sample draws the same documents for both sides, and each side's runs on their own.
    """
    random = np.random.default_rng(0)
    runs = np.array([*baseline, *system])
    documents = runs.shape[1]
    step = max(1, _CELLS_AT_ONCE // documents)
    batches = []
    for done in range(0, samples, step):
        draws = random.integers(documents, size=(min(step, samples - done), documents))
        weights = np.array([np.bincount(draw, minlength=documents) for draw in draws], dtype=float)
        batches.append(_weighted_f1(runs, weights, macro))

    def mean_of_drawn_runs(f1: NDArray[np.float64]) -> NDArray[np.float64]:
        drawn = np.take_along_axis(f1, random.integers(len(f1), size=f1.shape), axis=0)
        return np.asarray(drawn.mean(axis=0))

    before, after = map(mean_of_drawn_runs, np.split(np.hstack(batches), [len(baseline)]))
    gains = after - before
    observed = _weighted_f1(runs, np.ones((1, documents)), macro)
    rarer_side = min(np.count_nonzero(gains <= 0), np.count_nonzero(gains >= 0))
    low, high = np.quantile(gains, [0.025, 0.975]).tolist()
    return Difference(
        float(observed[len(baseline) :].mean() - observed[: len(baseline)].mean()),
        low,
        high,
        min(1.0, float(2 * (rarer_side + 1) / (samples + 1))),
    )


def _weighted_f1(runs: Counts, weights: NDArray[np.float64], macro: bool) -> NDArray[np.float64]:
    """F1 as [run, sample], from counts as [run, document, 3] and weights as [sample, document]."""
    if not macro:
        return f_score(*precision_and_recall(weights @ runs, if_undefined=0))
    precision, recall = precision_and_recall(runs, if_undefined=1)
    shares = weights.T / weights.shape[1]
    return f_score(precision @ shares, recall @ shares)
