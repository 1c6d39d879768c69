"""Static word vectors, and what stands in for those that are missing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from onoma.features.ngrams import ngram_buckets
from onoma.features.vector_files import OTHER_CASES
from onoma.features.word_index import find, hashes
from onoma.features.words import WordFeature

TYPICAL_VALUE = 0.5


class Vectors(WordFeature):
    """A row is the vector, then 1 if the word has its own, then its id among the tuned words."""

    def _prepare(self) -> int:
        return int(self.state["table"].shape[1])

    def entries(self, words: Sequence[str]) -> NDArray[np.intp]:
        """Each word's entry in the index: as written, else in another case, else -1."""
        entries = find(self.state["index"], words)
        if len(missing := (entries < 0).nonzero()[0]):
            unknown = [words[at] for at in missing.tolist()]
            respelt = [word for respell in OTHER_CASES for word in map(respell, unknown)]
            others = find(self.state["index"], respelt).reshape(-1, len(missing))
            entries[missing] = others[(others >= 0).argmax(axis=0), np.arange(len(missing))]
        return entries

    def encode(self, words: Sequence[str]) -> NDArray[np.float32]:
        entries = self.entries(words)
        known = entries >= 0
        rows = np.zeros((len(words), self.size + 2), dtype=np.float32)
        vectors = rows[:, : self.size]
        found = self.state["table"].take(self.state["rows"].take(entries), axis=0)
        np.copyto(vectors, _same_length(found), where=known[:, None])
        if self.settings["oov"] in ("random", "nearest"):
            stand_in = self._random if self.settings["oov"] == "random" else self._from_ngrams
            for at in (~known).nonzero()[0].tolist():
                vectors[at] = stand_in(words[at])
        rows[:, -2] = known
        if self.settings["tune"]:
            rows[:, -1] = find(self.state["tuned"], words) + 1
        return rows

    def _random(self, word: str) -> NDArray[np.floating]:
        return np.random.default_rng(hashes([word])).uniform(-1, 1, self.size)

    def _from_ngrams(self, word: str) -> NDArray[np.float32]:
        table, (shortest, longest) = self.state["ngrams"], self.state["ngram_lengths"].tolist()
        buckets = ngram_buckets(word, shortest, longest, len(table))
        return _same_length(table[buckets].sum(axis=0, dtype=np.float32))


def _same_length(vectors: NDArray[np.number]) -> NDArray[np.float32]:
    """A vector's length says how common its word is, and differs from file to file."""
    values = vectors.astype(np.float32)
    lengths = np.sqrt(np.vecdot(values, values) + 1e-10)[..., None]
    values *= TYPICAL_VALUE * values.shape[-1] ** 0.5 / lengths
    return values
