"""A page's characters, one for each of PDFium's indexes, with detached accents put back."""

import ctypes
import re
import unicodedata
from collections import deque
from functools import lru_cache, partial
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

Boxes = NDArray[np.float32]
_FontName = ctypes.c_char * 128

# PDFium's mark for a hyphen at the end of a line, after which it puts no line break.
LINE_HYPHEN = "\ufffe"
# Holds the index of a character that was merged into another.
FILLER = "\x00"

_ACCENTS = dict(
    zip(
        "´ˊ`ˋˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0301\u0301\u0300\u0300\u0302\u0302\u0303\u0303\u0304\u0304"
        "\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_DOTLESS = {"ı": "i", "ȷ": "j"}
# TeX's accents can come out at the end of their line.
_ACCENT_REACH = (3, 120)
_MAX_ACCENTS = 500
_SUBSET_TAG = re.compile(rb"^[A-Z]{6}\+|\+[0-9a-f]{2}$")
# After a name, or after a year and its full stop, where it would read as a decimal.
_NOTE_MARK = re.compile(r"([A-Z][a-zß-ÿ]{2,30}?|\d{4}\.)(?:[0-9]|[a-h]\b)")
# A symbol font of the Advent typesetting system, which gives its signs the codes of other ones.
_SIGN_FONT = b"AdvP7DA6"
_SIGNS = {"2": "−", "5": "=", "9": "′", ",": "<", ".": ">", "$": "≥"}
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")

# Takes a plain address, so that a page's boxes are written straight into one array. It keeps
# the interpreter's lock, since handing that over takes as long as the call.
_loose_box = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(
    ctypes.cast(pdfium.FPDFText_GetLooseCharBox, ctypes.c_void_p).value or 0
)


def character_boxes(text_page: Any) -> Boxes:
    """Left, top, right and bottom of each character in the PDF's own space, where y points up."""
    boxes = np.zeros((max(pdfium.FPDFText_CountChars(text_page), 0), 4), dtype=np.float32)
    rows = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, 4 * boxes.itemsize)
    handle = ctypes.cast(text_page, ctypes.c_void_p).value
    deque(map(_loose_box, repeat(handle), range(len(boxes)), rows), maxlen=0)
    return boxes


def page_characters(text_page: Any, boxes: Boxes) -> str:
    count = len(boxes)
    units = np.zeros(2 * count + 1, dtype=np.uint16)
    buffer = units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
    if pdfium.FPDFText_GetText(text_page, 0, count, buffer) == count + 1:
        codes = units[:count].astype("<u4")
    else:
        # The text at one go leaves some characters out, so its offsets are not the indexes.
        codes = np.fromiter(
            map(partial(pdfium.FPDFText_GetUnicode, text_page), range(count)), "<u4"
        )
        codes[codes == 2] = ord(LINE_HYPHEN)
    text = codes.tobytes().decode("utf-32-le", "surrogatepass")
    return _attach_accents(text_page, _restore_signs(text_page, text), boxes)


def font_at(text_page: Any, index: int) -> bytes:
    name = _FontName()
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    return _without_subset_tag(name.value)


@lru_cache(maxsize=256)
def _without_subset_tag(font: bytes) -> bytes:
    return _SUBSET_TAG.sub(b"", font)


def hidden_gaps(text: str, boxes: Boxes) -> list[int]:
    """Where a word ends though PDFium saw no space: at a tight one, or at a raised note mark."""
    left, top, right, bottom = boxes.T
    height = np.maximum(top - bottom, 0.1)
    characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<U1")
    in_word = np.strings.isalnum(characters)
    gaps = np.where(in_word[1:] & in_word[:-1], (left[1:] - right[:-1]) / height[1:], 0).clip(0)
    # Spaced-out letters have gaps all along.
    around = np.pad(gaps, 1)
    excess = gaps - np.maximum(around[2:], around[:-2])
    lower, digit = np.strings.islower(characters), np.strings.isdigit(characters)
    likely_end = (digit[1:] != digit[:-1]) | (lower[:-1] & ~lower[1:])
    found = (excess > np.where(likely_end, 0.055, 0.1)).nonzero()[0] + 1
    # Too many gaps mean that the font's widths are wrong.
    cuts = set(found.tolist() if len(found) <= 2 + len(text) / 100 else [])
    for at in (match.end(1) for match in _NOTE_MARK.finditer(text)):
        if bottom[at] - bottom[at - 1] > 0.2 * height[at - 1] and height[at] < 0.9 * height[at - 1]:
            cuts.add(at)
    return sorted(cuts)


def _restore_signs(text_page: Any, text: str) -> str:
    """Or else a latitude of −1.4 would read 21.4."""
    if not font_at(text_page, len(text) // 2).startswith(b"Adv"):
        return text
    return _SIGN.sub(
        lambda at: _SIGNS[at[0]] if font_at(text_page, at.start()) == _SIGN_FONT else at[0], text
    )


def _attach_accents(text_page: Any, text: str, boxes: Boxes) -> str:
    accents = [match.start() for match in _ACCENT.finditer(text)][:_MAX_ACCENTS]
    if not accents:
        return text
    characters = list(text)
    for at in accents:
        base = _letter_under(text_page, text, boxes, at)
        if base is None:
            continue
        letter = _DOTLESS.get(characters[base], characters[base])
        composed = unicodedata.normalize("NFC", letter + _ACCENTS[text[at]])
        if len(composed) == 1:
            characters[base], characters[at] = composed, FILLER
            _close_gap(characters, boxes, at)
    return "".join(characters)


def _letter_under(text_page: Any, text: str, boxes: Boxes, accent: int) -> int | None:
    sides = [ctypes.c_double() for _ in range(4)]
    pdfium.FPDFText_GetCharBox(text_page, accent, *sides)
    left, right, bottom, top = (side.value for side in sides)
    x, y = (left + right) / 2, (bottom + top) / 2
    for reach in _ACCENT_REACH:
        nearby = range(max(accent - reach, 0), min(accent + 4, len(text)))
        letters = [at for at in nearby if text[at].isalpha() and text[at] not in _ACCENTS]
        lefts, tops, rights, bottoms = boxes[letters].T
        slack = 0.3 * (tops - bottoms)
        under = (lefts < x) & (x < rights) & (bottoms - slack < y) & (y < tops + slack)
        if under.any():
            distance = abs(lefts + rights - 2 * x) + abs(tops + bottoms - 2 * y) / 4
            return letters[int(np.where(under, distance, np.inf).argmin())]
    return None


def _close_gap(characters: list[str], boxes: Boxes, accent: int) -> None:
    """Remove the spaces that PDFium saw in the jumps to an accent and back."""
    before = after = accent
    while before > max(accent - 4, 0) and characters[before] in f" \r\n{FILLER}":
        before -= 1
    while after < min(accent + 4, len(characters) - 1) and characters[after] in f" \r\n{FILLER}":
        after += 1
    (_, top, right, bottom), (left, next_top, _, _) = boxes[[before, after]]
    height = top - bottom
    if -0.3 * height < left - right < 0.1 * height and abs(top - next_top) < height / 2:
        characters[before + 1 : after] = FILLER * (after - before - 1)
