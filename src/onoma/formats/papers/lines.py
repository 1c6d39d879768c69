"""A PDF page as lines of words, in the order in which they were drawn."""

import ctypes
import math
import re
import unicodedata
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from onoma.formats.papers.characters import FILLER, LINE_HYPHEN, character_boxes, page_characters
from onoma.formats.papers.printed import Line

_WORD = re.compile(rf"([^\s{LINE_HYPHEN}{FILLER}][^\s{LINE_HYPHEN}]*+{LINE_HYPHEN}?)")
_REPAIRS = str.maketrans(
    dict.fromkeys(map(chr, [*range(10), *range(11, 32), *range(127, 160)]))
    | dict.fromkeys("\u200b\ufeff\uffff")
    | dict.fromkeys(LINE_HYPHEN + "\u2010\u2011", "-")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_UNUSUAL = re.compile(f"[{re.escape(''.join(map(chr, _REPAIRS)))}]")
_SUBSET_TAG = re.compile(rb"^[A-Z]{6}\+|\+[0-9a-f]{2}$")
_INNER_SOFT_HYPHEN = re.compile("\u00ad(?=[^\n])")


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
    handle = text_page.raw
    text = page_characters(handle)
    parts = _WORD.split(text)
    if len(parts) == 1:
        return []
    edges = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum()
    starts, ends = edges[:-1:2], edges[1::2]
    lasts = [end - 1 for end in ends.tolist()]
    if FILLER in text:
        pairs = zip(starts.tolist(), parts[1::2], strict=True)
        lasts = [start + len(word.rstrip(FILLER)) - 1 for start, word in pairs]
    view = _View(page.get_bbox(), page.get_rotation() // 90)
    heads = view.show(character_boxes(handle, starts.tolist()))
    tails = view.show(character_boxes(handle, lasts))
    boxes = np.hstack([np.minimum(heads, tails)[:, :2], np.maximum(heads, tails)[:, 2:]])
    words = _repaired(parts[1::2])
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    shown = ((middles >= 0) & (middles <= view.size)).all(axis=1)
    shown &= np.fromiter(map(bool, words), bool, len(words))
    printed_line = np.cumsum([_breaks_line(parts, at) for at in range(1, len(parts), 2)])
    words = list(compress(words, shown.tolist()))
    boxes, starts, ends = boxes[shown], starts[shown], ends[shown]
    cuts = np.diff(printed_line[shown], prepend=-1, append=len(parts)).nonzero()[0].tolist()

    lines: list[Line] = []
    frames: dict[int, list[list[float]]] = {}
    shown_boxes, lengths = boxes.tolist(), (ends - starts).tolist()
    for first, last in pairwise(cuts):
        longest = max(range(first, last), key=lengths.__getitem__)
        size, angle, font = _style(handle, int(starts[longest] + ends[longest]) // 2)
        # Text at a slant is a watermark, unless it is one of a chart's small labels.
        if size > 20 and abs(angle - round(angle)) > 0.1:
            continue
        turns = (round(angle) - view.turns) % 4
        if turns not in frames:
            frames[turns] = _turn(boxes, turns, *view.size).T.tolist()
        lefts, tops, rights, bottoms = frames[turns]
        for a, b in _rows(tops, bottoms, lefts, first, last):
            typical = longest if a <= longest < b else a
            y = (tops[typical] + bottoms[typical]) / 2
            height = view.size[1 - turns % 2]
            line = Line(
                words[a:b], lefts[a:b], rights[a:b], shown_boxes[a:b],
                y, size, font, number, turns, height,
            )  # fmt: skip
            if not (lines and lines[-1].absorb(line)):
                lines.append(line)
    return lines


def _breaks_line(parts: list[str], word: int) -> bool:
    return "\n" in parts[word - 1] or parts[word - 2][-1:] == LINE_HYPHEN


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


def _style(text_page: Any, index: int) -> tuple[float, float, bytes]:
    """A character's size in points, its angle in quarter turns, and its font."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    return max(round(size, 1), 1.0), angle, _SUBSET_TAG.sub(b"", name.value)
