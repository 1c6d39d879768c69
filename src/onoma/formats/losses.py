"""What a format failed to hold, found by comparing documents with those read back from it."""

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from onoma.document import Document
from onoma.formats.faults import Origin
from onoma.formats.records import entity_record, to_json

_DECIMAL = re.compile(r"-?\d+\.0")


class Loss(NamedTuple):
    what: str
    lost: int
    of: int

    def __str__(self) -> str:
        return f"{self.what}: {self.lost:,} of {self.of:,}"


class Inventory:
    """Eight bytes for each fact about the documents, so that the documents need not be kept."""

    def __init__(self) -> None:
        self.documents = 0
        self._facts: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))

    def note(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self.documents += 1
            for what, value in _facts(document):
                self._facts[what].append(hash(value))
            yield document

    def missing_from(self, documents: Iterable[Document]) -> list[Loss]:
        import numpy as np

        kept = Inventory()
        for _ in kept.note(documents):
            pass
        losses = []
        for what, hashes in self._facts.items():
            values, counts = np.unique(hashes, return_counts=True)
            others = np.sort(np.asarray(kept._facts[what]))
            found = others.searchsorted(values, "right") - others.searchsorted(values, "left")
            if lost := int((counts - found).clip(0).sum()):
                losses.append(Loss(what, lost, len(hashes)))
        # A field that is gone has lost its type too, which needs no line of its own.
        implied = {_type_of(loss.what) for loss in losses}
        return [loss for loss in losses if loss.what not in implied]


def _facts(document: Document) -> Iterator[tuple[str, Any]]:
    text = document.text
    yield "documents as separate records", None
    yield "texts, in more than their spacing", _squeezed(text)
    yield "texts' exact spacing, and so offsets", text
    yield from _field_facts("ids", document.id)
    for entity in document.entities:
        # Not by offset, which moves when only the spacing changes.
        fields = entity_record(entity)
        yield "entities", (_squeezed(entity.text), entity.label)
        for name, value in fields.items():
            if name not in ("start", "end", "label", "text") and value is not None:
                yield f"the entity field {name!r}", _spelt(value)
    for name, value in document.extra.items():
        yield from _field_facts(f"the field {name!r}", value)
    for sentence in document.sentences or ():
        yield "sentences as tokenised", tuple(text[start:end] for start, end in sentence)
    for start, end in document.unannotated:
        yield "unannotated zones", _squeezed(text[start:end])
    for label in document.unannotated_labels:
        yield "unannotated labels", label
    if isinstance(document.source, Origin) and document.source.unread:
        # No output holds what was never read, so this must not match a fact read back.
        yield f"{document.source.unread}, in documents", document.source.file
    if document.layout is not None:
        yield "pages and sections, in documents", None


def _field_facts(what: str, value: Any) -> Iterator[tuple[str, Any]]:
    if value is not None and (spelt := _spelt(value)) not in ("", "[]"):
        yield what, spelt
        if isinstance(value, int | float | dict | list):
            yield _type_of(what), None


def _type_of(what: str) -> str:
    return f"the type of {what} (written as text)"


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _spelt(value: Any) -> str:
    """A table's cell "7" still holds the number 7."""
    if isinstance(value, str) and _DECIMAL.fullmatch(value):
        value = float(value)
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return value if isinstance(value, str) else to_json(_tidied(value))


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(k): _tidied(value[k]) for k in sorted(value, key=str) if value[k] is not None}
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return list(map(_tidied, value)) if isinstance(value, list | tuple) else value
