"""Whether a text reads like a local newspaper, in which Athens may well be the next town."""

import re
from typing import NamedTuple

_LOCAL = re.compile(
    r"\b(?:[Pp]olice|[Ss]heriff|[Cc]ounty|[Tt]ownship|[Cc]ouncil|[Ss]chool|Street|Road|Ave|"
    r"[ap]\.m|said|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)"
)
_AMERICAN = re.compile(
    r"\$|\b(?:[Ss]heriff|Township|County|[ap]\.m\.|Ave|Blvd|Interstate|High School|Elementary|"
    r"(?:Gov|Sen|Rep|Sgt|Lt|Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.|[Cc]ity [Cc]ouncil|percent|downtown|"
    r"center|neighbor(?!u)|[Aa]ttorney|program\b)"
)
_BRITISH = re.compile(
    r"£|\d[ap]m\b|\b(?:[Cc]ouncillor|Cllr|[Cc]entre|neighbour|per cent|Mrs? |MP\b)"
)
_OPENING = 2000


class Genre(NamedTuple):
    """Each from 0 to 1. The last two are 0 unless the text is news."""

    local_news: float
    american: float
    british: float


def genre_of(text: str) -> Genre:
    local_news = _share(_LOCAL, text, 4)
    if not local_news:
        return Genre(0, 0, 0)
    return Genre(local_news, _share(_AMERICAN, text, 3), _share(_BRITISH, text, 2))


def _share(cues: re.Pattern[str], text: str, enough: int) -> float:
    return min(len(set(cues.findall(text, 0, _OPENING))) / enough, 1)
