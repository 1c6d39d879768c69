"""conlleval's two columns of tags, as gold documents and predicted ones."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, islice
from operator import ne
from typing import Any

from onoma.document import Document, Entity
from onoma.tags.schemes import Scheme, chunks_from_tags, recognise_scheme, well_formed_chunks

Sentences = Sequence[Sequence[str]]

_SAMPLE_SENTENCES = 2000


def documents_from_tags(
    sentences: Iterable[tuple[Sequence[str], Sequence[str], Sequence[str]]], well_formed: bool
) -> tuple[list[Document], list[Document], dict[str, Any]]:
    """From words, gold tags and predicted tags: a document a sentence on each side, and facts.

    `well_formed` drops the chunks that break their column's scheme.
    """
    gold_scheme = scheme = None
    if well_formed:
        sentences = list(sentences)
        gold_scheme, scheme = (_scheme([each[at] for each in sentences]) for at in (1, 2))
    truth, found, gold, predicted = [], [], [], []
    for words, due, tags in sentences:
        truth.append(document := _document(words, due, gold_scheme))
        # Most sentences are tagged rightly, and need no second document.
        same = tags == due and scheme == gold_scheme
        found.append(document if same else _document(words, tags, scheme))
        gold.append(due)
        predicted.append(tags)
    return truth, found, _facts(gold, predicted) if gold else {}


def _facts(gold: Sentences, predicted: Sentences) -> dict[str, Any]:
    """Each column's scheme, and the share of equal tags where that means something."""
    schemes = {"gold": _scheme(gold), "predicted": _scheme(predicted)}
    tokens = sum(map(len, gold))
    facts: dict[str, Any] = {"schemes": schemes, "tokens": tokens}
    # Sloppy BIO can pass for IOB1, so only the schemes with letters of their own are told apart.
    if len({s if s in ("BIOES", "BILOU") else "BIO" for s in schemes.values()}) == 1:
        pairs = zip(gold, predicted, strict=True)
        wrong = sum(sum(map(ne, due, tags)) for due, tags in pairs if due != tags)
        facts["tag_accuracy"] = (tokens - wrong) / tokens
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
