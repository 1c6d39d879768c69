"""A document as a JSON object, and the objects of other labelling tools as documents."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from onoma.document import Document, Entity, Place, Span
from onoma.errors import InputError, Source
from onoma.formats.offsets import entity_at
from onoma.formats.options import DEFAULTS, ReadOptions

Record = dict[str, Any]

# The fields of a record that Onoma reads, beside the text and the id.
OWN_FIELDS = ("entities", "token_spans", "unannotated", "unannotated_labels")
# Where Onoma, Prodigy, doccano and Label Studio's short export keep their spans.
SPAN_FIELDS = ("entities", "spans", "label", "labels")
_SPECIAL = frozenset((*OWN_FIELDS, *SPAN_FIELDS, "answer"))
_PLACE_FIELDS = ("geonames_id", "name", "lat", "lon", "country")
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
        record["place"] = {key: getattr(place, key) for key in _PLACE_FIELDS} | dict(place.extra)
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


def from_record(
    record: Any, source: Source | None = None, options: ReadOptions = DEFAULTS
) -> Document:
    """Read Onoma's, doccano's, Prodigy's, Label Studio's or a Hugging Face dataset's record."""
    if not isinstance(record, dict):
        record = _as_object(record, source)
    extra = dict(record)
    id_ = extra.pop(options.id_column or "id", None)
    if options.id_column and options.id_column not in record:
        raise InputError(f"there is no field {options.id_column!r} to take the id from.", source)
    text = extra.pop(options.text_column or "text", None)
    if not isinstance(text, str) or "tokens" in extra:
        from onoma.formats.dialects import from_dialect

        if document := from_dialect(record, source, options):
            return document
    if options is not DEFAULTS:
        make_room(extra, "text", *(["id"] if options.id_column else []))
    if _SPECIAL.isdisjoint(extra):
        return Document(text, (), id_, extra, source=source)
    try:
        return _labelled(text, id_, extra, source)
    except (TypeError, ValueError, KeyError, AttributeError) as error:
        raise InputError(
            f"the labels are malformed ({type(error).__name__}: {error}). An entity needs a whole "
            'start and end, and a label: {"start": 0, "end": 4, "label": "LOC"}.',
            source,
        ) from None


def make_room(extra: Record, *names: str) -> None:
    """Rename the input's fields whose names the output needs, so that they still pass through."""
    for name in names:
        if name in extra:
            extra[f"input_{name}"] = extra.pop(name)


def _as_object(value: Any, source: Source | None) -> Record:
    match value:
        case [str(text), dict(labels)]:  # spaCy's training pairs
            return {"text": text, **labels}
        case Mapping():
            return dict(value)
    raise InputError(f'expected an object such as {{"text": "..."}}, not {value!r:.60}.', source)


def _labelled(text: str, id_: Any, extra: Record, source: Source | None) -> Document:
    zones = _spans(extra.pop("unannotated", None) or (), text)
    spans: Any = ()
    if "_input_hash" in extra and extra.get("answer") in ("reject", "ignore"):
        # Prodigy's annotator did not vouch for these spans, nor for the rest of the text.
        zones = ((0, len(text)),)
    else:
        spans = next((extra.pop(key) for key in SPAN_FIELDS if _holds_spans(key, extra)), ())
    if "entities" in extra:
        if extra["entities"] in (None, [], ()):
            del extra["entities"]
        make_room(extra, "entities")
    sentences = extra.pop("token_spans", None)
    if sentences is not None:
        sentences = tuple(_spans(sentence, text) for sentence in sentences if sentence)
        edges = [edge for sentence in sentences for span in sentence for edge in span]
        if edges != sorted(edges):
            raise InputError("the token_spans overlap or are out of order.", source)
    labels = extra.pop("unannotated_labels", None) or ()
    return Document(
        text,
        tuple([entity for span in spans for entity in _entities(span, text, source)]),
        id_,
        extra,
        sentences,
        zones,
        (labels,) if isinstance(labels, str) else tuple(map(str, labels)),
        any([type(span) is dict and "place" in span for span in spans]),  # noqa: C419
        source,
    )


def _holds_spans(key: str, record: Record) -> bool:
    """A tweet's `entities` and a classifier's `label` are something else, and pass through."""
    value = record.get(key)
    if not value or not isinstance(value, list | tuple):
        if key == "entities" and isinstance(value, str) and value.startswith(("[{", "[[", "[(")):
            raise ValueError("entities is a string, not a list")
        return False
    if isinstance(value[0], dict):
        return key == "entities" or "start" in value[0] or "start_offset" in value[0]
    return isinstance(value[0], list | tuple) and (key == "entities" or len(value[0]) == 3)


def _entities(span: Any, text: str, source: Source | None) -> list[Entity]:
    if not isinstance(span, dict):
        start, end, label = span
        span = {"start": start, "end": end, "label": label}
    extra = dict(span)
    start = _whole(extra.pop("start_offset" if "start_offset" in extra else "start"))
    end = _whole(extra.pop("end_offset" if "end_offset" in extra else "end"))
    labels = extra.pop("labels" if "labels" in extra and "label" not in extra else "label")
    stated, score, place = (
        extra.pop("text", None),
        extra.pop("score", None),
        extra.pop("place", None),
    )
    entities = []
    for label in labels if isinstance(labels, list) else [labels]:
        if not isinstance(label, str) or not label.strip():
            raise ValueError(f"the label {label!r} is not a name")
        entity = entity_at(text, start, end, label, stated, source)
        if score is not None or place or extra:
            entity = replace(
                entity,
                score=None if score is None else float(score),
                place=_place(place) if place else None,
                extra={**extra, **entity.extra},
            )
        entities.append(entity)
    return entities


def _place(record: Record) -> Place:
    extra = dict(record)
    geonames_id, name, lat, lon, country = (extra.pop(key, None) for key in _PLACE_FIELDS)
    lat, lon = (None if degrees is None else float(degrees) for degrees in (lat, lon))
    return Place(
        None if geonames_id is None else _whole(geonames_id), name, lat, lon, country, extra
    )


def _spans(pairs: Any, text: str) -> tuple[Span, ...]:
    spans = tuple([(_whole(start), _whole(end)) for start, end in pairs])
    for start, end in spans:
        if not 0 <= start <= end <= len(text):
            raise ValueError(f"the span {start}-{end} is outside the text")
    return spans


def _whole(number: Any) -> int:
    if type(number) is int:
        return number
    if isinstance(number, bool) or not float(number).is_integer():
        raise ValueError(f"{number!r} is not a whole number")
    return int(float(number))
