"""fastText's subwords: a word's character n-grams, hashed into a fixed number of buckets."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_FNV_OFFSET = 2166136261
_FNV_PRIME = 16777619


class Ngrams(NamedTuple):
    """A vector for each bucket of the n-grams that are `min_n` to `max_n` characters long."""

    table: NDArray[np.float32]
    min_n: int
    max_n: int


def ngram_buckets(word: str, min_n: int, max_n: int, buckets: int) -> list[int]:
    """The rows whose mean is fastText's vector for an unknown word. There may be none."""
    marked = f"<{word}>"
    # fastText hashes signed bytes.
    characters = [
        [byte if byte < 0x80 else byte | 0xFFFFFF00 for byte in c.encode(errors="surrogatepass")]
        for c in marked
    ]
    found = []
    for start in range(len(marked)):
        shortest = min_n if 0 < start < len(marked) - 1 else max(min_n, 2)
        digest = _FNV_OFFSET
        for length, character in enumerate(characters[start : start + max_n], 1):
            for byte in character:
                digest = (digest ^ byte) * _FNV_PRIME & 0xFFFFFFFF
            if length >= shortest:
                found.append(digest % buckets)
    return found
