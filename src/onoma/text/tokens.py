"""The tokens and sentences of many documents, laid end to end in flat arrays."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import NDArray

from onoma.document import Document, Span
from onoma.text.patterns import token_pattern
from onoma.text.sentences import MAX_SENTENCE_TOKENS, cuts_of_long_sentence, sentence_starts

Ints = NDArray[np.intp]
Sentences = tuple[tuple[Span, ...], ...]

_DOCUMENT_GAP = "\n\n\n\n"


@dataclass(frozen=True, slots=True)
class Tokens:
    """`starts` and `ends` are offsets in each token's own document.

    Sentence `i` holds tokens `sentence_bounds[i]` to `sentence_bounds[i + 1]`, and documents
    likewise. A document may be empty; a sentence never is.
    """

    words: list[str]
    starts: Ints
    ends: Ints
    sentence_bounds: Ints
    document_bounds: Ints

    def __len__(self) -> int:
        return len(self.words)

    def document_of(self, tokens: Ints) -> Ints:
        return self.document_bounds.searchsorted(tokens, side="right") - 1

    def between(self, start: int, end: int) -> "Tokens":
        """These tokens alone, without their empty documents."""
        sentences, documents = (
            np.unique(bounds.clip(start, end)) - start
            for bounds in (self.sentence_bounds, self.document_bounds)
        )
        span = slice(start, end)
        return Tokens(self.words[span], self.starts[span], self.ends[span], sentences, documents)


def tokenise(texts: Sequence[str], lang: str = "en", split_hyphens: bool = False) -> Tokens:
    """Segment raw texts in one pass, so that many short ones cost no more than one long one."""
    joined = _DOCUMENT_GAP.join(texts)
    parts = token_pattern(lang, split_hyphens).split(joined)
    edges = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum()
    words, starts, ends = parts[1::2], edges[:-1:2], edges[1::2]
    offsets = [0, *accumulate(len(text) + len(_DOCUMENT_GAP) for text in texts)]
    origins, in_lower_case = np.array(offsets), list(map(str.islower, texts))

    def has_no_capitals(offset: int) -> bool:
        return in_lower_case[bisect_right(offsets, offset) - 1]

    document_bounds = starts.searchsorted(origins)
    breaks = sentence_starts(joined, starts, has_no_capitals) if words else starts
    shift = origins[:-1].repeat(document_bounds[1:] - document_bounds[:-1])
    sentence_bounds = _bounds(words, np.concatenate([breaks, document_bounds]))
    return Tokens(words, starts - shift, ends - shift, sentence_bounds, document_bounds)


def given_tokens(documents: Sequence[Document]) -> Tokens:
    """Lay out documents that came already tokenised."""
    words: list[str] = []
    spans: list[Span] = []
    breaks, document_bounds = [0], [0]
    for document in documents:
        text = document.text
        for sentence in document.sentences or ():
            words += [text[start:end] for start, end in sentence]
            spans += sentence
            breaks.append(len(words))
        document_bounds.append(len(words))
    edges = np.fromiter(chain.from_iterable(spans), np.intp, 2 * len(spans))
    sentence_bounds = _bounds(words, np.array(breaks))
    return Tokens(words, edges[::2], edges[1::2], sentence_bounds, np.array(document_bounds))


def split_sentences(text: str, lang: str = "en", split_hyphens: bool = False) -> Sentences:
    """One text's sentences, each as its tokens' spans."""
    tokens = tokenise([text], lang, split_hyphens)
    spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
    return tuple(tuple(spans[a:b]) for a, b in pairwise(tokens.sentence_bounds.tolist()))


def _bounds(words: list[str], breaks: Ints) -> Ints:
    is_bound = np.zeros(len(words) + 1, dtype=bool)
    is_bound[breaks] = True
    if len(words) > MAX_SENTENCE_TOKENS:
        bounds = is_bound.nonzero()[0]
        for long in (np.diff(bounds) > MAX_SENTENCE_TOKENS).nonzero()[0]:
            is_bound[list(cuts_of_long_sentence(words, bounds[long], bounds[long + 1]))] = True
    return is_bound.nonzero()[0]
