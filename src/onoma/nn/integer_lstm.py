"""An eight-bit stand-in for a BiLSTM with bounded inputs, made for export.

ONNX Runtime takes its scales from the extremes of a whole batch, so answers would depend on batch
mates. A few added inputs and units, which nothing reads, always hold the extremes, and so fix them.
"""

from typing import Any

import torch
from torch import Tensor, nn

from onoma.nn.layers import BiLstm
from onoma.nn.quantised import seven_bit_columns

# Two would do, but the kernels are fastest on multiples of four.
_SIGNS = (1.0, -1.0, 1.0, -1.0)
_SATURATING = 30.0
# torch's gates are input, forget, cell and output. ONNX's are input, output, forget and cell.
_GATE_ORDER = [0, 3, 1, 2]


class _Operator(torch.autograd.Function):
    """Gives what `BiLstm` does. Tracing needs only its shape."""

    @staticmethod
    def forward(ctx: Any, width: int, values: Tensor, *others: Tensor) -> Tensor:
        return values.new_zeros(values.shape[0], values.shape[1], 2 * width)

    @staticmethod
    def symbolic(graph: Any, width: int, values: Any, *others: Any) -> Any:
        def integers(*numbers: int) -> Any:
            return graph.op("Constant", value_t=torch.tensor(numbers))

        lengths, biases, zeros, inputs, input_scales, states, state_scales = others
        absent = graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())
        by_direction = graph.op(
            "com.microsoft::DynamicQuantizeLSTM",
            *(values, inputs, states, biases, lengths, absent, absent, absent),
            *(input_scales, zeros, state_scales, zeros),
            direction_s="bidirectional",
            hidden_size_i=width + len(_SIGNS),
        ).setType(values.type().with_sizes([None] * 4))
        real_units = graph.op("Slice", by_direction, integers(0), integers(width), integers(3))
        by_sequence = graph.op("Transpose", real_units, perm_i=[0, 2, 1, 3])
        return graph.op("Reshape", by_sequence, integers(0, 0, 2 * width))


class IntegerBiLstm(nn.Module):
    """No input may be larger than `bound`.

    The graph stores the full weights, which training can go on from, and rounds them as it opens.
    """

    def __init__(self, lstm: BiLstm, bound: float) -> None:
        super().__init__()
        self.onward, self.backward, self._bound = lstm.onward, lstm.backward, bound

    def forward(self, values: Tensor, lengths: Tensor) -> Tensor:
        width, added, signs = self.onward.hidden_size, len(_SIGNS), torch.tensor(_SIGNS)
        extremes = torch.cat([torch.zeros(self.onward.input_size), signs * self._bound])
        # With every gate open, a cell grows by one a step, which no other can outrun.
        gates = torch.stack([signs.abs()] * 3 + [signs]).flatten() * _SATURATING
        saturating = nn.functional.pad(gates.view(4, added), (width, 0)).flatten()
        biases = torch.cat([self._both("bias_ih") + saturating, self._both("bias_hh")], dim=-1)
        inputs, states = (
            seven_bit_columns(nn.functional.pad(self._both(name), (0, 0, 0, added)))
            for name in ("weight_ih", "weight_hh")
        )
        both_ways: Tensor = _Operator.apply(
            width,
            nn.functional.pad(values, (0, added)) + extremes,
            lengths.int(),
            biases[:, 0],
            torch.zeros(2, 4 * (width + added), dtype=torch.int8),
            *inputs,
            *states,
        )
        return both_ways

    def _both(self, name: str) -> Tensor:
        """[direction, input, gate and unit], with zeros for the added units."""
        stacked = torch.stack([getattr(way, f"{name}_l0") for way in (self.onward, self.backward)])
        by_gate = stacked.view(2, 4, self.onward.hidden_size, -1)[:, _GATE_ORDER]
        return nn.functional.pad(by_gate.permute(0, 3, 1, 2), (0, len(_SIGNS))).flatten(2)
