"""English, German or Hungarian, by a linear model over a text's runs of one to four letters."""

import re
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onoma.text.patterns import LANGUAGES

# Written by scripts/train_language.py: a row for each bucket, and a last one for the bias.
WEIGHTS = Path(__file__).with_name("letters.npy")
BUCKETS = 2**15

_WORDS = re.compile(r"[^\W\d_]+").findall
_LONGEST_RUN = 4
_MULTIPLIER = np.uint32(2654435761)


def buckets(text: str) -> NDArray[np.uint32]:
    """Capitalised words get buckets of their own, since names travel between languages."""
    words = [word if word.islower() else word.upper() for word in _WORDS(text)]
    letters = np.frombuffer(f" {' '.join(words)} ".encode("utf-32-le"), np.uint32)
    runs = [letters * _MULTIPLIER]
    for length in range(1, _LONGEST_RUN):
        runs.append((runs[-1][:-1] ^ letters[length:]) * _MULTIPLIER)
    return np.concatenate(runs) // np.uint32(2**32 // BUCKETS)


def likeliest_language(text: str) -> str:
    weights = _weights()
    return LANGUAGES[(weights.take(buckets(text), axis=0).sum(axis=0) + weights[-1]).argmax()]


@cache
def _weights() -> NDArray[np.float32]:
    weights: NDArray[np.float32] = np.load(WEIGHTS).astype(np.float32)
    return weights
