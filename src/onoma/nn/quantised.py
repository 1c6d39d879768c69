"""Eight-bit stand-ins for a frozen transformer's layers, made for export.

Each token's activations get their own scale. The usual single scale for a batch would make answers
depend on batch mates, and loses more to the few tokens with huge values.
"""

from typing import Any

import torch
from torch import Tensor, nn

# Without VNNI, x86 sums two products in 16 bits. Seven-bit weights cannot overflow that.
_WEIGHT_LEVELS = 63
_ACTIVATION_LEVELS = 127
_SMALLEST_WORTH_QUANTISING = 64


def seven_bit_columns(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Integer weights, and each column's scale."""
    scales = weights.abs().amax(dim=-2).clamp(min=1e-8) / _WEIGHT_LEVELS
    return (weights / scales.unsqueeze(-2)).round().to(torch.int8), scales


class _IntegerProduct(torch.autograd.Function):
    """Rows within [-1, 1] times integer weights, times each column's scale."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, weights: Tensor, scales: Tensor) -> Tensor:
        return (rows * _ACTIVATION_LEVELS).round() / _ACTIVATION_LEVELS @ (weights * scales)

    @staticmethod
    def symbolic(graph: Any, rows: Any, weights: Any, scales: Any) -> Any:
        step = graph.op("Constant", value_t=torch.tensor(1 / _ACTIVATION_LEVELS))
        zero = graph.op("Constant", value_t=torch.tensor(128, dtype=torch.uint8))
        integers = graph.op("QuantizeLinear", rows, step, zero)
        product = graph.op(
            "com.microsoft::MatMulIntegerToFloat", integers, weights, step, scales, zero
        )
        return product.setType(rows.type().with_sizes([None] * rows.type().dim()))


class IntegerLinear(nn.Module):
    """`usual_peaks` are each input's largest size on ordinary text.

    A few inputs are always far larger than the rest. Half of that gap moves into the weights.
    """

    damping: Tensor
    weights: Tensor
    scales: Tensor

    def __init__(self, layer: nn.Linear, usual_peaks: Tensor | None) -> None:
        super().__init__()
        weights, self.bias = layer.weight.detach().T, layer.bias
        self._damps = usual_peaks is not None
        if usual_peaks is not None:
            self.register_buffer("damping", usual_peaks.clamp(min=usual_peaks.median()).rsqrt())
            weights = weights / self.damping[:, None]
        weights, scales = seven_bit_columns(weights)
        self.register_buffer("scales", scales)
        self.register_buffer("weights", weights.contiguous())

    def forward(self, rows: Tensor) -> Tensor:
        if self._damps:
            rows = rows * self.damping
        peaks = rows.abs().amax(dim=-1, keepdim=True) + 1e-8
        product: Tensor = _IntegerProduct.apply(rows / peaks, self.weights, self.scales) * peaks
        return product if self.bias is None else product + self.bias


class HalfEmbedding(nn.Module):
    def __init__(self, table: nn.Embedding) -> None:
        super().__init__()
        self.weight = nn.Parameter(table.weight.detach().half(), requires_grad=False)

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.weight).float()


@torch.no_grad()
def quantise(model: nn.Module, ordinary_text: Tensor) -> None:
    """Replace the model's large layers in place. It must take piece ids."""
    peaks: dict[nn.Module, Tensor] = {}

    def note_peaks(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[layer] = inputs[0].abs().flatten(0, -2).amax(dim=0)

    hooks = [
        layer.register_forward_pre_hook(note_peaks)
        for layer in model.modules()
        if type(layer) is nn.Linear and min(layer.weight.shape) >= _SMALLEST_WORTH_QUANTISING
    ]
    model(ordinary_text)
    for hook in hooks:
        hook.remove()
    for module in list(model.modules()):
        for name, child in module.named_children():
            if type(child) is nn.Embedding and name == "word_embeddings":
                setattr(module, name, HalfEmbedding(child))
            elif isinstance(child, nn.Linear) and child in peaks:
                # After the activation function, which inputs are large depends on the token.
                narrows = child.in_features > child.out_features
                setattr(module, name, IntegerLinear(child, None if narrows else peaks[child]))
