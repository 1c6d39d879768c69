"""Words to subword pieces, each word on its own so that context cannot change its split."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

_ASCII = re.compile(r"[!-~]+")
_LATIN = re.compile(r"[!-~À-ÖØ-öø-ɏ]+")
_RUNS_AND_MARKS = re.compile(r"[^\W_]+|.").findall


def open_tokenizer(description: str) -> Tokenizer:
    tokenizer = Tokenizer.from_str(description)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # "[SEP]" in a text is text.
    tokenizer.encode_special_tokens = True
    return tokenizer


class Splitter:
    def __init__(self, description: str) -> None:
        self._tokenizer = tokenizer = open_tokenizer(description)
        self._model, normalizer = tokenizer.model, tokenizer.normalizer
        self._like_bert = (
            isinstance(self._model, models.WordPiece)
            and isinstance(normalizer, normalizers.BertNormalizer)
            and isinstance(tokenizer.pre_tokenizer, pre_tokenizers.BertPreTokenizer)
            and not tokenizer.get_added_tokens_decoder()
        )
        self._lowers = self._like_bert and normalizer.lowercase
        keeps_accents = self._like_bert and not (self._lowers or normalizer.strip_accents)
        self._needs_no_cleaning = (_LATIN if keeps_accents else _ASCII).fullmatch

    def ids(self, words: Sequence[str], most: int) -> NDArray[np.int32]:
        """One row a word: its pieces' ids plus one, then zeros. A long word loses middle pieces."""
        if self._like_bert:
            splits = list(map(self._bert_ids, words))
            ids = list(chain.from_iterable(splits))
            counts = np.fromiter(map(len, splits), np.intp, len(words))
        else:
            encoding = self._tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
            ids = encoding.ids
            counts = np.bincount(np.array(encoding.word_ids, dtype=np.intp), minlength=len(words))
        longest = counts.max(initial=1)
        rows = np.zeros((len(words), longest), dtype=np.int32)
        rows[np.arange(longest) < counts[:, None]] = np.array(ids, dtype=np.int32) + 1
        if longest <= most:
            return rows
        long = (counts > most).nonzero()[0]
        rows[long, most - 1] = rows[long, counts[long] - 1]
        return np.ascontiguousarray(rows[:, :most])

    def _bert_ids(self, word: str) -> list[int]:
        """Two thirds of the library's time go to tracking offsets, so plain words go round that."""
        if not self._needs_no_cleaning(word):
            return list(self._tokenizer.encode(word, add_special_tokens=False).ids)
        word = word.lower() if self._lowers else word
        parts = (word,) if word.isalnum() else _RUNS_AND_MARKS(word)
        return [piece.id for part in parts for piece in self._model.tokenize(part)]
