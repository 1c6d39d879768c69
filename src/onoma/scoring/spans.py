"""Precision, recall and F-beta of labelled spans, by conlleval's and SemEval-2019's rules."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from onoma.document import Document, Entity

Metric = Literal["strict.micro", "strict.macro", "overlap.micro", "overlap.macro"]
# The last axis holds true positives, false positives and false negatives.
Counts = NDArray[np.int64]
_Ints = NDArray[np.int64]
_Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Scores:
    """Counts by document, for each way of matching, and by label, for strict matching."""

    strict: Counts
    overlap: Counts
    labels: dict[str, Counts]

    def as_dict(self, beta: float = 1.0) -> dict[str, Any]:
        scores = {
            name: {"micro": micro(counts.sum(axis=0), beta), "macro": macro(counts, beta)}
            for name, counts in (("strict", self.strict), ("overlap", self.overlap))
        }
        return scores | {"labels": {k: micro(counts, beta) for k, counts in self.labels.items()}}


def score(gold: Iterable[Document], predicted: Iterable[Document]) -> Scores:
    """Match the entities of documents that come in the same order. Repeats count once."""
    numbers: dict[str, int] = {}
    wanted: list[int] = []
    found: list[int] = []
    documents = 0
    for truth, guess in zip(gold, predicted, strict=True):
        for flat, entities in ((wanted, truth.entities), (found, scorable(guess.entities, truth))):
            for e in entities:
                flat += (documents, numbers.setdefault(e.label, len(numbers)), e.start, e.end)
        documents += 1
    gold_rows, predicted_rows = _distinct_rows(wanted), _distinct_rows(found)

    gold_counts, predicted_counts = (
        _meetings(rows, others, len(numbers))
        for rows, others in ((gold_rows, predicted_rows), (predicted_rows, gold_rows))
    )

    def tally(matching: int, column: int, size: int) -> Counts:
        met, found_in = predicted_counts[matching], predicted_rows[:, column]
        return np.column_stack(
            [
                np.bincount(found_in, met, size),
                np.bincount(found_in, met == 0, size),
                np.bincount(gold_rows[:, column], gold_counts[matching] == 0, size),
            ]
        ).astype(np.int64)

    by_label = tally(0, 1, len(numbers))
    labels = {label: by_label[numbers[label]] for label in sorted(numbers)}
    return Scores(tally(0, 0, documents), tally(1, 0, documents), labels)


def scorable(predictions: Sequence[Entity], gold: Document) -> Sequence[Entity]:
    """Drop predictions wholly inside a zone, or of a label, that nobody annotated."""
    if gold.unannotated_labels:
        predictions = [e for e in predictions if e.label not in gold.unannotated_labels]
    if gold.unannotated:
        starts, ends = zip(*sorted(gold.unannotated), strict=True)
        reach = [-1, *accumulate(ends, max)]
        predictions = [e for e in predictions if e.end > reach[bisect_right(starts, e.start)]]
    return predictions


def micro(counts: Counts, beta: float = 1.0) -> dict[str, float]:
    """The rates of one row of counts. As in conlleval, 0/0 is 0."""
    precision, recall = precision_and_recall(counts, if_undefined=0)
    names = ("true_positives", "false_positives", "false_negatives")
    return rates(precision, recall, beta) | dict(zip(names, counts.tolist(), strict=True))


def macro(counts: Counts, beta: float = 1.0) -> dict[str, float]:
    """The F score of the documents' mean precision and mean recall. As in SemEval, 0/0 is 1."""
    if not len(counts):
        return rates(0, 0, beta)
    precision, recall = precision_and_recall(counts, if_undefined=1)
    return rates(precision.mean(), recall.mean(), beta)


def rates(precision: Any, recall: Any, beta: float = 1.0) -> dict[str, float]:
    found = {"precision": precision, "recall": recall, "f1": f_score(precision, recall)}
    if beta != 1:
        found["f_beta"] = f_score(precision, recall, beta)
    return {name: float(value) for name, value in found.items()}


def precision_and_recall(counts: NDArray[Any], if_undefined: float) -> tuple[_Floats, _Floats]:
    right, spurious, missed = np.moveaxis(counts, -1, 0)
    return _ratio(right, right + spurious, if_undefined), _ratio(
        right, right + missed, if_undefined
    )


def f_score(precision: Any, recall: Any, beta: float = 1.0) -> _Floats:
    return _ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall, 0)


def _ratio(part: Any, whole: Any, if_undefined: float) -> _Floats:
    ratio: _Floats = np.full(np.shape(whole), float(if_undefined))
    np.divide(part, whole, out=ratio, where=whole != 0)
    return ratio


def _distinct_rows(flat: list[int]) -> _Ints:
    """Sorted rows of document, label, start and end."""
    rows = np.array(flat, dtype=np.int64).reshape(-1, 4)
    rows = rows.take(np.lexsort(rows.T[::-1]), axis=0)
    distinct: _Ints = rows[np.diff(rows, axis=0, prepend=-1).any(axis=1)]
    return distinct


def _meetings(rows: _Ints, others: _Ints, labels: int) -> tuple[_Ints, _Ints]:
    """How many of the other side's spans each span equals, and how many it overlaps or touches."""
    both = np.concatenate([rows, others])
    # Laid on one line, each document and label on a stretch of its own.
    origins = (both[:, 0] * labels + both[:, 1]) * (both[:, 3].max(initial=0) + 1)
    starts, other_starts = np.split(origins + both[:, 2], [len(rows)])
    ends, other_ends = np.split(origins + both[:, 3], [len(rows)])
    touched = other_starts.searchsorted(ends, "right") - np.sort(other_ends).searchsorted(starts)
    # NumPy compares complex numbers as pairs.
    spans, other_spans = starts + 1j * ends, other_starts + 1j * other_ends
    return other_spans.searchsorted(spans, "right") - other_spans.searchsorted(spans), touched
