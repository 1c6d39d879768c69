"""Whether a hyphen at the end of a line belongs to the word: Mada-gascar, but Guinea-Bissau."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from onoma.formats.papers.printed import Line

HYPHENS = ("-", "\u00ad")

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_LETTERS = re.compile(r"[^\W\d_]{1,40}(?=-$)")
# Aix-en-Provence, Stratford-upon-Avon.
_LINKED_NAME = re.compile(
    r"(?:(?:en|de|du|des|la|le|les|sur|sous|aux?|e[ls]|upon|on|am|the)-)+[A-Z]"
)
_CONJUNCTIONS = frozenset(["and", "or", "to", "und", "oder", "bzw.", "és", "vagy"])
# Words that are far more often half of a compound than a syllable.
_COMPOUND_HEADS = frozenset(
    ["self", "well", "half", "cross", "non", "long", "short", "high", "low"]
)
_COMPOUND_TAILS = frozenset(
    """based related specific associated dependent induced borne like scale term level free
    linked derived speaking type wide old year up""".split()  # noqa: SIM905
)
_AFFIXES = frozenset(
    """in con pro re de dis pre per be for an as at on ex im un under over out with ing ed er
    able ment ness less ally ity ate age inter intra trans micro""".split()  # noqa: SIM905
)


class Hyphenation:
    """Decides by how the paper spells the same word where no line ends."""

    def __init__(self, lines: Iterable[Line]) -> None:
        tokens: set[str] = set()
        breaks = []
        line_count, last = 0, ""
        for line in lines:
            line_count += len(line.words) > 5
            if broken := last.endswith(HYPHENS):
                breaks.append((last, line.words[0]))
            last = line.words[-1]
            tokens.update(line.words[broken : -1 if last.endswith(HYPHENS) else None])
        self.words: set[str] = set()
        self.compounds: set[tuple[str, str]] = set()
        for word in _WORD.findall(" ".join(tokens).lower()):
            pieces = word.split("-")
            self.words.update(pieces)
            self.compounds.update(pairwise(pieces))
        seen = Counter(self._seen_as(*_halves(*pair)) for pair in breaks)
        # A word processor breaks lines only at hyphens that are already there.
        self.splits_words = line_count < 100 or seen["whole"] > 0.1 * seen["compound"]

    def _seen_as(self, head: str, tail: str) -> str | None:
        if (head.lower(), tail.lower()) in self.compounds:
            return "compound"
        stem = (head + tail).lower().removesuffix("s")
        return "whole" if head and tail and not self.words.isdisjoint((stem, f"{stem}s")) else None

    def join(self, before: str, after: str) -> tuple[str, str]:
        """A line's last word, with its hyphen or without, and what parts it from the next."""
        if before.endswith("\u00ad"):
            return (before[:-1] or "-"), ""
        head, tail = _halves(before, after)
        if before == "-" or (after in _CONJUNCTIONS and self._seen_as(head, tail) is None):
            return before, " "
        keeps = self._keeps(head, tail) or (head.istitle() and _LINKED_NAME.match(after))
        return (before if keeps else before[:-1]), ""

    def _keeps(self, head: str, tail: str) -> bool:
        if len(head) < 2 or len(tail) < 2:
            return True
        if tail[0].isupper() and not (head.isupper() and tail.isupper()):
            return not (head in ("Mc", "Mac") or self._seen_as(head, tail) == "whole")
        if seen := self._seen_as(head, tail):
            return seen == "compound"
        if head.isupper() != tail.isupper():
            return True
        if not self.splits_words:
            return True
        pieces = {head.lower(), tail.lower()}
        if pieces & _AFFIXES:
            return False
        if (head in _COMPOUND_HEADS and len(tail) > 3) or tail in _COMPOUND_TAILS:
            return True
        if head.endswith("ly") and head in self.words and len(tail) > 5:
            return True
        # A capital marks a name such as Queens-land, whose halves are often words too.
        return pieces <= self.words and not head.istitle()


def _halves(before: str, after: str) -> tuple[str, str]:
    head, tail = _LAST_LETTERS.search(before[-41:]), _WORD.match(after)
    return head[0] if head else "", tail[0].partition("-")[0] if tail else ""
