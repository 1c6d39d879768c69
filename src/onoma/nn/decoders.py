"""Losses over tag scores. Each decoder also gives the transitions that Viterbi will use.

Scores are [time, sentence, tag]. `allowed` has the same shape and marks the tags that the labels
permit: one for an annotated token, several where a label or a zone was not annotated.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from onoma.tags.lattice import IMPOSSIBLE, posterior, to_lattice
from onoma.tags.tagset import TagSet


class Decoder(nn.Module):
    legal: Tensor

    def __init__(self, tagset: TagSet) -> None:
        super().__init__()
        self.register_buffer("legal", torch.from_numpy(tagset.legal), persistent=False)

    def transitions(self) -> Tensor:
        return torch.where(self.legal, 0.0, -torch.inf)

    def forward(self, scores: Tensor, allowed: Tensor, lengths: Tensor) -> Tensor:
        real = torch.arange(len(scores), device=scores.device)[:, None] < lengths
        return self.token_losses(scores[real], allowed[real]).sum()

    def token_losses(self, scores: Tensor, allowed: Tensor) -> Tensor:
        raise NotImplementedError


class Softmax(Decoder):
    def token_losses(self, scores: Tensor, allowed: Tensor) -> Tensor:
        return scores.logsumexp(-1) - scores.masked_fill(~allowed, IMPOSSIBLE).logsumexp(-1)


class Sigmoid(Decoder):
    """For IO tags: one "inside" decision a label, whose logit is its lead over O."""

    def token_losses(self, scores: Tensor, allowed: Tensor) -> Tensor:
        logits, inside = scores[:, 1:] - scores[:, :1], allowed[:, 1:]
        losses = nn.functional.binary_cross_entropy_with_logits(
            logits, inside.float(), reduction="none"
        )
        return losses[~(inside & allowed[:, :1])]


class Crf(Decoder):
    """A linear chain. The loss is the negative log-probability of all allowed paths."""

    def __init__(self, tagset: TagSet) -> None:
        super().__init__(tagset)
        self.moves = nn.Parameter(torch.zeros(len(tagset), len(tagset)))

    def transitions(self) -> Tensor:
        return self.moves + super().transitions()

    def forward(self, scores: Tensor, allowed: Tensor, lengths: Tensor) -> Tensor:
        loss: Tensor = _PathLoss.apply(scores, self.transitions(), allowed, lengths)
        return loss


class _PathLoss(torch.autograd.Function):
    """log Z(all paths) - log Z(allowed paths), whose gradient is a difference of marginals.

    NumPy's forward-backward gives those directly, several times faster than autograd's loop.
    """

    @staticmethod
    def forward(
        ctx: Any, scores: Tensor, transitions: Tensor, allowed: Tensor, lengths: Tensor
    ) -> Tensor:
        count = len(lengths)
        both = torch.cat([scores, scores.masked_fill(~allowed, IMPOSSIBLE)], dim=1)
        lattice = to_lattice(both.numpy(force=True), lengths.repeat(2).numpy(force=True))
        result = posterior(lattice, transitions.numpy(force=True))
        signs = np.repeat([1.0, -1.0], count)
        marginals = result.tag_marginals()[:-1].transpose(0, 2, 1)
        ctx.save_for_backward(
            scores.new_tensor(marginals[:, :count] - marginals[:, count:]),
            scores.new_tensor(result.expected_moves(signs)),
        )
        return scores.new_tensor(result.log_partition @ signs)

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[Tensor, Tensor, None, None]:
        by_score, by_move = ctx.saved_tensors
        return upstream[0] * by_score, upstream[0] * by_move, None, None
