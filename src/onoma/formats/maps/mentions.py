"""A document as every map format sees it: a status, and its mentions grouped by place."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from onoma.document import Document, Entity, Place
from onoma.errors import InputError
from onoma.formats.maps.ranking import Ranked, rank_places
from onoma.formats.papers import BACK_MATTER, locate_mentions
from onoma.formats.recognising import PAPER_SUFFIXES

_POINT_KINDS = frozenset({"town", "site", "feature"})
_LOCATED = frozenset({"sentence", "sentence_start"})
_PLACE_LABELS = frozenset({"LOC", "LOCATION", "GPE", "GEO", "PLACE", "TOPONYM", "CITY", "COUNTRY"})


@dataclass(frozen=True, slots=True)
class Paper:
    """mentions: in reading order. ranking: the places outside back matter, likeliest site first."""

    name: str
    file: str | None
    status: str
    problem: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    mentions: tuple[Entity, ...] = ()
    ranking: Mapping[Hashable, Ranked] = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document, number: int) -> Self:
        if not all(entity.extra.keys() >= _LOCATED for entity in document.entities):
            document = locate_mentions(document)
        mentions = tuple(e for e in document.entities if e.place or is_place_label(e.label))
        by_place: dict[Hashable, list[Entity]] = {}
        for mention in mentions:
            if mention.place and not is_back_matter(mention):
                by_place.setdefault(place_key(mention), []).append(mention)
        status, problem = _status(document, bool(mentions))
        source = document.source
        if document.id is not None:
            name = str(document.id)
        else:
            name = Path(str(source)).name if source else f"document {number}"
        file = source.file if source else None
        if name.lower().endswith(PAPER_SUFFIXES) and not (file or "").endswith(name):
            # A saved record knows only its paper's name.
            file = name
        return cls(name, file, status, problem, document.extra, mentions, rank_places(by_place))

    @classmethod
    def failed(cls, error: InputError) -> Self:
        source = error.source
        name = Path(str(source)).name if source else "input"
        return cls(name, source.file if source else None, "failed", error.problem)


def _status(document: Document, has_mentions: bool) -> tuple[str, str | None]:
    if pages := document.extra.get("pages_without_text"):
        return "partly read", f"Pages {pages} have no text, and may be scans."
    if document.extra.get("abstract_only"):
        return "partly read", "The file has the abstract, but not the article's body."
    routing = document.extra.get("onoma")
    if isinstance(routing, dict) and routing.get("language") == "other" and not has_mentions:
        return "not tagged", "The text does not look like English, German or Hungarian."
    return ("ok" if has_mentions else "no places"), None


def is_place_label(label: str) -> bool:
    return label.upper().partition("-")[0] in _PLACE_LABELS


def is_back_matter(mention: Entity) -> bool:
    return mention.extra.get("section") in BACK_MATTER


def is_area(place: Place) -> bool:
    """Whether the coordinates are only the centre of the place, or of the area that it lies in."""
    about = place.extra
    return about.get("kind", "site") not in _POINT_KINDS or bool(about.get("approximate"))


def place_key(mention: Entity) -> Hashable:
    """The same for all mentions of a place. Names that were not resolved go by their spelling."""
    place = mention.place
    if place is None:
        return " ".join(mention.text.casefold().split())
    return place.geonames_id or (place.name, place.lat, place.lon), is_area(place)


def place_fields(place: Place) -> dict[str, Any]:
    return {
        "name": place.name,
        "kind": place.extra.get("kind"),
        "is_area": is_area(place),
        "admin1": place.extra.get("admin1"),
        "country": place.country,
        "geonames_id": place.geonames_id,
    }
