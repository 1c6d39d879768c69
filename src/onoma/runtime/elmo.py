"""ELMo's three layers for each token, from the graph that `training.elmo_export` writes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onoma.files import StrPath
from onoma.runtime.batches import length_sorted
from onoma.runtime.sessions import open_session
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import Tokens

LAYERS = 3
DIRECTIONS = ("forward", "backward")
# A word is read as UTF-8 bytes, which five marks follow in the table.
CHARACTERS = 261
_OPEN_SENTENCE, _CLOSE_SENTENCE, _OPEN_WORD, _CLOSE_WORD, _PAD = range(256, CHARACTERS)

_BATCH_TOKENS = 1024


class Elmo:
    """Each sentence starts from a zero state, so its vectors do not depend on any other."""

    def __init__(self, path: StrPath, threads: int = 1) -> None:
        self._session = open_session(Path(path), threads)
        self._word_length: int = self._session.get_inputs()[0].shape[1]
        self.width: int = 2 * self._session.get_outputs()[0].shape[3]

    def embed(self, tokens: Tokens) -> NDArray[np.float32]:
        """[token, layer, width], the forward half first. Layer 0 is the word alone, twice over."""
        vectors = np.empty((len(tokens), LAYERS, len(DIRECTIONS), self.width // 2), np.float32)
        starts, lengths = tokens.sentence_bounds[:-1], np.diff(tokens.sentence_bounds)
        for batch in length_sorted(starts, lengths, _BATCH_TOKENS):
            real = batch.tokens >= 0
            mirrored = 2 * batch.tokens[0] + batch.lengths - 1 - batch.tokens
            # Each direction has its padding last, where it cannot reach a real token.
            orders = (batch.tokens[real], mirrored[real])
            outputs = self._run([[tokens.words[at] for at in order] for order in orders], real)
            for direction, (order, layers) in enumerate(zip(orders, outputs, strict=True)):
                vectors[order, :, direction] = layers[1:][real]
        return vectors.reshape(len(tokens), LAYERS, self.width)

    def _run(self, readings: list[list[str]], real: NDArray[np.bool_]) -> list[NDArray[np.float32]]:
        # Rows 0 and 1 are the marks with which the two directions begin.
        row_of = {word: row for row, word in enumerate(dict.fromkeys(readings[0]), 2)}
        spellings: list[Sequence[int]] = [[_OPEN_SENTENCE], [_CLOSE_SENTENCE]]
        spellings += [plain_spelling(word).encode() for word in row_of]
        characters = np.full((len(spellings), self._word_length), _PAD, np.int64)
        for row, spelling in zip(characters, spellings, strict=True):
            marked = [_OPEN_WORD, *spelling[: self._word_length - 2], _CLOSE_WORD]
            row[: len(marked)] = marked
        feed = {"characters": characters}
        for mark, (direction, words) in enumerate(zip(DIRECTIONS, readings, strict=True)):
            feed[direction] = np.full((len(real) + 1, real.shape[1]), mark, np.int64)
            feed[direction][1:][real] = [row_of[word] for word in words]
        return list(self._session.run(None, feed))
