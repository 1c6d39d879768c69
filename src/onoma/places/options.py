"""A name's candidates as arrays, with what speaks for each before the text is read."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onoma.places.candidates import Candidate, Found, Match, Query
from onoma.places.generic import split_generic
from onoma.places.keys import fold
from onoma.places.records import Record, Role
from onoma.places.supplement import RENOWNED

Floats = NDArray[np.float32]

# A text tends to name places where its language is spoken.
_HOMES = {"en": {"US", "GB", "CA", "AU", "IE", "NZ"}, "de": {"DE", "AT", "CH"}, "hu": {"HU"}}
_LEVELS = {"country": 0, "admin1": 1, "admin2": 2}
POINT = 3
EARTH_KM = 6371.0
_SEAT_REACH = math.cos(60 / EARTH_KM)
_VAGUE = re.compile(
    r"(?:the )?(?:(?:north|south|east|west|nord|süd|ost)+(?:ern|en)?|central|cent(?:er|re)|coast|"
    r"city|downtown|capital|earth|erde|föld|world|welt|moon|mond|sun|mars|venus|jupiter|saturn)",
    re.IGNORECASE,
)
PRIOR_FEATURES = (
    *("core", "derived", "wider", "part", "alias", "short", "code", "adjective"),
    *("wide", "country", "admin1", "admin2", "capital", "approximate", "at_home"),
    *("population", "fame", "town_population", "town_fame", "alias_fame"),
    *("behind_largest", "is_largest", "respelled"),
    *("namesakes", "country_is_rival", "capitals", "length"),
)


@dataclass(frozen=True, slots=True)
class Options:
    """One row a candidate.

    areas: numbers for its country, province and county; 0 where it has none.
    levels: which of those three it is itself, or POINT.
    generic: what the name calls its place: "area", "town" or "".
    seats: for a province or county named after a town near its centre, that town's row.
    vague: the name is a word such as "West", which names a place only in "West, Texas".
    own_areas, all_areas: the areas that candidates are, and those that they lie in.
    """

    candidates: list[Candidate]
    crowded: bool
    generic: str
    priors: Floats
    points: Floats
    areas: NDArray[np.int64]
    levels: NDArray[np.int64]
    seats: dict[int, int]
    vague: bool
    own_areas: frozenset[int]
    all_areas: frozenset[int]


def make_options(query: Query, found: Found) -> Options:
    candidates = found.candidates
    records = [candidate.record for candidate in candidates]
    sizes = [_size(record) for record in records]
    largest, has_country = max(sizes), any(record.kind == "country" for record in records)
    shared = (math.log(len(records)) / 2, has_country, query.name.isupper())
    length = min(len(query.name), 16) / 8
    spelled = [_is_spelled(query.name, candidate.spelling) for candidate in candidates]
    # A different spelling only counts against a place if a rival has the text's own.
    respelled = [not same for same in spelled] if any(spelled) else spelled
    priors = [
        (
            *_describe(candidate, size, largest, query),
            largest - size,
            size == largest,
            other,
            *shared,
            length,
        )
        for candidate, size, other in zip(candidates, sizes, respelled, strict=True)
    ]
    areas = [_areas(record) for record in records]
    levels = [_LEVELS.get(record.kind, POINT) for record in records]
    lat, lon = np.radians([(record.lat, record.lon) for record in records]).T
    points = np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]).T
    return Options(
        candidates,
        found.crowded,
        split_generic(query.name)[1],
        np.array(priors, np.float32),
        points.astype(np.float32),
        np.array(areas),
        np.array(levels),
        _seats(records, points),
        bool(_VAGUE.fullmatch(query.name)) and records[0].kind != "site",
        frozenset(a[level] for a, level in zip(areas, levels, strict=True) if level < POINT) - {0},
        frozenset(x for a, level in zip(areas, levels, strict=True) for x in a[:level]) - {0},
    )


def _is_spelled(name: str, spelling: str) -> bool:
    """Ha Tay is not Hatay, and Pápa not Papa; but texts do drop accents and add endings."""
    return name.lower().startswith(fold(spelling) if name.isascii() else spelling.lower()[:-1])


def _seats(records: list[Record], points: np.ndarray) -> dict[int, int]:
    seats = {}
    for row, area in enumerate(records):
        if area.kind in ("admin1", "admin2"):
            towns = [
                (town.population, at)
                for at, town in enumerate(records)
                if town.kind == "town"
                and town.country == area.country
                and town.population >= area.population / 20
                and points[at] @ points[row] > _SEAT_REACH
            ]
            if towns:
                seats[row] = max(towns)[1]
    return seats


def _is_wide(record: Record) -> bool:
    """A lesser lake or hill is weighed as a hamlet is."""
    return record.kind == "continent" or (
        record.kind in ("region", "feature") and record.fame >= RENOWNED
    )


def _size(record: Record) -> float:
    """Half the population's order of magnitude, with 10,000 at 0."""
    population = 5e6 if _is_wide(record) else max(record.population, 100)
    return (math.log10(population) - 4) / 2


def _describe(candidate: Candidate, size: float, largest: float, query: Query) -> tuple[float, ...]:
    match, role, spelling, record = candidate
    # GeoNames files Wien and Bécs as mere aliases of Vienna, and Marburg of Marburg an der Lahn.
    is_exonym = query.language in ("de", "hu") and size > max(0, largest - 0.3)
    if role == Role.ALIAS and (is_exonym or record.name.startswith(f"{spelling} ")):
        role = Role.MAIN
    fame, is_town = math.log1p(record.fame) / 3, record.kind == "town"
    return (
        *(match == each for each in (Match.CORE, Match.DERIVED, Match.WIDER, Match.PART)),
        *(role == each for each in (Role.ALIAS, Role.SHORT, Role.CODE, Role.ADJECTIVE)),
        _is_wide(record),
        *(record.kind == kind for kind in _LEVELS),
        record.capital,
        record.approximate,
        record.country in _HOMES[query.language or "en"],
        *(size, fame, size * is_town, fame * is_town, fame * (role == Role.ALIAS)),
    )


def _areas(record: Record) -> tuple[int, int, int]:
    """Only their equality matters, so hashes serve."""
    country, admin1, admin2 = record.country, record.admin1, record.admin2
    return (
        hash((country,)) if country else 0,
        hash((country, admin1)) if admin1 else 0,
        hash((country, admin1, admin2)) if admin2 else 0,
    )
