"""conlleval's two columns of tags, as gold documents and predicted ones."""

from collections.abc import Sequence
from itertools import accumulate, chain
from operator import eq
from typing import Any

from onoma.document import Document, Entity
from onoma.tags.schemes import chunks_from_tags, recognise_scheme, well_formed_chunks

Sentences = Sequence[Sequence[str]]


def documents_from_tags(words: Sentences, tags: Sentences, well_formed: bool) -> list[Document]:
    """One document a sentence. `well_formed` drops the chunks that break the column's scheme."""
    scheme = recognise_scheme(tags) if well_formed else None
    documents = []
    for own_words, own_tags in zip(words, tags, strict=True):
        text = " ".join(own_words)
        chunks = well_formed_chunks(own_tags, scheme) if scheme else chunks_from_tags(own_tags)
        letters = [0, *accumulate(map(len, own_words))] if chunks else []
        entities = []
        for first, after, label in chunks:
            start, end = letters[first] + first, letters[after] + after - 1
            entities.append(Entity(start, end, label, text[start:end]))
        documents.append(Document(text, tuple(entities)))
    return documents


def column_facts(gold: Sentences, predicted: Sentences) -> dict[str, Any]:
    """Each column's scheme, and the share of equal tags where that means something."""
    schemes = {"gold": recognise_scheme(gold), "predicted": recognise_scheme(predicted)}
    tokens = sum(map(len, gold))
    facts: dict[str, Any] = {"schemes": schemes, "tokens": tokens}
    # Sloppy BIO can pass for IOB1, so only the schemes with letters of their own are told apart.
    if len({s if s in ("BIOES", "BILOU") else "BIO" for s in schemes.values()}) == 1:
        equal = sum(map(eq, chain.from_iterable(gold), chain.from_iterable(predicted)))
        facts["tag_accuracy"] = equal / tokens
    return facts
