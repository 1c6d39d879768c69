import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.text.spelling import MAX_WORD_LENGTH, plain_spelling


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Düs\u00adsel\u00addorf", "Düsseldorf"),
        ("Sheﬃeld", "Sheffield"),
        ("Zu\u0308rich", "Zürich"),
        ("Mada-\r\ngascar", "Madagascar"),
        ("Guinea-\nBissau", "Guinea-Bissau"),
        ("Guinea\u2011Bissau", "Guinea-Bissau"),
        ("O’Brien", "O'Brien"),
        ("Győr", "Győr"),
        ("\ud83c", "?"),
    ],
)
def test_typesetting_is_undone(word, expected):
    assert plain_spelling(word) == expected


@given(st.text(st.characters(), max_size=120))
def test_any_word_is_short_valid_unicode(word):
    assert 0 < len(plain_spelling(word).encode().decode()) <= MAX_WORD_LENGTH


def test_a_long_word_keeps_both_ends():
    assert plain_spelling("A" + "b" * 100 + "Z") == "A" + "b" * 48 + "Z"
