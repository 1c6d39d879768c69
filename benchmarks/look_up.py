"""The gazetteer baseline: the longest capitalised run of tokens that is the name of a place."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from itertools import product
from pathlib import Path

from onoma import Document
from onoma.document import Span
from onoma.places.gazetteer import Gazetteer
from onoma.places.keys import name_keys
from onoma.text.tokens import tokenise

MIN_POPULATIONS = (0, 15_000, 100_000, 500_000, 1_000_000)
MIN_LETTERS = (2, 3, 4)
_LONGEST_NAME = 6


def candidates(train: Sequence[Document], gazetteer: Path | None) -> dict:
    """A detector for each setting. Common words are mostly lower-case in the training text."""
    places = Gazetteer(gazetteer)
    counts = Counter(tokenise([document.text for document in train], split_hyphens=True).words)
    common = set(name_keys([w for w in counts if w.islower() and counts[w] > counts[w.title()]]))
    detectors = {}
    for population in MIN_POPULATIONS:
        names = set(name_keys(places.spellings(population)))
        for letters, ignored in product(MIN_LETTERS, (set(), common)):
            settings = f"towns from {population:,} people, names from {letters} letters"
            settings += ", no common words" if ignored else ""
            detectors[settings] = partial(detect, names=names, ignored=ignored, letters=letters)
    return detectors


def detect(document: Document, names: set[str], ignored: set[str], letters: int) -> list[Span]:
    spans = [(0, 0)]
    for start, end, key in _capitalised_runs(document.text):
        if key in names and key not in ignored and len(key) >= letters and start >= spans[-1][1]:
            spans.append((start, end))
    return spans[1:]


@cache
def _capitalised_runs(text: str) -> list[tuple[int, int, str]]:
    """Runs that begin and end with a capitalised token, from the left and the longest first."""
    tokens = tokenise([text], split_hyphens=True)
    starts, ends = tokens.starts.tolist(), tokens.ends.tolist()
    capitalised = [word[0].isupper() for word in tokens.words]
    spans = [
        (starts[first], ends[last])
        for first in range(len(tokens))
        if capitalised[first]
        for last in reversed(range(first, min(first + _LONGEST_NAME, len(tokens))))
        # Keys have no punctuation, so they would not show that a comma parts two names.
        if capitalised[last] and "," not in tokens.words[first:last]
    ]
    keys = name_keys([text[start:end] for start, end in spans])
    return [(*span, key) for span, key in zip(spans, keys, strict=True)]
