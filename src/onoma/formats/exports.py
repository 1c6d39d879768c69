"""Documents as the records that labelling tools and Hugging Face datasets import."""

from onoma.document import Document, Entity
from onoma.formats.record_fields import OWN_FIELDS
from onoma.formats.records import Record, entity_record, to_record
from onoma.formats.tagged import tagged_sentences
from onoma.tags.schemes import Scheme


def doccano_record(document: Document) -> Record:
    """Triples, or the longer layout of a project with relations, which name spans by id."""
    record = _without_labels(document)
    if "relations" in record and all("id" in entity.extra for entity in document.entities):
        record["entities"] = [
            {"id": e.extra["id"], "start_offset": e.start, "end_offset": e.end, "label": e.label}
            for e in document.entities
        ]
        return record
    return _with(record, "label", [[e.start, e.end, e.label] for e in document.entities])


def prodigy_record(document: Document) -> Record:
    record = _without_labels(document)
    if not document.entities and record.get("answer") in ("reject", "ignore"):
        return record
    spans = [entity_record(entity, document.geocoded) for entity in document.entities]
    tokens = record.get("tokens")
    if isinstance(tokens, list) and all(isinstance(token, dict) for token in tokens):
        starts = {token.get("start"): at for at, token in enumerate(tokens)}
        ends = {token.get("end"): at for at, token in enumerate(tokens)}
        for span in spans:
            if span["start"] in starts and span["end"] in ends:
                span |= {"token_start": starts[span["start"]], "token_end": ends[span["end"]]}
    return _with(record, "spans", spans)


def label_studio_record(document: Document) -> Record:
    """A task for the standard template: `<Labels name="label">` over `<Text name="text">`."""
    data = _without_labels(document)
    task = {key: data.pop(key) for key in ("annotations", "completions") if data.get(key)}
    result = [_result(entity, number) for number, entity in enumerate(document.entities)]
    if "onoma" in data or any(entity.score is not None for entity in document.entities):
        task["predictions"] = [{"model_version": "onoma", "result": result}]
    elif not task and document.unannotated != ((0, len(document.text)),):
        task["annotations"] = [{"result": result}]
    return {"data": data, **task}


def token_record(document: Document, scheme: Scheme = "BIO", lang: str = "en") -> Record:
    record = _without_labels(document)
    text, sentences = document.text, list(tagged_sentences(document, scheme, lang))
    words = [text[start:end] for tokens, _ in sentences for start, end in tokens]
    if text == " ".join(words):
        del record["text"]
    record = _with(record, "tokens", words)
    return _with(record, "ner_tags", [tag for _, tags in sentences for tag in tags])


def _result(entity: Entity, number: int) -> Record:
    value = {
        "start": entity.start,
        "end": entity.end,
        "text": entity.text,
        "labels": [entity.label],
    }
    result = {
        "id": f"e{number}",
        "from_name": entity.extra.get("from_name", "label"),
        "to_name": entity.extra.get("to_name", "text"),
        "type": "labels",
    }
    return {**result, "value": value} | ({} if entity.score is None else {"score": entity.score})


def _without_labels(document: Document) -> Record:
    return {key: value for key, value in to_record(document).items() if key not in OWN_FIELDS}


def _with(record: Record, name: str, value: object) -> Record:
    if record.get(name) not in (None, []):
        record[f"input_{name}"] = record[name]
    return record | {name: value}
