"""Scores on held-out documents, and the decoding settings that are chosen on them."""

from dataclasses import dataclass, replace

import numpy as np

from onoma.document import Document
from onoma.runtime.decoding import Decoding
from onoma.scoring.calibration import fit_platt
from onoma.scoring.spans import scorable, score
from onoma.tags.lattice import Floats
from onoma.training.feed import Feed

_POOLINGS = (0.0, 1.0, 2.0, 3.0, 4.0, 6.0)
# Pulls the calibration towards no change, which is what a small dev set should get.
_CALIBRATION_PRIOR = 10.0


@dataclass(frozen=True)
class HeldOut:
    documents: list[Document]
    feed: Feed
    metric: str

    def f1(self, scores: Floats, decoding: Decoding) -> float:
        matching, average = self.metric.split(".")
        report = score(self.documents, self._predicted(scores, decoding)).as_dict()
        return float(report[matching][average]["f1"])

    def best_pooling(self, scores: Floats, decoding: Decoding) -> Decoding:
        options = [replace(decoding, pooling=pooling) for pooling in _POOLINGS]
        return max(options, key=lambda option: self.f1(scores, option))

    def calibrated(self, scores: Floats, decoding: Decoding) -> Decoding:
        stated, right = [], []
        for gold, predicted in zip(self.documents, self._predicted(scores, decoding), strict=True):
            truth = {(entity.start, entity.end, entity.label) for entity in gold.entities}
            for entity in scorable(predicted.entities, gold):
                stated.append(entity.score)
                right.append((entity.start, entity.end, entity.label) in truth)
        slope, intercept = fit_platt(np.array(stated), right, _CALIBRATION_PRIOR)
        return replace(decoding, calibration=(max(0.05, slope), intercept))

    def without_doubtful(self, scores: Floats, decoding: Decoding) -> Decoding:
        """A mention raises the expected F1 only if its chance of being right is over half of F1."""
        stricter = replace(decoding, least_score=round(self.f1(scores, decoding) / 2, 2))
        return max(decoding, stricter, key=lambda option: self.f1(scores, option))

    def _predicted(self, scores: Floats, decoding: Decoding) -> list[Document]:
        found = decoding.entities(scores, self.feed.tokens, [d.text for d in self.documents])
        return [Document(d.text, tuple(e)) for d, e in zip(self.documents, found, strict=True)]
