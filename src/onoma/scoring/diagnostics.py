"""Where a tagger goes wrong: kinds of error, confused labels, hard entities and its own scores."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from onoma.document import Document
from onoma.scoring.calibration import expected_calibration_error, reliability
from onoma.scoring.matching import VERDICTS, Match
from onoma.text.tokens import tokenise

NO_ENTITY = "O"


def diagnose(matches: Sequence[Match]) -> dict[str, Any]:
    """Counts by verdict, `confusion[gold label][predicted label]`, and the scores' calibration."""
    verdicts = Counter(match.verdict for match in matches)
    pairs = Counter(
        (gold.label if gold else NO_ENTITY, predicted.label if predicted else NO_ENTITY)
        for gold, predicted, _ in matches
    )
    labels = [*sorted({label for pair in pairs for label in pair} - {NO_ENTITY}), NO_ENTITY]
    found: dict[str, Any] = {
        "verdicts": {verdict: verdicts[verdict] for verdict in VERDICTS},
        "confusion": {row: {column: pairs[row, column] for column in labels} for row in labels},
    }
    scores, right = [], []
    for _, predicted, verdict in matches:
        if predicted and predicted.score is not None:
            scores.append(predicted.score)
            right.append(verdict == "right")
    if scores and min(scores) >= 0 and max(scores) <= 1:
        found["calibration"] = {
            "expected_error": expected_calibration_error(scores, right),
            "bins": reliability(scores, right),
        }
    return found


def accuracy_on_unseen(matches: Sequence[Match], training: Iterable[Document]) -> dict[str, Any]:
    """On gold entities whose text, spaces aside, is that of no entity in the training data."""
    seen = {"".join(e.text.split()) for document in training for e in document.entities}
    return _accuracy([m for m in matches if m.gold and "".join(m.gold.text.split()) not in seen])


def accuracy_on_oov(
    matches: Sequence[Match], has_vector: Callable[[str], bool | None]
) -> dict[str, Any]:
    """On gold entities that hold a word for which the model has no word vector."""
    tokens = tokenise([match.gold.text if match.gold else "" for match in matches])
    unknown = {word for word in set(tokens.words) if has_vector(word) is False}
    bounds = tokens.document_bounds.tolist()
    words = (tokens.words[bounds[at] : bounds[at + 1]] for at in range(len(matches)))
    return _accuracy(
        [m for m, own in zip(matches, words, strict=True) if unknown.intersection(own)]
    )


def _accuracy(matches: Sequence[Match]) -> dict[str, Any]:
    right = sum(match.verdict == "right" for match in matches)
    return {"entities": len(matches), "accuracy": right / len(matches) if matches else None}
