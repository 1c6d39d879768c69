"""A JSON object, Onoma's own or another labelling tool's, as a document."""

import re
from collections.abc import Mapping
from typing import Any

from onoma.document import Document, Entity, Place, Span
from onoma.errors import InputError, Source
from onoma.formats.offsets import covered_text
from onoma.formats.options import DEFAULTS, ReadOptions
from onoma.formats.record_fields import OWN_FIELDS, PLACE_FIELDS, SPAN_FIELDS
from onoma.formats.records import Record

_SPECIAL = frozenset((*OWN_FIELDS, *SPAN_FIELDS, "answer"))
_LABEL_FIELDS = ("label", "labels", "type", "entity_group")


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
        _make_room(extra, "text", *(["id"] if options.id_column else []))
    if _SPECIAL.isdisjoint(extra):
        return Document(text, (), id_, extra, source=source)
    try:
        return _labelled(text, id_, extra, source)
    except (TypeError, ValueError, KeyError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        example = '{"start": 0, "end": 4, "label": "LOC"}'
        problem = f"the labels are malformed: {cause}. An entity looks like {example}."
        raise InputError(problem, source) from None


def _make_room(extra: Record, *names: str) -> None:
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
        _make_room(extra, "entities")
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
        entities.append(Entity(start, end, label.strip(), covered, score, place, extra | misquoted))
    return entities


def _place(record: Record) -> Place:
    extra = dict(record)
    geonames_id, name, lat, lon, country = (extra.pop(key, None) for key in PLACE_FIELDS)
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
