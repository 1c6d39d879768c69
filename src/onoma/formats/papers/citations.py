"""Where reference lists begin and end. Some have no heading, and tables or text may follow one."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from onoma.formats.papers.layout import Passage

_SURNAME = r"(?:(?:[vV][ao]n|[dD][eai]r?|[lL][ae]) ){0,2}[^\W\d_a-z][\w'’-]{1,30}"
_AUTHORS = re.compile(
    r"(?:\[?\d{1,3}[.\])]?\s{0,3})?"
    rf"(?:{_SURNAME},? (?:[A-Z]\.?[ -]?){{1,3}}(?:[,.:(;&]|and |et al|\d{{4}})"
    rf"|(?:[A-Z]\.[ -]?){{1,3}}{_SURNAME}(?:,| and | et al))"
)
_YEAR = re.compile(r"\b(?:1[789]|20)\d\d[a-z]?[).;,:]")
_SOURCE = re.compile(r"\b(?:1[789]|20)\d\d|https?:|doi|\d: ?\d+[–-]\d")
# Titles seldom hold these, and running text is full of them.
_VERBS = re.compile(r" (?:was|were|is|are|we|We|has|have|been|that|which|this|This)(?= )")
_MIN_ENTRIES = 5
_MAX_ENTRY = 900
_WINDOW = 500


class Citations:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.starts = [passage.start for passage in passages]
        self.entries = {
            at
            for at, passage in enumerate(passages)
            if _AUTHORS.match(passage.text) and self._is_dated_entry(at)
        }
        self.listed: set[int] = set()
        run: list[int] = []
        for at in sorted(self.entries):
            if run and self.starts[at] - self.starts[run[-1]] > _MAX_ENTRY:
                run = []
            run += [] if passages[at].opening or passages[at].kind == "table" else [at]
            if len(run) >= _MIN_ENTRIES:
                self.listed.update(run[-_MIN_ENTRIES:])

    def begin_at(self, at: int, doubtful: bool) -> bool:
        """A table's column, or a line on a cover sheet, may read "References" too."""
        if not self.entries.isdisjoint((at, at + 1)):
            return True
        return not doubtful and at < len(self.passages) and not self.have_ended(at)

    def have_ended(self, at: int) -> bool:
        end = self._window_end(at)
        if not self.entries.isdisjoint(range(at - 1, end)):
            return False
        text = self._text(at, end)
        if len(_VERBS.findall(text)) >= 4:
            return True
        return not _SOURCE.search(self._text(max(at - 1, 0), end))

    def _is_dated_entry(self, at: int) -> bool:
        text = self._text(at, self._window_end(at))
        year = _YEAR.search(text)
        return year is not None and len(_VERBS.findall(text, 0, year.start())) < 3

    def _window_end(self, at: int) -> int:
        return bisect_left(self.starts, self.starts[at] + _WINDOW)

    def _text(self, first: int, end: int) -> str:
        return " ".join(passage.text[:_WINDOW] for passage in self.passages[first:end])
