import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import onoma
from onoma import Document, Entity
from onoma.formats.checking import span_faults
from onoma.formats.offsets import suggest_repair


def faults(text, *spans):
    entities = tuple(Entity(start, end, label, text[start:end]) for start, end, label in spans)
    return span_faults(Document(text, entities))


def test_misaligned_spans_come_with_line_text_and_repair(run, save, cases):
    result = run("check", save("train.jsonl", cases["u18"]["file_content"]))
    first, second, *rest = result.stdout.splitlines()
    assert all(part in first for part in ("line 1", "'isumu '", "UTF-16", "'Kisumu' at 17-23"))
    assert all(part in second for part in ("line 2", "'Malaw'", "inclusive", "'Malawi' at 18-24"))
    assert "line 3" not in "".join(rest)
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("text", "start", "end", "cause"),
    [
        ("Über München hinaus", 6, 14, "UTF-8"),
        ("In München heute", 4, 11, "counted from 1"),
        ("In München heute", 3, 11, "'München' at 3-10"),
        ("In München heute", 5, 8, "whole words"),
    ],
)
def test_repairs(text, start, end, cause):
    (fault,) = faults(text, (start, end, "LOC"))
    assert cause in fault.repair and "'München'" in fault.repair


@given(st.text("a 🦟é", max_size=20))
def test_utf16_offsets_are_traced_back_to_the_quoted_word(before):
    text = f"🦟{before} Kisumu."
    start = len(f"🦟{before} ".encode("utf-16-le")) // 2
    repair = suggest_repair(text, start, start + 6, "Kisumu")
    assert "UTF-16" in repair and f"at {len(before) + 2}-{len(before) + 8}" in repair


def test_overlaps_and_duplicates():
    found = faults("Bank of New York", (0, 16, "ORG"), (8, 16, "LOC"), (0, 16, "ORG"))
    assert [fault.kind for fault in found] == ["duplicate", "overlap"]


def test_spans_beside_citations_hyphens_or_chinese_are_sound():
    assert (
        faults("Peru13 Oslo-based 在北京的", (0, 4, "LOC"), (7, 11, "LOC"), (19, 21, "LOC")) == []
    )


def test_ill_formed_tag_and_bad_record_are_both_listed(save):
    columns = save("a.conll", "Oslo\tB-LOC\n\nLima\tB-LOC\nand\tO\nPeru\tI-LOC\n")
    report = onoma.check([save("a.jsonl", '{"text": "a"}\n{'), columns])
    assert [(f.kind, f.source.line) for f in report.faults] == [("unreadable", 2), ("tag", 5)]
    assert "B-LOC" in report.faults[1].repair


def test_counts_and_overlap_with_a_test_set(run, save):
    train = save("train.conll", "Oslo\tB-LOC\nfroze\tO\n.\tO\n\nAda\tB-PER\nleft\tO\n")
    test = save(
        "test.jsonl", '{"text": "Oslo froze. Lima shook.", "label": [[0,4,"LOC"],[12,16,"LOC"]]}'
    )
    result = run("check", train, "--test", test, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["labels"]) == (0, {"LOC": 1, "PER": 1})
    assert report["overlap"] == {
        "sentences": 2,
        "shared_sentences": 1,
        "entities": 2,
        "seen_entities": 1,
    }


def test_a_fault_on_line_after_line_is_printed_once(save):
    pattern = '{"pattern": "Oslo"}\n'
    report = onoma.check(save("a.jsonl", pattern * 50 + '{"text": "a"}\n' + pattern))
    first, second, *_, last = str(report).splitlines()
    assert "line 1:" in first and "next 49 line" in first
    assert "line 52:" in second and last == "Faults: 51 unreadable"


def test_rejected_tasks_and_disagreements_are_counted_and_not_turned_into_os(save, tmp_path):
    oslo = [{"start": 3, "end": 7, "label": "LOC"}]
    tasks = [
        {"text": "In Oslo", "spans": oslo, "answer": "accept"},
        {"text": "In Oslo", "spans": oslo, "answer": "accept"},
        {"text": "In Oslo", "spans": [], "answer": "accept"},
        {"text": "In Lima", "spans": oslo, "answer": "reject"},
    ]
    path = save("export.jsonl", "".join(json.dumps(t | {"_input_hash": 1}) + "\n" for t in tasks))
    report = onoma.check(path)
    assert (report.unlabelled, report.conflicts) == (1, [f"{path}, line 3"])
    assert "1 document(s) were rejected" in str(report) and "line 3" in str(report)
    assert onoma.convert(path, tmp_path / "out.conll").documents == 3
    assert [document.text for document in onoma.read(tmp_path / "out.conll")] == ["In Oslo"] * 3
