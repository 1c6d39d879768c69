"""From tag scores to scored mentions. Training measures its dev scores with this too."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.document import Entity
from onoma.runtime.batches import Batch, length_sorted
from onoma.tags.lattice import Floats, posterior, to_lattice, viterbi
from onoma.tags.tagset import OUTSIDE, TagSet
from onoma.text.tokens import Ints, Tokens

# A token whose O leads by this much is taken as O. The chain falls apart at such tokens, so only
# the short runs between them need decoding.
CERTAIN_LEAD = 5.0
_CELLS_A_BATCH = 4096
# Viterbi weighs every pair of tags for every run of a batch.
_PAIRS_A_BATCH = 2_000_000


class Mentions(NamedTuple):
    """Token spans, in order, with their labels' numbers and their probabilities."""

    starts: Ints
    ends: Ints
    labels: Ints
    scores: NDArray[np.float64]


@dataclass(frozen=True)
class Decoding:
    """pooling: how strongly a name's other mentions in its document pull on its label.

    calibration: slope and intercept that correct the log-odds of a mention's probability.
    least_score: mentions that are less likely are dropped.
    """

    tagset: TagSet
    transitions: Floats = field(repr=False)
    pooling: float = 0.0
    calibration: tuple[float, float] = (1.0, 0.0)
    least_score: float = 0.0

    def mentions(self, scores: Floats, tokens: Tokens) -> Mentions:
        doubtful, run_starts, path, marginals = self._decode(scores, tokens)
        starts, ends = self.tagset.spans(path, run_starts)
        chosen = marginals[np.arange(len(path)), path]
        # A mention is as likely as its least likely tag, at most. Os between must not count.
        chosen[path == OUTSIDE] = 1
        least = np.minimum.reduceat(chosen, starts).astype(np.float64)
        odds_against = np.maximum(1 / np.maximum(least, 1e-6) - 1, 1e-6)
        slope, intercept = self.calibration
        odds = math.exp(intercept)
        probabilities = odds / (odds + odds_against**slope)
        kept = probabilities >= self.least_score
        starts, ends = starts[kept], ends[kept]
        labels = self.tagset.label_of[path[starts]]
        return Mentions(doubtful[starts], doubtful[ends - 1] + 1, labels, probabilities[kept])

    def marginals(self, scores: Floats, tokens: Tokens) -> NDArray[np.float32]:
        """Each token's probability of each tag."""
        doubtful, _, _, marginals = self._decode(scores, tokens)
        every = np.zeros(scores.shape, dtype=np.float32)
        every[:, OUTSIDE] = 1
        every[doubtful] = marginals
        return every

    def entities(self, scores: Floats, tokens: Tokens, texts: Sequence[str]) -> list[list[Entity]]:
        """The entities of each of the texts that `tokens` came from."""
        found = self.mentions(scores, tokens)
        names = self.tagset.labels
        entities: list[list[Entity]] = [[] for _ in texts]
        for owner, start, end, label, score in zip(
            tokens.document_of(found.starts).tolist(),
            tokens.starts[found.starts].tolist(),
            tokens.ends[found.ends - 1].tolist(),
            found.labels.tolist(),
            found.scores.round(4).tolist(),
            strict=True,
        ):
            entities[owner].append(Entity(start, end, names[label], texts[owner][start:end], score))
        return entities

    def _decode(self, scores: Floats, tokens: Tokens) -> tuple[Ints, Ints, Ints, Floats]:
        """The doubtful tokens; then, among those alone, runs' starts, tags and marginals."""
        by_tag = scores.T.copy()
        doubtful = (by_tag[OUTSIDE] - by_tag[1:].max(axis=0) < CERTAIN_LEAD).nonzero()[0]
        scores = scores.take(doubtful, axis=0)
        if self.pooling:
            self._pool(scores, doubtful, tokens)
        joined = np.zeros(len(tokens) + 1, dtype=bool)
        joined[1:][doubtful] = True
        joined[tokens.sentence_bounds] = False
        run_starts = (~joined[doubtful]).nonzero()[0]
        lengths = np.concatenate([run_starts[1:], [len(doubtful)]]) - run_starts

        marginals = np.empty((len(scores) + 1, scores.shape[1]), dtype=np.float32)
        for batch, lattice in self._lattices(scores, run_starts, lengths):
            by_step = posterior(lattice, self.transitions).tag_marginals()
            marginals[batch.tokens] = by_step[:-1].transpose(0, 2, 1)
        path, marginals = marginals.argmax(axis=1), marginals[:-1]
        # Where the likeliest tags' doubts sum to under a half, no other path can be likelier.
        unsure = (np.add.reduceat(1 - marginals.max(axis=1), run_starts) >= 0.5).nonzero()[0]
        if len(unsure):
            for batch, lattice in self._lattices(scores, run_starts[unsure], lengths[unsure]):
                path[batch.tokens] = viterbi(lattice, self.transitions)[:-1]
        return doubtful, run_starts, path[:-1], marginals

    def _lattices(
        self, scores: Floats, starts: Ints, lengths: Ints
    ) -> Iterator[tuple[Batch, Floats]]:
        most_cells = min(_CELLS_A_BATCH, _PAIRS_A_BATCH // self.transitions.size)
        for batch in length_sorted(starts, lengths, most_cells):
            yield batch, to_lattice(scores.take(batch.tokens, axis=0), batch.lengths)

    def _pool(self, scores: Floats, doubtful: Ints, tokens: Tokens) -> None:
        """Raise each capitalised word's labels by their share among its other mentions."""
        words = list(map(tokens.words.__getitem__, doubtful.tolist()))
        names = [word.lower() for word in words if word[0].isupper()]
        if len(set(names)) == len(names):
            return
        rows = np.array([row for row, word in enumerate(words) if word[0].isupper()])
        keys = zip(tokens.document_of(doubtful[rows]).tolist(), names, strict=True)
        groups: dict[tuple[int, str], int] = {}
        group = np.array([groups.setdefault(key, len(groups)) for key in keys])
        own = scores[rows]
        weights = np.exp(own - own.max(axis=1, keepdims=True), dtype=np.float64)
        label_of = self.tagset.label_of + 1
        shares = np.add.reduceat(weights, label_of.searchsorted(range(label_of[-1] + 1)), axis=1)
        shares /= shares.sum(axis=1, keepdims=True)
        totals = np.zeros((len(groups), shares.shape[1]))
        np.add.at(totals, group, shares)
        others = (totals[group] - shares) / np.bincount(group)[group, None]
        scores[rows] = own + self.pooling * others[:, label_of]
