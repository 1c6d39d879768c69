"""Where sentences begin. A wrong break can cut a name in two, so doubt means no break."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from onoma.text.patterns import TITLES

MAX_SENTENCE_TOKENS = 256

_BREAK = re.compile(
    r"[.!?…\r\n\t\f\u2029](?:(?<=\s)|[.!?]{0,98}+(?:[\"'”’“»«)\]]| [”)\]]){0,3}(?=\s))\s*+"
)
_WIDEST_WRAPPED_LINE = 150
_LONGEST_HEADING = 40
# Without capitals to go by, only so short a line counts as a heading or an item.
_MOST_WORDS_UNCASED = 3


def sentence_starts(
    text: str, token_starts: NDArray[np.intp], has_no_capitals: Callable[[int], bool]
) -> NDArray[np.intp]:
    """Token numbers at which the text's punctuation and layout begin a sentence.

    `has_no_capitals` tells of the document at an offset. In such a one, lower case is no clue.
    """
    stops, resumes = [], []
    # A line starts after its indent, also when it is the first.
    line_start = len(text) - len(text.lstrip())
    for match in _BREAK.finditer(text):
        start, end = match.span()
        gap = match[0]
        no_capitals = has_no_capitals(start)
        goes_on = text[end : end + 1].islower() and not no_capitals
        if gap == ". ":
            if text[start - 1 : start] == " " and _ends_in_abbreviation(text, start - 1):
                continue
            forced = False
        else:
            gap = gap.replace("\r\n", "\n").replace("\r", "\n")
            line = text[max(line_start, start - _WIDEST_WRAPPED_LINE - 1) : start]
            forced = _is_layout_break(gap, line, goes_on, no_capitals)
            if "\n" in gap:
                line_start = end
        if forced or not (gap[0].isspace() or goes_on):
            stops.append(-1 if forced else start)
            resumes.append(end)
    stop_offsets = np.array(stops, dtype=np.intp)
    if not stops:
        return stop_offsets
    # The stop of an abbreviation or an ordinal lies inside its token, and ends nothing.
    own_token = token_starts.take(token_starts.searchsorted(stop_offsets), mode="clip")
    real = (stop_offsets < 0) | (own_token == stop_offsets)
    return np.asarray(token_starts.searchsorted(np.array(resumes, dtype=np.intp)[real]))


def _ends_in_abbreviation(text: str, end: int) -> bool:
    """Text that was joined from tokens has a space before every stop: St . Moritz."""
    word = text[max(0, end - 8) : end].rpartition(" ")[2]
    return word in TITLES or (len(word) == 1 and word.isupper())


def _is_layout_break(gap: str, line: str, goes_on: bool, no_capitals: bool) -> bool:
    if "\n" not in gap:
        return "\t" in gap or "\u2029" in gap
    if gap.count("\n") > 1 or "\u2029" in gap or len(line) > _WIDEST_WRAPPED_LINE:
        return True
    # A heading or an item of a list, as against the first line of wrapped prose.
    if len(line) > _LONGEST_HEADING or goes_on or "," in line:
        return False
    words = line.split()
    return len(words) <= _MOST_WORDS_UNCASED if no_capitals else not any(map(str.islower, words))


def cuts_of_long_sentence(words: Sequence[str], start: int, end: int) -> Iterator[int]:
    """Cut points that keep batches small, each where it is least likely to split a name."""
    while end - start > MAX_SENTENCE_TOKENS:
        last = start + MAX_SENTENCE_TOKENS
        start = max(range(last, last - 64, -1), key=lambda at: _safety(words[at - 1], words[at]))
        yield start


def _safety(before: str, after: str) -> int:
    if before in (".", ";", "!", "?"):
        return 3
    return 2 if before == "," else int(before.islower() and after.islower())
