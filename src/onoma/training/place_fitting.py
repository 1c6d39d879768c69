"""What a gazetteer says of each word, as a model's own compact table."""

import re
import sys
from collections import defaultdict

import numpy as np

from onoma.features.word_index import build_index
from onoma.features.words import State
from onoma.places.gazetteer import Gazetteer
from onoma.places.keys import fold
from onoma.training import settings as kinds

# Least populations of towns. The last tier has none, only areas and natural features.
_TIERS = (0, 10_000, 200_000, sys.maxsize)
_WORD = re.compile(r"[^\W\d_]+")


def fit_gazetteer(settings: kinds.Gazetteer) -> State:
    gazetteer = Gazetteer(settings.path)
    if settings.style == "bit":
        words = _words_of(gazetteer.spellings(settings.min_population))
        return {"index": build_index(list(words))[0]}
    grades: dict[str, int] = defaultdict(int)
    for tier, least in enumerate(_TIERS):
        spellings = gazetteer.spellings(max(least, settings.min_population))
        parts = _words_of(spellings)
        for word in parts:
            grades[word] |= 1 << tier
        names = {name.lower() for name in spellings}
        for word in parts & (names | set(map(fold, names))):
            grades[word] |= 1 << len(_TIERS) + tier
    index, entries = build_index(list(grades))
    return {"index": index, "grades": np.array(list(grades.values()), np.uint8)[entries]}


def _words_of(names: list[str]) -> set[str]:
    """Their lower-cased runs of letters, with and without accents."""
    words = set(_WORD.findall(" ".join(names).lower()))
    return words | {fold(word) for word in words if not word.isascii()}
