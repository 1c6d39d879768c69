"""The numbered tags that a network scores, and the moves between them that are legal."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from onoma.tags.schemes import Chunk, tags_from_chunks

ModelScheme = Literal["IO", "BIO", "BIOES"]

OUTSIDE = 0
_PREFIXES = {"IO": "I", "BIO": "BI", "BIOES": "BIES"}


class TagSet:
    def __init__(self, labels: Sequence[str], scheme: ModelScheme) -> None:
        self.labels = tuple(labels)
        self.scheme = scheme
        self.tags = ["O", *(f"{p}-{label}" for label in labels for p in _PREFIXES[scheme])]
        self._ids = {tag: index for index, tag in enumerate(self.tags)}
        # Index into `labels` for each tag, and -1 for O.
        self.label_of = (np.arange(len(self.tags)) - 1) // len(_PREFIXES[scheme])

        inner = np.array([tag[0] in "IE" for tag in self.tags])
        unfinished = np.array([tag[0] in "BI" for tag in self.tags])
        same_label = self.label_of[:, None] == self.label_of
        self._continues = unfinished[:, None] & inner & same_label
        may_open = ~inner | (scheme == "IO")
        may_close = ~unfinished | (scheme != "BIOES")
        # legal[a, b]: tag b may follow tag a. A sentence starts after an O and ends before one.
        self.legal: NDArray[np.bool_] = self._continues | (may_close[:, None] & may_open)

    def __len__(self) -> int:
        return len(self.tags)

    def encode(self, chunks: Iterable[Chunk], length: int) -> list[int]:
        return [self._ids[tag] for tag in tags_from_chunks(chunks, length, self.scheme)]

    def spans(
        self, path: NDArray[np.intp], sentence_starts: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Start and end tokens of the chunks in many sentences' paths, laid end to end."""
        joined = np.zeros(len(path) + 1, dtype=bool)
        joined[1:-1] = self._continues[path[:-1], path[1:]]
        joined[sentence_starts] = False
        inside = path != OUTSIDE
        return (inside & ~joined[:-1]).nonzero()[0], (inside & ~joined[1:]).nonzero()[0] + 1
