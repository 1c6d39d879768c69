"""conlleval's two columns of tags, as gold documents and predicted ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from operator import ne
from typing import Any

from onoma.document import Document, Entity
from onoma.tags.schemes import Scheme, chunks_from_tags, recognise_scheme, well_formed_chunks

# Words, gold tags and predicted tags.
Sentence = tuple[Sequence[str], Sequence[str], Sequence[str]]

_SAMPLE_SENTENCES = 2000


def documents_from_tags(
    sentences: Iterable[Sentence], well_formed: bool
) -> tuple[list[Document], list[Document], dict[str, Any]]:
    """A document a sentence on each side, and facts.

    `well_formed` drops the chunks that break their column's scheme.
    """
    sentences = iter(sentences)
    head = _until_both_are_labelled(sentences)
    schemes = [recognise_scheme(each[column] for each in head) for column in (1, 2)]
    gold_scheme, scheme = schemes if well_formed else (None, None)
    truth, found, tokens, wrong = [], [], 0, 0
    for words, due, tags in chain(head, sentences):
        truth.append(document := _document(words, due, gold_scheme))
        # Most sentences are tagged rightly, and need no second document.
        if tags != due or scheme != gold_scheme:
            document = _document(words, tags, scheme)
            wrong += sum(map(ne, due, tags))
        found.append(document)
        tokens += len(due)
    facts: dict[str, Any] = {
        "schemes": dict(zip(("gold", "predicted"), schemes, strict=True)),
        "tokens": tokens,
    }
    # Sloppy BIO can pass for IOB1, so only the schemes with letters of their own are told apart.
    if tokens and len({s if s in ("BIOES", "BILOU") else "BIO" for s in schemes}) == 1:
        facts["tag_accuracy"] = (tokens - wrong) / tokens
    return truth, found, facts


def _until_both_are_labelled(sentences: Iterator[Sentence]) -> list[Sentence]:
    """The first sentences, with enough tags in each column to show its scheme."""
    head, gold, predicted = [], 0, 0
    for sentence in sentences:
        head.append(sentence)
        _, due, tags = sentence
        gold += due.count("O") < len(due)
        predicted += tags.count("O") < len(tags)
        if min(gold, predicted) == _SAMPLE_SENTENCES:
            break
    return head


def _document(words: Sequence[str], tags: Sequence[str], scheme: Scheme | None) -> Document:
    text = " ".join(words)
    if tags.count("O") == len(tags):
        return Document(text)
    chunks = well_formed_chunks(tags, scheme) if scheme else chunks_from_tags(tags)
    letters = [0, *accumulate(map(len, words))]
    entities = []
    for first, after, label in chunks:
        start, end = letters[first] + first, letters[after] + after - 1
        entities.append(Entity(start, end, label, text[start:end]))
    return Document(text, tuple(entities))
