import json

import pytest

import onoma
from onoma import Document, Entity
from onoma.errors import InputError
from onoma.formats import json_files
from onoma.formats.record_reading import from_record
from onoma.formats.records import to_line, to_record

TEXT = "To Köln ."
VALUE = {"start": 3, "end": 7, "labels": ["LOC"], "text": "Köln"}
RESULT = {"result": [{"type": "labels", "value": VALUE}]}


@pytest.mark.parametrize(
    "record",
    [
        {"text": TEXT, "entities": [{"start": 3, "end": 7, "label": "LOC"}]},
        {"text": TEXT, "entities": [{"start": "3", "end": 7.0, "type": "LOC"}]},
        {"text": TEXT, "entities": [{"id": 0, "start_offset": 3, "end_offset": 7, "label": "LOC"}]},
        {"text": TEXT, "label": [[3, 7, "LOC"]]},
        {"data": TEXT, "label": [[3, 7, "LOC"]]},
        {"Text": TEXT, "labels": [[3, 7, "LOC"]]},
        {"text": TEXT, "spans": [{"start": 3, "end": 7, "label": "LOC"}], "answer": "accept"},
        {"text": TEXT, "label": [VALUE]},
        {"data": {"body": TEXT}, "completions": [RESULT]},
        {"data": {"text": TEXT}, "annotations": [RESULT, {"result": [], "was_cancelled": True}]},
        {"data": {"text": TEXT}, "annotations": [RESULT | {"ground_truth": True}, {"result": []}]},
        {"data": {"text": TEXT}, "annotations": [], "predictions": [RESULT]},
        {"tokens": ["To", "Köln", "."], "ner_tags": ["O", "B-LOC", "O"]},
        {"words": ["To", "Köln", "."], "tags": ["O", "LOC", "O"], "text": TEXT},
        [TEXT, {"entities": [[3, 7, "LOC"]]}],
    ],
)
def test_each_tools_record_gives_the_same_entity(record):
    document = from_record(record)
    assert document.text == TEXT
    assert [(e.start, e.end, e.label, e.text) for e in document.entities] == [(3, 7, "LOC", "Köln")]


def test_fields_that_only_look_like_labels_pass_through():
    record = {"id": 2**70, "text": TEXT, "label": "travel", "labels": [[1, 2, 3]], "tokens": 3}
    assert to_record(from_record(record)) == record | {"entities": []}
    tweet = to_record(from_record({"text": TEXT, "entities": {"hashtags": []}}))
    assert tweet["input_entities"] == {"hashtags": []}


def test_named_text_field_does_not_displace_another(load):
    (document,) = load("a.jsonl", '{"body": "Oslo", "text": "x"}', text_column="body")
    assert (document.text, document.extra) == ("Oslo", {"input_text": "x"})


def test_work_that_nobody_vouched_for_is_not_gold():
    span = {"start": 3, "end": 7, "label": "LOC"}
    rejected = from_record({"text": TEXT, "spans": [span], "answer": "reject", "_input_hash": 1})
    for document in (rejected, from_record({"data": {"text": TEXT}, "annotations": []})):
        assert (document.entities, document.unannotated) == ((), ((0, len(TEXT)),))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a"', "not valid JSON"),
        ('{"text": "a"} {"text": "b"}', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("7", "expected an object"),
        ('{"body": "a"}', "--text-column: body"),
        ('{"text": 7}', "not text"),
        ('{"text": "Oslo", "entities": [{"start": 0, "label": "LOC"}]}', "'end' is missing"),
        ('{"text": "Oslo", "entities": [[0, 1.5, "LOC"]]}', "not a whole number"),
        ('{"text": "🦟 Oslo", "label": [[3, 7, "LOC"]]}', "UTF-16 offsets.*'Oslo' at 2-6"),
        ('{"text": "Oslo", "token_spans": [[[2, 4], [0, 2]]]}', "out of order"),
        ('{"tokens": ["a"], "ner_tags": [3]}', "--tag-names"),
        ('{"tokens": ["a"], "ner_tags": []}', "1 tokens but 0"),
        (b'{"text": "K\xf6ln"}', "--encoding"),
    ],
    ids=range(13),
)
def test_bad_line_is_named_and_reading_can_go_on(save, line, message):
    line = line if isinstance(line, bytes) else line.encode()
    path = save("a.jsonl", b'{"text": "first"}\n\n' + line + b'\n{"text": "last"}\n')
    with pytest.raises(InputError, match=f"a.jsonl, line 3: .*{message}"):
        list(onoma.read(path))
    errors = []
    assert [d.text for d in onoma.read(path, on_error=errors.append)] == ["first", "last"]
    assert len(errors) == 1


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_lines_are_counted_across_blocks_and_past_an_overlong_one(save, monkeypatch, end):
    monkeypatch.setattr(json_files, "_BLOCK_BYTES", 40)
    monkeypatch.setattr(json_files, "MAX_LINE_BYTES", 100)
    lines = [json.dumps({"text": "x" * (500 if n == 6 else n), "id": n}) for n in range(1, 12)]
    errors = []
    documents = list(onoma.read(save("a.jsonl", end.join(lines)), on_error=errors.append))
    assert [d.source.line for d in documents] == [d.id for d in documents]
    assert (len(documents), [error.source.line for error in errors]) == (10, [6])


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_json_is_read_in_any_layout(load, name):
    records = [{"text": "a\u2028b"}, {"text": "c"}]
    for content in (
        json.dumps(records),
        json.dumps(records, indent=2),
        "\n".join(json.dumps(record, indent=2) for record in records),
        "\ufeff" + "\r\n".join(json.dumps(record, ensure_ascii=False) for record in records),
    ):
        assert [document.text for document in load(name, content)] == ["a\u2028b", "c"]


def test_json_list_that_is_cut_short_is_refused(load):
    with pytest.raises(InputError, match="cut short"):
        load("a.json", '[{"text": "a"}, {"text": "b"}')


def test_surrogates_keep_later_offsets():
    document = Document("\ud835\udc9c \ud800 Oslo", (Entity(5, 9, "LOC", "Oslo"),))
    record = json.loads(to_line(document).decode("utf-8"))
    assert record["text"] == "\ufffd\ufffd \ud800 Oslo"


def test_empty_records_keep_their_place(load_case):
    assert [document.id for document in load_case("u10")] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("path", "documents", "entities"),
    [
        ("label-studio/348.json", 1, 38),
        ("prodigy/fashion_brands_eval.jsonl", 500, 238),
        ("doccano/relation_extraction/example.jsonl", 1, 4),
    ],
)
def test_the_tools_own_examples(shared, path, documents, entities):
    report = onoma.check(shared / "data" / "formats" / path)
    assert (report.documents, report.labels.total()) == (documents, entities)


def test_spaces_round_a_label_are_dropped(load, names):
    assert names(load("a.jsonl", '{"text": "Oslo", "label": [[0, 4, " LOC "]]}')) == [
        ("Oslo", "LOC")
    ]


def test_indented_json_may_have_any_line_end(load):
    assert [each.text for each in load("a.json", '{\r "text": "Oslo"\r}\r')] == ["Oslo"]
