from itertools import product
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scoring.made_up import document, span_lists

from onoma.scoring.spans import score


def counts(gold, predicted, matching, **fields):
    scores = score([document(*gold, **fields)], [document(*predicted)])
    return tuple(getattr(scores, matching)[0])


def test_strict_needs_both_offsets_and_the_label():
    predicted = [(0, 4), (10, 13), (20, 24, "PER")]
    assert counts([(0, 4), (10, 14), (20, 24)], predicted, "strict") == (1, 2, 2)


def test_each_overlapping_pair_is_a_true_positive():
    assert counts([(0, 4), (6, 9)], [(2, 8)], "overlap") == (2, 0, 0)
    assert counts([(0, 9)], [(0, 3), (5, 9)], "overlap") == (2, 0, 0)


def test_spans_that_only_touch_overlap():
    assert counts([(4, 8)], [(0, 4), (8, 9)], "overlap") == (2, 0, 0)
    assert counts([(4, 8)], [(0, 3), (9, 10)], "overlap") == (0, 2, 1)


def test_only_predictions_wholly_inside_one_zone_are_dropped():
    zones = ((30, 40), (10, 30), (12, 14))
    predicted = [(10, 30), (20, 22), (8, 12), (28, 32)]
    assert counts([], predicted, "strict", unannotated=zones) == (0, 2, 0)


def test_labels_that_nobody_looked_for_are_dropped():
    predicted = [(0, 4, "MISC"), (6, 9)]
    assert counts([], predicted, "strict", unannotated_labels=("MISC",)) == (0, 1, 0)


def test_a_repeated_prediction_earns_nothing():
    assert counts([(0, 4)], [(0, 4)] * 3, "overlap") == (1, 0, 0)


def test_macro_is_the_f_score_of_the_means_and_counts_0_of_0_as_1():
    gold = [document((0, 4), (6, 9)), document(), document((0, 4))]
    predicted = [document((0, 4)), document(), document()]
    found = score(gold, predicted).as_dict(beta=2)["strict"]
    assert found["macro"] == pytest.approx(
        {"precision": 1, "recall": 1 / 2, "f1": 2 / 3, "f_beta": 5 / 9}
    )
    assert found["micro"]["recall"] == pytest.approx(1 / 3)


def test_nothing_to_score_is_no_error():
    assert score([], []).as_dict()["overlap"]["macro"]["f1"] == 0


RULES = {
    "strict": lambda a, b: a == b,
    "overlap": lambda a, b: a[2] == b[2] and a[0] <= b[1] and b[0] <= a[1],
}


@pytest.mark.parametrize("matching", RULES)
@given(st.lists(st.tuples(span_lists, span_lists), min_size=1, max_size=4))
def test_counts_agree_with_trying_every_pair(matching, pairs):
    expected = []
    for gold, predicted in pairs:
        met = [pair for pair in product(gold, predicted) if RULES[matching](*pair)]
        spurious = set(predicted) - {guess for _, guess in met}
        expected.append([len(met), len(spurious), len(set(gold) - {truth for truth, _ in met})])
    scores = score(*([document(*spans) for spans in side] for side in zip(*pairs, strict=True)))
    assert getattr(scores, matching).tolist() == expected
    recall = fmean(
        right / (right + missed) if right + missed else 1 for right, _, missed in expected
    )
    assert scores.as_dict()[matching]["macro"]["recall"] == pytest.approx(recall)
