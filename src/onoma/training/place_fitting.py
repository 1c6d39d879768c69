"""What a gazetteer says of each word, as a model's own compact table."""

import sys
from collections import defaultdict

import numpy as np

from onoma.features.word_index import build_index
from onoma.features.words import State
from onoma.places.gazetteer import Gazetteer
from onoma.places.keys import fold
from onoma.places.names import name_tokens
from onoma.training import settings as kinds

# Least populations of towns. The last tier has none, only areas and natural features.
_TIERS = (0, 10_000, 200_000, sys.maxsize)


def fit_gazetteer(settings: kinds.Gazetteer) -> State:
    if settings.style == "bit":
        return {"index": build_index(list(name_tokens(settings.path, settings.min_population)))[0]}
    gazetteer = Gazetteer(settings.path)
    grades: dict[str, int] = defaultdict(int)
    for tier, least in enumerate(_TIERS):
        least = max(least, settings.min_population)
        parts = name_tokens(settings.path, least)
        for word in parts:
            grades[word] |= 1 << tier
        names = {name.lower() for name in gazetteer.spellings(least)}
        for word in parts & (names | set(map(fold, names))):
            grades[word] |= 1 << len(_TIERS) + tier
    index, entries = build_index(list(grades))
    return {"index": index, "grades": np.array(list(grades.values()), np.uint8)[entries]}
