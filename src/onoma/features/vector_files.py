"""Static word vectors: reading a user's file, finding a word in it, and counting what it covers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.features.ngrams import Ngrams
from onoma.files import StrPath


@dataclass(frozen=True, slots=True)
class VectorFile:
    """The vector of `keys[i]` is `table[rows[i]]`. Keys are distinct, but may share a row."""

    keys: list[str]
    rows: NDArray[np.intp]
    table: NDArray[np.float32]
    ngrams: Ngrams | None = None


class Coverage(NamedTuple):
    """How many words have a vector as they stand, in another letter case only, or not at all."""

    exact: int
    case: int
    oov: int

    @property
    def total(self) -> int:
        return self.exact + self.case + self.oov

    def __str__(self) -> str:
        exact, case, oov = (count / max(self.total, 1) for count in self)
        return f"{exact:.1%} exact, {case:.1%} ignoring case, {oov:.1%} out of vocabulary"


def read_vectors(path: StrPath) -> VectorFile:
    """Read GloVe, word2vec or fastText vectors, or a spaCy model's, by folder or package name.

    Files may be compressed. A key that is repeated keeps its first vector.
    """
    from onoma.features.vector_formats.reading import read_any

    keys, rows, table, ngrams = read_any(path)
    if len(set(keys)) < len(keys):
        firsts = sorted(dict(zip(reversed(keys), reversed(range(len(keys))), strict=True)).values())
        keys, rows = [keys[first] for first in firsts], rows[firsts]
    return VectorFile(keys, rows, table, ngrams)


def word_index(keys: list[str], rows: NDArray[np.intp]) -> dict[str, int]:
    """An index in which `find_row` meets every key, whatever the case of the word it is given."""
    index = dict(zip(keys, rows.tolist(), strict=True))
    for key in keys:
        if not key.islower() and find_row(index, key.lower()) is None:
            index[key.lower()] = index[key]
    return index


def find_row(index: Mapping[str, int], word: str) -> int | None:
    """The row of the word as it stands, or else in lower case, capitalised or in capitals.

    These four look-ups need no second, case-folded copy of the vocabulary. All that they miss is a
    key that exists in mixed case alone, such as "McLean", and `word_index` enters those few in
    lower case too. So with its index, a word is found exactly if it and a key lower-case alike.
    """
    row = index.get(word)
    if row is None:
        lower = word.lower()
        for form in (lower, lower.capitalize(), lower.upper()):
            # The capitals of "Maße" spell another word.
            if form in index and form.lower() == lower:
                return index[form]
    return row


def coverage(keys: Iterable[str], words: Iterable[str]) -> Coverage:
    """Count each of `words` against a file's keys. Pass a set to count distinct words."""
    exact = set(keys)
    lower = set(map(str.lower, exact))
    counts = [0, 0, 0]
    for word, count in Counter(words).items():
        counts[0 if word in exact else 1 if word.lower() in lower else 2] += count
    return Coverage(*counts)
