"""Words to subword pieces, each word on its own so that context cannot change its split."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import cast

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
        self._split, normalizer = tokenizer.model.tokenize, tokenizer.normalizer
        self._like_bert = (
            isinstance(tokenizer.model, models.WordPiece)
            and isinstance(normalizer, normalizers.BertNormalizer)
            and isinstance(tokenizer.pre_tokenizer, pre_tokenizers.BertPreTokenizer)
            and not tokenizer.get_added_tokens_decoder()
        )
        self._lowers = self._like_bert and normalizer.lowercase
        keeps_accents = self._like_bert and not (self._lowers or normalizer.strip_accents)
        self._needs_no_cleaning = (_LATIN if keeps_accents else _ASCII).fullmatch

    def ids(self, words: Sequence[str], most: int) -> NDArray[np.int32]:
        """One row a word: its pieces' ids plus one, then zeros. A long word loses middle pieces."""
        splits = list(map(self._bert_ids, words)) if self._like_bert else self._any_ids(words)
        if max(map(len, splits), default=0) > most:
            splits = [ids if len(ids) <= most else [*ids[: most - 1], ids[-1]] for ids in splits]
        columns = list(zip_longest(*splits, fillvalue=-1)) or [(-1,) * len(words)]
        return np.add(np.array(columns, dtype=np.int32).T, 1, order="C")

    def _any_ids(self, words: Sequence[str]) -> list[list[int]]:
        encoding = self._tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
        splits: list[list[int]] = [[] for _ in words]
        for word, piece in zip(cast(list[int], encoding.word_ids), encoding.ids, strict=True):
            splits[word].append(piece)
        return splits

    def _bert_ids(self, word: str) -> list[int]:
        """Two thirds of the library's time go to tracking offsets, so plain words go round that."""
        if not self._needs_no_cleaning(word):
            return list(self._tokenizer.encode(word, add_special_tokens=False).ids)
        word = word.lower() if self._lowers else word
        if word.isalnum():
            return [piece.id for piece in self._split(word)]
        return [piece.id for part in _RUNS_AND_MARKS(word) for piece in self._split(part)]
