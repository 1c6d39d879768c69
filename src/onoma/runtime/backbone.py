"""An exported transformer that reads whole documents in overlapping windows."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.features.pieces import Splitter
from onoma.runtime.folder import reading
from onoma.runtime.sessions import open_session
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import Ints, Tokens

GRAPH = "backbone.onnx"
DESCRIPTION = "backbone.json"
TOKENIZER = "tokenizer.json"

_MOST_PIECES_A_WORD = 8
_PIECES_A_BATCH = 512


class Window(NamedTuple):
    """Tokens `first` to `last` are read; those from `start` to `end` keep this reading."""

    first: int
    start: int
    end: int
    last: int


class PieceText(NamedTuple):
    """Token `i` has pieces `ids[bounds[i] : bounds[i + 1]]`, at least one."""

    ids: NDArray[np.int64]
    bounds: Ints


class Windowing:
    """Cuts documents into what a transformer can read at once."""

    def __init__(self, folder: Path, window: int, context: int) -> None:
        with reading(folder):
            self.description = json.loads((folder / DESCRIPTION).read_bytes())
            self._splitter = Splitter((folder / TOKENIZER).read_text(encoding="utf-8"))
            self.opening, self.closing = self.description["opening"], self.description["closing"]
            room = self.description["positions"] - len(self.opening) - len(self.closing)
        self._window = min(window, room)
        self._context = min(context, self._window // 4)

    def pieces(self, tokens: Tokens) -> PieceText:
        distinct: dict[str, int] = {}
        numbers = [distinct.setdefault(word, len(distinct)) for word in _without_shouting(tokens)]
        rows = self._splitter.ids(list(map(plain_spelling, distinct)), _MOST_PIECES_A_WORD)
        rows[rows[:, 0] == 0, 0] = self.description["unknown"] + 1
        rows = rows[numbers]
        bounds = np.concatenate([[0], np.count_nonzero(rows, axis=1).cumsum()])
        return PieceText(rows[rows > 0].astype(np.int64) - 1, bounds)

    def windows(self, tokens: Tokens, bounds: Ints) -> Iterator[Window]:
        def token_at(piece: int) -> int:
            return int(bounds.searchsorted(piece, side="right")) - 1

        for start, document_end in pairwise(tokens.document_bounds.tolist()):
            first = start
            while start < document_end:
                last = min(document_end, token_at(bounds[first] + self._window))
                end = last if last == document_end else token_at(bounds[last] - self._context)
                yield Window(first, start, end, last)
                start = end
                first = int(bounds.searchsorted(bounds[start] - self._context))

    def framed(self, text: PieceText, window: Window) -> NDArray[np.int64]:
        ids = text.ids[text.bounds[window.first] : text.bounds[window.last]]
        return np.array([*self.opening, *ids.tolist(), *self.closing], dtype=np.int64)

    def kept_bounds(self, text: PieceText, window: Window) -> Ints:
        """Where the kept tokens' pieces stand in the framed window."""
        shift = len(self.opening) - int(text.bounds[window.first])
        return text.bounds[window.start : window.end + 1] + shift


class Backbone:
    def __init__(self, folder: Path, window: int, context: int, piece: str, threads: int) -> None:
        self._windowing = Windowing(folder, window, context)
        self.description = self._windowing.description
        self.shape = tuple(self.description["shape"])
        self._session = open_session(folder / GRAPH, threads)
        self._first_piece_only = piece == "first"

    def embed(self, tokens: Tokens) -> NDArray[np.float16]:
        """[token, layer, width]."""
        result = np.empty((len(tokens), *self.shape), dtype=np.float16)
        if not len(tokens):
            return result
        text = self._windowing.pieces(tokens)
        # Windows of one length need no padding, so no answer depends on its batch mates.
        by_length = defaultdict(list)
        for window in self._windowing.windows(tokens, text.bounds):
            by_length[text.bounds[window.last] - text.bounds[window.first]].append(window)
        for length, windows in by_length.items():
            step = max(1, _PIECES_A_BATCH // length)
            for batch in (windows[at : at + step] for at in range(0, len(windows), step)):
                ids = np.stack([self._windowing.framed(text, window) for window in batch])
                for window, layers in zip(
                    batch, self._session.run(None, {"ids": ids})[0], strict=True
                ):
                    bounds = self._windowing.kept_bounds(text, window)
                    result[window.start : window.end] = self._by_word(layers, bounds)
        return result

    def _by_word(self, layers: NDArray[np.float32], bounds: Ints) -> NDArray[np.float32]:
        words = layers[bounds[:-1]]
        if not self._first_piece_only:
            counts = np.diff(bounds)
            for later in range(1, counts.max()):
                longer = (counts > later).nonzero()[0]
                words[longer] += layers[bounds[longer] + later]
            words /= counts.astype(np.float32)[:, None, None]
        return words


def _without_shouting(tokens: Tokens) -> list[str]:
    """Transformers have read few sentences in capitals, and many titles."""
    words: list[str] = []
    for start, end in pairwise(tokens.sentence_bounds.tolist()):
        sentence = tokens.words[start:end]
        if "".join(sentence).isupper():
            sentence = [w.title() if len(w) > 2 and w[0].isalpha() else w for w in sentence]
        words += sentence
    return words
