"""A page's characters, one for each of PDFium's indexes, with detached accents put back."""

import ctypes
import re
import unicodedata
from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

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
_JOINT = re.compile(r"[0-9][A-Za-z]|[a-z][A-Z]")
_NOTE_MARK = re.compile(r"([A-Z][a-zß-ÿ]{2,30}?)(?:[0-9]|[a-h]\b)")
# A symbol font of the Advent typesetting system, which gives its signs the codes of other ones.
_SIGN_FONT = b"AdvP7DA6"
_SIGNS = {"2": "−", "5": "=", "9": "′", ",": "<", ".": ">", "$": "≥"}
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")

# Takes a plain address, so that a page's boxes are written straight into one array.
_loose_box = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(
    ctypes.cast(pdfium.FPDFText_GetLooseCharBox, ctypes.c_void_p).value or 0
)


def character_boxes(text_page: Any, indexes: Sequence[int]) -> NDArray[np.float32]:
    """Left, top, right and bottom in the PDF's own space, where y points up."""
    boxes = np.zeros((len(indexes), 4), dtype=np.float32)
    rows = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, 4 * boxes.itemsize)
    handle = ctypes.cast(text_page, ctypes.c_void_p).value
    deque(map(_loose_box, repeat(handle), indexes, rows), maxlen=0)
    return boxes


def page_characters(text_page: Any) -> str:
    count = pdfium.FPDFText_CountChars(text_page)
    if count <= 0:
        return ""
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
    return _attach_accents(text_page, _restore_signs(text_page, text))


def font_at(text_page: Any, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    return _SUBSET_TAG.sub(b"", name.value)


def hidden_gaps(text_page: Any, text: str) -> list[int]:
    """Where a word ends though PDFium saw no space: at a thin one, or before a raised note mark."""
    joints = [match.end() - 1 for match in _JOINT.finditer(text)]
    marks = [match.end(1) for match in _NOTE_MARK.finditer(text)]
    after = np.array(joints + marks, dtype=np.intp)
    _, top, right, bottom = character_boxes(text_page, (after - 1).tolist()).T
    left, next_top, _, next_bottom = character_boxes(text_page, after.tolist()).T
    height = top - bottom
    apart = left - right > 0.08 * height
    raised = (next_bottom - bottom > 0.2 * height) & (next_top - next_bottom < 0.9 * height)
    return sorted(set(after[np.where(np.arange(len(after)) < len(joints), apart, raised)].tolist()))


def _restore_signs(text_page: Any, text: str) -> str:
    """Or else a latitude of −1.4 would read 21.4."""
    if not font_at(text_page, len(text) // 2).startswith(b"Adv"):
        return text
    return _SIGN.sub(
        lambda at: _SIGNS[at[0]] if font_at(text_page, at.start()) == _SIGN_FONT else at[0], text
    )


def _attach_accents(text_page: Any, text: str) -> str:
    accents = [match.start() for match in _ACCENT.finditer(text)][:_MAX_ACCENTS]
    if not accents:
        return text
    characters = list(text)
    for at in accents:
        base = _letter_under(text_page, text, at)
        if base is None:
            continue
        letter = _DOTLESS.get(characters[base], characters[base])
        composed = unicodedata.normalize("NFC", letter + _ACCENTS[text[at]])
        if len(composed) == 1:
            characters[base], characters[at] = composed, FILLER
            _close_gap(text_page, characters, at)
    return "".join(characters)


def _letter_under(text_page: Any, text: str, accent: int) -> int | None:
    sides = [ctypes.c_double() for _ in range(4)]
    pdfium.FPDFText_GetCharBox(text_page, accent, *sides)
    left, right, bottom, top = (side.value for side in sides)
    x, y = (left + right) / 2, (bottom + top) / 2
    for reach in _ACCENT_REACH:
        nearby = range(max(accent - reach, 0), min(accent + 4, len(text)))
        letters = [at for at in nearby if text[at].isalpha() and text[at] not in _ACCENTS]
        lefts, tops, rights, bottoms = character_boxes(text_page, letters).T
        slack = 0.3 * (tops - bottoms)
        under = (lefts < x) & (x < rights) & (bottoms - slack < y) & (y < tops + slack)
        if under.any():
            distance = abs(lefts + rights - 2 * x) + abs(tops + bottoms - 2 * y) / 4
            return letters[int(np.where(under, distance, np.inf).argmin())]
    return None


def _close_gap(text_page: Any, characters: list[str], accent: int) -> None:
    """Remove the spaces that PDFium saw in the jumps to an accent and back."""
    before = after = accent
    while before > max(accent - 4, 0) and characters[before] in f" \r\n{FILLER}":
        before -= 1
    while after < min(accent + 4, len(characters) - 1) and characters[after] in f" \r\n{FILLER}":
        after += 1
    (_, top, right, bottom), (left, next_top, _, _) = character_boxes(text_page, [before, after])
    height = top - bottom
    if -0.3 * height < left - right < 0.1 * height and abs(top - next_top) < height / 2:
        characters[before + 1 : after] = FILLER * (after - before - 1)
