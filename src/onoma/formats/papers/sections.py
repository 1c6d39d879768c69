"""Which section each passage belongs to, where no markup says so.

Back matter is left off the map, so doubt means body text.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onoma.formats.papers import cues
from onoma.formats.papers.layout import BACK_MATTER, Zone, merge_zones

_MAIN_SECTIONS = ("introduction", "methods", "results", "discussion", "conclusion")
_MAX_ABSTRACT = 4500
_MAX_THANKS = 3000
_MAX_CITATION = 900
_MIN_CITATIONS = 5


class Passage(NamedTuple):
    """A paragraph of a PDF, or a line of plain text.

    kind: title, prose, heading, caption or table.
    opening: whether it lies where authors, addresses and the imprint are printed.
    in_body_type: whether it is set like the paper's main text, if that is known.
    """

    start: int
    text: str
    kind: str
    opening: bool
    in_body_type: bool | None = None


def find_zones(passages: Sequence[Passage]) -> tuple[Zone, ...]:
    return merge_zones(_Outline(passages).zones())


class _Outline:
    """Walks through a paper, keeping the current section and any back matter that suspends it."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.cited = citation_runs(passages)
        self.main = Zone(0, "body")
        self.back: Zone | None = None
        self.small_print = False
        self.figure: str | None = None

    def zones(self) -> Iterator[Zone]:
        title = next((at for at, one in enumerate(self.passages) if one.kind == "title"), -1)
        for at, passage in enumerate(self.passages):
            zone = self._zone(at, passage)
            if at == title:
                zone = Zone(0, "title")
            elif at <= title + 1 and zone.section == "body" and _is_masthead(passage, at > title):
                zone = Zone(0, "front") if title >= 0 else zone
            yield zone._replace(start=passage.start)

    def _zone(self, at: int, passage: Passage) -> Zone:
        if passage.kind == "caption":
            match = cues.CAPTION.match(passage.text)
            self.figure = "table" if match and match["table"] else "caption"
            return self.main._replace(part="caption")
        if at in self.cited:
            self.figure = None
            if not self.back or self.back.section != "references":
                self.back = Zone(passage.start, "references")
            return self.back
        if passage.kind == "heading" and self._enter(at, passage):
            return self.back or self.main
        if aside := self._aside(passage):
            return aside
        if self.figure:
            resumes = passage.in_body_type is not False and cues.prose_words(passage.text) >= 5
            if passage.kind == "table" or not resumes:
                return self.main._replace(part="table" if passage.kind == "table" else self.figure)
            self.figure = None
        if self.back and self._is_past_back_matter(passage, self.back):
            self.back = None
        if self.main.section == "abstract" and passage.start - self.main.start > _MAX_ABSTRACT:
            self.main = Zone(passage.start, "body")
        return self.back or self.main._replace(part="table" if passage.kind == "table" else None)

    def _enter(self, at: int, passage: Passage) -> bool:
        """Follow a heading, unless it is only a bold cell or label."""
        section = cues.section_named(passage.text)
        following = self.passages[at + 1 : at + 4]
        if section == "references" and not self._cites(at, following):
            return False
        if section in BACK_MATTER:
            self.back = Zone(passage.start, section, passage.text)
            self.small_print = bool(following) and following[0].in_body_type is False
        elif section:
            self.back = None
            if not self._is_part_of_abstract(section, passage, following):
                # A summary at the end is no abstract.
                late = section == "abstract" and self.main.section in _MAIN_SECTIONS[1:]
                self.main = Zone(passage.start, "body" if late else section, passage.text)
        elif any(one.in_body_type and cues.prose_words(one.text) > 10 for one in following[:2]):
            if self.back and self.back.section == "references" and self._cites(at, following):
                return False
            self.back = None
            section = self.main.section if self.main.section in _MAIN_SECTIONS else "body"
            self.main = Zone(passage.start, section, passage.text)
        else:
            return False
        self.figure = None
        return True

    def _cites(self, at: int, following: Sequence[Passage]) -> bool:
        """A table's column may be headed "References" too."""
        in_table = self.figure == "table" or self.passages[at].text.lower() == "reference"
        if self.passages[at].opening and not self.cited.isdisjoint(range(at + 50, at + 10_000)):
            return False
        is_named = cues.section_named(self.passages[at].text) is not None
        return (is_named and not in_table) or any(cues.CITATION.match(p.text) for p in following)

    def _is_part_of_abstract(
        self, section: str, heading: Passage, following: Sequence[Passage]
    ) -> bool:
        """A structured abstract has its own Background, Methods and Results."""
        if self.main.section != "abstract" or heading.start - self.main.start > _MAX_ABSTRACT:
            return False
        if section == "introduction":
            return heading.start - self.main.start < 100
        return section == "abstract" or heading.opening or not following

    def _aside(self, passage: Passage) -> Zone | None:
        """A passage that says itself what it is."""
        label = cues.run_in_heading(passage.text)
        marked = label and passage.text[len(label[1]) :].lstrip()[:1] in ".:—"
        if (
            label
            and label[0] in BACK_MATTER - {"references"}
            and (marked or not passage.in_body_type)
        ):
            return Zone(passage.start, *label)
        if label and label[0] == "abstract" and passage.opening and self.main.section == "body":
            self.main, self.back = Zone(passage.start, *label), None
        if self.figure and not passage.opening:
            return None
        in_main_text = self.main.section in _MAIN_SECTIONS and passage.in_body_type
        if passage.opening and not in_main_text and cues.is_affiliation(passage.text):
            return Zone(passage.start, "affiliations")
        if (passage.opening or not passage.in_body_type) and cues.IMPRINT.match(passage.text):
            return Zone(passage.start, "front")
        return None

    def _is_past_back_matter(self, passage: Passage, back: Zone) -> bool:
        """Small print in a margin or a footnote interrupts the text, and does not end it."""
        if self.small_print and passage.in_body_type and cues.prose_words(passage.text) > 10:
            return True
        return back.section != "references" and passage.start - back.start > _MAX_THANKS


def _is_masthead(passage: Passage, under_title: bool) -> bool:
    """The journal's name above the title, or the authors under it."""
    names = cues.prose_words(passage.text) <= 1
    return names and (not under_title or passage.text.count(",") > 1 or "*" in passage.text)


def citation_runs(passages: Sequence[Passage]) -> set[int]:
    """The passages of reference lists, which some journals print under no heading."""
    cited: set[int] = set()
    run: list[int] = []
    for at, passage in enumerate(passages):
        if passage.opening or not cues.CITATION.match(passage.text):
            continue
        if run and passage.start - passages[run[-1]].start > _MAX_CITATION:
            run = []
        nearby = " ".join(one.text for one in passages[at : at + 5])
        if cues.YEAR.search(nearby):
            run.append(at)
        if len(run) >= _MIN_CITATIONS:
            cited.update(run[-_MIN_CITATIONS:])
    return cited
