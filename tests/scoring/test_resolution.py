import pytest
from scoring.made_up import document

from onoma import Place
from onoma.scoring.resolution import distance_km, score_resolution


def at(geonames_id, lat=None):
    return Place(geonames_id, lat=lat, lon=None if lat is None else 0.0)


def mentions(*places):
    return document(*((5 * n, 5 * n + 3, "LOC", place) for n, place in enumerate(places)))


def test_distances_cross_the_date_line_and_reach_the_antipode():
    assert distance_km(0, 179.5, 0, -179.5) == pytest.approx(111.195, abs=0.001)
    assert distance_km(10, 20, -10, -160) == pytest.approx(20015.1, abs=0.1)


def test_each_accuracy_counts_the_mentions_that_bear_on_it():
    gold = mentions(at(1, 0), at(2, 0), at(3, 0), at(4), at(None, 0), None, at(7, 0))
    predicted = mentions(at(1, 5), at(9, 1), None, at(4, 0), at(8, 2), at(6, 0))
    found = score_resolution([gold], [predicted])
    assert (found["mentions"], found["found"], found["answered"]) == (6, 5, 4)
    assert found["id_accuracy"] == 2 / 4
    assert found["within_161_km"] == 1 / 4
    assert found["same_id_or_within_161_km"] == 3 / 5
    assert found["median_error_km"] == pytest.approx(222.39, abs=0.01)


def test_end_to_end_needs_the_span_and_the_id_and_no_id_equals_no_id():
    gold = document(
        (0, 3, "LOC", at(1)),
        (5, 8),
        (10, 13, "LOC", at(3)),
        (20, 23, "LOC", at(4)),
        (40, 42, "PER"),
    )
    predicted = document(
        (0, 3, "LOC", at(1)), (5, 8), (10, 13, "LOC", at(9)), (21, 23, "LOC", at(4)), (30, 33)
    )
    found = score_resolution([gold], [predicted])["end_to_end"]
    for matching, right in (("strict", 2), ("overlap", 3)):
        rates = found[matching]["micro"]
        assert (rates["precision"], rates["recall"]) == (right / 5, right / 4)


def test_end_to_end_recall_divides_by_the_gold_count():
    gold = document((0, 9, "LOC", at(1)), (20, 23, "LOC", at(2)), (30, 33, "LOC", at(3)))
    predicted = document((0, 3, "LOC", at(1)), (5, 9, "LOC", at(1)))
    found = score_resolution([gold], [predicted])["end_to_end"]
    assert found["overlap"]["micro"]["recall"] == 2 / 3


def test_no_mention_found_gives_no_figures():
    found = score_resolution([mentions(at(1, 0))], [mentions()])
    assert found["id_accuracy"] is found["within_161_km"] is found["median_error_km"] is None
