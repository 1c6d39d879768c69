"""Cut blocks into paragraphs, and tell prose from headings, captions and tables."""

import re
from dataclasses import dataclass
from itertools import pairwise

from onoma.formats.papers import cues
from onoma.formats.papers.hyphens import HYPHENS
from onoma.formats.papers.layout import BACK_MATTER
from onoma.formats.papers.printed import Block, Line, Style, main_style, same_size

_FULL_STOP = re.compile(r"[.!?:][\"'”’)\]]{0,2}(?: ?\[?\d[\d,–-]{0,20}\]?)?$")
_BULLETS = frozenset("•◦▪‣●")
_DECIMAL = re.compile(r"\d[.:]\d+$")


@dataclass(slots=True)
class Paragraph:
    """`kind` is prose, heading, caption or table. `block` holds the last line."""

    lines: list[Line]
    block: Block
    style: Style
    kind: str = "prose"

    def is_in(self, style: Style) -> bool:
        return same_size(self.style.size, style.size) and style.font in (
            self.style.font,
            self.block.style.font,
        )


def ends_sentence(line: Line) -> bool:
    end = " ".join(line.words[-2:])[-40:]
    return _FULL_STOP.search(end) is not None and not _DECIMAL.search(end)


def is_list_item(line: Line) -> bool:
    return line.words[0] in _BULLETS


def room_after(line: Line, block: Block, following: Line) -> float:
    """The share of the block's width that would be left, had the next word stayed on this line."""
    word = following.rights[0] - following.left
    return (block.right - line.right - word - line.size) / max(block.right - block.left, 1)


def paragraphs_of(block: Block, body: Style) -> list[Paragraph]:
    lines = block.lines
    cuts = [at for at in range(1, len(lines)) if _begins_paragraph(block, at, body)]
    paragraphs = []
    for start, end in pairwise([0, *cuts, len(lines)]):
        paragraph = Paragraph(lines[start:end], block, main_style(lines[start:end]))
        paragraph.kind = _kind(paragraph, body)
        paragraphs.append(paragraph)
    return paragraphs


def _begins_paragraph(block: Block, at: int, body: Style) -> bool:
    last, line = block.lines[at - 1 : at + 1]
    if block.is_table:
        return bool(last.cell_starts() or line.cell_starts())
    if is_list_item(line):
        return True
    if last.words[-1].endswith(HYPHENS) or (line.words[0][0].islower() and not ends_sentence(last)):
        return False
    room = room_after(last, block, line)
    label = cues.run_in_heading(line.text)
    if label and room > 0 and line.text[len(label[1]) :].startswith(":"):
        return True
    if ends_sentence(last):
        shifted = abs(line.left - last.left) > 0.6 * line.size and at > 1
        if room > 0 or shifted:
            return True
        return bool(
            (label and label[0] in BACK_MATTER)
            or cues.section_named(line.text)
            or cues.IMPRINT.match(line.text)
        )
    if last.size > 1.15 * body.size and line.font == last.font:
        return False
    if room > 0.3 or (room > 0 and last.font != line.font and at == 1 and "," not in last.text):
        return not last.words[-1].endswith(",")
    return bool(cues.IMPRINT.match(line.text) or (at == 1 and cues.section_named(last.text)))


def _kind(paragraph: Paragraph, body: Style) -> str:
    first, last = paragraph.lines[0], paragraph.lines[-1]
    text = first.text
    if len(paragraph.lines) == 1 and len(first.cell_starts()) < 2 and cues.section_named(text):
        return "heading"
    if first is paragraph.block.lines[0] and cues.CAPTION.match(text):
        return "caption"
    numbered = cues.NUMBERED_HEADING.match(text)
    if paragraph.block.is_table and not (numbered and len(first.cell_starts()) <= 1):
        return "table"
    stands_out = not same_size(paragraph.style.size, body.size) or paragraph.style.font != body.font
    if (
        len(paragraph.lines) <= 3
        and sum(len(line.words) for line in paragraph.lines) <= 18
        and paragraph.style.size > 0.85 * body.size
        and (numbered or (stands_out and text[0].isupper()))
        and len(text) > 3
        and not text.lower().startswith(("keywords", "key words"))
        and last.words[-1][-1] not in ".,;"
    ):
        return "heading"
    return "prose"
