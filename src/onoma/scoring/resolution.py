"""How often a name was put in the right place on the map."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import Any

import numpy as np

from onoma.document import Document, Place
from onoma.scoring.matching import match_entities
from onoma.scoring.spans import macro, micro, scorable, score

# A hundred miles, the customary tolerance.
NEAR_KM = 161.0
_EARTH_RADIUS_KM = 6371.0088


def distance_km(lat: Any, lon: Any, other_lat: Any, other_lon: Any) -> Any:
    """The great-circle distance between points in degrees. Arrays broadcast."""
    lat, other_lat, east = np.radians(lat), np.radians(other_lat), np.radians(other_lon - lon)
    haversine = (
        np.sin((other_lat - lat) / 2) ** 2 + np.cos(lat) * np.cos(other_lat) * np.sin(east / 2) ** 2
    )
    return 2 * _EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.minimum(haversine, 1)))


def error_km(gold: Place | None, predicted: Place | None) -> float | None:
    if gold is None or predicted is None:
        return None
    coordinates = (gold.lat, gold.lon, predicted.lat, predicted.lon)
    return None if None in coordinates else float(distance_km(*coordinates))


def is_right_place(gold: Place | None, predicted: Place | None) -> bool:
    """The same GeoNames id, or within 161 km."""
    return _same_id(gold, predicted) or _is_near(error_km(gold, predicted))


def is_known(place: Place | None) -> bool:
    return _id_of(place) is not None or _has_coordinates(place)


def score_resolution(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Any]:
    """Score the places of documents that come in the same order.

    Accuracies are over the gold mentions whose place is known and whose span was found, under any
    label. No answer counts as wrong. A figure that no mention bears on is None.
    """
    known = [
        match
        for truth, guess in zip(gold, predicted, strict=True)
        for match in match_entities(truth, guess)
        if match.gold and is_known(match.gold.place)
    ]
    pairs = [(truth.place, guess.place) for truth, guess, _ in known if truth and guess]
    errors = [error_km(*pair) for pair in pairs if _has_coordinates(pair[0])]
    measured = [km for km in errors if km is not None]
    return {
        "mentions": len(known),
        "found": len(pairs),
        "answered": sum(guess is not None for _, guess in pairs),
        "id_accuracy": _share([_same_id(*pair) for pair in pairs if _id_of(pair[0]) is not None]),
        "within_161_km": _share([_is_near(km) for km in errors]),
        "same_id_or_within_161_km": _share([is_right_place(*pair) for pair in pairs]),
        "median_error_km": median(measured) if measured else None,
        "end_to_end": _end_to_end(gold, predicted),
    }


def _end_to_end(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Any]:
    """SemEval's rule: matched spans are right if their ids are equal, and no id equals no id."""
    place_labels = {e.label for d in (*gold, *predicted) for e in d.entities if e.place}

    def labelled_by_id(document: Document, truth: Document | None = None) -> Document:
        entities = document.entities if truth is None else scorable(document.entities, truth)
        places = (e for e in entities if e.label in place_labels)
        by_id = tuple(replace(e, label=str(_id_of(e.place))) for e in places)
        return Document(document.text, by_id)

    scores = score(map(labelled_by_id, gold), map(labelled_by_id, predicted, gold))
    # Recall divides by the gold count, where overlap matching would divide by pairs and misses.
    overlap = scores.overlap.copy()
    overlap[:, 2] = np.maximum(scores.strict[:, 0] + scores.strict[:, 2] - overlap[:, 0], 0)
    return {
        name: {"micro": micro(counts.sum(axis=0)), "macro": macro(counts)}
        for name, counts in (("strict", scores.strict), ("overlap", overlap))
    }


def _id_of(place: Place | None) -> int | None:
    return None if place is None else place.geonames_id


def _has_coordinates(place: Place | None) -> bool:
    return place is not None and place.lat is not None and place.lon is not None


def _same_id(gold: Place | None, predicted: Place | None) -> bool:
    return _id_of(gold) is not None and _id_of(gold) == _id_of(predicted)


def _is_near(km: float | None) -> bool:
    return km is not None and km <= NEAR_KM


def _share(outcomes: list[bool]) -> float | None:
    return fmean(outcomes) if outcomes else None
