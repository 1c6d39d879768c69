"""Which of a paper's places its work was probably done in. The weights are set, not learned."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from onoma.document import Entity

_SECTION_WEIGHTS = {
    "title": 6.0,
    "abstract": 3.0,
    "methods": 2.0,
    "introduction": 0.5,
    "discussion": 0.4,
}
_SITE_HEADING_WEIGHT = 4.0
_KIND_WEIGHTS = {"site": 1.2, "town": 1.0, "feature": 1.0, "admin2": 0.9, "admin1": 0.8}
_COUNTRY_WEIGHT = 0.45
_WIDER_WEIGHT = 0.1
_MOST_SITES = 5
_LEAST_SHARE_OF_BEST = 0.45
_LEAST_SCORE = 0.6

_SITE_HEADING = re.compile(
    r"(?:study|field|sampl\w+) (?:area|site|setting|location|region|population)|^settings?\b"
    r"|(?:sample|specimen|data) collection|materials? examined|type (?:locality|material)",
    re.IGNORECASE,
)
_FIELDWORK = re.compile(
    r"\b(?:collected|sampled|sampling|trapped|captured|caught|surveyed|enrolled|recruited"
    r"|conducted|carried out|located|situated|field ?work|study (?:area|site)s?|holotype)\b"
    r"|\d°\s?\d",
    re.IGNORECASE,
)
_CITATION = re.compile(r"et al\b|\[\d")
# An address closes its bracket: "(Qiagen, Hilden, Germany)".
_AFTER_MAKER = re.compile(r"[(\[;][^()\[\]]{2,110}[,;]\s*$")
_ADDRESS_END = re.compile(r"\.?(?:,[^(),;]{1,25}){0,3}[)\];]")
_SOURCE_OF_THINGS = re.compile(
    r"\b(?:purchased|provided by|supplied by|gift|kindly|approved by|ethics|deposited|software"
    r"|Inc|Ltd|GmbH|Corporation|Culture Collection)\b"
)


class Ranked(NamedTuple):
    rank: int
    is_study_site: bool
    mentions: Sequence[Entity]


def rank_places(by_place: Mapping[Hashable, Sequence[Entity]]) -> dict[Hashable, Ranked]:
    """Best first. A place gains by where and how it is named, by being small, and by lying in
    the country that the paper dwells on."""
    evidence = {
        key: sum(_weight(mention) * _certainty(mention) for mention in mentions)
        for key, mentions in by_place.items()
    }
    places = {key: place for key, mentions in by_place.items() if (place := mentions[0].place)}
    by_country: dict[str | None, float] = defaultdict(float)
    for key, place in places.items():
        by_country[place.country] += evidence[key]
    main_country = max(by_country.values(), default=0.0)
    scores = {
        key: evidence[key] ** 0.5
        * _kind_weight(place.extra.get("kind", "site"))
        * (0.3 + 0.7 * by_country[place.country] / main_country)
        for key, place in places.items()
    }
    floor = max(_LEAST_SCORE, _LEAST_SHARE_OF_BEST * max(scores.values(), default=0.0))
    return {
        key: Ranked(rank, rank <= _MOST_SITES and scores[key] >= floor, by_place[key])
        for rank, key in enumerate(sorted(scores, key=lambda key: -scores[key]), 1)
    }


def _kind_weight(kind: str) -> float:
    return _COUNTRY_WEIGHT if kind == "country" else _KIND_WEIGHTS.get(kind, _WIDER_WEIGHT)


def _certainty(mention: Entity) -> float:
    resolved = mention.place.extra.get("score") if mention.place else None
    return float((mention.score or 1.0) * (resolved or 1.0))


def _weight(mention: Entity) -> float:
    about = mention.extra
    sentence = about["sentence"]
    fieldwork = _FIELDWORK.search(sentence)
    if _is_address(mention) or (not fieldwork and _SOURCE_OF_THINGS.search(sentence)):
        return 0.1
    weight = _SECTION_WEIGHTS.get(about.get("section", ""), 1.0)
    if _SITE_HEADING.search(about.get("heading") or ""):
        weight = max(weight, _SITE_HEADING_WEIGHT)
    if about.get("part") == "table":
        weight *= 0.3
    if fieldwork:
        return 2 * weight
    return weight / 2 if _CITATION.search(sentence) else weight


def _is_address(mention: Entity) -> bool:
    sentence, shift = mention.extra["sentence"], mention.extra["sentence_start"]
    start, end = mention.start - shift, mention.end - shift
    closed = _ADDRESS_END.match(sentence, end)
    return bool(closed and _AFTER_MAKER.search(sentence, max(0, start - 120), start))
