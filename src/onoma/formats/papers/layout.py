"""Where a paper's text stood: its sections and, for a PDF, the box of every word."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BACK_MATTER = frozenset({"front", "affiliations", "acknowledgements", "references"})
PARAGRAPH_GAP = "\n\n"

_SIDES = ("left", "top", "right", "bottom")


class Passage(NamedTuple):
    """A paragraph of a PDF, or a line of plain text.

    kind: title, prose, heading, caption or table.
    opening: whether it lies where authors, addresses and the imprint are printed.
    in_body_type: whether it is set like the paper's main text, if that is known.
    style: its size and font, if they are known.
    """

    start: int
    text: str
    kind: str
    opening: bool
    in_body_type: bool | None = None
    style: tuple[float, bytes] | None = None


class Zone(NamedTuple):
    """What the text is, from `start` to the next zone. `part` is None in prose."""

    start: int
    section: str | None
    heading: str | None = None
    part: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class WordBoxes:
    """One row a word, in the order of the text. `turns` are its quarter turns anticlockwise."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    pages: NDArray[np.int16]
    turns: NDArray[np.int8]
    lines: NDArray[np.int32]
    boxes: NDArray[np.float32]

    def around(self, start: int, end: int) -> list[dict[str, float]]:
        """A box for each printed line that the span touches."""
        first = int(self.ends.searchsorted(np.int32(start), side="right"))
        last = int(self.starts.searchsorted(np.int32(end)))
        by_line: dict[tuple[int, int], list[float]] = {}
        for word in range(first, last):
            box = self._share_of(word, start, end)
            whole = by_line.setdefault((int(self.pages[word]), int(self.lines[word])), box)
            whole[:] = *map(min, whole[:2], box[:2]), *map(max, whole[2:], box[2:])
        return [
            {"page": page, **{side: round(at, 1) for side, at in zip(_SIDES, box, strict=True)}}
            for (page, _), box in by_line.items()
        ]

    def _share_of(self, word: int, start: int, end: int) -> list[float]:
        """Cut a word's box down to the span, as if its characters were equally wide."""
        box: list[float] = self.boxes[word].tolist()
        word_start, word_end = int(self.starts[word]), int(self.ends[word])
        head, tail = ((0, 2), (3, 1), (2, 0), (1, 3))[self.turns[word]]
        step = (box[tail] - box[head]) / (word_end - word_start)
        box[head] += step * max(start - word_start, 0)
        box[tail] -= step * max(word_end - end, 0)
        return box


@dataclass(frozen=True, slots=True)
class Layout:
    zones: tuple[Zone, ...]
    words: WordBoxes | None = None

    def zone_at(self, offset: int) -> Zone:
        after = bisect_right(self.zones, offset, key=lambda zone: zone.start)
        return self.zones[after - 1] if after else Zone(0, None)


def merge_zones(zones: Iterable[Zone]) -> tuple[Zone, ...]:
    merged: list[Zone] = []
    for zone in zones:
        if not merged or merged[-1][1:] != zone[1:]:
            merged.append(zone)
    return tuple(merged)
