"""Viterbi and forward-backward over a batch of sentences, for training and tagging alike.

A lattice holds tag scores as [time, tag, sentence]: with sentences last, every step is a few wide
vector operations. Each sentence follows an O and is padded with certain Os, so there are no
masks and no start or end scores. `transitions[a, b]` scores tag b after tag a, -inf if illegal.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.tags.tagset import OUTSIDE

Floats = NDArray[np.floating]

IMPOSSIBLE = -1e9
# Keeps every tag's weight above zero, so that no sum over legal paths can vanish.
_LEAST_LOG_WEIGHT = -80.0
# Least weights for this many steps, from both directions, still fit in a float64.
_STEPS_A_SCALE = 3


class Posterior(NamedTuple):
    forward: Floats
    backward: Floats
    moves: Floats
    peaks: Floats
    scales: list[Floats]

    @property
    def log_partition(self) -> Floats:
        """The log of the summed weight of all paths, for each sentence."""
        totals: Floats = np.log(self.forward[-1].sum(axis=0)) + self.peaks.sum((0, 1), float)
        return sum((np.log(scale[0, 0]) for scale in self.scales), totals)

    def tag_marginals(self) -> Floats:
        """P(tag) at each position, shaped like the lattice."""
        joint: Floats = (self.moves.T @ self.forward[:-1]) * self.backward
        joint /= joint.sum(axis=1, keepdims=True)
        return joint

    def expected_moves(self, sentence_weights: Floats) -> Floats:
        """The expected count of each move, as a weighted sum over sentences."""
        before = self.forward[:-1]
        totals = ((self.moves.T @ before) * self.backward).sum(axis=1, keepdims=True)
        pairs = np.tensordot(before, self.backward * (sentence_weights / totals), ((0, 2), (0, 2)))
        return pairs * self.moves


def to_lattice(scores: Floats, lengths: NDArray[np.integer]) -> Floats:
    """Lay out padded [time, sentence, tag] scores, with one more step for the closing O."""
    steps, sentences, tags = scores.shape
    lattice = np.empty((steps + 1, tags, sentences), dtype=scores.dtype)
    lattice[:-1] = scores.transpose(0, 2, 1)
    np.copyto(lattice, _certain_o(tags), where=np.arange(steps + 1)[:, None, None] >= lengths)
    return lattice


@cache
def _certain_o(tags: int) -> Floats:
    return np.where(np.arange(tags) == OUTSIDE, 0, IMPOSSIBLE).astype(np.float32)[:, None]


def viterbi(lattice: Floats, transitions: Floats) -> NDArray[np.intp]:
    """The best legal path of each sentence, as [time, sentence]."""
    steps, tags, sentences = lattice.shape
    best = np.empty_like(lattice)
    best[0] = lattice[0] + transitions[OUTSIDE, :, None]
    moves = np.repeat(transitions[:, :, None], sentences, axis=2)
    candidates = np.empty((tags, tags, sentences), dtype=lattice.dtype)
    for before, now, scores in zip(best[:, :, None], best[1:], lattice[1:], strict=False):
        np.add(before, moves, out=candidates)
        np.maximum.reduce(candidates, axis=0, out=now)
        now += scores
    # Finding the one back pointer that is needed is far cheaper than storing them all.
    path = np.full((steps, sentences), OUTSIDE, dtype=np.intp)
    for step in range(steps - 2, -1, -1):
        path[step] = (best[step] + transitions.take(path[step + 1], axis=1)).argmax(axis=0)
    return path


def posterior(lattice: Floats, transitions: Floats) -> Posterior:
    """Forward-backward as scaled matrix products, with both directions in one loop."""
    steps, tags, sentences = lattice.shape
    peaks = lattice.max(axis=1, keepdims=True)
    weights = np.exp(np.maximum(lattice - peaks, _LEAST_LOG_WEIGHT))
    moves = np.exp(transitions, dtype=np.float64)

    both_weights = np.empty((steps, 2, tags, sentences))
    both_weights[:, 0], both_weights[:, 1] = weights, weights[::-1]
    both_moves = np.array([moves.T, moves])
    sums = np.zeros((steps + 1, 2, tags, sentences))
    sums[0, :, OUTSIDE] = 1
    before, scales = sums[0], []
    for step in range(steps):
        now = np.matmul(both_moves, before, out=sums[step + 1])
        now *= both_weights[step]
        if step % _STEPS_A_SCALE == _STEPS_A_SCALE - 1:
            scales.append(np.add.reduce(now, axis=1, keepdims=True))
            now /= scales[-1]
        before = now
    return Posterior(sums[:, 0], sums[:0:-1, 1], moves, peaks, scales)
