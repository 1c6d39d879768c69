"""Labelled documents for training: read, checked, and split."""

import logging
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from typing import Any

from onoma.document import Document, Entity
from onoma.errors import InputError
from onoma.files import StrPath
from onoma.formats.checking import span_faults
from onoma.formats.offsets import in_order
from onoma.formats.reading import read
from onoma.paths import each

log = logging.getLogger("onoma")

Corpus = StrPath | Iterable[StrPath | Document]

_DEV_SHARE = 0.1
_FAULTS_SHOWN = 10
_MOST_FAULTY = 0.02


def sources(corpus: Corpus, **reading: Any) -> Iterator[Iterable[Document]]:
    """The documents of each path, read lazily, and those given as they are."""
    for are_documents, run in groupby(each(corpus), lambda item: isinstance(item, Document)):
        members: Iterator[Any] = run
        yield from [members] if are_documents else (read(path, **reading) for path in members)


def read_corpora(corpus: Corpus, **reading: Any) -> list[list[Document]]:
    return list(map(list, sources(corpus, **reading)))


def read_corpus(corpus: Corpus, **reading: Any) -> list[Document]:
    return list(chain.from_iterable(sources(corpus, **reading)))


def learnable(documents: list[Document]) -> list[Document]:
    """Report faulty spans. Real gold has a few; many mean that the file is misread."""
    faults = [fault for document in documents for fault in span_faults(document)]
    if not faults:
        return documents
    spans = sum(len(document.entities) for document in documents)
    report = "\n".join([
        f"{len(faults)} of the {spans} labelled spans are faulty:",
        *map(str, faults[:_FAULTS_SHOWN]),
        "`onoma check` lists them all.",
    ])  # fmt: skip
    if len(faults) > _MOST_FAULTY * spans:
        raise InputError(f"{report} Mend them, and train again.")
    log.warning("%s They are learnt as they stand; of two that overlap, the longer.", report)
    return [replace(document, entities=_outermost(document.entities)) for document in documents]


def _outermost(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    kept: list[Entity] = []
    for entity in in_order(entities):
        if kept and entity.start < kept[-1].end:
            kept[-1] = max(kept[-1], entity, key=lambda e: e.end - e.start)
        else:
            kept.append(entity)
    return tuple(kept)


def split_off_dev(documents: list[Document], seed: int) -> tuple[list[Document], list[Document]]:
    """Hold out a tenth of the documents. Copies stay on one side, and each label in training."""
    texts = list(dict.fromkeys(document.text for document in documents))
    if len(texts) < 2:
        raise InputError(
            "The training data is a single document, so none can be held out. "
            "Give --dev, or split it into several documents."
        )
    held_out = set(random.Random(seed).sample(texts, max(1, round(_DEV_SHARE * len(texts)))))
    learnt = {e.label for d in documents if d.text not in held_out for e in d.entities}
    held_out -= {d.text for d in documents if any(e.label not in learnt for e in d.entities)}
    return (
        [document for document in documents if document.text not in held_out],
        [document for document in documents if document.text in held_out],
    )
