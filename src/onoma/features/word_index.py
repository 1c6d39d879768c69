"""A vocabulary kept as sorted hashes, so that opening a model builds no dictionary."""

from collections.abc import Sequence
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

_HASHED_LENGTH = 64
# Part of the model format: stored vocabularies hold hashes made with these.
_MULTIPLIERS = np.frombuffer(shake_128(b"onoma").digest(8 * _HASHED_LENGTH), "<u8") | np.uint64(1)


def code_points(words: Sequence[str]) -> NDArray[np.uint32]:
    """One row a word, padded with zeros."""
    return np.array(words, dtype=np.str_).reshape(-1, 1).view(np.uint32)


def hashes(words: Sequence[str]) -> NDArray[np.uint64]:
    points = code_points(words)[:, :_HASHED_LENGTH]
    hashed: NDArray[np.uint64] = points.dot(_MULTIPLIERS[: points.shape[1]])
    return hashed


def build_index(words: Sequence[str]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The index, and for each of its entries the first of `words` that it stands for."""
    step = 50_000
    cut = [word[:_HASHED_LENGTH] for word in words] or [""]
    every = np.concatenate([hashes(cut[at : at + step]) for at in range(0, len(cut), step)])
    return np.unique(every, return_index=True)


def find(index: NDArray[np.uint64], words: Sequence[str]) -> NDArray[np.intp]:
    """Each word's entry, or -1."""
    wanted = hashes(words)
    entries = index.searchsorted(wanted)
    entries[index.take(entries, mode="clip") != wanted] = -1
    return entries
