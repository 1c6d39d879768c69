"""Lines and blocks as they were printed. Positions are in points, with the text upright."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from operator import sub
from typing import NamedTuple, Self

from onoma.formats.papers import cues

_LIST_MARK = re.compile(r"\W?\w{0,3}\W|\d{1,3}")


class Style(NamedTuple):
    size: float
    font: bytes


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.04 * one


@dataclass(slots=True)
class Line:
    """`y` is the line's middle. `boxes` are its words as a viewer shows them."""

    words: list[str]
    lefts: list[float]
    rights: list[float]
    boxes: list[list[float]]
    y: float
    size: float
    font: bytes
    page: int
    turns: int
    page_height: float

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def left(self) -> float:
        return self.lefts[0]

    @property
    def right(self) -> float:
        return self.rights[-1]

    def gaps(self) -> list[float]:
        return list(map(sub, self.lefts[1:], self.rights))

    def cell_starts(self) -> list[int]:
        """Words after a gap too wide for a space, even in a loosely justified line."""
        gaps = self.gaps()
        if not gaps or max(gaps) < 0.8 * self.size:
            return []
        if (
            len(gaps) > 1
            and max(gaps) - min(gaps) < 0.1 * self.size
            and any(map(str.islower, self.words))
        ):
            return []
        limit = min(max(0.8 * self.size, 1.8 * min(gaps)), 2.5 * self.size)
        starts = [at + 1 for at, gap in enumerate(gaps) if gap > limit]
        return starts[1:] if starts[:1] == [1] and _LIST_MARK.fullmatch(self.words[0]) else starts

    def cut(self, start: int, end: int | None = None) -> "Line":
        part = slice(start, end)
        return Line(
            self.words[part], self.lefts[part], self.rights[part], self.boxes[part],
            self.y, self.size, self.font, self.page, self.turns, self.page_height,
        )  # fmt: skip

    def absorb(self, rest: Self) -> bool:
        """Take in what goes on along this line: PDFium breaks a line at a superscript."""
        size = max(self.size, rest.size)
        gap = rest.left - self.right
        if rest.turns != self.turns or abs(rest.y - self.y) > 0.6 * size:
            return False
        if not -0.6 * size < gap < 3 * size:
            return False
        if rest.right - rest.left > self.right - self.left:
            self.y, self.size, self.font = rest.y, rest.size, rest.font
        self.words += rest.words
        self.lefts += rest.lefts
        self.rights += rest.rights
        self.boxes += rest.boxes
        return True


def rejoined(pieces: list[Line]) -> list[Line]:
    lines: list[Line] = []
    for piece in pieces:
        if not (lines and lines[-1].absorb(piece)):
            lines.append(piece)
    return lines


def main_style(lines: list[Line], prose_only: bool = False) -> Style:
    words: Counter[tuple[float, bytes]] = Counter()
    for line in lines:
        count = sum(map(str.islower, line.words)) if prose_only else len(line.words)
        words[line.size, line.font] += count
    return Style(*max(words, key=words.__getitem__))


class Block:
    """Lines of one size that stand one under another."""

    def __init__(self, line: Line) -> None:
        self.lines = [line]
        self.left, self.right = line.left, line.right

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.left, self.right = min(self.left, line.left), max(self.right, line.right)

    @property
    def top(self) -> float:
        return self.lines[0].y - self.lines[0].size / 2

    @property
    def bottom(self) -> float:
        return self.lines[-1].y + self.lines[-1].size / 2

    @cached_property
    def style(self) -> Style:
        return main_style(self.lines)

    @cached_property
    def is_table(self) -> bool:
        gaps = [len(line.cell_starts()) for line in self.lines]
        if cues.CAPTION.match(self.lines[0].text):
            gaps[0] = 0
        return sum(gaps) > 1 and sum(map(bool, gaps)) >= 0.4 * len(gaps)
