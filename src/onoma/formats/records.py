"""A document as a JSON object, and the objects of other labelling tools as documents."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from onoma.document import Document, Entity, Place, Span
from onoma.errors import InputError, Source
from onoma.formats.offsets import covered_text
from onoma.formats.options import DEFAULTS, ReadOptions

Record = dict[str, Any]

# The fields of a record that Onoma reads, beside the text and the id.
OWN_FIELDS = ("entities", "token_spans", "unannotated", "unannotated_labels")
# Where Onoma, Prodigy, doccano and Label Studio's short export keep their spans.
SPAN_FIELDS = ("entities", "spans", "label", "labels")
_SPECIAL = frozenset((*OWN_FIELDS, *SPAN_FIELDS, "answer"))
_LABEL_FIELDS = ("label", "labels", "type", "entity_group")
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
    if not isinstance(text, str) or "tokens" in extra or "words" in extra:
        from onoma.formats.dialects import from_dialect

        if document := from_dialect(record, source, options):
            return document
    if options.text_column or options.id_column:
        make_room(extra, "text", *(["id"] if options.id_column else []))
    if _SPECIAL.isdisjoint(extra):
        return Document(text, (), id_, extra, source=source)
    try:
        return _labelled(text, id_, extra, source)
    except (TypeError, ValueError, KeyError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        example = '{"start": 0, "end": 4, "label": "LOC"}'
        problem = f"the labels are malformed: {cause}. An entity looks like {example}."
        raise InputError(problem, source) from None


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
    fields: tuple[str, ...] = SPAN_FIELDS
    if "_input_hash" in extra and extra.get("answer") in ("reject", "ignore"):
        # Prodigy's annotator did not vouch for these spans, nor for the rest of the text.
        zones, fields = ((0, len(text)),), ("entities",)
    spans: Any = ()
    for key in fields:
        if key in extra and _holds_spans(key, extra[key]):
            spans = extra.pop(key)
            break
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


def _holds_spans(key: str, value: Any) -> bool:
    """A tweet's `entities` and a classifier's `label` are something else, and pass through."""
    if not value or not isinstance(value, list | tuple):
        if key == "entities" and isinstance(value, str) and value.startswith(("[{", "[[", "[(")):
            raise ValueError("entities is a string, not a list")
        return False
    match value[0]:
        case dict() | list() | tuple() if key == "entities":
            return True
        case {"start": _} | {"start_offset": _}:
            return any(name in value[0] for name in _LABEL_FIELDS)
        case [_, _, str()]:
            return True
    return False


def _entities(span: Any, text: str, source: Source | None) -> list[Entity]:
    if not isinstance(span, dict):
        start, end, label = span
        span = {"start": start, "end": end, "label": label}
    extra = dict(span)
    start = _whole(extra.pop("start_offset" if "start_offset" in extra else "start"))
    end = _whole(extra.pop("end_offset" if "end_offset" in extra else "end"))
    labels = extra.pop(next(filter(extra.__contains__, _LABEL_FIELDS), "label"))
    stated, score = extra.pop("text", None), extra.pop("score", None)
    place = _place(extra["place"]) if extra.get("place") else None
    extra.pop("place", None)
    score = None if score is None else float(score)
    entities = []
    for label in labels if labels and isinstance(labels, list) else [labels]:
        if not isinstance(label, str) or not label.strip():
            raise ValueError(f"the label {label!r} is not a name")
        covered, misquoted = covered_text(text, start, end, stated, source)
        entities.append(Entity(start, end, label, covered, score, place, extra | misquoted))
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
    if not re.fullmatch(r"\s*-?\d+(\.0*)?\s*", str(number)):  # "12" and 12.0 will do
        raise ValueError(f"{number!r:.40} is not a whole number")
    return int(float(number))
