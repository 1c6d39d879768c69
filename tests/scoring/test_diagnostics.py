import numpy as np
import pytest
from hypothesis import given
from scoring.made_up import document, marked, span_lists

from onoma.scoring.calibration import expected_calibration_error
from onoma.scoring.diagnostics import accuracy_on_oov, accuracy_on_unseen, diagnose
from onoma.scoring.matching import match_entities

MATCHES = match_entities(
    marked("[Oslo|LOC] [Ann|PER] [New York|LOC] [Acme Inc|ORG] [Lima|LOC] Today"),
    marked("[Oslo|LOC|1] [Ann|LOC|.5] New [York|LOC|.5] [Acme|PER|.5] Inc Lima [Today|ORG|.5]"),
)


def test_each_mention_gets_one_verdict_and_one_cell():
    found = diagnose(MATCHES)
    assert set(found["verdicts"].values()) == {1}
    assert found["confusion"] == {
        "LOC": {"LOC": 2, "ORG": 0, "PER": 0, "O": 1},
        "ORG": {"LOC": 0, "ORG": 0, "PER": 1, "O": 0},
        "PER": {"LOC": 1, "ORG": 0, "PER": 0, "O": 0},
        "O": {"LOC": 0, "ORG": 1, "PER": 0, "O": 0},
    }
    assert found["calibration"]["expected_error"] == pytest.approx(4 / 5 * 0.5)


def test_a_gold_entity_pairs_with_the_prediction_that_shares_most():
    matches = match_entities(document((2, 10)), document((0, 3), (4, 10)))
    assert [(m.predicted.start, m.verdict) for m in matches] == [(4, "wrong span"), (0, "spurious")]


@given(span_lists, span_lists)
def test_every_entity_is_used_once(gold, predicted):
    matches = match_entities(document(*gold), document(*predicted))
    for side, spans in enumerate((gold, predicted)):
        used = [match[side] for match in matches if match[side]]
        assert sorted((e.start, e.end, e.label) for e in used) == sorted(spans)
    assert sum(match.verdict == "right" for match in matches) == len(set(gold) & set(predicted))


def test_unseen_entities_are_those_not_labelled_in_training():
    training = [marked("[New\nYork|LOC], [Ann|ORG] and Oslo")]
    assert accuracy_on_unseen(MATCHES, training) == {"entities": 3, "accuracy": 1 / 3}


def test_oov_entities_hold_a_word_without_a_vector():
    found = accuracy_on_oov(MATCHES, lambda word: word not in ("Oslo", "Inc", "Today"))
    assert found == {"entities": 2, "accuracy": 1 / 2}
    assert accuracy_on_oov(MATCHES, lambda word: True) == {"entities": 0, "accuracy": None}


def test_honest_scores_are_calibrated_and_bold_ones_are_not():
    scores, draws = np.random.default_rng(0).random((2, 20_000))
    assert expected_calibration_error(scores, draws < scores) < 0.015
    assert expected_calibration_error(scores, draws < scores / 2) == pytest.approx(0.25, abs=0.01)
