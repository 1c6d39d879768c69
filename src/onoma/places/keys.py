"""The key under which a name is filed: its letters without case, accents, spaces or punctuation.

So "Hong Kong" meets "Hongkong", "U. S." meets "US" and "Mada- gascar" meets "Madagascar".
"""

import re
import string
import unicodedata
from collections.abc import Sequence

# Combining accents, apostrophes of transliteration, and typographic spaces, dashes and quotes.
_MARKS = re.compile("[\u00ad\u00b7\u02b9-\u036f\u2000-\u206f\u2212\ufeff\ufffe]+")
_UNDECOMPOSED = dict(zip("øłđðıħəæœþ", [*"olddiha", "ae", "oe", "th"], strict=True))
_PUNCTUATION = (string.punctuation + string.whitespace).encode()
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u2070-\U0010ffff]")


def fold(text: str) -> str:
    """Lower-case, without accents."""
    if text.isascii():
        return text.lower()
    text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    for letter, plain in _UNDECOMPOSED.items():
        text = text.replace(letter, plain)
    return text


def name_keys(names: Sequence[str]) -> list[str]:
    """Folding one long string is several times faster than folding each name."""
    letters = fold("\0".join(names)).encode(errors="ignore").translate(None, _PUNCTUATION)
    keys = letters.decode().split("\0")
    return keys if len(keys) == len(names) else [name_key(name) for name in names]


def name_key(name: str) -> str:
    return name_keys([name.replace("\0", "")])[0]


def is_latin(name: str) -> bool:
    return name.isascii() or not _OTHER_SCRIPT.search(name)
