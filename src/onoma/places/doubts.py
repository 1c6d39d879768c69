"""Answers that the rest of the passage does not bear out. A wrong point is worse than none.

A gazetteer that lacks a village often has its namesake abroad, which then wins for want of a rival.
"""

from collections.abc import Sequence
from typing import NamedTuple

from onoma.places.candidates import Candidate, Match
from onoma.places.generic import split_generic
from onoma.places.passages import Name
from onoma.places.records import Record
from onoma.scoring.resolution import NEAR_KM, distance_km

_SURE = 0.7
# Fewer other places than this do not show where a text is set.
_ENOUGH_PLACES = 3
_WIDE_KINDS = ("continent", "region", "country")


class Choice(NamedTuple):
    candidate: Candidate
    score: float


def is_unfounded(name: Name, choice: Choice, choices: Sequence[Choice | None]) -> bool:
    """choices: one for each name of the passage."""
    record, is_part = choice.candidate.record, choice.candidate.match == Match.PART
    if record.kind == "site":
        return False
    # The word "District" may stand inside the span or beside it.
    has_full_name = not choice.candidate.match and (
        name.options.generic or split_generic(record.name)[1] == "area"
    )
    if not has_full_name and _lies_elsewhere(record, [choices[at] for at in name.said_in]):
        return True
    if choice.score >= _SURE and not is_part:
        return False
    others = {
        other.candidate.record for other in choices if other and other.candidate.match != Match.PART
    }
    if is_part and choice.score < _SURE:
        return not any(_is_near(record, other) for other in others)
    others.discard(record)
    # A continent or a sea is in no country, and so contradicts none.
    others = {other for other in others if other.country}
    is_abroad = all(other.country != record.country for other in others)
    enough = 1 if is_part else _ENOUGH_PLACES
    return is_abroad and len(others) >= enough and record.kind not in _WIDE_KINDS


def _lies_elsewhere(record: Record, said_in: Sequence[Choice | None]) -> bool:
    """The Wuzhong of "Wuzhong District, Suzhou" is not the one that is far from Suzhou."""
    wider = [choice.candidate.record for choice in said_in if choice]
    if record.kind not in _WIDE_KINDS and record.country:
        countries = {w.country for w in wider if w.kind == "country"}
        if countries and record.country not in countries:
            return True
    return any(w.kind not in _WIDE_KINDS and not _is_near(record, w) for w in wider)


def _is_near(one: Record, other: Record) -> bool:
    if one.admin1 and (one.country, one.admin1) == (other.country, other.admin1):
        return True
    return bool(distance_km(one.lat, one.lon, other.lat, other.lon) < NEAR_KM)
