"""Records that keep their text elsewhere than in `text`: token lists and Label Studio's tasks."""

from dataclasses import replace
from typing import Any

from onoma.document import Document
from onoma.errors import InputError, Source
from onoma.formats.faults import Origin
from onoma.formats.options import ReadOptions
from onoma.formats.record_reading import from_record
from onoma.formats.records import Record
from onoma.formats.tagged import Sentence, has_bare_labels, standard_tag, tagged_document

TAG_FIELDS = ("ner_tags", "tags", "labels", "ner")
_TOKEN_FIELDS = ("tokens", "words")
_RESULT_FIELDS = ("annotations", "completions", "predictions")


def from_dialect(record: Record, source: Source | None, options: ReadOptions) -> Document | None:
    """None if the record is an ordinary one after all."""
    name = options.text_column or "text"
    has_text = isinstance(record.get(name), str)
    for field in [options.text_column] if options.text_column else _TOKEN_FIELDS:
        words = record.get(field)
        if isinstance(words, list) and all(isinstance(word, str) for word in words):
            tag_field = _tag_field(record, len(words), source, options, has_text)
            if tag_field or not has_text:
                return _from_tokens(record, field, tag_field, source, options)
    if has_text:
        return None
    if name in record:
        if record[name] is None:  # an empty cell, as pandas and databases export it
            return from_record(record | {name: ""}, source, options)
        raise InputError(f"the field {name!r} holds {record[name]!r:.40}, not text.", source)
    if isinstance(record.get("data"), dict):
        return _from_task(record, source, options)
    alike = [key for key in record if str(key).strip().lower() == name.lower()]
    if not alike and isinstance(record.get("data"), str) and "label" in record:
        alike = ["data"]  # doccano 1.3 to 1.5
    if alike:
        return from_record(record, source, replace(options, text_column=alike[0]))
    raise InputError(
        f"there is no {name!r} field. Name one with --text-column: "
        f"{', '.join(map(str, record)) or 'this record has none'}.",
        source,
    )


def _tag_field(
    record: Record, length: int, source: Source | None, options: ReadOptions, has_text: bool
) -> str | None:
    if options.tag_column is not None:
        if not isinstance(record.get(str(options.tag_column)), list):
            raise InputError(f"there is no list of tags named {options.tag_column!r}.", source)
        return str(options.tag_column)
    for field in TAG_FIELDS:
        tags = record.get(field)
        # Beside a text, `tags` and `labels` are as often a post's topics.
        if isinstance(tags, list) and (
            not has_text or field == "ner_tags" or (len(tags) == length and "O" in tags)
        ):
            return field
    return None


def _from_tokens(
    record: Record, field: str, tag_field: str | None, source: Source | None, options: ReadOptions
) -> Document:
    extra = dict(record)
    words = extra.pop(field)
    tags = extra.pop(tag_field) if tag_field else ["O"] * len(words)
    if len(tags) != len(words):
        raise InputError(f"there are {len(words)} {field} but {len(tags)} {tag_field}.", source)
    tags = [_tag_name(tag, source, options) for tag in tags]
    bare = has_bare_labels(tags) or not any(map(standard_tag, tags))
    standard = [standard_tag(tag, bare) for tag in tags]
    if None in standard:
        raise InputError(f"{tags[standard.index(None)]!r} is not a tag such as B-LOC or O.", source)
    text = extra.pop("text") if isinstance(extra.get("text"), str) else None
    lines = [(source and source.line) or 1] * len(words)
    sentences = [Sentence(words, list(filter(None, standard)), lines, text)] if words else []
    # One record cannot tell IOB1 from BIO, and datasets of this kind use BIO.
    scheme: Any = "BIO" if not bare and all(tag[0] in "BIO" for tag in tags) else None
    id_ = extra.pop(options.id_column or "id", None)
    document = tagged_document(
        sentences, source.file if source else "", scheme, id=id_, extra=extra
    )
    if text and text != document.text:
        extra["input_text"] = text
    return document


def _tag_name(tag: Any, source: Source | None, options: ReadOptions) -> str:
    if isinstance(tag, str):
        return tag
    if type(tag) is int and 0 <= tag < len(options.tag_names or ()):
        return (options.tag_names or ())[tag]
    raise InputError(
        f"the tag {tag!r:.40} has no name. List the names in the order of their numbers: "
        "--tag-names O,B-PER,I-PER,...",
        source,
    )


def _from_task(task: Record, source: Source | None, options: ReadOptions) -> Document:
    """Take the ground-truth annotation, else the last one, else the last prediction."""
    data = dict(task["data"])
    strings = [key for key, value in data.items() if isinstance(value, str)]
    if not options.text_column and "text" not in data and len(strings) == 1:
        options = replace(options, text_column=strings[0])
    record = {key: value for key, value in task.items() if key != "data"} | data
    try:
        for field in _RESULT_FIELDS:
            done = [each for each in task.get(field) or () if _stands(each)]
            if done:
                chosen = max(reversed(done), key=lambda each: bool(each.get("ground_truth")))
                spans = [
                    result for result in chosen["result"] if "labels" in result.get("value", ())
                ]
                record["entities"] = [_span(result) for result in spans]
                # Other annotators' work, relations and choices pass through.
                if len(task[field]) == 1 and len(spans) == len(chosen["result"]):
                    del record[field]
                    if source and set(chosen) - {"result", "model_version"}:
                        source = Origin(source.file, source.line, unread="who labelled and when")
                break
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"this Label Studio task is malformed ({error!r}).", source) from None
    document = from_record(record, source, options)
    if "entities" not in record and document.text:  # skipped, or not yet labelled
        return replace(document, unannotated=((0, len(document.text)),))
    return document


def _stands(annotation: Any) -> bool:
    """Exports may list predictions by their ids alone."""
    return isinstance(annotation, dict) and not (
        annotation.get("was_cancelled") or annotation.get("skipped")
    )


def _span(result: Record) -> Record:
    span: Record = result["value"]
    usual = {"score": None, "from_name": "label", "to_name": "text"}
    return span | {key: result[key] for key in usual if result.get(key) not in (None, usual[key])}
