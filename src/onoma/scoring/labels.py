"""Gold labels and a model's labels, brought to one set."""

import logging
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from onoma.document import Document
from onoma.errors import InputError

log = logging.getLogger("onoma")


def common_labels(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    rename: Mapping[str, str],
    keep: Collection[str],
) -> tuple[Sequence[Document], Sequence[Document]]:
    """Rename labels on both sides, then drop all but those in `keep`, if it names any."""
    theirs, ours = set(_count(gold)), set(_count(predicted))
    present = theirs | ours
    for label in sorted(rename.keys() - present):
        log.warning("Nothing is labelled %s, so it is not renamed.", label)
    names = {label: rename.get(label, label) for label in present}
    if keep:
        if set(keep).isdisjoint(names.values()):
            raise InputError(
                f"Nothing is labelled {' or '.join(keep)}. "
                f"Choose from: {', '.join(sorted(set(names.values())))}."
            )
        for label in sorted(set(keep) - set(names.values())):
            log.warning("Nothing is labelled %s, so it adds nothing to the scores.", label)
        names = {old: new for old, new in names.items() if new in keep}
    return relabelled(gold, names), relabelled(predicted, names)


def relabelled(documents: Sequence[Document], names: Mapping[str, str]) -> Sequence[Document]:
    """Rename each label by `names`, and drop the entities whose label it lacks."""
    if all(names.get(label) == label for label in _count(documents)):
        return documents
    return [
        replace(
            document,
            entities=tuple(
                replace(e, label=names[e.label]) for e in document.entities if e.label in names
            ),
            unannotated_labels=tuple(names.get(old, old) for old in document.unannotated_labels),
        )
        for document in documents
    ]


def warn_of_one_sided_labels(labels: Mapping[str, Mapping[str, float]]) -> None:
    """A label that only one side uses is more often another name than a fault of the model."""
    unshared = {label: counts for label, counts in labels.items() if not counts["true_positives"]}
    only_gold = [label for label, counts in unshared.items() if not counts["false_positives"]]
    only_predicted = [label for label, counts in unshared.items() if not counts["false_negatives"]]
    for side, names in (("gold has", only_gold), ("predictions have", only_predicted)):
        if names:
            log.warning("Only the %s %s, and these count as errors.", side, ", ".join(names))
    if only_gold or only_predicted:
        log.warning("Rename a label with --map OLD=NEW, or score only some with --labels A,B.")


def _count(documents: Sequence[Document]) -> Counter[str]:
    return Counter(entity.label for document in documents for entity in document.entities)
