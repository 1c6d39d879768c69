"""word2vec's binary files and fastText's models."""

import re
import struct
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from onoma.errors import InputError, Source
from onoma.features.ngrams import Ngrams, ngram_buckets
from onoma.features.vector_formats.text import HEADER, count_numbers

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
# Models from before 2017 have no magic number. They open with their size, window and epochs.
_EARLY_FASTTEXT = re.compile(rb"(?s)(?:[^\0].\0\0|\0[^\0]\0\0)[^\0]\0\0\0..\0\0")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_END_OF_SENTENCE = b"</s>"
_BLOCK_BYTES = 1 << 18
_LONGEST_KEY = 1 << 16


def is_fasttext(head: bytes) -> bool:
    return head.startswith(_FASTTEXT_MAGIC) or bool(_EARLY_FASTTEXT.match(head))


def is_word2vec(head: bytes) -> bool:
    """The header is that of a text file, so the first vectors have to tell."""
    header = HEADER.match(head)
    if not header:
        return False
    body = head[header.end() :]
    if count_numbers(body.partition(b"\n")[0]) == int(header[2]):
        return False
    # Raw floats are next to never valid UTF-8, unless they are round, and then they hold zeros.
    sample = body[:1024]
    return bool(_CONTROL.search(sample)) or "�" in sample.decode(errors="replace")[:-1]


def read_word2vec(stream: IO[bytes], source: Source) -> tuple[list[bytes], NDArray[np.float32]]:
    count, size = map(int, stream.readline().split())
    reader = _Reader(stream, source)
    keys, values = [], bytearray()
    for _ in range(count):
        keys.append(reader.until(b" ").lstrip(b"\n"))
        reader.copy(4 * size, values)
    if reader.rest().strip():
        raise InputError(
            f"more follows the {count:,} vectors of size {size} that the header promises. "
            "Fetch the file again.",
            source,
        )
    return keys, np.frombuffer(values, "<f4").reshape(count, size)


def read_fasttext(
    stream: IO[bytes], source: Source
) -> tuple[list[bytes], NDArray[np.float32], Ngrams | None]:
    reader = _Reader(stream, source)
    has_magic = reader.take(4) == _FASTTEXT_MAGIC
    if has_magic:
        reader.unpack("<2i")
    *_, buckets, min_n, max_n, _, _ = reader.unpack("<11id")
    entries, words, _, _ = reader.unpack("<3iq")
    pruned = reader.unpack("<q")[0] if has_magic else -1
    keys = []
    for _ in range(entries):
        keys.append(reader.until(b"\0"))
        reader.unpack("<qb")
    if pruned >= 0 or (has_magic and reader.unpack("<?")[0]):
        raise InputError("is a quantised fastText model. Give the .bin or .vec file.", source)
    rows, size = reader.unpack("<2q")
    if rows != words + buckets or min(words, buckets, size, entries - words) < 0:
        raise reader.damaged()
    # A classifier's labels come after its words, and have no vectors.
    keys = keys[:words]
    table = np.frombuffer(reader.take(4 * words * size), "<f4").reshape(words, size)
    if not buckets or max_n < max(min_n, 1):
        return keys, table, None
    subwords = np.frombuffer(reader.take(4 * buckets * size), "<f4").reshape(buckets, size)
    # A word's vector is the mean of its own row and those of its n-grams.
    for key, vector in zip(keys, table, strict=True):
        if key != _END_OF_SENTENCE or not has_magic:
            parts = ngram_buckets(key.decode(errors="replace"), min_n, max_n, buckets)
            vector += subwords.take(parts, axis=0).sum(axis=0)
            vector /= len(parts) + 1
    return keys, table, Ngrams(subwords, min_n, max_n)


class _Reader:
    """Reads block by block, so that a damaged header cannot claim more memory than the file has."""

    def __init__(self, stream: IO[bytes], source: Source) -> None:
        self._stream = stream
        self._source = source
        self._block = b""
        self._at = 0

    def take(self, count: int) -> bytearray:
        self.copy(count, taken := bytearray())
        return taken

    def copy(self, count: int, onto: bytearray) -> None:
        while (end := self._at + count) > len(self._block):
            onto += memoryview(self._block)[self._at :]
            count, self._at = end - len(self._block), len(self._block)
            self._refill()
        onto += self._block[self._at : end]
        self._at = end

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def until(self, mark: bytes) -> bytes:
        while (end := self._block.find(mark, self._at)) < 0:
            if len(self._block) - self._at > _LONGEST_KEY:
                raise self.damaged()
            self._refill()
        key, self._at = self._block[self._at : end], end + 1
        return key

    def rest(self) -> bytes:
        return self._block[self._at :] + self._stream.read(_BLOCK_BYTES)

    def damaged(self) -> InputError:
        return InputError("is cut short or damaged. Fetch the file again.", self._source)

    def _refill(self) -> None:
        more = self._stream.read(_BLOCK_BYTES)
        if not more:
            raise self.damaged()
        self._block, self._at = self._block[self._at :] + more, 0
