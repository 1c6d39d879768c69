"""Which prediction stands for which gold entity, for reports that look at single mentions."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from onoma.document import Entity

Verdict = Literal[
    "right", "wrong label", "wrong span", "wrong span and label", "missed", "spurious"
]


class Match(NamedTuple):
    """A gold entity and its prediction, or either of them alone."""

    gold: Entity | None
    predicted: Entity | None

    @property
    def verdict(self) -> Verdict:
        gold, predicted = self
        if gold is None or predicted is None:
            return "spurious" if gold is None else "missed"
        if (gold.start, gold.end) == (predicted.start, predicted.end):
            return "right" if gold.label == predicted.label else "wrong label"
        return "wrong span" if gold.label == predicted.label else "wrong span and label"


def match_entities(gold: Sequence[Entity], predicted: Sequence[Entity]) -> list[Match]:
    """Use each entity once: equal ones pair off first, then those that share most of their text."""
    wanted = {(e.start, e.end, e.label): e for e in gold}
    found = {(e.start, e.end, e.label): e for e in predicted}
    matches = [Match(wanted.pop(key), found.pop(key)) for key in list(wanted) if key in found]
    if wanted and found:
        for _, gold_key, predicted_key in sorted(_overlaps(list(wanted), list(found))):
            if gold_key in wanted and predicted_key in found:
                matches.append(Match(wanted.pop(gold_key), found.pop(predicted_key)))
    matches += [Match(entity, None) for entity in wanted.values()]
    return matches + [Match(None, entity) for entity in found.values()]


_Key = tuple[int, int, str]


def _overlaps(gold: list[_Key], predicted: list[_Key]) -> list[tuple[float, _Key, _Key]]:
    """Every overlapping pair, with the share of their text that they do not have in common."""
    pairs = []
    still_open: list[list[_Key]] = [[], []]
    for key, side in sorted([(key, 0) for key in gold] + [(key, 1) for key in predicted]):
        start, end, _ = key
        still_open[1 - side] = [other for other in still_open[1 - side] if other[1] > start]
        for other in still_open[1 - side]:
            apart = 1 - (min(end, other[1]) - start) / (max(end, other[1]) - other[0])
            pairs.append((apart, other, key) if side else (apart, key, other))
        still_open[side].append(key)
    return pairs
