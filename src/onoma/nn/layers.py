"""Layers over [time, sequence, width], in which padding never reaches a real position."""

import torch
from torch import Tensor, nn


def real_positions(values: Tensor, lengths: Tensor) -> Tensor:
    """[time, sequence, 1]."""
    return (torch.arange(values.shape[0], device=values.device)[:, None] < lengths)[..., None]


def runs(values: Tensor, size: int) -> list[Tensor]:
    """The first, second... member of every run of `size` neighbours."""
    return [values[at : at + 1 - size or None] for at in range(size)]


def windows(values: Tensor, size: int) -> list[Tensor]:
    """The same for a run around each position, with zeros beyond the ends."""
    return runs(padded(values, size), size)


def padded(values: Tensor, size: int) -> Tensor:
    zero = torch.zeros_like(values[:1])
    return torch.cat([zero] * ((size - 1) // 2) + [values] + [zero] * (size // 2))


class SequenceDropout(nn.Dropout):
    """One mask a sequence. On wide inputs, drawing one for each token would take most of a step."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[:1])) if self.training else input


class BiLstm(nn.Module):
    """Each sequence is mirrored within its own length for the backward pass.

    That is several times faster to train than packed sequences, and exports as it is.
    """

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.onward, self.backward = nn.LSTM(inputs, width), nn.LSTM(inputs, width)

    def forward(self, values: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        steps = torch.arange(values.shape[0], device=values.device)[:, None]
        sequences = torch.arange(values.shape[1], device=values.device)
        mirror = (
            torch.where(steps < lengths, lengths - 1 - steps, steps) * values.shape[1] + sequences
        )
        backward = self.backward(_reordered(values, mirror))[0]
        return self.onward(values)[0], _reordered(backward, mirror)


def _reordered(values: Tensor, order: Tensor) -> Tensor:
    return nn.functional.embedding(order, values.flatten(0, 1))
