"""Sections of a paper that comes as plain text. Other texts get none."""

import re

from onoma.formats.papers import cues
from onoma.formats.papers.citations import Citations
from onoma.formats.papers.layout import Passage, Zone
from onoma.formats.papers.sections import find_zones

_LINE = re.compile(r"[^\s\ufeff][^\r\n\f]*")
_OPENING_CHARACTERS = 6000


def plain_text_zones(text: str) -> tuple[Zone, ...]:
    if text.count("\n") < 2:
        return ()
    passages = []
    named: set[str] = set()
    for match in _LINE.finditer(text):
        line, kind = match[0].rstrip(), "prose"
        # "...see the / Results." is wrapped prose.
        if not line.endswith(".") and (section := cues.section_named(line)):
            named.add(section)
            kind = "heading"
        elif cues.CAPTION.match(line):
            kind = "caption"
        opening = match.start() < _OPENING_CHARACTERS and named <= {"abstract", "affiliations"}
        passages.append(Passage(match.start(), line, kind, opening))
    citations = Citations(passages)
    cites = citations.listed or ("references" in named and citations.entries)
    return find_zones(passages, citations) if len(named) >= 2 or cites else ()
