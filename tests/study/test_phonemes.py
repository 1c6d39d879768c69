import shutil

import pytest

from onoma.errors import OnomaError
from onoma.features import phonemes as module
from onoma.features.phonemes import phonemes

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")

AWKWARD = [
    *["the", "apple", "a", "--help", "[[", "Oslo", "<speak>", "\x01200S", "a\nb", "e.g.", "!?", ""],
    *["9" * 50, "北京。上海", "Москва", "\ud800", "Weekend", "3.", "Mai", "l'", "été", "😀", "the"],
]


@needs_espeak
def test_each_language_has_its_own_sounds():
    assert phonemes(["sheep", "."], "en") == ["ʃiːp", ""]
    assert phonemes(["Schiff", "the"], "de") == ["ʃɪf", "ðə"]
    assert phonemes(["sas"], "hu") == ["ʃɑʃ"]


@needs_espeak
@pytest.mark.parametrize("lang", ["en", "de", "hu"])
def test_batch_mates_change_nothing(lang):
    alone = [phonemes([word], lang)[0] for word in AWKWARD]
    assert phonemes(AWKWARD, lang) == alone
    assert phonemes(AWKWARD[::-1], lang) == alone[::-1]


@needs_espeak
def test_espeak_markup_in_a_word_is_only_text():
    assert phonemes(["[[SIp]]"], "en") == phonemes(["SIp"], "en") != ["ʃɪp"]


def test_a_word_that_takes_two_lines_shifts_no_other(monkeypatch):
    monkeypatch.setattr(module, "_espeak", lambda texts, lang: " ".join(texts).split())
    assert phonemes(["a", "b-c", "d", "e"], "en") == ["a", "bc", "d", "e"]


@needs_espeak
def test_an_unknown_language_is_named():
    with pytest.raises(OnomaError, match="language 'zz'"):
        phonemes(["a"], "zz")


def test_a_missing_espeak_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(OnomaError, match="apt install espeak-ng"):
        phonemes(["a"], "en")
