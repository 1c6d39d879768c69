"""From a word feature's array to one vector a word. Each embedder reports its `width`."""

import torch
from torch import Tensor, nn

from onoma.features.vectors import TYPICAL_VALUE
from onoma.features.words import PADDING, UNKNOWN, Settings
from onoma.nn.layers import BiLstm, Linear, SequenceDropout, windows
from onoma.nn.tables import LearningTable


class Embedder(nn.Module):
    width: int


class Bits(Embedder):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.width = size

    def forward(self, bits: Tensor) -> Tensor:
        return bits


class WholeWords(Embedder):
    def __init__(self, settings: Settings, size: int) -> None:
        super().__init__()
        self.width = settings["width"]
        self.table = LearningTable(size, self.width, None)
        self._dropout = settings["dropout"]

    def forward(self, ids: Tensor) -> Tensor:
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=ids.device) < self._dropout, UNKNOWN)
        vectors: Tensor = self.table(ids[:, 0].long())
        return vectors


class UnitCnn(Embedder):
    def __init__(self, settings: Settings, size: int) -> None:
        super().__init__()
        self._kernels, embedding = settings["kernels"], settings["embedding"]
        filters = -(-settings["width"] // len(self._kernels))
        self.width = filters * len(self._kernels)
        self.units = nn.Embedding(size, embedding, padding_idx=PADDING)
        self.filters = nn.ModuleList(Linear(k * embedding, filters) for k in self._kernels)

    def forward(self, ids: Tensor) -> Tensor:
        ids = ids.T
        units, real = self.units(ids), _is_real(ids).float()
        maps = [
            (convolve(torch.cat(windows(units, kernel), dim=-1)) * real).max(dim=0).values
            for kernel, convolve in zip(self._kernels, self.filters, strict=True)
        ]
        # Padding scores zero, which the rectifier cannot tell from anything lower.
        return torch.cat(maps, dim=-1).relu()


class UnitLstm(Embedder):
    def __init__(self, settings: Settings, size: int) -> None:
        super().__init__()
        self.width = 2 * -(-settings["width"] // 2)
        self.units = nn.Embedding(size, settings["embedding"], padding_idx=PADDING)
        self.lstm = BiLstm(settings["embedding"], self.width // 2)

    def forward(self, ids: Tensor) -> Tensor:
        counts = _is_real(ids).sum(dim=1, keepdim=True)
        onward, backward = self.lstm(self.units(ids.T), counts.flatten()).chunk(2, dim=-1)
        last = _last(onward.transpose(0, 1), counts, self.width // 2)
        return torch.cat([last[:, 0], backward[0]], dim=-1)


class PiecePool(Embedder):
    """A word's first piece, the mean of its pieces, and its last piece."""

    def __init__(self, settings: Settings, size: int, pretrained: Tensor | None) -> None:
        super().__init__()
        self.width = 3 * settings["width"]
        self.table = LearningTable(size, settings["width"], pretrained, settings["tune"])

    def forward(self, ids: Tensor) -> Tensor:
        pieces, counts = self.table(ids), _is_real(ids).sum(dim=1, keepdim=True).clamp(min=1)
        # In tagging it is summed in order, so that a word's padding cannot change its rounding.
        total = pieces.sum(dim=1, keepdim=True) if self.training else pieces.cumsum(dim=1)[:, -1:]
        parts = [pieces[:, :1], total / counts.float(), _last(pieces, counts, self.width // 3)]
        return torch.cat(parts, dim=-1).flatten(1)


class StaticVectors(Embedder):
    """The vector, then a 1 if it is the word's own. A narrower `width` learns what to keep."""

    def __init__(self, size: int, width: int | None, tuned_words: int | None) -> None:
        super().__init__()
        width = min(size, width or size)
        self.width = width + 1
        self.projection = Linear(size, width, bias=False) if width < size else None
        self.table = None if tuned_words is None else LearningTable(tuned_words + 1, size, None)

    def forward(self, rows: Tensor) -> Tensor:
        if self.projection is not None:
            # Scaled as the feature will scale them, once the projection is folded into its table.
            vectors = nn.functional.normalize(self.projection(rows[:, :-2]))
            length = TYPICAL_VALUE * vectors.shape[1] ** 0.5
            return torch.cat([vectors * length, rows[:, -2:-1]], dim=-1)
        if self.table is None:
            return rows[:, :-1]
        return torch.cat([rows[:, :-2] + self.table(rows[:, -1].long()), rows[:, -2:-1]], dim=-1)


class LayerMix(Embedder):
    """From a token feature's [time, sentence, layer, width] to one vector a token."""

    def __init__(self, settings: Settings, layers: int, size: int) -> None:
        super().__init__()
        self._mix = settings.get("mix", "concat")
        self.weights = nn.Parameter(torch.zeros(layers, 1)) if self._mix == "w-avg" else None
        self.width = size * layers if self._mix == "concat" else size
        self.projection: nn.Module = nn.Identity()
        if width := settings.get("width"):
            self.projection = nn.Sequential(
                nn.LayerNorm(self.width, elementwise_affine=False),
                SequenceDropout(settings["dropout"]),
                Linear(self.width, width),
            )
            self.width = width
        self._single = {"first": 0, "mid": layers // 2, "last": layers - 1}.get(self._mix)

    def forward(self, layers: Tensor) -> Tensor:
        layers = layers.float()
        if self._single is not None:
            mixed = layers[:, :, self._single]
        elif self.weights is not None:
            mixed = (layers * self.weights.softmax(dim=0)).sum(dim=2)
        else:
            mixed = layers.mean(dim=2) if self._mix == "avg" else layers.flatten(2)
        projected: Tensor = self.projection(mixed)
        return projected


# These two are written for few ONNX nodes, which are most of the cost of a short text.
def _is_real(ids: Tensor) -> Tensor:
    """On a new last axis, 0 for padding and 1 for any other id."""
    return ids[..., None].sign()


def _last(values: Tensor, counts: Tensor, width: int) -> Tensor:
    """From [word, unit, width] and counts as [word, 1, 1], each word's last real unit."""
    return values.gather(1, counts - torch.ones(width, dtype=torch.long, device=values.device))
