"""Features that need no context. Each turns plainly spelt words into one array, a row a word.

A feature is its recipe's settings and a state of arrays, which training fits and a model stores.
Integer arrays hold ids, padded with zeros; `size` is then the number of ids. Other arrays hold
values; `size` is then their width.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onoma.features.pieces import Splitter
from onoma.features.shapes import ONE_HOT, SHAPES
from onoma.features.word_index import code_points, find

Settings = Mapping[str, Any]
State = Mapping[str, NDArray[Any]]

PADDING, UNKNOWN, FIRST_ID = 0, 1, 2


def text_as_array(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(), dtype=np.uint8)


def array_as_text(array: NDArray[np.uint8]) -> str:
    return array.tobytes().decode()


class WordFeature:
    size: int

    def __init__(self, settings: Settings, state: State, lang: str) -> None:
        self.settings, self.state, self.lang = settings, state, lang
        self.size = self._prepare()

    def _prepare(self) -> int:
        raise NotImplementedError

    def encode(self, words: Sequence[str]) -> NDArray[Any]:
        raise NotImplementedError


class Shape(WordFeature):
    def _prepare(self) -> int:
        self._tests = SHAPES[self.settings["style"]]
        return len(self._tests)

    def encode(self, words: Sequence[str]) -> NDArray[np.float32]:
        passed = chain.from_iterable([map(test, words) for test in self._tests])
        bits = np.fromiter(passed, bool, self.size * len(words)).reshape(self.size, -1).T
        if self.settings["style"] in ONE_HOT:
            bits &= bits.cumsum(axis=1) == 1
        return bits.astype(np.float32, order="C")


class Words(WordFeature):
    """Whole words of the training text, ignoring case."""

    def _prepare(self) -> int:
        return len(self.state["index"]) + FIRST_ID

    def encode(self, words: Sequence[str]) -> NDArray[Any]:
        entries = find(self.state["index"], list(map(str.lower, words)))
        return (entries[:, None] + FIRST_ID).astype(np.int32)


class GazetteerBits(Words):
    """One bit, or a byte of grades, for a word that occurs in the names of places."""

    def _prepare(self) -> int:
        return 8 if "grades" in self.state else 1

    def encode(self, words: Sequence[str]) -> NDArray[np.float32]:
        entries = super().encode(words) - FIRST_ID
        bits: NDArray[Any] = entries >= 0
        if "grades" in self.state:
            bits = bits * np.unpackbits(self.state["grades"][entries], axis=1)
        return bits.astype(np.float32)


class Units(WordFeature):
    """A word's characters, bytes or phonemes."""

    def _prepare(self) -> int:
        alphabet = self.state["alphabet"]
        self._ids = np.full(alphabet.max(initial=0) + 2, UNKNOWN, dtype=np.int32)
        self._ids[alphabet] = np.arange(len(alphabet)) + FIRST_ID
        self._ids[0] = PADDING
        return len(alphabet) + FIRST_ID

    def encode(self, words: Sequence[str]) -> NDArray[np.int32]:
        most = self.settings["length"]
        units = spell_in_units(words, self.settings["kind"], self.lang)
        if max(map(len, units)) > most:
            units = [u if len(u) <= most else u[: most // 2] + u[-most // 2 :] for u in units]
        return self._ids.take(code_points(units), mode="clip")


def spell_in_units(words: Sequence[str], kind: str, lang: str) -> Sequence[str]:
    """Each word as a string that has one character a unit."""
    if kind == "bytes":
        return [word.encode().decode("latin-1") for word in words]
    if kind == "phonemes":
        from onoma.features.phonemes import phonemes

        return [sounds or "_" for sounds in phonemes(list(words), lang)]
    return words


class Pieces(WordFeature):
    def _prepare(self) -> int:
        self._splitter = Splitter(array_as_text(self.state["tokenizer"]))
        return int(self.state["count"][0]) + 1

    def encode(self, words: Sequence[str]) -> NDArray[np.int32]:
        # A cased vocabulary would shatter a name in capitals. The shape bits keep its case.
        words = [word.title() if len(word) > 3 and word.isupper() else word for word in words]
        return self._splitter.ids(words, self.settings["length"])
