"""Saved predictions, lined up with the gold documents that they were made from."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from operator import eq

from onoma.document import Document, Entity
from onoma.errors import InputError
from onoma.text.patterns import VISIBLE

# What a column file keeps of a text: no white space, control characters or invisible marks.
_PRINTED = re.compile(f"{VISIBLE}+")


def pair_documents(gold: Sequence[Document], predicted: Sequence[Document]) -> list[Document]:
    """One document of predictions for each gold document, with the gold's offsets.

    The predictions may come in another order, or else be spaced and split into documents in
    another way, as when one side is a column file.
    """
    if Counter(d.text for d in gold) == Counter(d.text for d in predicted):
        return _reordered(gold, predicted)
    ours, theirs = _PrintedText(gold), _PrintedText(predicted)
    if ours.text != theirs.text:
        raise _mismatch(ours, theirs)
    entities: list[list[Entity]] = [[] for _ in gold]
    for number, document in enumerate(predicted):
        for entity in document.entities:
            first, after = (
                theirs.position(number, entity.start),
                theirs.position(number, entity.end),
            )
            if first < after:
                home, start = ours.locate(first)
                last_home, last = ours.locate(after - 1)
                text = gold[home].text
                end = last + 1 if last_home == home else len(text)
                entities[home].append(replace(entity, start=start, end=end, text=text[start:end]))
    geocoded = any(document.geocoded for document in predicted)
    return [
        replace(document, entities=tuple(own), geocoded=geocoded)
        for document, own in zip(gold, entities, strict=True)
    ]


def _reordered(gold: Sequence[Document], predicted: Sequence[Document]) -> list[Document]:
    def key(document: Document, with_id: bool) -> tuple[str, str]:
        return document.text, str(document.id) if with_id else ""

    # Ids tell equal texts apart, where both sides have the same ones.
    by_id = Counter(key(d, True) for d in gold) == Counter(key(d, True) for d in predicted)
    waiting: defaultdict[tuple[str, str], deque[Document]] = defaultdict(deque)
    for document in predicted:
        waiting[key(document, by_id)].append(document)
    return [waiting[key(document, by_id)].popleft() for document in gold]


class _PrintedText:
    """The printed characters of many documents as one string, and the ways there and back."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self._origins = [0, *accumulate(len(d.text) + 1 for d in documents)]
        runs = list(_PRINTED.finditer("\n".join(d.text for d in documents)))
        self.text = "".join(run[0] for run in runs)
        self._offsets = [run.start() for run in runs]
        self._positions = [0, *accumulate(len(run[0]) for run in runs)]

    def position(self, document: int, offset: int) -> int:
        """How many printed characters come before an offset."""
        offset += self._origins[document]
        run = bisect_right(self._offsets, offset) - 1
        if run < 0:
            return 0
        return min(self._positions[run] + offset - self._offsets[run], self._positions[run + 1])

    def locate(self, position: int) -> tuple[int, int]:
        """The document and offset of a printed character."""
        run = bisect_right(self._positions, position) - 1
        offset = self._offsets[run] + position - self._positions[run]
        document = bisect_right(self._origins, offset) - 1
        return document, offset - self._origins[document]

    def describe(self, position: int) -> str:
        if position >= len(self.text):
            return f"nothing more after {len(self.documents):,} document(s)"
        number, offset = self.locate(position)
        document = self.documents[number]
        excerpt = document.text[max(0, offset - 25) : offset + 25]
        return f"{excerpt!r} ({document.source or f'document {number + 1}'})"


def _mismatch(gold: _PrintedText, predicted: _PrintedText) -> InputError:
    position = sum(takewhile(bool, map(eq, gold.text, predicted.text)))
    return InputError(
        f"The predictions are not for the gold's text. The gold has {gold.describe(position)}, "
        f"where the predictions have {predicted.describe(position)}. "
        "Tag the gold file itself, and keep every document, also those with no entities."
    )
