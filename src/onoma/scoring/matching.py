"""Which prediction stands for which gold entity, for reports that look at single mentions."""

from collections.abc import Iterator
from typing import NamedTuple

from onoma.document import Document, Entity
from onoma.scoring.spans import scorable

VERDICTS = ("right", "wrong label", "wrong span", "wrong span and label", "missed", "spurious")

_Key = tuple[int, int, str]


class Match(NamedTuple):
    """A gold entity and its prediction, or either of them alone."""

    gold: Entity | None
    predicted: Entity | None
    verdict: str


def match_entities(gold: Document, predicted: Document) -> list[Match]:
    """Use each entity once: equal ones pair off first, then those that share most of their text."""
    if not (gold.entities or predicted.entities):
        return []
    wanted = {(e.start, e.end, e.label): e for e in gold.entities}
    guesses = scorable(predicted.entities, gold)
    if guesses is gold.entities:  # As for most sentences of conlleval's file.
        return [Match(entity, entity, "right") for entity in wanted.values()]
    found = {(e.start, e.end, e.label): e for e in guesses}
    matches = [Match(wanted.pop(k), found.pop(k), "right") for k in list(wanted) if k in found]
    if wanted and found:
        for _, truth, guess in sorted(_overlaps(list(wanted), list(found))):
            if truth in wanted and guess in found:
                matches.append(Match(wanted.pop(truth), found.pop(guess), _fault(truth, guess)))
    matches += [Match(entity, None, "missed") for entity in wanted.values()]
    return matches + [Match(None, entity, "spurious") for entity in found.values()]


def _fault(gold: _Key, predicted: _Key) -> str:
    if gold[:2] == predicted[:2]:
        return "wrong label"
    return "wrong span" if gold[2] == predicted[2] else "wrong span and label"


def _overlaps(gold: list[_Key], predicted: list[_Key]) -> Iterator[tuple[float, _Key, _Key]]:
    """Every overlapping pair, after the share of their text that they do not have in common."""
    still_open: list[list[_Key]] = [[], []]
    for key, side in sorted([(key, 0) for key in gold] + [(key, 1) for key in predicted]):
        start, end, _ = key
        still_open[1 - side] = [other for other in still_open[1 - side] if other[1] > start]
        for other in still_open[1 - side]:
            apart = 1 - (min(end, other[1]) - start) / (max(end, other[1]) - other[0])
            yield (apart, other, key) if side else (apart, key, other)
        still_open[side].append(key)
