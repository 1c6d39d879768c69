"""Text with its entities marked, for a terminal, a notebook or a page."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import IO
from zlib import crc32

from onoma.document import Document, Entity
from onoma.formats.offsets import in_order

# Each colour as a terminal code and as a background that black text is legible on.
_COLOURS = (
    (34, "#bfdbfe"),
    (32, "#bbf7d0"),
    (33, "#fde68a"),
    (35, "#e9d5ff"),
    (36, "#a5f3fc"),
    (31, "#fecaca"),
)
_USUAL = {"PER": 0, "LOC": 1, "ORG": 2, "MISC": 3}
# A text's own control characters could drive the terminal.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LINE_END = re.compile("\r\n?|\f")
_PAGE = """<!doctype html>
<html><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Named entities</title>
<style>
:root { color-scheme: light dark }
body { font: 16px system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
section { padding: .8rem 0; border-top: 1px solid #8884 }
h2 { font-size: .8rem; font-weight: 600; opacity: .65; margin: 0 0 .3rem }
</style></head><body><h1>Named entities</h1>
"""


def terminal_text(document: Document) -> str:
    """`[Oslo LOC]` in colour, which still reads where colours are stripped."""
    parts = []
    for text, entities in _pieces(document):
        if entities:
            labels = _printable(" ".join(_caption(entity) for entity in entities))
            code = _colour(entities[0].label)[0]
            text = f"\x1b[{code}m[\x1b[1m{text}\x1b[22m {labels}]\x1b[0m"
        parts.append(text)
    return "".join(parts)


def html_fragment(document: Document) -> str:
    """One element with inline styles, so that it needs nothing from the page around it."""
    parts = [
        '<div class="onoma" style="white-space:pre-wrap;overflow-wrap:anywhere;line-height:1.9">'
    ]
    for text, entities in _pieces(document):
        if not entities:
            parts.append(escape(text))
            continue
        title = escape(_printable("; ".join(map(_details, entities))))
        labels = escape(_printable(" ".join(entity.label for entity in entities)))
        parts.append(
            f'<mark title="{title}" style="background:{_colour(entities[0].label)[1]};color:#111;'
            f'padding:.1em .3em;border-radius:.3em">{escape(text)}<small style="font-size:.65em;'
            f'font-weight:700;margin-left:.5em;user-select:none">{labels}</small></mark>'
        )
    return "".join(parts) + "</div>"


def write_html(documents: Iterable[Document], stream: IO[bytes]) -> None:
    stream.write(_PAGE.encode())
    for document in documents:
        heading = "" if document.id is None else f"<h2>{escape(_printable(str(document.id)))}</h2>"
        stream.write(f"<section>{heading}{html_fragment(document)}</section>\n".encode())
    stream.write(b"</body></html>\n")


def _pieces(document: Document) -> Iterator[tuple[str, list[Entity]]]:
    """Runs of text, each with the entities that it holds. Overlapping ones share a run."""
    text, start, end = document.text, 0, 0
    group: list[Entity] = []
    for entity in in_order(document.entities):
        if entity.start >= end:
            yield _printable(text[start:end]), group
            yield _printable(text[end : entity.start]), []
            start, group = entity.start, []
        group.append(entity)
        end = max(end, entity.end)
    yield _printable(text[start:end]), group
    yield _printable(text[end:]), []


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _LINE_END.sub("\n", text))


def _colour(label: str) -> tuple[int, str]:
    return _COLOURS[_USUAL.get(label, crc32(label.encode(errors="replace")) % len(_COLOURS))]


def _caption(entity: Entity) -> str:
    place = entity.place
    if place is None or place.lat is None or place.lon is None:
        return entity.label
    return " ".join(filter(None, (entity.label, place.country, f"{place.lat:.2f},{place.lon:.2f}")))


def _details(entity: Entity) -> str:
    score = "" if entity.score is None else f", score {entity.score:.2f}"
    return f"{entity.text[:200]}: {_caption(entity)}{score}"
