"""Which of a paper's places its work was probably done in. The weights are set, not learned."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from onoma.document import Entity, Place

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
_MOST_SITES = 10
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
_BEARING = re.compile(
    r"(?:\d\s?(?:km|kilomet\w+|miles)\s+(?:to the\s+)?(?:[\w-]+\s+of|from)"
    r"|\b(?:neighbou?ring|bordering|bordered by|adjacent to)(?:\s+[\w-]+){0,4}?)\s+\Z",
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
    """Best first. A town and the province named after it share a rank, as papers use one name."""
    places = {key: place for key, mentions in by_place.items() if (place := mentions[0].place)}
    evidence = {
        key: sum(_weight(mention) * _certainty(mention) for mention in by_place[key])
        for key in places
    }
    namesakes: dict[Hashable, list[Hashable]] = defaultdict(list)
    for key in sorted(places, key=lambda key: -evidence[key]):
        place = places[key]
        namesakes[place.name or key, place.country, place.extra.get("admin1")].append(key)
    groups = list(namesakes.values())
    leaders = [places[keys[0]] for keys in groups]
    scores = _scores(leaders, [sum(evidence[key] for key in keys) for keys in groups])
    floor = max(_LEAST_SCORE, _LEAST_SHARE_OF_BEST * max(scores, default=0.0))
    order = sorted(range(len(groups)), key=lambda at: -scores[at])
    sites = [at for at in order[:_MOST_SITES] if scores[at] >= floor]
    # However often a country is named, the sites in it say more.
    sites.sort(key=lambda at: leaders[at].extra.get("kind") == "country")
    return {
        key: Ranked(rank, rank <= len(sites), by_place[key])
        for rank, at in enumerate(sites + order[len(sites) :], 1)
        for key in groups[at]
    }


def _scores(places: Sequence[Place], evidence: Sequence[float]) -> list[float]:
    """A place gains by being small, and by lying in the country that the paper dwells on."""
    by_country: dict[str | None, float] = defaultdict(float)
    for place, amount in zip(places, evidence, strict=True):
        by_country[place.country] += amount
    main_country = max(by_country.values(), default=0.0)
    return [
        amount**0.5
        * _kind_weight(place.extra.get("kind", "site"))
        * (0.3 + 0.7 * by_country[place.country] / main_country)
        for place, amount in zip(places, evidence, strict=True)
    ]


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
    if _is_bearing(mention):
        return weight / 2
    if fieldwork:
        return 2 * weight
    return weight / 2 if _CITATION.search(sentence) else weight


def _is_bearing(mention: Entity) -> bool:
    """ "90 km west of Arusha" says where the site is, and that Arusha is not it."""
    # A tagger may take "West of" into the span.
    last_word = mention.start + mention.text.rfind(" ") + 1 - mention.extra["sentence_start"]
    start = mention.start - mention.extra["sentence_start"]
    sentence = mention.extra["sentence"]
    return any(_BEARING.search(sentence, max(0, at - 60), at) for at in {start, last_word})


def _is_address(mention: Entity) -> bool:
    sentence, shift = mention.extra["sentence"], mention.extra["sentence_start"]
    start, end = mention.start - shift, mention.end - shift
    closed = _ADDRESS_END.match(sentence, end)
    return bool(closed and _AFTER_MAKER.search(sentence, max(0, start - 120), start))
