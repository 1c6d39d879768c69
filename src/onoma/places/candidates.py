"""The places that a name might stand for, from an exact match down to a match of some words."""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from onoma.places.gazetteer import MOST_NAMESAKES, Gazetteer, Listing
from onoma.places.generic import split_generic
from onoma.places.inflection import adjective_bases, base_forms, english_spelling
from onoma.places.keys import name_key
from onoma.places.records import Record, Role
from onoma.text.patterns import LANGUAGES

LONGEST_NAME = 200
_NOTABLE = 100_000
_SHORTENED = {"st": ("saint", "sankt"), "ste": ("sainte",), "mt": ("mount",), "ft": ("fort",)}
_RESPELLINGS = _SHORTENED | {full: (short,) for short in _SHORTENED for full in _SHORTENED[short]}
_ARTICLE = re.compile(r"(?:the|de[rnms]|die|das|az?)\s+(?=\D)", re.IGNORECASE)
_COMPASS = re.compile(
    r"(?:(?:(?:north|south|east|west)(?:ern)?|central|mid|greater|upper|lower|metro(?:politan)?|"
    r"downtown|coastal|mainland|continental|rural|[ns][ew]\b|[nsew]\.|nord|süd|ost|"
    r"észak|dél|kelet|nyugat|közép)[\s-]*)+",
    re.IGNORECASE,
)
# Without these a feature's name is often that of a place beside it.
_LANDFORMS = frozenset(
    """area airport basin bay beach center centre city coast college county creek desert district
    forest harbor harbour high hill hills hospital island islands isle lake mount mountain mountains
    national new north park peninsula region reserve river saint san school sea south state
    the university valley east west central building hall cerro isla lago monte río rio sierra
    plateau plain plains highlands delta falls
    via villa puerto santa são""".split()  # noqa: SIM905
)
_FOOTNOTE = re.compile(r"(?<=[a-z]{3})[\d,–*†‡§-]+$")
_STREET = re.compile(
    r"\s(?:Street|St|Road|Rd|Avenue|Ave|Boulevard|Blvd|Lane|Drive|Straße|utca)\.?$"
)
_WORD = re.compile(r"[^\s,/()-]+")


class Match(IntEnum):
    WHOLE = 0
    CORE = 1  # "Kisumu" in "Kisumu District"
    DERIVED = 2  # "Ohio" in "Ohioan"
    WIDER = 3  # "Kenya" in "western Kenya"
    PART = 4  # "Kakamega" in "Kakamega Forest"


class Candidate(NamedTuple):
    match: Match
    role: int
    spelling: str
    record: Record


class Query(NamedTuple):
    """A name, and how to read it.

    language: "en", "de", "hu", or "" where it is not known.
    adjectives: whether "Danish" stands for Denmark.
    """

    name: str
    language: str
    adjectives: bool


class Found(NamedTuple):
    """crowded: the name has more places than these, which a search within an area may reach."""

    candidates: list[Candidate]
    crowded: bool = False


def find_candidates(gazetteer: Gazetteer, query: Query, within: Collection[str] = ()) -> Found:
    """The places under the closest readings of a name that the gazetteer has."""
    if len(query.name) > LONGEST_NAME:
        return Found([])
    # "Kenyan" is an adjective, and "Kenyán" is Hungarian for "in Kenya".
    plain_key = name_key(query.name) if query.name.isascii() and not query.adjectives else None
    for readings in _readings(query):
        best: dict[int, Candidate] = {}
        crowded = False
        for key, match in dict.fromkeys(readings):
            listings = [] if key.isdigit() and match else gazetteer.find(key)
            if len(listings) == MOST_NAMESAKES:
                crowded = True
                listings += gazetteer.find(key, within) if within else []
            if key == plain_key and _is_adjective(listings):
                return Found([])
            for listing in _without_nicknames(listings):
                if _fits(listing, match, query):
                    best.setdefault(listing.record.id, Candidate(match, *listing))
        if best:
            # The user's own sites go before their namesakes.
            sites = [c for c in best.values() if c.record.kind == "site" and not c.match]
            return Found(sites or list(best.values()), crowded)
    return Found([])


def _readings(query: Query) -> Iterator[Iterable[tuple[str, Match]]]:
    """Keys to try, in rounds. A later round counts only if the earlier ones found nothing."""
    name, language = query.name, query.language
    if article := _ARTICLE.match(name):
        yield [(name_key(name), Match.WHOLE)]
        name = name[article.end() :]
    own = [language] if language else []
    languages = own or list(LANGUAGES)
    core = split_generic(name)[0]
    cores = [(key, Match.CORE) for key in _keys(core, [])] if core != name else []
    # "német" is also some village's name, but a name has a capital.
    derived = (
        (key, Match.DERIVED)
        for each in languages
        for key in (adjective_bases(name, each) if query.adjectives else ())
    )
    if name.islower() and language != "en":
        yield derived
    yield [(key, Match.WHOLE) for key in _keys(name, own)] + cores
    if not own:
        yield [(key, Match.WHOLE) for key in _keys(name, languages)]
    yield derived
    yield [(english_spelling(key, each), Match.WHOLE) for each in own for key in _keys(name, own)]
    if marked := _FOOTNOTE.search(name):
        yield [(name_key(name[: marked.start()]), Match.WHOLE)]
    if compass := _COMPASS.match(core):
        rest = core[compass.end() :]
        if len(rest) > 3 or rest.isupper():
            yield [(key, Match.WIDER) for key in _keys(rest, languages)]
    yield from _parts(name)


def _keys(name: str, languages: list[str]) -> list[str]:
    keys = [name_key(name)]
    first, _, rest = name.replace("-", " ").partition(" ")
    if rest:
        keys += [other + name_key(rest) for other in _RESPELLINGS.get(name_key(first), ())]
    return keys + [key for language in languages for key in base_forms(name, language)]


def _parts(name: str) -> Iterator[list[tuple[str, Match]]]:
    # A street is as often named after somewhere else.
    words = [] if _STREET.search(name) else _WORD.findall(name)[:8]
    for length in range(len(words) - 1, 0, -1):
        runs = (words[at : at + length] for at in range(len(words) - length + 1))
        yield [
            (name_key("".join(run)), Match.PART)
            for run in runs
            if run[0][0].isupper() and any(len(w) > 2 and w.lower() not in _LANDFORMS for w in run)
        ]


def _is_adjective(listings: list[Listing]) -> bool:
    """ "English" is one, although a village in Indiana has that name."""
    return any(listing.role == Role.ADJECTIVE for listing in listings) and not any(
        listing.role != Role.ADJECTIVE
        and (listing.record.population >= _NOTABLE or listing.record.kind in ("site", "country"))
        for listing in listings
    )


def _without_nicknames(listings: list[Listing]) -> list[Listing]:
    """A region's own name, such as Central Africa, does not mean the country that borrows it."""
    if not any(role == Role.MAIN and record.kind == "region" for role, _, record in listings):
        return listings
    return [one for one in listings if (one.role, one.record.kind) != (Role.ALIAS, "country")]


def _fits(listing: Listing, match: Match, query: Query) -> bool:
    if listing.role == Role.ADJECTIVE:
        return query.adjectives and match != Match.PART
    if listing.role == Role.CODE:
        # "Pa." and "USA-ban" are codes; "Van" is not.
        stem = query.name.partition("-")[0]
        is_code = stem.isupper() or (len(stem.rstrip(".")) == 2 and stem[0].isupper())
        return match == Match.WHOLE and stem.isascii() and (is_code or stem.endswith("."))
    if match == Match.PART and listing.role == Role.ALIAS:
        # Every short word is some city's name in some language.
        return len(listing.spelling) > 5 or listing.record.name.startswith(f"{listing.spelling} ")
    if match == Match.DERIVED:
        return listing.record.kind not in ("town", "feature") or listing.record.fame >= 10
    return True
