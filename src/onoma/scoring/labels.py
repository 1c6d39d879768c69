"""Gold labels and a model's labels, brought to one set."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from onoma.document import Document
from onoma.errors import InputError

log = logging.getLogger("onoma")

# What corpora call the labels of the shipped models, case aside.
_USUAL_NAMES = {
    "PERSON": "PER",
    "LOCATION": "LOC",
    "ORGANISATION": "ORG",
    "ORGANIZATION": "ORG",
    "MISCELLANEOUS": "MISC",
}


def common_labels(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    rename: Mapping[str, str],
    keep: Collection[str],
) -> tuple[Sequence[Document], Sequence[Document]]:
    """Rename labels on both sides, then drop all but those in `keep`, if it names any."""
    theirs, ours = _labels(gold), _labels(predicted)
    for label in sorted(rename.keys() - theirs - ours):
        log.warning("Nothing is labelled %s, so it is not renamed.", label)
    names = {label: rename.get(label, label) for label in theirs | ours}
    synonyms = _synonyms({names[old] for old in theirs}, {names[old] for old in ours})
    names = {old: synonyms.get(new, new) for old, new in names.items()}
    if keep:
        keep = {synonyms.get(label, label) for label in ([keep] if isinstance(keep, str) else keep)}
        if keep.isdisjoint(names.values()):
            raise InputError(
                f"Nothing is labelled {' or '.join(sorted(keep))}. "
                f"Choose from: {', '.join(sorted(set(names.values())))}."
            )
        for label in sorted(keep - set(names.values())):
            log.warning("Nothing is labelled %s, so it adds nothing to the scores.", label)
        names = {old: new for old, new in names.items() if new in keep}
    if all(names.get(label) == label for label in theirs | ours):
        return gold, predicted
    return [_relabelled(d, names) for d in gold], [_relabelled(d, names) for d in predicted]


def is_on_both_sides(counts: Mapping[str, float]) -> bool:
    return bool(
        counts["true_positives"] or (counts["false_positives"] and counts["false_negatives"])
    )


def warn_of_one_sided_labels(
    labels: Mapping[str, Mapping[str, float]], learnt: Collection[str]
) -> None:
    """A label that only one side uses is more often another name than a fault of the model.

    `learnt` are labels that the model is known to have, even if it never gave them.
    """
    unshared = {label: counts for label, counts in labels.items() if not is_on_both_sides(counts)}
    only_gold = [
        label
        for label, counts in unshared.items()
        if not counts["false_positives"] and label not in learnt
    ]
    only_predicted = [label for label, counts in unshared.items() if not counts["false_negatives"]]
    for side, names in (("gold has", only_gold), ("predictions have", only_predicted)):
        if names:
            log.warning("Only the %s %s, and these count as errors.", side, ", ".join(names))
    if only_gold or only_predicted:
        log.warning("Rename a label with --map OLD=NEW, or score only some with --labels A,B.")


def _labels(documents: Sequence[Document]) -> set[str]:
    return {entity.label for document in documents for entity in document.entities}


def _synonyms(gold: set[str], predicted: set[str]) -> dict[str, str]:
    """The gold's name for each predicted label that it only spells in another way."""

    def usual(label: str) -> str:
        return _USUAL_NAMES.get(label.upper(), label.upper())

    spellings = {usual(label): label for label in sorted(gold - predicted)}
    synonyms = {own: spellings[usual(own)] for own in predicted - gold if usual(own) in spellings}
    for own, theirs in sorted(synonyms.items()):
        log.info("The predicted %s is scored as the gold's %s.", own, theirs)
    return synonyms


def _relabelled(document: Document, names: Mapping[str, str]) -> Document:
    entities = (replace(e, label=names[e.label]) for e in document.entities if e.label in names)
    unannotated = (names.get(label, label) for label in document.unannotated_labels)
    return replace(document, entities=tuple(entities), unannotated_labels=tuple(unannotated))
