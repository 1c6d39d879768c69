"""Chiu and Nichols's lexicon feature: where each token stands in a name from the user's lists."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.errors import InputError, Source
from onoma.files import StrPath
from onoma.text.spelling import plain_spelling
from onoma.text.tokens import Tokens, tokenise

MAX_NAME_LENGTH = 300

Words = tuple[str, ...]

_B, _I, _E, _S = range(4)
_PERSON_TYPES = ("per", "person")
_REMARK = re.compile(r"\([^()]*\)")


class _Part(NamedTuple):
    """Which ends of a name a run of words reaches."""

    opens: bool
    closes: bool


_WHOLE, _PREFIX, _SUFFIX = _Part(True, True), _Part(True, False), _Part(False, True)


def read_names(path: StrPath) -> list[str]:
    """The names in a UTF-8 file that has one on each line."""
    names = []
    for number, raw in enumerate(Path(path).read_bytes().splitlines(), 1):
        source = Source(str(path), number)
        try:
            name = raw.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise InputError("is not UTF-8. Save the list as UTF-8 text.", source) from None
        if "\t" in name or "\0" in name or len(name) > MAX_NAME_LENGTH:
            raise InputError(
                f"{name[:60]!r} is not one name. Save the list as UTF-8 text, with one name of at "
                f"most {MAX_NAME_LENGTH} characters on each line and no other columns.",
                source,
            )
        if name:
            names.append(name)
    if not names:
        raise InputError("holds no names. Write one name on each line.", Source(str(path)))
    return names


class Lexicon:
    """Four columns for each of `types`, in sorted order: B, I, E and S. All zeros stand for O.

    Case is ignored. A run of tokens matches a whole name, or a prefix or suffix that is at least
    half of it; only a person's name may be matched in part by a single token. Where matches of one
    type overlap, whole beats partial, then longer beats shorter, then earlier beats later.
    """

    def __init__(self, names_by_type: Mapping[str, Iterable[str]], lang: str = "en") -> None:
        self.types = sorted(names_by_type)
        self.width = 4 * len(self.types)
        self._lists = [
            _NameList(_spellings(names_by_type[kind], lang), kind.lower() in _PERSON_TYPES)
            for kind in self.types
        ]

    def match(self, tokens: Tokens) -> NDArray[np.float32]:
        features = np.zeros((len(tokens), len(self.types), 4), np.float32)
        words = _folded(tokens.words)
        for first, last in pairwise(tokens.sentence_bounds.tolist()):
            for kind, names in enumerate(self._lists):
                for at, tag in names.tags(words[first:last]).items():
                    features[first + at, kind, tag] = 1
        return features.reshape(len(tokens), self.width)


class _NameList:
    def __init__(self, names: list[Words], are_people: bool) -> None:
        self._parts: dict[Words, _Part] = {}
        for part in (_SUFFIX, _PREFIX):
            for name in names:
                for length in range(max((len(name) + 1) // 2, 1 if are_people else 2), len(name)):
                    self._parts[name[:length] if part.opens else name[-length:]] = part
        self._parts.update(dict.fromkeys(names, _WHOLE))
        self._first_words = {run[0] for run in self._parts}
        self._neighbours = {pair for name in names for pair in pairwise(name)}
        self._longest = max(map(len, names), default=0)

    def tags(self, sentence: Words) -> dict[int, int]:
        tags: dict[int, int] = {}
        for _, negative_length, start, part in sorted(self._matches(sentence)):
            run = range(start, start - negative_length)
            if tags.keys().isdisjoint(run):
                tags.update(dict.fromkeys(run, _I))
                if part.opens:
                    tags[start] = _B
                if part.closes:
                    tags[run[-1]] = _S if part.opens and len(run) == 1 else _E
        return tags

    def _matches(self, sentence: Words) -> Iterator[tuple[bool, int, int, _Part]]:
        """Each match, as a tuple that sorts the best first."""
        for start, word in enumerate(sentence):
            if word not in self._first_words:
                continue
            for end in range(start + 1, min(start + self._longest, len(sentence)) + 1):
                if part := self._parts.get(sentence[start:end]):
                    yield part != _WHOLE, start - end, start, part
                if sentence[end - 1 : end + 1] not in self._neighbours:
                    break


def _spellings(names: Iterable[str], lang: str) -> list[Words]:
    """Each name's words, with its hyphens both kept and split, since corpora do either."""
    bare = [_REMARK.sub(" ", name) for name in names]
    spellings = []
    for texts, split_hyphens in (bare, False), ([name for name in bare if "-" in name], True):
        tokens = tokenise(texts, lang, split_hyphens)
        words = _folded(tokens.words)
        for start, end in pairwise(tokens.document_bounds.tolist()):
            while end > start and not any(map(str.isalnum, words[end - 1])):
                end -= 1
            if end > start:
                spellings.append(words[start:end])
    return spellings


def _folded(words: list[str]) -> Words:
    # An abbreviation's stop may be inside its token or not.
    forms = {word: plain_spelling(word).casefold().rstrip(".") or "." for word in set(words)}
    return tuple(map(forms.__getitem__, words))
