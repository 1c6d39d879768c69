"""Passages with a teacher's labels, which are cached as they are made."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from hashlib import sha256
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from onoma.document import Document
from onoma.files import cache_folder
from onoma.runtime.decoding import Decoding
from onoma.tags.tagset import TagSet
from onoma.text.tokens import Tokens, tokenise
from onoma.training.examples import Examples
from onoma.training.passages import key_of
from onoma.training.teachers import Teacher, as_evidence, translation

_PASSAGES_A_COMMIT = 100
_MOST_DEV_PASSAGES = 300


class TaughtText:
    def __init__(self, teacher: Teacher, passages: list[str]) -> None:
        self._teacher, self._passages = teacher, passages
        self.labels = teacher.labels
        self.identity = [teacher.identity, sha256(b"".join(map(key_of, passages))).hexdigest()]
        self._tagset = TagSet(teacher.labels, "BIOES")

    def hold_out(self, lang: str, split_hyphens: bool) -> list[Document]:
        """Set some passages aside, with the teacher's likeliest entities."""
        count = min(_MOST_DEV_PASSAGES, max(1, len(self._passages) // 10))
        texts, self._passages = self._passages[:count], self._passages[count:]
        return self.documents(texts, lang, split_hyphens)

    def documents(self, texts: list[str], lang: str, split_hyphens: bool) -> list[Document]:
        tokens = tokenise(texts, lang, split_hyphens)
        decoding = Decoding(self._tagset, np.where(self._tagset.legal, 0, -np.inf))
        found = decoding.entities(self._labelled(tokens).astype(np.float32), tokens, texts)
        return [Document(text, tuple(some)) for text, some in zip(texts, found, strict=True)]

    def examples(self, tagset: TagSet, lang: str, split_hyphens: bool) -> Examples:
        tokens = tokenise(self._passages, lang, split_hyphens)
        evidence = self._labelled(tokens)
        if tagset.scheme != self._tagset.scheme:
            evidence = as_evidence(np.exp(evidence) @ translation(self._tagset.tags, tagset))
        return Examples(tokens, evidence, soft=True)

    def _labelled(self, tokens: Tokens) -> NDArray[np.float16]:
        evidence = np.empty((len(tokens), len(self._tagset)), dtype=np.float16)
        bounds = np.unique(tokens.document_bounds).tolist()
        with (
            closing(_open_cache(self._teacher)) as cache,
            tqdm(total=len(tokens), desc="Labelling", unit="token", disable=None) as bar,
        ):
            for at in range(0, len(bounds) - 1, _PASSAGES_A_COMMIT):
                missing = []
                for start, end in pairwise(bounds[at : at + _PASSAGES_A_COMMIT + 1]):
                    key = _cache_key(tokens.words[start:end])
                    if row := cache.execute(
                        "SELECT tags FROM labels WHERE key = ?", [key]
                    ).fetchone():
                        evidence[start:end] = np.frombuffer(row[0], np.float16).reshape(
                            end - start, -1
                        )
                    else:
                        evidence[start:end] = self._teacher.label(tokens.between(start, end))
                        missing.append((key, evidence[start:end].tobytes()))
                    bar.update(end - start)
                with cache:
                    cache.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?)", missing)
        return evidence


def _cache_key(words: Sequence[str]) -> bytes:
    return key_of("\0".join(words))


def _open_cache(teacher: Teacher) -> sqlite3.Connection:
    name = sha256(teacher.identity.encode()).hexdigest()[:16]
    cache = sqlite3.connect(cache_folder("labels") / f"{name}.sqlite", timeout=60)
    cache.execute("CREATE TABLE IF NOT EXISTS labels (key BLOB PRIMARY KEY, tags BLOB)")
    return cache
