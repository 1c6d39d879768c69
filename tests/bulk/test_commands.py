import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import onoma
from onoma.bulk import tagging

TAG = ("tag", "-m", "en")


def spans(record):
    return [(e["start"], e["end"], e["label"]) for e in record["entities"]]


def test_a_pipe_gets_json_lines(run):
    record = json.loads(run(*TAG, "--text", "It snowed in Oslo.").stdout)
    assert spans(record) == [(13, 17, "LOC")]
    assert "place" not in record["entities"][0]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("from_file", [False, True])
def test_a_terminal_gets_highlighted_text(start, tmp_path, from_file):
    (tmp_path / "a.txt").write_text("It snowed in Oslo.")
    source = [tmp_path / "a.txt"] if from_file else ["--text", "It snowed in Oslo."]
    screen, terminal = os.openpty()
    assert start(*TAG, *source, stdout=terminal).wait() == 0
    shown = os.read(screen, 1000).decode()
    os.close(screen)
    os.close(terminal)
    assert shown.startswith("It snowed in \x1b[") and "LOC" in shown


def test_one_sentence_imports_nothing_heavy():
    script = (
        "import sys; from onoma.cli.main import main\n"
        "main(['tag', '-m', 'en', '--text', 'In Oslo.'], standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"torch", "tqdm", "ray", "pyarrow", "huggingface_hub", "onoma.bulk", "onoma.places"}
    assert "onoma.pipeline" in loaded and heavy.isdisjoint(loaded)


def test_min_score_leaves_out_weak_entities(run, records):
    def scores(*options):
        lines = run(*TAG, records, *options).stdout.splitlines()
        return [e["score"] for line in lines for e in json.loads(line)["entities"]]

    every = scores()
    cut = (min(every) + max(every)) / 2
    assert scores("--min-score", cut) == [score for score in every if score >= cut] != every


def test_empty_records_keep_their_place(run, cases, tmp_path):
    path = tmp_path / cases["u10"]["file_name"]
    path.write_text(cases["u10"]["file_content"], encoding="utf-8")
    result = run("tag", path)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [record["id"] for record in found] == [1, 2, 3, 4]
    assert list(map(spans, found)) == [[], [], [(13, 17, "LOC")], []]


def test_answers_do_not_depend_on_batch_mates(run, cases, tmp_path):
    def tag(lines, *options):
        (tmp_path / "in.jsonl").write_text("".join(lines))
        output = run("tag", tmp_path / "in.jsonl", *options).stdout
        return [json.loads(line) for line in output.splitlines()]

    lines = cases["u12"]["file_content"].splitlines(keepends=True)
    alone = {record["id"]: record for line in lines for record in tag([line])}
    enough_for_workers = tag(lines * 600, "--workers", 2)
    for record in [*tag(lines), *tag(lines[::-1]), *enough_for_workers]:
        expected = alone[record["id"]]
        assert spans(record) == spans(expected)
        scores = [entity["score"] for entity in expected["entities"]]
        assert [e["score"] for e in record["entities"]] == pytest.approx(scores, abs=1.01e-4)


def test_bad_records_are_listed_and_the_rest_is_tagged(run, tmp_path, write_records, lines_of):
    source, out = write_records(tmp_path / "in.jsonl", 300, bad={0, 250}), tmp_path / "out.jsonl"
    errors = tmp_path / "out.jsonl.errors.jsonl"
    result = run(*TAG, source, "-o", out)
    assert result.exit_code == 3 and str(errors) in result.stderr
    assert len(lines_of(out)) == 298
    assert [(e["file"], e["line"]) for e in lines_of(errors)] == [
        (str(source), n) for n in (1, 251)
    ]
    assert "not valid JSON" in lines_of(errors)[0]["problem"]

    piped = run(*TAG, source)
    assert piped.exit_code == 3 and "line 251" in piped.stderr
    assert piped.stdout_bytes == out.read_bytes()

    write_records(source, 3)
    assert run(*TAG, source, "-o", out).exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


def test_a_run_that_reads_nothing_fails_and_spares_the_last_output(run, tmp_path, records):
    out = tmp_path / "out.jsonl"
    out.write_text("earlier results")
    result = run(*TAG, records, "-o", out, "--text-column", "body")
    assert result.exit_code == 1 and "body" in result.stderr
    assert out.read_text() == "earlier results"


def test_a_document_past_the_limit_is_a_bad_record(run, monkeypatch):
    monkeypatch.setattr(tagging, "MAX_CHARACTERS", 20)
    result = run(*TAG, "-", input=json.dumps({"text": "a " * 11}) + '\n{"text": "In Oslo."}\n')
    assert result.exit_code == 3 and "line 1: this document has 22 characters" in result.stderr
    assert json.loads(result.stdout)["text"] == "In Oslo."


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.parquet", "out.json"])
def test_an_empty_input_gives_a_valid_empty_output(run, tmp_path, name):
    (tmp_path / "in.jsonl").touch()
    assert run(*TAG, tmp_path / "in.jsonl", "-o", tmp_path / name).exit_code == 0
    assert list(onoma.read(tmp_path / name)) == []


def test_no_input_is_overwritten(run, start, records, tmp_path):
    before = records.read_bytes()
    (tmp_path / "link.jsonl").symlink_to(records)
    for source, out in [
        (records, records),
        (tmp_path, records),
        (records, tmp_path / "link.jsonl"),
    ]:
        result = run(*TAG, source, "-o", out)
        assert result.exit_code == 1 and "overwrite the input" in result.stderr
    with records.open("ab") as appended:
        assert start(*TAG, records, stdout=appended).wait() == 1
    assert records.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "out.docx"], "End the name with"),
        (["-o", "out.geojson"], "Use `onoma places`"),
        (["--resume"], "Add -o"),
        (["--text", "Oslo"], "takes the place of INPUT"),
        (["-o", "out.jsonl", "--ray", "local"], "no Ray cluster at local"),
        (["-o", "out.jsonl", "-m", "nowhere"], "no model 'nowhere'"),
    ],
)
def test_wrong_options_are_refused_before_any_work(run, records, monkeypatch, options, message):
    monkeypatch.chdir(records.parent)
    result = run(*TAG, records, *options)
    assert result.exit_code != 0 and message in result.stderr
    assert os.listdir() == ["in.jsonl"]


@pytest.mark.skipif(os.name != "posix", reason="needs select on a pipe")
@pytest.mark.parametrize("options", [[], ["--workers", 2]])
def test_a_writer_that_waits_for_each_answer_gets_it(start, options):
    process = start(*TAG, "-", *options, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    for number in range(3):
        process.stdin.write(b'{"id": %d, "text": "It snowed in Oslo."}\n' % number)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == number
    process.stdin.close()
    assert process.wait() == 0


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_standard_output_by_name_adds_to_the_shells_file(start, write_records, tmp_path, lines_of):
    out = write_records(tmp_path / "out.jsonl", 1)
    source = write_records(tmp_path / "in.jsonl", 2, seed=1)
    with out.open("ab") as appended:
        assert start(*TAG, source, "-o", "/dev/stdout", stdout=appended).wait() == 0
    assert [record["id"] for record in lines_of(out)] == ["0-0", "1-0", "1-1"]


@pytest.mark.parametrize("command", [TAG, ["convert"]])
def test_an_unwritable_output_is_named_as_the_user_named_it(run, records, monkeypatch, command):
    def refusing(method):
        def refuse(path, *arguments, **options):
            if path.name.endswith(".partial"):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return method(path, *arguments, **options)

        return refuse

    # A folder's own permissions would not stop root.
    for name in ("open", "mkdir"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    out = records.with_name("out.jsonl")
    result = run(*command, records, "-o", out)
    assert result.exit_code == 1 and f"{out}: Permission denied" in result.stderr
    assert "partial" not in result.stderr


def test_a_mixed_input_is_summed_up_by_language(run):
    texts = [
        "Sie wohnt seit Jahren in Köln.",
        "Er ist nicht da.",
        "Ez nem az, hogy ő is itt van.",
        "",
    ]
    result = run("tag", "-", input="".join(json.dumps({"text": text}) + "\n" for text in texts))
    assert result.stderr == "Documents by language: de 2, hu 1.\n"
