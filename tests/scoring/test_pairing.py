import pytest
from scoring.made_up import marked

from onoma.errors import InputError, Source
from onoma.scoring.pairing import pair_documents

GOLD = [
    marked("\ufeff In [New\r\nYork|LOC], now.", source=Source("gold.jsonl", 1)),
    marked(""),
    marked("[Lima|LOC] shook.", source=Source("gold.jsonl", 3)),
]


def test_predictions_may_come_in_any_order():
    assert pair_documents(GOLD, GOLD[::-1]) == GOLD


def test_ids_tell_equal_texts_apart():
    gold = [marked("[Oslo|LOC]", id="a"), marked("[Oslo|PER]", id="b")]
    assert pair_documents(gold, gold[::-1]) == gold


@pytest.mark.parametrize(
    "texts",
    [
        ["In [New York|LOC] , now .\n[Lima|LOC] shook ."],
        ["In [New York|LOC] ,", "now .", "[Lima |LOC]shook ."],
    ],
)
def test_offsets_follow_the_text_through_other_spacing_and_splitting(texts):
    assert pair_documents(GOLD, list(map(marked, texts))) == GOLD


def test_a_prediction_across_two_gold_documents_stays_as_an_error():
    [first, second] = pair_documents([marked("a b"), marked("c")], [marked("a [b c|LOC]")])
    assert ([entity.text for entity in first.entities], second.entities) == (["b"], ())


def test_other_text_is_refused_with_both_places():
    predicted = [*GOLD[:2], marked("Lima shone.", source=Source("out.jsonl", 7))]
    with pytest.raises(InputError, match=r"shook.*gold.jsonl, line 3.*shone.*out.jsonl, line 7"):
        pair_documents(GOLD, predicted)


@pytest.mark.parametrize("predicted", [[], GOLD[:1], GOLD * 2])
def test_too_few_or_too_many_documents_are_refused(predicted):
    with pytest.raises(InputError, match="nothing more after"):
        pair_documents(GOLD, predicted)
