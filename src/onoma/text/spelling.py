"""The spelling that features see: a token without the accidents of its typesetting."""

import re
import unicodedata

MAX_WORD_LENGTH = 50

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\ufe0f\ufeff", "")
)
_BROKEN_LINE = re.compile(r"-\s+(?=[a-zß-ÿőű])|\s+")


def plain_spelling(word: str) -> str:
    if word.isalnum() and len(word) <= MAX_WORD_LENGTH and unicodedata.is_normalized("NFKC", word):
        return word
    word = unicodedata.normalize("NFKC", word.translate(_PLAIN))
    # A lone surrogate cannot be passed on to a tokeniser.
    word = _BROKEN_LINE.sub("", word).encode(errors="replace").decode()
    if len(word) > MAX_WORD_LENGTH:
        word = word[: MAX_WORD_LENGTH // 2] + word[-MAX_WORD_LENGTH // 2 :]
    return word or "_"
