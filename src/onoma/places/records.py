"""What a gazetteer holds: places, and the names that they go by."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from onoma.places.keys import is_latin


class Role(IntEnum):
    """How a name belongs to its place. Where two spellings share a key, the lower role stays."""

    MAIN = 0
    ALIAS = 1
    SHORT = 2  # "Rapides" for Rapides Parish
    CODE = 3  # "CA", "LAX"
    ADJECTIVE = 4


class Record(NamedTuple):
    """A place.

    id: the GeoNames id, or a negative number where there is none.
    kind: continent, region, country, admin1, admin2, town, feature or site. A region is wide and
        not administrative: a sea, a range, a long river, the Middle East.
    admin1, admin2: GeoNames' codes within the country, or "".
    fame: how many alternate names it has, which tells a known place from its namesakes.
    approximate: the point is borrowed from the area that the place lies in.
    """

    id: int
    name: str
    kind: str
    lat: float
    lon: float
    country: str = ""
    admin1: str = ""
    admin2: str = ""
    population: int = 0
    fame: int = 0
    capital: bool = False
    approximate: bool = False


# Spelling, id of the place, and role. SQLite binds a plain int far faster than an enum.
Name = tuple[str, int, int]
MAIN, ALIAS, SHORT, CODE, ADJECTIVE = map(int, Role)


def alternate_names(place: int, spellings: Iterable[str]) -> list[Name]:
    """Those of GeoNames' alternate names that an English, German or Hungarian text might use.

    The ones in lower case are machine transliterations, and short ones in capitals are codes.
    """
    return [
        (spelling, place, CODE if len(spelling) <= 4 and spelling.isupper() else ALIAS)
        for spelling in spellings
        if spelling and not spelling.islower() and is_latin(spelling)
    ]
