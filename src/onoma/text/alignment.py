"""Labelled spans onto tokens. Tokens give way to the labels, so that no span is lost."""

from bisect import bisect_left, bisect_right

from onoma.document import Document, Span
from onoma.text.tokens import Sentences, split_sentences


def aligned_sentences(
    document: Document, lang: str = "en", split_hyphens: bool = False
) -> Sentences:
    """The document's sentences, with tokens split at entities' edges and no break inside one."""
    sentences = document.sentences or split_sentences(document.text, lang, split_hyphens)
    if not document.entities:
        return sentences
    edges = sorted({edge for entity in document.entities for edge in (entity.start, entity.end)})
    waiting = sorted(((e.start, e.end) for e in document.entities), reverse=True)
    aligned: list[list[Span]] = []
    reach = 0
    for sentence in filter(None, sentences):
        if sentence[0][0] >= reach or not aligned:
            aligned.append([])
        tokens, first, last = list(sentence), sentence[0][0], sentence[-1][1]
        for edge in edges[bisect_right(edges, first) : bisect_left(edges, last)]:
            at = bisect_left(tokens, (edge,)) - 1
            start, end = tokens[at]
            if edge < end:
                tokens[at : at + 1] = (start, edge), (edge, end)
        aligned[-1] += tokens
        while waiting and waiting[-1][0] < last:
            reach = max(reach, waiting.pop()[1])
    return tuple(map(tuple, aligned))
