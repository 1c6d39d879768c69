"""Two baselines that sort TagMe's spots into places and others by their Wikipedia categories."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, compress
from pathlib import Path
from typing import NamedTuple

from onoma import Document, Entity
from onoma.document import Span
from onoma.places.keys import name_key
from onoma.scoring.spans import scorable

KEYWORDS = re.compile(
    "place|capital|province|nations|countries|territories|territory|geography|continent",
    re.IGNORECASE,
)
C_VALUES = (0.001, 0.01, 0.1, 1, 10)


class Spot(NamedTuple):
    span: Span
    categories: list[str]


def read_spots(document: Document, replies: Path) -> list[Spot]:
    path = replies / f"{Path(document.source.file).stem}.json"
    try:
        annotations = json.loads(path.read_bytes())["annotations"]
    except (OSError, ValueError, KeyError) as error:
        raise SystemExit(f"{path} is not a reply from TagMe: {error!r}") from None
    if annotations and not any("dbpedia_categories" in item for item in annotations):
        raise SystemExit(f"{path} has no categories. Ask TagMe with include_categories=true.")
    # TagMe is written in Java, whose offsets count UTF-16 units.
    units = [0, *accumulate(1 + (character > "\uffff") for character in document.text)]
    spots, astray = [], 0
    for item in annotations:
        start, end = bisect_left(units, item["start"]), bisect_left(units, item["end"])
        astray += name_key(document.text[start:end]) != name_key(item["spot"])
        spots.append(Spot((start, end), item.get("dbpedia_categories", [])))
    if astray > len(spots) / 10:
        raise SystemExit(
            f"{path}: {astray} of {len(spots)} spots are not at their offsets. "
            "Send TagMe the article's text as it stands, carriage returns included."
        )
    return spots


def keyword(train: Sequence[Document], replies: Path) -> dict:
    def choose(spots: list[Spot]) -> list[bool]:
        return [any(map(KEYWORDS.search, spot.categories)) for spot in spots]

    return {"the study's keywords": _detector(choose, replies)}


def svm(train: Sequence[Document], replies: Path) -> dict:
    """A detector for each C. A training spot is a place if it overlaps a toponym."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    spots, are_places = [], []
    for document in train:
        for spot in read_spots(document, replies):
            start, end = spot.span
            if scorable([Entity(start, end, "", "")], document):
                spots.append(spot)
                are_places.append(any(e.start < end and start < e.end for e in document.entities))
    detectors = {}
    for c in C_VALUES:
        model = make_pipeline(
            CountVectorizer(analyzer=_phrases_and_words, binary=True),
            LinearSVC(C=c, class_weight="balanced", random_state=0),
        )
        detectors[f"C = {c}"] = _detector(model.fit(spots, are_places).predict, replies)
    return detectors


def _phrases_and_words(spot: Spot) -> list[str]:
    phrases = [category.lower() for category in spot.categories]
    return [f"[{phrase}]" for phrase in phrases] + re.findall(r"\w+", " ".join(phrases))


def _detector(
    choose: Callable[[list[Spot]], Sequence[bool]], replies: Path
) -> Callable[[Document], list[Span]]:
    def detect(document: Document) -> list[Span]:
        spots = read_spots(document, replies)
        return [spot.span for spot in compress(spots, choose(spots))] if spots else []

    return detect
