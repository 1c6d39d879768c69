"""A PDF page as lines of words, in the order in which they were drawn."""

import math
import re
import unicodedata
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from onoma.formats.papers.characters import (
    FILLER,
    LINE_HYPHEN,
    character_boxes,
    font_at,
    hidden_gaps,
    page_characters,
)
from onoma.formats.papers.printed import Line, rejoined

_WORD = re.compile(rf"([^\s{LINE_HYPHEN}{FILLER}][^\s{LINE_HYPHEN}]*+{LINE_HYPHEN}?)")
_REPAIRS = str.maketrans(
    dict.fromkeys(map(chr, [*range(10), *range(11, 32), *range(127, 160)]))
    | dict.fromkeys("\u200b\ufeff\uffff")
    | dict.fromkeys(LINE_HYPHEN + "\u2010\u2011", "-")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_UNUSUAL = re.compile(f"[{re.escape(''.join(map(chr, _REPAIRS)))}]")
_INNER_SOFT_HYPHEN = re.compile("\u00ad(?=[^\n])")

# Size in points, angle in quarter turns, and font.
_Style = tuple[float, float, bytes]


@dataclass(frozen=True, slots=True)
class _View:
    """The page as a viewer shows it: cropped, turned, and measured from the top left."""

    crop: tuple[float, float, float, float]
    turns: int

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        return (top - bottom, right - left) if self.turns % 2 else (right - left, top - bottom)

    def show(self, boxes: NDArray[np.float32]) -> NDArray[np.float32]:
        left, bottom, right, top = self.crop
        upright = (boxes - (left, top, left, top)) * (1, -1, 1, -1)
        return _turn(upright.astype(np.float32), self.turns, right - left, top - bottom)


def _turn(boxes: NDArray[np.float32], turns: int, width: float, height: float) -> NDArray[Any]:
    """Boxes after their page is turned clockwise."""
    for _ in range(turns):
        left, top, right, bottom = boxes.T
        boxes = np.stack([height - bottom, left, height - top, right], axis=1)
        width, height = height, width
    return boxes


def page_lines(page: Any, number: int) -> list[Line]:
    text_page = page.get_textpage()
    view = _View(page.get_bbox(), page.get_rotation() // 90)
    words, starts, boxes, cuts = _page_words(text_page.raw, view)
    lines: list[Line] = []
    frames: dict[int, list[list[float]]] = {}
    shown_boxes, lengths = boxes.tolist(), list(map(len, words))
    middles = [start + (length - 1) // 2 for start, length in zip(starts, lengths, strict=True)]
    style = None
    waiting = list(pairwise(cuts))[::-1]
    while waiting:
        first, last = waiting.pop()
        by_length = sorted(range(first, last), key=lengths.__getitem__, reverse=True)
        sample, style = _usual_style(text_page.raw, [middles[at] for at in by_length[:5]], style)
        size, angle, font = style
        turns = (round(angle) - view.turns) % 4
        if turns not in frames:
            frames[turns] = _turn(boxes, turns, *view.size).T.tolist()
        lefts, tops, rights, bottoms = frames[turns]
        if len(rows := _rows(tops, bottoms, lefts, first, last)) > 1:
            waiting += rows[::-1]
        # Large text at a slant is a watermark.
        elif size < 20 or abs(angle - round(angle)) < 0.1:
            y = (tops[by_length[sample]] + bottoms[by_length[sample]]) / 2
            row = slice(first, last)
            line = Line(
                words[row], lefts[row], rights[row], shown_boxes[row],
                y, size, font, number, turns, view.size[1 - turns % 2],
            )  # fmt: skip
            lines.append(line)
    return rejoined(lines)


def _page_words(
    text_page: Any, view: _View
) -> tuple[list[str], list[int], NDArray[np.float32], list[int]]:
    """The visible words, their indexes and boxes, and the words at which PDFium's lines begin."""
    characters = character_boxes(text_page)
    text = page_characters(text_page, characters) if len(characters) else ""
    gaps = hidden_gaps(text, characters)
    parts = _WORD.split(" ".join(text[a:b] for a, b in pairwise([0, *gaps, len(text)])))
    if len(parts) == 1:
        return [], [], np.zeros((0, 4), np.float32), []
    words = parts[1::2]
    starts = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum()[:-1:2]
    starts -= np.searchsorted(np.add(gaps, range(len(gaps))), starts)
    lasts = starts + [len(word.rstrip(FILLER)) - 1 for word in words]
    heads, tails = view.show(characters[starts]), view.show(characters[lasts])
    boxes = np.hstack([np.minimum(heads, tails)[:, :2], np.maximum(heads, tails)[:, 2:]])
    around = zip(parts[:-1:2], ["", *words], strict=False)
    breaks = np.array(["\n" in gap or before[-1:] == LINE_HYPHEN for gap, before in around])
    # Words of one line share a row or, if it is turned, a column.
    breaks[1:] |= ((boxes[1:, :2] > boxes[:-1, 2:]) | (boxes[1:, 2:] < boxes[:-1, :2])).all(axis=1)
    lines = breaks.cumsum()
    words = _repaired(words)
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    shown = ((middles >= 0) & (middles <= view.size)).all(axis=1)
    shown &= np.fromiter(map(bool, words), bool, len(words))
    cuts = np.diff(lines[shown], prepend=-1, append=len(parts)).nonzero()[0].tolist()
    return list(compress(words, shown.tolist())), starts[shown].tolist(), boxes[shown], cuts


def _rows(
    tops: list[float], bottoms: list[float], lefts: list[float], first: int, last: int
) -> list[tuple[int, int]]:
    """PDFium misses some line breaks, above all in turned text."""
    cuts = [
        at
        for at in range(first + 1, last)
        if tops[at] >= bottoms[at - 1]
        or bottoms[at] <= tops[at - 1]
        or lefts[at] < lefts[at - 1] - 10
    ]
    return list(pairwise([first, *cuts, last]))


def _repaired(words: list[str]) -> list[str]:
    text = "\n".join(words)
    text = _UNUSUAL.sub(lambda match: match[0].translate(_REPAIRS), text)
    # PDFium hands out a character beyond U+FFFF as two.
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    return unicodedata.normalize("NFC", _INNER_SOFT_HYPHEN.sub("", text)).split("\n")


def _usual_style(text_page: Any, samples: list[int], last: _Style | None) -> tuple[int, _Style]:
    """The commonest style and its first sample. One sample does if it matches the last line."""
    styles = [_style(text_page, samples[0])]
    if styles[0] != last:
        styles += [_style(text_page, index) for index in samples[1:]]
    usual = max(styles, key=styles.count)
    return styles.index(usual), usual


def _style(text_page: Any, index: int) -> _Style:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
    angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    return max(round(size, 1), 1.0), angle, font_at(text_page, index)
