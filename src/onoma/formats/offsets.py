"""Spans' offsets: their order, whether they miss their words, and what they probably meant."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import category

from onoma.document import Entity
from onoma.errors import InputError, Source

# In an entity's `extra`: the words that the input quoted, where its offsets cover others.
STATED_TEXT = "stated_text"
_SEARCH_REACH = 2000
_CASED = ("Lu", "Ll", "Lt", "Mn")


def in_order(entities: Iterable[Entity]) -> list[Entity]:
    """By their starts, and an outer one before those inside it."""
    return sorted(entities, key=lambda entity: (entity.start, -entity.end))


def covered_text(
    text: str, start: int, end: int, stated: str | None, source: Source | None
) -> tuple[str, dict[str, str]]:
    """The text at a user's offsets, and the entity's `extra` that records a misquotation."""
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"the span {start}-{end} is empty or outside the text, which has {len(text)} "
            f"characters. {suggest_repair(text, start, end, stated)}",
            source,
        )
    covered = text[start:end]
    agree = stated is None or stated == covered or same_words(stated, covered)
    return covered, {} if agree else {STATED_TEXT: str(stated)}


def same_words(one: str, other: str) -> bool:
    """Tools quote a span with their own spacing and line ends."""
    return "".join(one.replace("\\n", " ").split()) == "".join(other.replace("\\n", " ").split())


def is_aligned(text: str, start: int, end: int) -> bool:
    """Whether a span has no space at its edges and cuts no word."""
    if not 0 <= start < end <= len(text) or text[start].isspace() or text[end - 1].isspace():
        return False
    return not _inside_word(text, start) and not _inside_word(text, end)


def suggest_repair(text: str, start: int, end: int, stated: str | None = None) -> str:
    for cause, first, last in _readings(text, start, end, stated) if start >= 0 else ():
        if 0 <= first < last <= len(text) and (
            text[first:last] == stated if stated else is_aligned(text, first, last)
        ):
            return f"{cause}: it probably means {text[first:last]!r} at {first}-{last}."
    return "Offsets count code points from 0, and the end is exclusive."


def _readings(
    text: str, start: int, end: int, stated: str | None
) -> Iterator[tuple[str, int, int]]:
    for cause, encoding, width in (
        ("These look like UTF-16 offsets", "utf-16-le", 2),
        ("These look like UTF-8 byte offsets", "utf-8", 1),
    ):
        units = text[:end].encode(encoding, "surrogatepass")
        if len(units) >= end * width:
            first, last = (
                len(units[: at * width].decode(encoding, "ignore")) for at in (start, end)
            )
            yield cause, first, last
    yield "This looks like an inclusive end", start, end + 1
    yield "These look like offsets counted from 1", start - 1, end - 1
    if "\r\n" in text[:end]:
        yield (
            "These offsets seem to count CRLF as one",
            _past_crlf(text, start),
            _past_crlf(text, end),
        )
    covered = text[start:end]
    first, last = start + len(covered) - len(covered.lstrip()), start + len(covered.rstrip())
    yield "There is space at its edge", first, last
    if stated:
        nearby = re.compile(re.escape(stated)).finditer(
            text, max(0, start - _SEARCH_REACH), end + _SEARCH_REACH
        )
        if match := min(nearby, key=lambda match: abs(match.start() - start), default=None):
            yield "The offsets have shifted", *match.span()
    elif first < last <= len(text):
        while _inside_word(text, first):
            first -= 1
        while _inside_word(text, last):
            last += 1
        yield "It may be meant for whole words", first, last


def _past_crlf(text: str, offset: int) -> int:
    moved = offset
    while (further := offset + text.count("\r\n", 0, moved + 1)) != moved:
        moved = further
    return moved


def _inside_word(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return False
    before, after = text[at - 1], text[at]
    # Footnote numbers and citations stick to words, so only like characters join.
    if before.isdigit() or after.isdigit():
        return before.isdigit() and after.isdigit()
    # Scripts without case have no spaces to go by, and a capital starts a word that lost its space.
    lost_space = before.islower() and after.isupper()
    return category(before) in _CASED and category(after) in _CASED and not lost_space
