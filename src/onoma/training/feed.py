"""Tokens as a network's inputs. Each distinct word is encoded once, before the first epoch."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from onoma.features.words import WordFeature
from onoma.nn.network import Network
from onoma.runtime.batches import Batch, length_sorted
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import Tokens
from onoma.training.frozen_features import FrozenFeature

_WORDS_AT_ONCE = 20_000
_CELLS_WHEN_PREDICTING = 4096


class Feed:
    def __init__(
        self,
        tokens: Tokens,
        word_features: Mapping[str, WordFeature],
        in_context: Mapping[str, FrozenFeature],
    ) -> None:
        self.tokens, self.in_context = tokens, in_context
        distinct: dict[str, int] = {}
        self._word_numbers = np.array([distinct.setdefault(w, len(distinct)) for w in tokens.words])
        spellings = list(map(plain_spelling, distinct))
        self._arrays = [_encoded(feature, spellings) for feature in word_features.values()]

    def scores(self, network: Network, batch: Batch) -> Tensor:
        """[time, sentence, tag]."""
        device = network.contextual.output.weight.device

        def tensor(array: NDArray[Any]) -> Tensor:
            return torch.from_numpy(array).to(device)

        words, places = np.unique(self._word_numbers[batch.tokens], return_inverse=True)
        vectors = network.lexical(*(tensor(_trimmed(array[words])) for array in self._arrays))
        scores: Tensor = network.contextual(
            torch.nn.functional.embedding(tensor(places.reshape(batch.tokens.shape)), vectors),
            tensor(batch.lengths),
            *(tensor(feature[batch.tokens]) for feature in self.in_context.values()),
        )
        return scores

    @torch.no_grad()
    def predict(self, network: Network) -> NDArray[np.float32]:
        """[token, tag], as `runtime.model.Model.scores` gives for the exported network."""
        network.eval()
        tags = network.contextual.output.out_features
        scores = np.empty((len(self.tokens) + 1, tags), np.float32)
        for batch in self._in_order_of_length():
            scores[batch.tokens] = self.scores(network, batch).cpu().numpy()
        return scores[:-1]

    def _in_order_of_length(self) -> Iterator[Batch]:
        bounds = self.tokens.sentence_bounds
        return length_sorted(bounds[:-1], np.diff(bounds), _CELLS_WHEN_PREDICTING)


def _encoded(feature: WordFeature, words: list[str]) -> NDArray[Any]:
    parts = [
        feature.encode(words[at : at + _WORDS_AT_ONCE])
        for at in range(0, len(words), _WORDS_AT_ONCE)
    ]
    width = max(part.shape[1] for part in parts)
    return np.concatenate([np.pad(part, ((0, 0), (0, width - part.shape[1]))) for part in parts])


def _trimmed(rows: NDArray[Any]) -> NDArray[Any]:
    """Without the columns of ids that are all padding."""
    return rows if rows.dtype.kind == "f" else rows[:, : max(1, rows.any(axis=0).sum())]
