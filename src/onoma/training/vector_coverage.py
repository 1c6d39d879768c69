"""How much of a corpus a vector file covers."""

from collections import Counter
from itertools import pairwise
from typing import Any

from onoma.errors import InputError
from onoma.features.vector_files import Coverage, coverage, read_vectors
from onoma.files import StrPath
from onoma.formats.inputs import Inputs
from onoma.text.spelling import plain_spelling
from onoma.training.vector_text import streamed, token_passes


def vector_coverage(
    vectors: StrPath, inputs: Inputs, *, lang: str = "en", reading: dict[str, Any] | None = None
) -> dict[str, Coverage]:
    """Count a corpus's "tokens", distinct "words" and "entity tokens" against a vector file."""
    documents = streamed(inputs, reading or {})
    keys = read_vectors(vectors).keys
    every: Counter[str] = Counter()
    in_entities: Counter[str] = Counter()
    for group, tokens in token_passes(documents, lang):
        words = list(map(plain_spelling, tokens.words))
        every.update(words)
        for document, (first, last) in zip(group, pairwise(tokens.document_bounds), strict=True):
            inside: set[int] = set()
            for entity in document.entities:
                start = first + tokens.ends[first:last].searchsorted(entity.start, "right")
                inside.update(
                    range(start, first + tokens.starts[first:last].searchsorted(entity.end))
                )
            in_entities.update(words[at] for at in inside)
    if not every:
        raise InputError("The input holds no words. Give text or a labelled corpus.")
    counted = {"tokens": every, "words": every.keys(), "entity tokens": in_entities}
    return {name: coverage(keys, words) for name, words in counted.items()}
