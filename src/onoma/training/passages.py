"""Unlabelled text as passages of a size that a teacher reads in one go."""

import heapq
import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b

from onoma.document import Document
from onoma.runtime.passes import parts

_WORDS_A_PASSAGE = 100
_LINE = re.compile(r"^.*$", re.MULTILINE)


def key_of(passage: str) -> bytes:
    return blake2b(passage.encode(errors="surrogatepass"), digest_size=16).digest()


def sample_passages(documents: Iterable[Document], most_words: int | None) -> list[str]:
    """Distinct passages, in the order of their keys, up to `most_words`.

    That order is random, yet a larger sample holds a smaller one, whose labels are then reused.
    """
    kept: dict[int, str] = {}
    last_first: list[int] = []
    words = 0
    for document in documents:
        for passage in _passages(document):
            key = int.from_bytes(key_of(passage))
            if key in kept or (most_words and words >= most_words and key > -last_first[0]):
                continue
            kept[key] = passage
            heapq.heappush(last_first, -key)
            words += len(passage.split())
            while most_words and words - len(kept[-last_first[0]].split()) >= most_words:
                words -= len(kept.pop(-heapq.heappop(last_first)).split())
    return [kept[key] for key in sorted(kept)]


def _passages(document: Document) -> Iterator[str]:
    """Whole lines, never across a blank one."""
    lines: list[str] = []
    words = 0
    for match in _LINE.finditer(document.text + "\n"):
        if line := match[0].strip():
            lines.append(line)
            words += len(line.split())
        if lines and (not line or words >= _WORDS_A_PASSAGE):
            yield from (part.text for _, part in parts(Document("\n".join(lines))))
            lines, words = [], 0
