"""Which labels a model gets, and which of them each corpus can speak for."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from onoma.document import Document
from onoma.errors import InputError

log = logging.getLogger("onoma")

# Decoding costs the square of the number of tags.
MOST_LABELS = 200
# A corpus that should hold this many of a label, and holds none, was not labelled for it.
_TOO_MANY_TO_MISS = 30
_FEWEST_TO_CHOOSE_BY = 50


def label_counts(documents: Iterable[Document]) -> Counter[str]:
    return Counter(entity.label for document in documents for entity in document.entities)


def model_labels(gold: Sequence[Document], teachers: Sequence[str] | None) -> list[str]:
    labels = set(label_counts(gold))
    if not labels and (gold or teachers is None):
        raise InputError(
            "The training data has no labelled entities. `onoma check` shows what is read."
        )
    if teachers is not None and (unknown := labels.difference(teachers)):
        raise InputError(
            f"The gold data has {_listed(unknown)}, which the teacher never gives, so it would "
            f"teach their absence. Use a teacher that has them; this one has {_listed(teachers)}."
        )
    if len(labels) > MOST_LABELS:
        raise InputError(
            f"The data has {len(labels)} labels, and {MOST_LABELS} is the limit. "
            "`onoma check` counts them; is the right column read as the tags?"
        )
    return sorted(teachers or labels)


def check_held_out(documents: Sequence[Document], role: str, labels: Sequence[str]) -> None:
    given = set(label_counts(documents))
    if not given:
        raise InputError(
            f"The {role} data has no labelled entities. "
            "Give a labelled --dev, or more training documents."
        )
    if given.isdisjoint(labels):
        raise InputError(
            f"The {role} data has {_listed(given)}, but the model learns {_listed(labels)}. "
            "Spell the labels alike."
        )
    if role == "dev" and (count := label_counts(documents).total()) < _FEWEST_TO_CHOOSE_BY:
        log.warning("The dev data has only %d entities, so its scores are largely luck.", count)
    if unknown := given.difference(labels):
        log.warning("The %s data has %s, which training lacks.", role, _listed(unknown))


def open_to(labels: Iterable[str], documents: list[Document]) -> list[Document]:
    """Mark the `labels` that the corpus never gives, so that it does not teach their absence."""
    if not (lacking := set(labels).difference(label_counts(documents))):
        return documents
    return [
        replace(d, unannotated_labels=tuple(sorted(lacking.union(d.unannotated_labels))))
        for d in documents
    ]


def merged(corpora: Sequence[list[Document]]) -> list[Document]:
    """Join corpora that may have been labelled for different things."""
    everywhere = label_counts(document for corpus in corpora for document in corpus)
    documents = []
    for corpus in corpora:
        own = label_counts(corpus)
        scale = own.total() / max(1, everywhere.total() - own.total())
        lacking = {
            label
            for label, count in everywhere.items()
            if label not in own and count * scale >= _TOO_MANY_TO_MISS
        }
        if lacking:
            log.info(
                "%s has no %s, so it teaches nothing of them.",
                corpus[0].source and corpus[0].source.file,
                _listed(lacking),
            )
        documents += open_to(lacking, corpus)
    return documents


def _listed(labels: Iterable[str]) -> str:
    return ", ".join(sorted(labels))
