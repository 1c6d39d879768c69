"""The lexical graph's vector for each word seen lately, within a fixed budget of memory."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from onoma.text.tokens import Ints

Vectors = NDArray[np.float32]

_MOST_VALUES = 16_000_000
_MOST_CHARACTERS = 4_000_000
_WORDS_A_CALL = 256


class WordCache:
    def __init__(self, compute: Callable[[list[str]], Vectors], width: int) -> None:
        self._compute = compute
        # Pages that are never written take no memory.
        self.table: Vectors = np.empty((_MOST_VALUES // width, width), dtype=np.float32)
        self._rows: dict[str, int] = {}
        self._characters = 0

    def rows(self, words: Sequence[str]) -> Ints:
        """Each word's row of `table`, valid until the next call."""
        distinct = set(words)
        missing = distinct.difference(self._rows)
        if len(self._rows) + len(missing) > len(self.table) or self._characters > _MOST_CHARACTERS:
            # Common words come back within a page of text, so tracking use would not pay.
            self._rows, self._characters, missing = {}, 0, distinct
            if len(missing) > len(self.table):
                self.table = np.empty((len(missing), self.table.shape[1]), dtype=np.float32)
        by_length = sorted(missing, key=len)
        for done in range(0, len(by_length), _WORDS_A_CALL):
            self._add(by_length[done : done + _WORDS_A_CALL])
        return np.fromiter(map(self._rows.__getitem__, words), np.intp, len(words))

    def _add(self, words: list[str]) -> None:
        first = len(self._rows)
        self.table[first : first + len(words)] = self._compute(words)
        self._rows.update(zip(words, range(first, first + len(words)), strict=True))
        self._characters += sum(map(len, words))
