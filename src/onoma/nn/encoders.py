"""From [time, sentence, width] vectors to vectors in context. Each encoder reports its `width`."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from onoma.features.words import Settings
from onoma.nn.layers import (
    BiLstm,
    Dropout,
    Linear,
    learns_in_bfloat16,
    padded,
    real_positions,
    runs,
    windows,
)

_KERNEL = 3


class Encoder(nn.Module):
    width: int


def dense_layers(inputs: int, widths: Sequence[int], dropout: float) -> nn.Sequential:
    layers = nn.Sequential()
    for before, after in pairwise([inputs, *widths]):
        layers.extend([Dropout(dropout), Linear(before, after), nn.ReLU()])
    return layers


class Recurrent(Encoder):
    """Stacked BiLSTMs, then any convolutions, then any dense layers."""

    def __init__(self, settings: Settings, inputs: int, dropout: float) -> None:
        super().__init__()
        width = settings["width"]
        self.dropout = Dropout(dropout)
        self.lstms = nn.ModuleList(
            BiLstm(2 * width if depth else inputs, width) for depth in range(settings["layers"])
        )
        widths = [2 * width, *settings["convolutions"]]
        self.convolutions = nn.ModuleList(
            Linear(_KERNEL * before, after) for before, after in pairwise(widths)
        )
        self.dense = dense_layers(widths[-1], settings["dense"], dropout)
        self.width = [*widths, *settings["dense"]][-1]

    def forward(self, values: Tensor, lengths: Tensor) -> Tensor:
        for lstm in self.lstms:
            with torch.autocast("cpu", enabled=learns_in_bfloat16(self, values)):
                values = lstm(self.dropout(values), lengths).float()
        for convolve in self.convolutions:
            values = self.dropout(values) * real_positions(values, lengths)
            values = convolve(torch.cat(windows(values, _KERNEL), dim=-1)).relu()
        result: Tensor = self.dense(values)
        return result


class Windowed(Encoder):
    """A fixed window around each token: any convolutions and their maximum, then dense layers."""

    def __init__(self, settings: Settings, inputs: int, dropout: float) -> None:
        super().__init__()
        self._window = settings["window"]
        widths = [inputs, *settings["convolutions"]]
        self.convolutions = nn.ModuleList(
            Linear(_KERNEL * before, after) for before, after in pairwise(widths)
        )
        pooled = widths[-1] if self.convolutions else self._window * inputs
        self.dense = dense_layers(pooled, settings["dense"], dropout)
        self.width = [pooled, *settings["dense"]][-1]

    def forward(self, values: Tensor, lengths: Tensor) -> Tensor:
        values = padded(values * real_positions(values, lengths), self._window)
        # Neighbouring windows overlap, so each convolution runs once along the whole sentence.
        for convolve in self.convolutions:
            values = convolve(torch.cat(runs(values, _KERNEL), dim=-1)).relu()
        left = runs(values, self._window - (_KERNEL - 1) * len(self.convolutions))
        pooled = torch.stack(left).amax(dim=0) if self.convolutions else torch.cat(left, dim=-1)
        result: Tensor = self.dense(pooled)
        return result


ENCODERS = {"bilstm": Recurrent, "window": Windowed}
