"""Which section each passage belongs to, where no markup says so.

Back matter is left off the map, so doubt means body text.
"""

from collections.abc import Sequence

from onoma.formats.papers import cues
from onoma.formats.papers.citations import Citations
from onoma.formats.papers.layout import BACK_MATTER, Passage, Zone, merge_zones

_MAIN_SECTIONS = ("introduction", "methods", "results", "discussion", "conclusion")
_MAX_ABSTRACT = 4500
_MAX_THANKS = 3000


def find_zones(passages: Sequence[Passage], citations: Citations) -> tuple[Zone, ...]:
    outline = _Outline(passages, citations)
    title = next((at for at, one in enumerate(passages) if one.kind == "title"), None)
    zones = []
    for at, passage in enumerate(passages):
        zone = outline.zone(at)
        if at == title:
            zone = Zone(0, "title")
        elif title is not None and zone.section == "body" and _is_masthead(passage, at - title):
            zone = Zone(0, "front")
        zones.append(zone._replace(start=passage.start))
    return merge_zones(zones)


def _is_masthead(passage: Passage, below_title: int) -> bool:
    """The journal's name above the title, or the authors under it."""
    if below_title > 1 or cues.prose_words(passage.text) > 1:
        return False
    return below_title < 0 or sum(map(passage.text.count, ",|&·•")) > 1 or "*" in passage.text


class _Outline:
    """Walks through a paper, keeping the current section and any back matter that suspends it."""

    def __init__(self, passages: Sequence[Passage], citations: Citations) -> None:
        self.passages = passages
        self.citations = citations
        named = [(cues.section_named(p.text), p.start) for p in passages if p.kind == "heading"]
        self.introduction = next((start for name, start in named if name == "introduction"), 0)
        self.is_essay = all(name != "results" for name, _ in named)
        self.main = Zone(0, "body")
        self.main_heading: Passage | None = None
        self.back: Zone | None = None
        self.aside: Zone | None = None
        self.small_print = False
        self.figure: str | None = None

    def zone(self, at: int) -> Zone:
        passage = self.passages[at]
        aside, self.aside = self.aside, None
        # Referees' reports, printed after the paper, run to the end.
        if self.back and not passage.opening and self.back.heading == "Open Peer Review":
            return self.back
        if passage.kind == "caption":
            self.figure = "table" if cues.is_table_caption(passage.text) else "caption"
            return self.main._replace(part="caption")
        if at in self.citations.listed:
            self.figure = None
            if not self.back or self.back.section != "references":
                self.back = Zone(passage.start, "references")
            return self.back
        if passage.kind == "heading" and self._follow_heading(at):
            return self.back or self.main
        runs_on = aside is not None and _runs_on(aside, self.passages[at - 1], passage)
        self.aside = self._self_described(passage) or (aside if runs_on else None)
        if self.aside:
            return self.aside
        part = "table" if passage.kind == "table" else None
        if self.figure:
            if part or passage.in_body_type is False or cues.prose_words(passage.text) < 5:
                return self.main._replace(part=part or self.figure)
            self.figure = None
        if self.back and self._is_past(self.back, at):
            self.back = None
        self._track_abstract(passage)
        return self.back or self.main._replace(part=part)

    def _follow_heading(self, at: int) -> bool:
        """Enter the section that a heading opens, unless it is only a bold cell or label."""
        heading, following = self.passages[at], self.passages[at + 1 : at + 3]
        section = cues.section_named(heading.text)
        if section == "references" and not self.citations.begin_at(at + 1, self.figure == "table"):
            return False
        if section in BACK_MATTER:
            self.back = Zone(heading.start, section, heading.text)
            self.small_print = bool(following) and following[0].in_body_type is False
        elif section:
            self.back = None
            if not self._is_part_of_abstract(section, heading):
                # A summary at the end is no abstract.
                late = section == "abstract" and self.main.section in _MAIN_SECTIONS[1:]
                self.main = Zone(heading.start, "body" if late else section, heading.text)
                self.main_heading = heading
        elif heading.opening and cues.is_affiliation(heading.text, expected=True):
            return False
        elif any(map(_is_main_text, following)) and not self.citations.begin_at(at + 1, True):
            self.back = None
            goes_on = self.main.section in _MAIN_SECTIONS and not self._opens_chapter(heading)
            self.main = Zone(heading.start, self.main.section if goes_on else "body", heading.text)
        else:
            return False
        self.figure = None
        return True

    def _opens_chapter(self, heading: Passage) -> bool:
        """In a paper with no Results, a heading that is set like "Methods" is not under it."""
        if not (self.is_essay and self.main_heading and heading.style):
            return False
        return _level(heading) == _level(self.main_heading)

    def _is_part_of_abstract(self, section: str, heading: Passage) -> bool:
        """A structured abstract has its own Background, Methods and Results."""
        if self.main.section != "abstract" or heading.start - self.main.start > _MAX_ABSTRACT:
            return False
        if section == "introduction":
            return heading.start - self.main.start < 100
        return section == "abstract" or heading.opening

    def _track_abstract(self, passage: Passage) -> None:
        if self.main.section == "abstract" and passage.start - self.main.start > _MAX_ABSTRACT:
            self.main = Zone(passage.start, "body")
        elif self.main.section == "body" and passage.opening:
            label = cues.run_in_heading(passage.text)
            just_before_text = 0 < self.introduction - passage.start < _MAX_ABSTRACT
            if label and label[0] == "abstract" and not label[1].lower().startswith("key"):
                self.main, self.back = Zone(passage.start, *label), None
            elif just_before_text and cues.prose_words(passage.text) > 30:
                self.main, self.back = Zone(passage.start, "abstract"), None

    def _self_described(self, passage: Passage) -> Zone | None:
        text = passage.text
        label = cues.run_in_heading(text)
        if label and label[0] in BACK_MATTER - {"references"}:
            marked = text[len(label[1]) :].lstrip()[:1] in ".:—"
            if marked or not passage.in_body_type or label[1].lower().startswith("ack"):
                return Zone(passage.start, *label)
        in_main_text = self.main.section in _MAIN_SECTIONS and passage.in_body_type
        if in_main_text or (self.figure and not passage.opening):
            return None
        if cues.is_affiliation(text, expected=passage.opening):
            return Zone(passage.start, "affiliations")
        if not cues.IMPRINT.match(text):
            return None
        return Zone(passage.start, "affiliations" if "orrespond" in text[:40] else "front")

    def _is_past(self, back: Zone, at: int) -> bool:
        passage = self.passages[at]
        if back.section == "references":
            return self.citations.have_ended(at)
        # Small print in a margin or a footnote interrupts the text, and does not end it.
        resumed = self.small_print and _is_main_text(passage)
        return resumed or passage.start - back.start > _MAX_THANKS


def _level(heading: Passage) -> tuple[object, ...]:
    """What headings of one level have in common: type, capitals and the depth of their number."""
    number = heading.text.split()[0] if cues.NUMBERED_HEADING.match(heading.text) else ""
    return heading.style, heading.text.isupper(), number and number.rstrip(".").count(".")


def _is_main_text(passage: Passage) -> bool:
    return bool(passage.in_body_type) and cues.prose_words(passage.text) > 10


def _runs_on(aside: Zone, before: Passage, passage: Passage) -> bool:
    """Whether an address, or a note of thanks, goes on in the next line."""
    if before.text.endswith(".") or passage.kind == "title":
        return False
    if aside.section == "acknowledgements":
        return passage.in_body_type is None and passage.start - aside.start < _MAX_THANKS
    if aside.section != "affiliations":
        return False
    broken = before.text.endswith("-")
    return cues.is_address(passage.text.partition(" ")[2] if broken else passage.text)
