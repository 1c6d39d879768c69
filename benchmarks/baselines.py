"""Toponym baselines on SemEval-2019 Task 12. Settings are chosen on validation.

The TagMe baselines need TagMe's replies, saved as ARTICLE.json for each ARTICLE.txt of all three
splits, and asked for with include_categories=true. Without them they are not measured.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import onoma
from benchmarks import harness, look_up, tagme
from onoma import Document, Entity
from onoma.document import Span
from onoma.scoring.spans import score

Detector = Callable[[Document], list[Span]]
SPLITS = ("train", "validation", "test")


def measure(detect: Detector, gold: Sequence[Document]) -> dict:
    (label,) = {entity.label for document in gold for entity in document.entities}
    predicted = [
        replace(d, entities=tuple(Entity(a, b, label, d.text[a:b]) for a, b in detect(d)))
        for d in gold
    ]
    return score(gold, predicted).as_dict()


def report(
    name: str,
    candidates: Mapping[str, Detector],
    validation: Sequence[Document],
    test: Sequence[Document],
) -> tuple[str, ...]:
    """Only the candidate that is best on validation sees the test set."""
    f1s = {s: measure(d, validation)["overlap"]["macro"]["f1"] for s, d in candidates.items()}
    best = max(f1s, key=f1s.__getitem__)
    scores = measure(candidates[best], test)
    figures = f1s[best], *scores["overlap"]["macro"].values(), scores["strict"]["micro"]["f1"]
    return name, best, *(f"{figure:.3f}" for figure in figures)


def rows(
    splits: Sequence[Sequence[Document]], gazetteer: Path | None, replies: Path | None
) -> Iterator[tuple[str, ...]]:
    train, *held_out = splits
    yield report("Gazetteer look-up", look_up.candidates(train, gazetteer), *held_out)
    for name, candidates in ("TagMe, keyword", tagme.keyword), ("TagMe, SVM", tagme.svm):
        if replies is None:
            yield name, "not measured", *[""] * 5
        else:
            yield report(name, candidates(train, replies), *held_out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--data", type=Path, default=harness.DATA / "places" / "semeval2019")
    parser.add_argument("--gazetteer", type=Path, help="from `onoma gazetteer build`")
    parser.add_argument("--tagme", type=Path, metavar="FOLDER", help="TagMe's saved replies")
    options = parser.parse_args(arguments)
    splits = [list(onoma.read(options.data / split)) for split in SPLITS]
    splits = [split[: max(1, round(len(split) * options.scale))] for split in splits]
    print("Overlap, macro, unless a column says otherwise.\n")
    harness.print_table(
        ["Baseline", "Settings", "Validation F1", "Test P", "Test R", "Test F1", "Strict micro F1"],
        rows(splits, options.gazetteer, options.tagme),
    )


if __name__ == "__main__":
    main()
