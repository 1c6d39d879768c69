"""Viterbi and forward-backward against enumerating every path."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.tags.lattice import posterior, to_lattice, viterbi
from onoma.tags.tagset import OUTSIDE, TagSet


@st.composite
def batches(draw, longest=4, spreads=(0.1, 1, 5)):
    tagset = TagSet(["LOC", "PER"], draw(st.sampled_from(["IO", "BIO", "BIOES"])))
    lengths = np.array(draw(st.lists(st.integers(1, longest), min_size=1, max_size=3)))
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    shape = (lengths.max(), len(lengths), len(tagset))
    scores = random.normal(0, draw(st.sampled_from(spreads)), shape).astype(np.float32)
    transitions = np.where(tagset.legal, random.normal(size=tagset.legal.shape), -np.inf)
    return scores, lengths, transitions.astype(np.float32)


def every_path(scores, transitions):
    """All paths of one sentence, each between two Os, and their scores."""
    length, tags = scores.shape
    paths = np.array([(OUTSIDE, *path, OUTSIDE) for path in product(range(tags), repeat=length)])
    emitted = scores[np.arange(length), paths[:, 1:-1]].sum(axis=1, dtype=float)
    return paths, emitted + transitions[paths[:, :-1], paths[:, 1:]].sum(axis=1, dtype=float)


@given(batches())
def test_viterbi_finds_the_best_path(batch):
    scores, lengths, transitions = batch
    found = viterbi(to_lattice(scores, lengths), transitions)
    for sentence, length in enumerate(lengths):
        paths, totals = every_path(scores[:length, sentence], transitions)
        assert found[:length, sentence].tolist() == paths[totals.argmax(), 1:-1].tolist()
        assert (found[length:, sentence] == OUTSIDE).all()


@given(batches())
def test_the_posterior_sums_over_every_path(batch):
    scores, lengths, transitions = batch
    found = posterior(to_lattice(scores, lengths), transitions)
    marginals = found.tag_marginals()
    weights = np.arange(1.0, len(lengths) + 1)
    moves = np.zeros(transitions.shape)
    for sentence, length in enumerate(lengths):
        paths, totals = every_path(scores[:length, sentence], transitions)
        log_partition = np.logaddexp.reduce(totals)
        chances = np.exp(totals - log_partition)
        # Each step of padding is one more move from O to O, on every path alike.
        padding = lengths.max() - length
        log_partition += padding * transitions[OUTSIDE, OUTSIDE]
        assert found.log_partition[sentence] == pytest.approx(log_partition, abs=1e-4)
        for step in range(length):
            expected = np.bincount(paths[:, step + 1], chances)
            np.testing.assert_allclose(marginals[step, :, sentence], expected, atol=1e-5)
        np.add.at(moves, (paths[:, :-1], paths[:, 1:]), weights[sentence] * chances[:, None])
        moves[OUTSIDE, OUTSIDE] += weights[sentence] * padding
    np.testing.assert_allclose(found.expected_moves(weights), moves, atol=1e-4)


@given(batches(longest=300, spreads=(0, 1, 1e3, 1e5)))
def test_extreme_scores_give_legal_paths_and_finite_marginals(batch):
    scores, lengths, transitions = batch
    lattice = to_lattice(scores, lengths)
    for path, length in zip(viterbi(lattice, transitions).T, lengths, strict=True):
        moves = pairwise([OUTSIDE, *path[:length], OUTSIDE])
        assert all(np.isfinite(transitions[move]) for move in moves)
    np.testing.assert_allclose(posterior(lattice, transitions).tag_marginals().sum(axis=1), 1)


@given(batches(longest=30))
def test_padding_and_batch_mates_change_nothing(batch):
    scores, lengths, transitions = batch
    length = lengths[0]
    scores[length:, 0] = np.nan
    together, alone = to_lattice(scores, lengths), to_lattice(scores[:length, :1], lengths[:1])
    paths = [viterbi(lattice, transitions)[:length, 0].tolist() for lattice in (together, alone)]
    assert paths[0] == paths[1]
    np.testing.assert_allclose(
        posterior(together, transitions).tag_marginals()[:length, :, 0],
        posterior(alone, transitions).tag_marginals()[:length, :, 0],
        atol=1e-9,
    )
