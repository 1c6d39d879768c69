"""The two graphs of a model: words to vectors, and vectors in context to tag scores."""

from collections.abc import Mapping
from typing import Any, cast

import torch
from torch import Tensor, nn

from onoma.features.words import Settings, WordFeature
from onoma.nn import embedders
from onoma.nn.decoders import DECODERS
from onoma.nn.encoders import ENCODERS, Recurrent, dense_layers
from onoma.nn.integer_lstm import IntegerBiLstm
from onoma.nn.layers import BiLstm, Dropout, real_positions, windows
from onoma.tags.tagset import TagSet

_NEIGHBOURS_WINDOW = 5


class Lexical(nn.Module):
    """Vectors whose gaps are filled from their neighbours skip the dense layers, and come last."""

    def __init__(
        self, recipe: Settings, features: Mapping[str, WordFeature], tables: Mapping[str, Tensor]
    ) -> None:
        super().__init__()
        parts = [_embedder(feature, tables.get(name)) for name, feature in features.items()]
        self.embedders = nn.ModuleList(parts)
        self._late = [f.settings.get("oov") == "average" for f in features.values()]
        self._dropouts = [
            0 if f.settings["kind"] == "words" else f.settings["dropout"] for f in features.values()
        ]
        self.late_widths = [p.width for p, late in zip(parts, self._late, strict=True) if late]
        width = sum(part.width for part in parts) - sum(self.late_widths)
        widths, dropout = recipe["lexical"]["dense"], recipe["lexical"]["dropout"]
        self.dense = dense_layers(width, widths, dropout)
        self.is_normalised = bool(widths) and not self.late_widths
        if widths:
            # In place of the last rectifier. Unchecked, the vectors grow until the LSTM saturates.
            self.dense[-1] = nn.LayerNorm(widths[-1], elementwise_affine=False)
        self.width = [width, *widths][-1] + sum(self.late_widths)

    def forward(self, *arrays: Tensor) -> Tensor:
        early: list[Tensor] = []
        late: list[Tensor] = []
        for embedder, array, is_late, dropout in zip(
            self.embedders, arrays, self._late, self._dropouts, strict=True
        ):
            vectors = embedder(array)
            if self.training and dropout:
                vectors = vectors * (torch.rand_like(vectors[:, :1]) >= dropout)
            (late if is_late else early).append(vectors)
        mixed = [self.dense(torch.cat(early, dim=-1))] if early else []
        return torch.cat(mixed + late, dim=-1)


class Contextual(nn.Module):
    def __init__(
        self, recipe: Settings, lexical: Lexical, shapes: Mapping[str, tuple[int, ...]], tags: int
    ) -> None:
        super().__init__()
        mixes = [embedders.LayerMix(recipe["features"][name], *shapes[name]) for name in shapes]
        self.mixes = nn.ModuleList(mixes)
        self._widths = [lexical.width - sum(lexical.late_widths), *lexical.late_widths]
        width = lexical.width + sum(mix.width for mix in mixes)
        dropout = recipe["training"]["dropout"]
        self.encoder = ENCODERS[recipe["encoder"]["kind"]](recipe["encoder"], width, dropout)
        self.dropout = Dropout(dropout)
        self.output = nn.Linear(self.encoder.width, tags)

    def forward(self, words: Tensor, lengths: Tensor, *in_context: Tensor) -> Tensor:
        parts = [words]
        if len(self._widths) > 1:
            early, *late = words.split(self._widths, dim=-1)
            parts = [early, *(_gaps_averaged(vectors, lengths) for vectors in late)]
        parts += [mix(layers) for mix, layers in zip(self.mixes, in_context, strict=True)]
        values = torch.cat(parts, dim=-1) if len(parts) > 1 else words
        scores: Tensor = self.output(self.dropout(self.encoder(values, lengths)))
        return scores


class Network(nn.Module):
    """`tables` are pretrained rows by feature; `shapes` each token feature's layers and width."""

    def __init__(
        self,
        recipe: Mapping[str, Any],
        tagset: TagSet,
        features: Mapping[str, WordFeature],
        tables: Mapping[str, Tensor],
        shapes: Mapping[str, tuple[int, ...]],
    ) -> None:
        super().__init__()
        self.lexical = Lexical(recipe, features, tables)
        self.contextual = Contextual(recipe, self.lexical, shapes, len(tagset))
        self.decoder = DECODERS[recipe["decoder"]](tagset)

    def use_integers(self) -> None:
        """For export alone: an LSTM that reads only normalised vectors runs in eight bits."""
        encoder, mixes = self.contextual.encoder, self.contextual.mixes
        if self.lexical.is_normalised and not mixes and isinstance(encoder, Recurrent):
            first = cast(BiLstm, encoder.lstms[0])
            encoder.lstms[0] = IntegerBiLstm(first, bound=self.lexical.width**0.5)


def _embedder(feature: WordFeature, pretrained: Tensor | None) -> embedders.Embedder:
    settings, size = feature.settings, feature.size
    match settings["kind"]:
        case "shape" | "gazetteer":
            return embedders.Bits(size)
        case "words":
            return embedders.WholeWords(settings, size)
        case "pieces":
            return embedders.PiecePool(settings, size, pretrained)
        case "vectors":
            tuned = len(feature.state["tuned"]) if settings["tune"] else None
            return embedders.StaticVectors(size, settings["width"], tuned)
    reader = embedders.UnitCnn if settings["reader"] == "cnn" else embedders.UnitLstm
    return reader(settings, size)


def _gaps_averaged(vectors: Tensor, lengths: Tensor) -> Tensor:
    """Give each word without a vector the mean of those among two neighbours on each side."""
    known = vectors[..., -1:]
    around = torch.stack(
        windows(vectors * known * real_positions(vectors, lengths), _NEIGHBOURS_WINDOW)
    )
    totals = around.sum(dim=0)
    means = totals[..., :-1] / totals[..., -1:].clamp(min=1)
    return torch.cat([vectors[..., :-1] + (1 - known) * means, known], dim=-1)
