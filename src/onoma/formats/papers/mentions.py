"""Give each mention what a reader needs to check it: sentence, section, page and boxes."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import Any

from onoma.document import Document, Entity, Span
from onoma.formats.languages import document_language
from onoma.formats.papers.layout import Layout
from onoma.formats.papers.plain_text import plain_text_zones
from onoma.text.tokens import given_tokens, tokenise

# A row of a table or a list can be one endless sentence.
_MAX_CONTEXT = 300


def locate_mentions(document: Document) -> Document:
    """Add to each entity's `extra`. A document with no layout gets sections where evident."""
    if not document.entities:
        return document
    layout = document.layout or Layout(plain_text_zones(document.text))
    starts, ends = _sentence_edges(document)
    entities = []
    for entity in document.entities:
        start, end = _sentence_around(entity, starts, ends, document.text)
        found = {"sentence": document.text[start:end], "sentence_start": start}
        position = _position(entity, layout)
        # A record that was read back has no layout, and knows better than a guess from its text.
        if document.layout is None and "section" in entity.extra:
            position = {}
        entities.append(replace(entity, extra={**entity.extra, **position, **found}))
    return replace(document, entities=tuple(entities))


def _position(entity: Entity, layout: Layout) -> dict[str, Any]:
    zone = layout.zone_at(entity.start)
    found: dict[str, Any] = {"section": zone.section, "heading": zone.heading, "part": zone.part}
    if layout.words and (boxes := layout.words.around(entity.start, entity.end)):
        pages = sorted({box["page"] for box in boxes})
        found |= {"page": pages[0], "pages": pages, "boxes": boxes}
    return {key: value for key, value in found.items() if value is not None}


def _sentence_edges(document: Document) -> tuple[list[int], list[int]]:
    if document.sentences:
        tokens = given_tokens([document])
    else:
        tokens = tokenise([document.text], document_language(document) or "en")
    bounds = tokens.sentence_bounds
    return tokens.starts[bounds[:-1]].tolist(), tokens.ends[bounds[1:] - 1].tolist()


def _sentence_around(entity: Entity, starts: list[int], ends: list[int], text: str) -> Span:
    first, last = bisect_right(starts, entity.start) - 1, bisect_left(ends, entity.end)
    start = starts[first] if first >= 0 else entity.start
    end = ends[last] if last < len(ends) else entity.end
    if entity.start - start > _MAX_CONTEXT:
        start = entity.start - _MAX_CONTEXT
        start = text.find(" ", start, entity.start) + 1 or start
    if end - entity.end > _MAX_CONTEXT:
        end = max(text.rfind(" ", entity.end, entity.end + _MAX_CONTEXT), entity.end)
    return start, end
