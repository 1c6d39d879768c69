from itertools import pairwise, product
from unittest.mock import patch

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from onoma.nn.decoders import Crf, Sigmoid, Softmax
from onoma.tags.tagset import TagSet
from onoma.training.examples import RULED_OUT


def path_scores(scores, transitions):
    """Every legal path's score, by enumeration."""
    return torch.stack(
        [
            scores[range(len(path)), path].sum()
            + sum(transitions[a, b] for a, b in pairwise((0, *path, 0)))
            for path in product(range(scores.shape[1]), repeat=len(scores))
            if all(transitions[a, b].isfinite() for a, b in pairwise((0, *path, 0)))
        ]
    )


@settings(max_examples=25)
@given(
    st.sampled_from(["IO", "BIO", "BIOES"]),
    st.lists(st.integers(1, 3), min_size=1, max_size=3),
    st.booleans(),
    st.integers(0, 1000),
)
def test_the_crf_matches_enumerating_every_path(scheme, lengths, soft, seed):
    torch.manual_seed(seed)
    tagset = TagSet(["A"], scheme)
    crf = Crf(tagset).double()
    crf.moves.data.normal_()
    scores = torch.randn(max(lengths), len(lengths), len(tagset), dtype=torch.double)
    scores.requires_grad_()
    evidence = torch.randn_like(scores)
    if not soft:
        evidence = torch.where(evidence > 0, 0.0, RULED_OUT).double()
        evidence[..., 0] = 0

    expected = 0
    for sentence, length in enumerate(lengths):
        own = path_scores(scores[:length, sentence], crf.transitions())
        weights = path_scores(evidence[:length, sentence], Softmax(tagset).transitions())
        target = (weights if soft else weights + own.detach()).softmax(0)
        expected = expected + own.logsumexp(0) - (target * own).sum()
    with patch("onoma.nn.decoders.TOKEN_LOSS_WEIGHT", 0):
        loss = crf(scores, evidence, torch.tensor(lengths), soft)

    assert loss.item() == pytest.approx(expected.item(), abs=1e-6)
    ours, theirs = (torch.autograd.grad(x, [scores, crf.moves]) for x in (loss, expected))
    torch.testing.assert_close(ours, theirs, atol=1e-6, rtol=0)


@pytest.mark.parametrize("kind", [Crf, Softmax, Sigmoid])
def test_unannotated_tokens_teach_nothing(kind):
    decoder = kind(TagSet(["A"], "IO"))
    scores = torch.randn(4, 2, 2, requires_grad=True)
    decoder(scores, torch.zeros(4, 2, 2), torch.tensor([4, 2]), False).backward()
    assert scores.grad.abs().max() < 1e-6
