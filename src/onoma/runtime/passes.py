"""How much text is worked on at once, so that memory stays flat and calls stay few."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from onoma.document import Document

CHARACTERS_A_PASS = 250_000
# What a document costs besides its text, so that empty ones fill a pass too.
_CHARACTERS_A_DOCUMENT = 40

Text = TypeVar("Text", bound=str | Document)


def passes(texts: Iterable[Text], first: int = CHARACTERS_A_PASS) -> Iterator[list[Text]]:
    """Group texts in order. Groups double from size `first`, so that a stream answers early."""
    group: list[Text] = []
    size, room = 0, first
    for text in texts:
        group.append(text)
        size += len(text if isinstance(text, str) else text.text) + _CHARACTERS_A_DOCUMENT
        if size >= room:
            yield group
            group, size, room = [], 0, min(2 * room, CHARACTERS_A_PASS)
    if group:
        yield group


def parts(document: Document) -> Iterator[tuple[int, Document]]:
    """A document in parts of at most about one pass, each with its offset in the whole."""
    text = document.text
    if len(text) <= CHARACTERS_A_PASS:
        yield 0, document
    elif document.sentences is not None:
        sentences = [sentence for sentence in document.sentences if sentence]
        first = 0
        for end, sentence in enumerate(sentences, 1):
            if (
                end == len(sentences)
                or sentence[-1][1] - sentences[first][0][0] > CHARACTERS_A_PASS
            ):
                yield 0, replace(document, sentences=tuple(sentences[first:end]))
                first = end
    else:
        start = 0
        while start < len(text):
            end = _safest_cut(text, start + CHARACTERS_A_PASS)
            yield start, Document(text[start:end])
            start = end


def _safest_cut(text: str, latest: int) -> int:
    if latest >= len(text):
        return len(text)
    for gap in ("\n\n", "\r\n\r\n", ".\n", ".\r\n", ". ", "\n", " "):
        if (at := text.rfind(gap, latest - CHARACTERS_A_PASS // 5, latest)) >= 0:
            return at + len(gap)
    return latest
