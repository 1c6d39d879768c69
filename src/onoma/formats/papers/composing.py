"""Write a PDF's paragraphs out as one text, and remember where each word stood."""

import re
from itertools import chain

import numpy as np

from onoma.document import Document
from onoma.formats.papers import cues
from onoma.formats.papers.citations import Citations
from onoma.formats.papers.hyphens import HYPHENS, Hyphenation
from onoma.formats.papers.layout import PARAGRAPH_GAP, Layout, Passage, WordBoxes
from onoma.formats.papers.paragraphs import Paragraph
from onoma.formats.papers.printed import Line, Style
from onoma.formats.papers.sections import find_zones

# A line can end inside "2010–2012", "and/or" or a web address.
_NO_SPACE_AFTER = re.compile(r"[^\s–—/][–—/]$")
_LIGATURE_ENDS = ("fi", "fl", "ff")


def compose(paragraphs: list[Paragraph], body: Style) -> Document:
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    hyphenation = Hyphenation(lines)
    title = _title(paragraphs, body)
    last_opening_page = title.lines[0].page if title else lines[0].page
    pieces: list[str] = []
    passages = []
    start = 0
    for paragraph in paragraphs:
        words = _words_and_gaps(paragraph, hyphenation)
        text = "".join(words[:-1])
        kind = "title" if paragraph is title else paragraph.kind
        opening = paragraph.lines[0].page <= last_opening_page
        passages.append(Passage(start, text, kind, opening, paragraph.is_in(body), paragraph.style))
        pieces += words
        start += len(text) + len(PARAGRAPH_GAP)
    layout = Layout(find_zones(passages, Citations(passages)), _word_boxes(pieces, lines))
    title_text = next((passage.text for passage in passages if passage.kind == "title"), None)
    return Document("".join(pieces[:-1]), extra={"title": title_text}, layout=layout)


def _title(paragraphs: list[Paragraph], body: Style) -> Paragraph | None:
    """The largest words on the first page, other than a journal's short name."""
    candidates = [
        paragraph
        for paragraph in paragraphs
        if paragraph.lines[0].page == paragraphs[0].lines[0].page
        and not paragraph.lines[0].turns
        and (paragraph.style.size > 1.1 * body.size or paragraph.kind == "heading")
        and paragraph.style.size >= body.size
        and 3 <= sum(len(line.words) for line in paragraph.lines) <= 50
        and not cues.section_named(paragraph.lines[0].text)
        and not cues.NUMBERED_HEADING.match(paragraph.lines[0].text)
    ]

    def prominence(paragraph: Paragraph) -> float:
        words = sum(len(line.words) for line in paragraph.lines)
        return paragraph.style.size * (1 + 0.04 * min(words, 8))

    return max(candidates, key=prominence, default=None)


def _words_and_gaps(paragraph: Paragraph, hyphenation: Hyphenation) -> list[str]:
    """Each word, followed by what parts it from the next."""
    pieces: list[str] = []
    for line in paragraph.lines:
        if pieces:
            pieces[-2:] = _line_end(pieces[-2], line.words[0], hyphenation)
        row = [" "] * (2 * len(line.words))
        row[::2] = line.words
        for at, gap in enumerate(line.gaps()):
            if gap < 0.08 * line.size and _is_one_word(*line.words[at : at + 2]):
                row[2 * at + 1] = ""
        if paragraph.kind == "table" or len(paragraph.lines) == 1:
            for at in line.cell_starts():
                row[2 * at - 1] = "\t"
        pieces += row
    pieces[-1] = PARAGRAPH_GAP
    return pieces


def _is_one_word(before: str, after: str) -> bool:
    """Whether words that touch were parted by a ligature or a change of font alone."""
    return (before.endswith(_LIGATURE_ENDS) and after[0].islower()) or after[0] in ".,;:)]"


def _line_end(before: str, after: str, hyphenation: Hyphenation) -> tuple[str, str]:
    if before.endswith(HYPHENS):
        return hyphenation.join(before, after)
    return before, "" if _NO_SPACE_AFTER.match(before[-2:]) else " "


def _word_boxes(pieces: list[str], lines: list[Line]) -> WordBoxes:
    lengths = np.fromiter(map(len, pieces), np.int32, len(pieces))
    ends = lengths.cumsum(dtype=np.int32)[::2].copy()
    counts = [len(line.words) for line in lines]
    corners = chain.from_iterable(chain.from_iterable(line.boxes for line in lines))
    return WordBoxes(
        starts=ends - lengths[::2],
        ends=ends,
        pages=np.array([line.page for line in lines], np.int16).repeat(counts),
        turns=np.array([line.turns for line in lines], np.int8).repeat(counts),
        lines=np.arange(len(lines), dtype=np.int32).repeat(counts),
        boxes=np.fromiter(corners, np.float32).reshape(-1, 4),
    )
