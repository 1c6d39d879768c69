"""Gives each place name of a document its point on the map."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from onoma.document import Document, Entity, Place
from onoma.files import StrPath
from onoma.formats.languages import document_language
from onoma.formats.maps.mentions import is_back_matter, is_place_label
from onoma.places.candidates import Candidate, Match, Query, find_candidates
from onoma.places.codes import is_bare_code
from onoma.places.doubts import Choice, is_unfounded
from onoma.places.evidence import Evidence
from onoma.places.gazetteer import Gazetteer
from onoma.places.genre import genre_of
from onoma.places.options import Floats, Options, make_options
from onoma.places.passages import Mention, Name, find_mentions, split_passages
from onoma.places.resolver import WEIGHTS, Resolver

# With keep_spans any label may mean a place, except those that plainly mean something else.
_OTHER_LABELS = frozenset(
    """PER PERS PERSON ORG ORGANIZATION ORGANISATION CORPORATION DATE TIME MONEY PERCENT QUANTITY
    CARDINAL ORDINAL PRODUCT EVENT LAW LANGUAGE WORK_OF_ART DISEASE""".split()  # noqa: SIM905
)
_ADJECTIVE_LABELS = frozenset({"MISC", "NORP"})
# Below this chance of being right, no answer is better than the best guess.
MIN_SCORE = 0.2
_MOST_ALTERNATIVES = 3
_CACHED_NAMES = 8192


class Geocoder:
    """Resolves a document's entities. It keeps nothing that one document could pass to another.

    gazetteer: a file from `build_gazetteer`; None for the default, which builds itself.
    """

    def __init__(self, gazetteer: StrPath | None = None, *, resolver: Resolver | None = None):
        self.gazetteer = Gazetteer(gazetteer)
        self.resolver = resolver or Resolver.load()
        self._options = lru_cache(_CACHED_NAMES)(self._find_options)
        self._province = lru_cache(_CACHED_NAMES)(self.gazetteer.province)

    @property
    def fingerprint(self) -> str:
        """Changes with the gazetteer's sources and with the shipped resolver."""
        return f"{self.gazetteer.edition}-{zlib.crc32(WEIGHTS.read_bytes()):08x}"

    def __call__(self, document: Document, keep_spans: bool = False) -> Document:
        """keep_spans: the entities are the user's own, so adjectives and any label count too."""
        places: dict[int | None, Place | None] = {}
        for evidence in self.passages(document, keep_spans):
            for name, place in zip(evidence.names, self._answers(evidence, document), strict=True):
                places.update((mention.entity, place) for mention in name.mentions)
        entities = tuple(
            Entity(e.start, e.end, e.label, e.text, e.score, places.get(at), e.extra)
            for at, e in enumerate(document.entities)
        )
        return replace(document, entities=entities, geocoded=True)

    def passages(self, document: Document, keep_spans: bool) -> Iterator[Evidence]:
        """The document's names with their candidates, as the resolver sees them."""
        spans = sorted(
            (entity.start, entity.end, at)
            for at, entity in enumerate(document.entities)
            if _may_be_place(entity.label, keep_spans)
        )
        if not spans:
            return
        language = _language(document)
        within: tuple[str, ...] = ()

        # Mentions are grouped by their options' identity, which must outlast the shared cache.
        @cache
        def options_of(name: str, areas: tuple[str, ...]) -> Options | None:
            query = Query(name, language, keep_spans)
            options = self._options(query, ())
            return self._options(query, areas) if areas and options and options.crowded else options

        def look_up(name: str) -> Options | None:
            # A dateline's MOSCOW is the text's Moscow, but USA and U.S.A. are codes.
            shouted = name.isupper() and len(name.replace(".", "")) > 4
            return options_of(" ".join((name.title() if shouted else name).split()), within)

        mentions = find_mentions(document.text, spans, look_up)
        if any(mention.options.crowded for mention in mentions):
            within = _named_areas(mentions)
            options_of.cache_clear()
            mentions = find_mentions(document.text, spans, look_up)
        mentions = [mention for mention in mentions if _suits_label(mention, document)]
        if not keep_spans:
            mentions = [mention for mention in mentions if not is_bare_code(mention, document.text)]
        genre = genre_of(document.text)
        for names in split_passages(document.text, mentions):
            yield Evidence(names, genre)

    def _find_options(self, query: Query, within: tuple[str, ...]) -> Options | None:
        found = find_candidates(self.gazetteer, query, within)
        return make_options(query, found) if found.candidates else None

    def _answers(self, evidence: Evidence, document: Document) -> Iterator[Place | None]:
        beliefs = self.resolver.beliefs(evidence)
        shortlists = [
            self._shortlist(name, beliefs[start : start + len(name.options.candidates)])
            for name, start in zip(evidence.names, evidence.starts.tolist(), strict=True)
        ]
        firsts = [choices[0] if choices else None for choices in shortlists]
        in_body = [_is_in_body(name, document) for name in evidence.names]
        # A reference list names half the world, so it vouches for no place in the body.
        of_body = [first if keep else None for first, keep in zip(firsts, in_body, strict=True)]
        for name, choices, is_body in zip(evidence.names, shortlists, in_body, strict=True):
            witnesses = of_body if is_body else firsts
            is_answer = choices and not is_unfounded(name, choices[0], witnesses)
            yield self._place(choices) if is_answer else None

    def _shortlist(self, name: Name, beliefs: Floats) -> list[Choice]:
        """The best candidate and its alternatives, or nothing."""
        candidates = name.options.candidates
        if candidates[0].record.kind == "site" and not candidates[0].match:
            # The user vouches for these, so the only doubt is which of them.
            beliefs = (beliefs + 1e-30) / (beliefs + 1e-30).sum()
        (best, *others), scores = self.resolver.rank(beliefs, name.options.points)
        is_area = name.generics[0] == "area" or name.inside
        if scores[best] < MIN_SCORE or (name.options.vague and not (name.around or is_area)):
            return []
        if not is_area and best in name.options.seats:
            # Plain "Oslo" is the city, not the county of that name.
            seat = name.options.seats[best]
            best, others = seat, [other for other in (best, *others) if other != seat]
            scores[seat] = max(scores[seat], scores[others[0]])
        others = [other for other in others[:_MOST_ALTERNATIVES] if beliefs[other] >= 0.01]
        return [Choice(candidates[row], scores[row]) for row in (best, *others)]

    def _place(self, choices: list[Choice]) -> Place:
        fields, *alternatives = (self._fields(*choice) for choice in choices)
        own = [fields.pop(key) for key in ("geonames_id", "name", "lat", "lon", "country")]
        return Place(
            own[0], own[1], own[2], own[3], own[4], fields | {"alternatives": alternatives}
        )

    def _fields(self, candidate: Candidate, score: float) -> dict[str, Any]:
        record = candidate.record
        fields = {
            "geonames_id": record.id if record.id > 0 else None,
            "name": record.name,
            "lat": record.lat,
            "lon": record.lon,
            "country": record.country or None,
            "admin1": self._province(record.country, record.admin1),
            "kind": record.kind,
            "score": round(score, 3),
        }
        if record.approximate or candidate.match >= Match.WIDER:
            fields["approximate"] = True
        return fields


def _may_be_place(label: str, keep_spans: bool) -> bool:
    if keep_spans:
        return label.upper() not in _OTHER_LABELS
    return is_place_label(label)


def _suits_label(mention: Mention, document: Document) -> bool:
    """Of all that MISC covers, only "Danish" is a place, not "Boston Marathon"."""
    if mention.entity is None:
        return True
    if document.entities[mention.entity].label.upper() not in _ADJECTIVE_LABELS:
        return True
    return mention.options.candidates[0].match <= Match.DERIVED


def _is_in_body(name: Name, document: Document) -> bool:
    return any(
        mention.entity is None or not is_back_matter(document.entities[mention.entity])
        for mention in name.mentions
    )


def _language(document: Document) -> str:
    """ "" where a text is too short to tell, and so may hold any of the three's endings."""
    language = document_language(document) or ""
    return "" if language == "en" and len(document.text) < 200 else language


def _named_areas(mentions: list[Mention]) -> tuple[str, ...]:
    """The provinces and countries in which to look for the lesser bearers of a common name."""
    areas = {
        f"{record.country}.{record.admin1}" if record.kind == "admin1" else record.country
        for options in {id(mention.options): mention.options for mention in mentions}.values()
        for record in (candidate.record for candidate in options.candidates[:5])
        if record.kind in ("country", "admin1") and not options.crowded
    }
    return tuple(sorted(areas))
