"""A document as a JSON object."""

import json
import re
from collections.abc import Callable
from typing import Any

from onoma.document import Document, Entity
from onoma.formats.record_fields import PLACE_FIELDS

Record = dict[str, Any]

_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


def to_record(document: Document) -> Record:
    record: Record = {} if document.id is None else {"id": document.id}
    record["text"] = document.text
    geocoded = document.geocoded
    record["entities"] = [entity_record(entity, geocoded) for entity in document.entities]
    if document.sentences is not None:
        record["token_spans"] = document.sentences
    if document.unannotated:
        record["unannotated"] = document.unannotated
    if document.unannotated_labels:
        record["unannotated_labels"] = document.unannotated_labels
    for key, value in document.extra.items():
        record.setdefault(key, value)
    return record


def entity_record(entity: Entity, geocoded: bool = False) -> Record:
    record: Record = {
        "start": entity.start,
        "end": entity.end,
        "label": entity.label,
        "text": entity.text,
    }
    if entity.score is not None:
        record["score"] = entity.score
    if place := entity.place:
        record["place"] = {key: getattr(place, key) for key in PLACE_FIELDS} | dict(place.extra)
    elif geocoded:
        record["place"] = None
    if entity.extra:
        record = record | dict(entity.extra) | record
    return record


def to_line(document: Document, shape: Callable[[Document], Record] = to_record) -> bytes:
    """One line of JSON Lines, with its end."""
    return json_bytes(shape(document)) + b"\n"


def _plain(value: Any) -> Any:
    """JSON for what Parquet and NumPy hold: dates, decimals, bytes, arrays."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, bytes):
        return value.hex()
    if hasattr(value, "items"):
        return dict(value)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_plain).encode


def json_bytes(value: Any) -> bytes:
    text = to_json(value)
    try:
        return text.encode()
    except UnicodeEncodeError:
        # A lone surrogate has an escape. Two in a row would be read back as one character
        # and shift every later offset, so they give way to U+FFFD.
        return _SURROGATE_PAIR.sub("\ufffd\ufffd", text).encode(errors="backslashreplace")
