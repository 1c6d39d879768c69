"""The words that occur in place names, for a tagger's gazetteer bit."""

import re

from onoma.files import StrPath
from onoma.places.gazetteer import Gazetteer
from onoma.places.keys import fold

_WORD = re.compile(r"[^\W\d_]+")


def name_tokens(gazetteer: StrPath | None = None, min_population: int = 0) -> set[str]:
    """The lower-cased runs of letters in all names, with and without their accents.

    min_population: leave out smaller towns, whose names take in many common words.
    """
    tokens = set(_WORD.findall(" ".join(Gazetteer(gazetteer).spellings(min_population)).lower()))
    return tokens | {fold(token) for token in tokens if not token.isascii()}
