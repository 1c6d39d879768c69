"""Tables of vectors: one form that learns, and a compact one that is exported."""

import torch
from torch import Tensor, nn


class ByteTable(nn.Module):
    """Frozen rows of one byte a value."""

    values: Tensor
    scales: Tensor

    def __init__(self, rows: Tensor) -> None:
        super().__init__()
        scales = rows.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / 127
        self.register_buffer("values", (rows / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, ids: Tensor) -> Tensor:
        return self.values[ids].float() * self.scales[ids]


class LearningTable(nn.Module):
    """A projection of pretrained rows, plus a correction for each row.

    The projection carries what is learnt over to rows that training never meets. Row 0 is zero.
    """

    pretrained: Tensor | None

    def __init__(self, size: int, width: int, pretrained: Tensor | None, tune: bool = True) -> None:
        super().__init__()
        self.register_buffer("pretrained", pretrained, persistent=False)
        self.projection = self.corrections = None
        if pretrained is not None:
            self.projection = nn.Linear(pretrained.shape[1], width, bias=False)
        if tune or pretrained is None:
            self.corrections = nn.Embedding(size, width, padding_idx=0, sparse=True)
            nn.init.zeros_(self.corrections.weight)
        self._size = size

    def forward(self, ids: Tensor) -> Tensor:
        distinct, places = ids.unique(return_inverse=True)
        rows = self.corrections(distinct) if self.corrections else torch.zeros(())
        if self.projection and self.pretrained is not None:
            rows = rows + self.projection(self.pretrained[distinct])
        return nn.functional.embedding(places, rows)

    @torch.no_grad()
    def frozen(self) -> ByteTable:
        return ByteTable(self(torch.arange(self._size)))


def freeze_tables(network: nn.Module) -> None:
    for module in list(network.modules()):
        for name, child in module.named_children():
            if isinstance(child, LearningTable):
                setattr(module, name, child.frozen())
