"""Static word vectors: reading a user's file, and counting what it covers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.features.ngrams import Ngrams
from onoma.files import StrPath

# The spellings that stand in for a word without a vector, in order of preference.
OTHER_CASES = (str.lower, str.capitalize, str.upper)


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


def coverage(keys: Iterable[str], words: Iterable[str]) -> Coverage:
    """Count each of `words` against a file's keys. Pass a set to count distinct words.

    A word matches ignoring case if a key spells it in lower case, capitalised or in capitals.
    These three look-ups need no case-folded copy of the vocabulary, so the tagger makes the same
    ones. All that they miss is a key that exists in mixed case alone: "McLean" for "MCLEAN".
    """
    known = set(keys)
    exact = case = oov = 0
    for word, count in Counter(words).items():
        if word in known:
            exact += count
        elif any(respell(word) in known for respell in OTHER_CASES):
            case += count
        else:
            oov += count
    return Coverage(exact, case, oov)
