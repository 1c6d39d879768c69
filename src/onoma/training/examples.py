"""Tokens with what is known of their tags."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from onoma.document import Document
from onoma.tags.schemes import Chunk
from onoma.tags.tagset import OUTSIDE, TagSet
from onoma.text.alignment import aligned_sentences
from onoma.text.tokens import Ints, Tokens, given_tokens, split_sentences

RULED_OUT = -1e4

_RECASINGS = (str.lower, str.lower, str.lower, str.upper, str.upper, str.capitalize)


@dataclass(frozen=True)
class Examples:
    """`evidence` is [token, tag], as `nn.decoders` describes. A teacher's evidence is `soft`."""

    tokens: Tokens
    evidence: NDArray[np.float16]
    soft: bool = False

    def informative_sentences(self) -> tuple[Ints, Ints]:
        """Starts and lengths of the sentences that say something of some tag."""
        bounds = self.tokens.sentence_bounds
        telling = np.logical_or.reduceat(self.evidence.any(axis=1), bounds[:-1])
        return bounds[:-1][telling], np.diff(bounds)[telling]


def tokens_as_tagged(documents: Sequence[Document], lang: str, split_hyphens: bool) -> Tokens:
    """The tokens that tagging would use, untouched by the labels."""
    return given_tokens(
        [
            replace(d, sentences=split_sentences(d.text, lang, split_hyphens))
            if d.sentences is None
            else d
            for d in documents
        ]
    )


def gold_examples(
    documents: Sequence[Document], tagset: TagSet, lang: str, split_hyphens: bool
) -> Examples:
    tokens = given_tokens(
        [replace(d, sentences=aligned_sentences(d, lang, split_hyphens)) for d in documents]
    )
    allowed = np.zeros((len(tokens), len(tagset)), dtype=bool)
    allowed[:, OUTSIDE] = True
    is_bound = np.zeros(len(tokens) + 1, dtype=bool)
    is_bound[tokens.sentence_bounds] = True
    bounds = tokens.document_bounds.tolist()
    for document, first, last in zip(documents, bounds, bounds[1:], strict=False):
        starts, ends, own = tokens.starts[first:last], tokens.ends[first:last], allowed[first:last]
        for label in set(document.unannotated_labels).intersection(tagset.labels):
            own[:, tagset.label_of == tagset.labels.index(label)] = True
        for start, end in document.unannotated:
            own[ends.searchsorted(start, side="right") : starts.searchsorted(end)] = True
        for entity in document.entities:
            start, end = (
                int(ends.searchsorted(entity.start, side="right")),
                int(starts.searchsorted(entity.end)),
            )
            if end <= start:  # A span of white space has no token.
                continue
            own[start:end] = False
            own[
                range(start, end), tagset.encode([Chunk(0, end - start, entity.label)], end - start)
            ] = True
            # The cut in an overlong sentence must not fall inside a name.
            is_bound[first + start + 1 : first + end] = False
    tokens = replace(tokens, sentence_bounds=is_bound.nonzero()[0])
    return Examples(tokens, np.where(allowed, np.float16(0), np.float16(RULED_OUT)))


def recased_sample(examples: Examples, share: float, random: np.random.Generator) -> Examples:
    """Copies of some sentences in lower case, capitals or headline style, often with no stop."""
    source = examples.tokens
    starts, lengths = examples.informative_sentences()
    chosen = random.random(len(starts)) < share
    words: list[str] = []
    places: list[int] = []
    bounds = [0]
    for start, end in zip(
        starts[chosen].tolist(), (starts + lengths)[chosen].tolist(), strict=True
    ):
        ends_in_stop = end - start > 1 and source.words[end - 1] == "."
        if (
            ends_in_stop
            and examples.evidence[end - 1].argmax() == OUTSIDE
            and random.random() < 0.5
        ):
            end -= 1
        recase = _RECASINGS[random.integers(len(_RECASINGS))]
        words += [
            word
            if recase is str.capitalize and (len(word) < 4 or not word.islower())
            else recase(word)
            for word in source.words[start:end]
        ]
        places += range(start, end)
        bounds.append(len(words))
    edges = np.array(bounds)
    tokens = Tokens(words, source.starts[places], source.ends[places], edges, edges)
    return Examples(tokens, examples.evidence[places], examples.soft)
