"""Bits that say what a word looks like."""

import re
from collections.abc import Callable

Test = Callable[[str], object]

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)*").fullmatch
_DIGIT = re.compile(r"\d").search


def _starts_with_capital(word: str) -> bool:
    return word[0].isupper()


def _is_mixed_case(word: str) -> bool:
    return word != word.lower()


def _always(word: str) -> bool:
    return True


SHAPES: dict[str, tuple[Test, ...]] = {
    "sparse": (_starts_with_capital, _NUMBER, _DIGIT),
    "capitalisation": (str.isupper, str.istitle, str.islower, _is_mixed_case, _always),
    "orthographic": (
        *(_NUMBER, _DIGIT, str.isupper, str.istitle, str.islower, _is_mixed_case, _always),
    ),
    "rich": (
        *(_starts_with_capital, str.isupper, str.istitle, str.islower),
        *(str.isalpha, str.isalnum, str.isdigit),
    ),
}
# These give a word one class: that of the first test it passes.
ONE_HOT = frozenset({"capitalisation", "orthographic"})
