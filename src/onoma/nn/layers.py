"""Layers over [time, sequence, width], in which padding never reaches a real position."""

import torch
from torch import Tensor, nn

_HAS_BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)
_FEWEST_WEIGHTS_FOR_BFLOAT16 = 50_000
_ROWS_A_BLOCK = 64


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
    return nn.functional.pad(values, (0, 0, 0, 0, (size - 1) // 2, size // 2))


class Dropout(nn.Dropout):
    """Decides by one random byte a value, which on a CPU is six times as fast as a float each."""

    def forward(self, input: Tensor) -> Tensor:
        dropped = min(255, round(256 * self.p))
        if not (self.training and dropped):
            return input
        words = input.new_empty(input.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        draws = words.view(torch.uint8)[: input.numel()].view(input.shape).to(input.dtype)
        return input * draws.ge_(dropped).mul_(256 / (256 - dropped))


class SequenceDropout(Dropout):
    """One mask a sequence. On wide inputs, drawing one for each token would take most of a step."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[:1])) if self.training else input


def learns_in_bfloat16(layer: nn.Module, values: Tensor) -> bool:
    return bool(layer.training and values.is_cpu and _HAS_BFLOAT16)


class Linear(nn.Linear):
    """A wide one learns in bfloat16 on processors that have it, three times as fast."""

    def forward(self, input: Tensor) -> Tensor:
        wide = self.weight.numel() >= _FEWEST_WEIGHTS_FOR_BFLOAT16
        if not (wide and learns_in_bfloat16(self, input)):
            return super().forward(input)
        rows = input.flatten(0, -2).bfloat16()
        # Each new shape compiles a kernel, which costs more than the product.
        block = nn.functional.pad(rows, (0, 0, 0, -len(rows) % _ROWS_A_BLOCK))
        product = (block @ self.weight.bfloat16().T)[: len(rows)].float()
        product = product.view(*input.shape[:-1], -1)
        return product if self.bias is None else product + self.bias


class BiLstm(nn.Module):
    """Each sequence is mirrored within its own length for the backward pass.

    That is several times faster to train than packed sequences, and exports as it is.
    """

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.onward, self.backward = nn.LSTM(inputs, width), nn.LSTM(inputs, width)

    def forward(self, values: Tensor, lengths: Tensor) -> Tensor:
        """[time, sequence, onward states then backward ones]."""
        steps = torch.arange(values.shape[0], device=values.device)[:, None]
        sequences = torch.arange(values.shape[1], device=values.device)
        mirror = (
            torch.where(steps < lengths, lengths - 1 - steps, steps) * values.shape[1] + sequences
        )
        backward = self.backward(_reordered(values, mirror))[0]
        return torch.cat([self.onward(values)[0], _reordered(backward, mirror)], dim=-1)


def _reordered(values: Tensor, order: Tensor) -> Tensor:
    return nn.functional.embedding(order, values.flatten(0, 1))
