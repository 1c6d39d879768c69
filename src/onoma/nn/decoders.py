"""Losses over tag scores. Each decoder also gives the transitions that Viterbi will use.

Scores are [time, sentence, tag]. `evidence` has the same shape and holds log-weights. Gold labels
give 0 to each tag that they permit: one for an annotated token, several where a label or a zone
was not annotated. The network's own beliefs then choose among those. A teacher's labels are
`soft`: its log-probabilities, which are the whole target.
"""

import numpy as np
import torch
from torch import Tensor, nn

from onoma.nn.layers import real_positions
from onoma.tags.lattice import posterior, to_lattice
from onoma.tags.tagset import TagSet

# A chain alone lets a tag score high wherever its neighbours rule it out. Some loss on each token
# keeps scores meaningful one by one, as pooling and the skipping of certain Os need them.
TOKEN_LOSS_WEIGHT = 0.3


class Decoder(nn.Module):
    legal: Tensor

    def __init__(self, tagset: TagSet) -> None:
        super().__init__()
        self.register_buffer("legal", torch.from_numpy(tagset.legal), persistent=False)

    def transitions(self) -> Tensor:
        return torch.where(self.legal, 0.0, -torch.inf)

    def forward(self, scores: Tensor, evidence: Tensor, lengths: Tensor, soft: bool) -> Tensor:
        real = real_positions(scores, lengths)[..., 0]
        scores, evidence = scores[real], evidence[real]
        target = (evidence if soft else evidence + scores.detach()).softmax(dim=-1)
        return self.token_loss(scores, target)

    def token_loss(self, scores: Tensor, target: Tensor) -> Tensor:
        raise NotImplementedError


class Softmax(Decoder):
    def token_loss(self, scores: Tensor, target: Tensor) -> Tensor:
        return nn.functional.cross_entropy(scores, target, reduction="sum")


class Sigmoid(Decoder):
    """For IO tags: one "inside" decision a label, whose logit is its lead over O."""

    def token_loss(self, scores: Tensor, target: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(
            scores[:, 1:] - scores[:, :1], target[:, 1:], reduction="sum"
        )


class Crf(Decoder):
    """A linear chain. The loss is the cross-entropy over paths: for gold, their log-likelihood."""

    def __init__(self, tagset: TagSet) -> None:
        super().__init__(tagset)
        self.moves = nn.Parameter(torch.zeros(len(tagset), len(tagset)))

    def transitions(self) -> Tensor:
        return self.moves + super().transitions()

    def forward(self, scores: Tensor, evidence: Tensor, lengths: Tensor, soft: bool) -> Tensor:
        log_partition, believed = _expected_counts(scores, self.transitions(), lengths)
        if soft:
            _, wanted = _expected_counts(evidence, super().transitions(), lengths)
        else:
            _, wanted = _expected_counts(evidence + scores, self.transitions(), lengths)

        def path_score(counts: tuple[Tensor, Tensor]) -> Tensor:
            return (counts[0] * scores).sum() + (counts[1] * self.moves).sum()

        # The gradient of log Z is the expected counts. NumPy's forward-backward gives them several
        # times faster than autograd's loop would.
        expected = path_score(believed)
        path_loss = expected - expected.detach() + log_partition - path_score(wanted)
        return path_loss - TOKEN_LOSS_WEIGHT * (wanted[0] * scores.log_softmax(dim=-1)).sum()


def _expected_counts(
    scores: Tensor, transitions: Tensor, lengths: Tensor
) -> tuple[float, tuple[Tensor, Tensor]]:
    """log Z of a batch, and how often its paths take each tag at each position and each move."""
    counts = lengths.numpy(force=True)
    result = posterior(to_lattice(scores.numpy(force=True), counts), transitions.numpy(force=True))
    tags = scores.new_tensor(result.tag_marginals()[:-1].transpose(0, 2, 1))
    moves = scores.new_tensor(result.expected_moves(np.ones(len(counts))))
    return float(result.log_partition.sum()), (tags * real_positions(scores, lengths), moves)


DECODERS = {"crf": Crf, "softmax": Softmax, "sigmoid": Sigmoid}
