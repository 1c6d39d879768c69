"""Groups a document's mentions into names to resolve, and those into passages.

A name means one place throughout a passage, except where "Paris, Texas" says otherwise.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from onoma.places.generic import generic_beside
from onoma.places.options import Options

# Names are compared in pairs within a passage, so this keeps a book's cost linear.
MOST_NAMES = 120
_QUALIFYING = re.compile(
    r"\.?\s*(?:(?:(?i:county|province|district|city|state|village|town)\s*)?[,(/]|in|im|of)?"
    r"\s*(?:(?:north|south|east|west|central)\w*\s+)?(?:the\s+)?"
)
_LISTING = re.compile(r"\s*(?:[,;]|,?\s*(?:and|or|und|oder|és|vagy|&))\s*")
_LISTING_WITH_NOTE = re.compile(rf"(?:\s*\([^()]{{1,30}}\))?{_LISTING.pattern}")
_LIST_GOES_ON = re.compile(r",|\s+(?:and|or)\s+[A-Z]")
_PLURAL_BEFORE = re.compile(r"s of\s+\Z")
_PLURAL_AFTER = re.compile(r"\s+[^\W\d]+s\b")
_CONTAINING = re.compile(
    r"(?i:\s+(?:county|district|province|region|governorate|state))?(?:(?P<comma>,)|\s+(?:of|in))\s+"
)
_NEXT_NAME = re.compile(r",\s+([A-Z][\w.]*)(\s[A-Z]\w+)?")
_WIDEST_GAP = 30

LookUp = Callable[[str], Options | None]


class Mention(NamedTuple):
    """entity: its position among the document's entities; None if it only gives context."""

    start: int
    end: int
    options: Options
    entity: int | None


@dataclass(slots=True)
class Name:
    """Mentions that get one answer.

    around, inside: the names that follow it as its region, and that it follows as theirs.
    beside: its neighbours in lists.
    said_in: the names that follow it as if they held it, though they hold none of its candidates.
    unmatched: how many of its mentions precede a region's name that holds none of its candidates.
    """

    options: Options
    around: Options | None
    mentions: list[Mention] = field(default_factory=list)
    generics: list[str] = field(default_factory=list)
    inside: list[Options] = field(default_factory=list)
    beside: list[int] = field(default_factory=list)
    said_in: list[int] = field(default_factory=list)
    unmatched: int = 0


def find_mentions(
    text: str, spans: Sequence[tuple[int, int, int]], look_up: LookUp
) -> list[Mention]:
    """spans: start, end and position of each entity, in order of start."""
    mentions = []
    starts = {start for start, _, _ in spans}
    for start, end, entity in spans:
        if "," in text[start:end] and not _is_known(look_up(text[start:end])):
            # One span holds "Kisumu, Kenya".
            end = text.index(",", start)
        if options := look_up(text[start:end]):
            mentions.append(Mention(start, end, options, entity))
            following = _NEXT_NAME.match(text, end)
            if following and following.start(1) not in starts:
                mentions += _unmarked_region(following, options, look_up)
    return mentions


def _is_known(options: Options | None) -> bool:
    return options is not None and not options.candidates[0].match


def _unmarked_region(found: re.Match[str], inner: Options, look_up: LookUp) -> list[Mention]:
    """ "Texas" tells which Paris is meant, even if it is not an entity."""
    for end in dict.fromkeys((found.end(), found.end(1))):
        options = look_up(found.string[found.start(1) : end])
        if options and _is_known(options) and options.own_areas & inner.all_areas:
            return [Mention(found.start(1), end, options, None)]
    return []


def split_passages(text: str, mentions: Sequence[Mention]) -> Iterator[list[Name]]:
    names: list[Name] = []
    positions: dict[tuple[int, int, object], int] = {}
    previous, inner, listed, held = 0, None, False, False
    generics = _generics(text, mentions)
    for at, mention in enumerate(mentions):
        if len(names) >= MOST_NAMES + 5 * (inner is not None):
            yield names
            names, positions, listed, held = [], {}, False, False
        options, following = mention.options, mentions[min(at + 1, len(mentions) - 1)]
        gap = "."
        if 0 < following.start - mention.end < _WIDEST_GAP:
            gap = text[mention.end : following.start]
        regions = following.options.own_areas if gap != "." and _QUALIFYING.fullmatch(gap) else ()
        around = None if options.all_areas.isdisjoint(regions) else following.options
        generic = generics[at]
        # "Athens, Georgia" and "Tbilisi, Georgia" hold two senses of one name.
        sense = (options.own_areas & inner.all_areas) if inner else generic
        position = positions.setdefault((id(options), id(around), sense), len(names))
        if position == len(names):
            names.append(Name(options, around))
        name = names[position]
        name.mentions.append(mention)
        name.generics.append(generic)
        name.unmatched += bool(regions) and around is None
        if inner is not None:
            name.inside.append(inner)
        elif listed:
            name.beside.append(previous)
            names[previous].beside.append(position)
        # After a comma, "Kisumu County, Nairobi and Lamu" is only a list.
        in_list = listed and (generic or (not around and _LIST_GOES_ON.match(text, mention.end)))
        if held and not in_list:
            names[previous].said_in.append(position)
        link = _CONTAINING.fullmatch(gap) if generic == "area" and not around else None
        held = link is not None and not (listed and link["comma"])
        previous, inner = position, options if around else None
        listed = bool(_LISTING.fullmatch(gap))
    if names:
        yield names


def _generics(text: str, mentions: Sequence[Mention]) -> list[str]:
    """What the text calls each mention. In "Mwanza and Mara regions", both are areas."""
    generics = [m.options.generic or generic_beside(text, m.start, m.end) for m in mentions]
    cuts = [
        at
        for at, (one, following) in enumerate(pairwise(mentions), 1)
        if not _LISTING_WITH_NOTE.fullmatch(text, one.end, following.start)
    ]
    for first, end in pairwise([0, *cuts, len(mentions)]):
        if end - first < 2:
            continue
        start = mentions[first].start
        before = generics[first] == "area" and _PLURAL_BEFORE.search(text, max(0, start - 9), start)
        after = generics[end - 1] == "area" and _PLURAL_AFTER.match(text, mentions[end - 1].end)
        if before or after:
            generics[first:end] = [generic or "area" for generic in generics[first:end]]
    return generics
