"""JATS XML, as PubMed Central and publishers hand it out, becomes a document."""

import re
import unicodedata
from html.entities import html5
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from onoma.document import Document
from onoma.errors import Source
from onoma.formats.papers import cues
from onoma.formats.papers.layout import BACK_MATTER, PARAGRAPH_GAP, Layout, Zone, merge_zones
from onoma.formats.papers.limits import PaperError


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_MAX_DEPTH = 100
_ROOT = re.compile(rb"<(?:!DOCTYPE\s+)?(?:pmc-articleset|article)[\s>]")
_SPACE_BEFORE_STOP = re.compile(r" (?=[,.;](?: |$))")
_FLOATS = _tags("fig fig-group table-wrap table-wrap-group boxed-text supplementary-material fn")
_BLOCKS = _tags("p list list-item def-list disp-quote title sec caption table tr ref")
_LEAVES = _tags("p title article-title subtitle aff ref kwd td th term attrib funding-statement")
# Fields that the markup alone keeps apart.
_FIELDS = _tags("""label surname given-names name string-name collab source year volume fpage lpage
    article-title publisher-name publisher-loc pub-id institution addr-line city state country
    postal-code email break""")
_SKIPPED = _tags("""tex-math annotation object-id institution-id alt-text graphic journal-meta
    article-categories pub-date history permissions custom-meta-group counts alt-title""")
_SECTIONS = {
    "title-group": "title",
    "abstract": "abstract",
    "trans-abstract": "abstract",
    "kwd-group": "abstract",
    "aff": "affiliations",
    "bio": "affiliations",
    "ack": "acknowledgements",
    "funding-group": "acknowledgements",
    "ref-list": "references",
    "front": "front",
    "body": "body",
    "floats-group": "body",
    "app": "body",
}
_PARTS = {"caption": "caption", "table": "table", "table-wrap-foot": "note", "fn": "note"}


def is_jats(head: bytes) -> bool:
    """Whether a file's first few thousand bytes are those of a JATS article."""
    head = head.replace(b"\0", b"")  # UTF-16
    root = _ROOT.search(head)
    return root is not None and not re.search(rb"<[A-Za-z]", head[: root.start()])


def parse_jats(data: bytes) -> Document:
    root = _parse_xml(data)
    articles = root.findall("article") if root.tag == "pmc-articleset" else [root]
    if not articles or articles[0].tag != "article":
        raise PaperError("broken", f"the XML is not a JATS article: its root is <{root.tag}>.")
    writer = _Writer()
    for article in articles:
        writer.write(article, Zone(0, "body"))
    if not writer.paragraphs:
        raise PaperError("empty", "the article has no text.")
    title = articles[0].find("front/article-meta/title-group/article-title")
    doi = articles[0].findtext("front/article-meta/article-id[@pub-id-type='doi']")
    extra: dict[str, object] = {
        "title": None if title is None else _inline(title, []),
        "doi": doi and doi.strip(),
    }
    # PubMed Central withholds the body of many articles.
    if articles[0].find("body") is None:
        extra["abstract_only"] = True
    layout = Layout(merge_zones(writer.zones))
    return Document(PARAGRAPH_GAP.join(writer.paragraphs), extra=extra, layout=layout)


def _parse_xml(data: bytes) -> Element:
    """Read no DTD and expand no entity that the file declares."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    depth = 0

    def refuse(detail: str) -> PaperError:
        return PaperError("broken", detail, Source("", parser.CurrentLineNumber))

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > _MAX_DEPTH:
            raise refuse(f"the XML is nested more than {_MAX_DEPTH} deep.")
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def declare(name: str, *_: object) -> None:
        raise refuse(f"the XML declares the entity {name!r}. Expand it with xmllint --noent.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, declare
    # The JATS DTD names characters as HTML does.
    parser.SkippedEntityHandler = lambda name, _: builder.data(html5.get(f"{name};", "\ufffd"))
    parser.UseForeignDTD(True)
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise refuse(f"the XML is not well formed ({error}). Download it again.") from None
    return builder.close()


class _Writer:
    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.zones: list[Zone] = []
        self.length = 0

    def write(self, element: Element, zone: Zone) -> None:
        if element.tag in _SKIPPED or _is_review(element):
            return
        zone = _zone_of(element, zone)
        floats: list[Element] = []
        if element.tag == "tr":
            self._add("\t".join(_inline(cell, floats) for cell in element).strip("\t"), zone)
        elif element.tag in _LEAVES:
            self._add(_inline(element, floats), zone)
        else:
            floats = list(element)
        for child in floats:
            self.write(child, zone)

    def _add(self, text: str, zone: Zone) -> None:
        if text:
            self.paragraphs.append(text)
            self.zones.append(zone._replace(start=self.length))
            self.length += len(text) + len(PARAGRAPH_GAP)


def _is_review(element: Element) -> bool:
    """Referees' reports and the replies to them are no part of the paper."""
    if element.tag == "sub-article":
        return element.get("article-type") != "translation"
    return element.tag == "response"


def _zone_of(element: Element, outer: Zone) -> Zone:
    section, heading = _SECTIONS.get(element.tag, outer.section), outer.heading
    title = element.find("title") if element.tag != "caption" else None
    if title is not None:
        heading = _inline(title, [])
        named = cues.section_named(heading) or cues.section_named(
            element.get("sec-type", "").replace("|", " and ").capitalize()
        )
        if named and element.tag not in _SECTIONS and (section == "body" or named in BACK_MATTER):
            section = "body" if named == "abstract" else named
    elif element.tag in ("fn-group", "notes") and section == "body":
        return Zone(0, "body", None, "note")
    if element.tag == "fn" and section == "body" and element.get("fn-type", "other") != "other":
        section = "acknowledgements"
    return Zone(0, section, heading, _PARTS.get(element.tag, outer.part))


def _inline(element: Element, floats: list[Element]) -> str:
    """An element's running text. Figures, tables and notes inside it are left for later."""
    pieces: list[str] = []
    _gather(element, pieces, floats)
    text = " ".join("".join(pieces).replace("\u00ad", "").split())
    return unicodedata.normalize("NFC", _SPACE_BEFORE_STOP.sub("", text))


def _gather(element: Element, pieces: list[str], floats: list[Element]) -> None:
    pieces.append(element.text or "")
    for child in element:
        if child.tag in _FLOATS:
            floats.append(child)
        elif child.tag not in _SKIPPED:
            apart = child.tag in _BLOCKS or child.tag in _FIELDS
            # A raised citation would make "Kenya" into "Kenya12".
            raised = (child.tag, len(child) and child[0].tag) in (("sup", "xref"), ("xref", "sup"))
            pieces.append(" " if apart or raised else "")
            _gather(child, pieces, floats)
            pieces.append(" " if apart and (child.tail or "a")[0].isalnum() else "")
        pieces.append(child.tail or "")
