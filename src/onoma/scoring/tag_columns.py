"""conlleval's two columns of tags, as gold documents and predicted ones."""

from collections.abc import Sequence
from itertools import accumulate, chain, islice
from operator import eq
from typing import Any

from onoma.document import Document, Entity
from onoma.tags.schemes import Scheme, chunks_from_tags, recognise_scheme, well_formed_chunks

Sentences = Sequence[Sequence[str]]

_SAMPLE_SENTENCES = 2000


def documents_from_tags(
    words: Sentences, gold: Sentences, predicted: Sentences, well_formed: bool
) -> tuple[list[Document], list[Document]]:
    """One document a sentence. `well_formed` drops the chunks that break their column's scheme."""
    gold_scheme, scheme = (_scheme(tags) if well_formed else None for tags in (gold, predicted))
    truth = [_document(*sentence, gold_scheme) for sentence in zip(words, gold, strict=True)]
    # Most sentences are tagged rightly, and need no second document.
    found = [
        document if tags == due and scheme == gold_scheme else _document(own, tags, scheme)
        for document, own, due, tags in zip(truth, words, gold, predicted, strict=True)
    ]
    return truth, found


def column_facts(gold: Sentences, predicted: Sentences) -> dict[str, Any]:
    """Each column's scheme, and the share of equal tags where that means something."""
    schemes = {"gold": _scheme(gold), "predicted": _scheme(predicted)}
    tokens = sum(map(len, gold))
    facts: dict[str, Any] = {"schemes": schemes, "tokens": tokens}
    # Sloppy BIO can pass for IOB1, so only the schemes with letters of their own are told apart.
    if len({s if s in ("BIOES", "BILOU") else "BIO" for s in schemes.values()}) == 1:
        equal = sum(map(eq, chain.from_iterable(gold), chain.from_iterable(predicted)))
        facts["tag_accuracy"] = equal / tokens
    return facts


def _scheme(column: Sentences) -> Scheme:
    labelled = (tags for tags in column if tags.count("O") < len(tags))
    return recognise_scheme(islice(labelled, _SAMPLE_SENTENCES))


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
