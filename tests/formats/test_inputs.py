import gzip
import json
import os
import shutil
import subprocess
import sys

import pytest

import onoma
from onoma import Document
from onoma.errors import InputError
from onoma.formats.inputs import refuse_to_overwrite


def test_plain_text_is_never_rewritten(load):
    text = "\ufeffOne\r\ntwo\x0c\r\n\r\n  Three\u2028four\n"
    assert [(d.id, d.text) for d in load("a.txt", text)] == [("a", text)]
    paragraphs = load("a.txt", text, split="paragraph")
    assert [(d.id, d.text) for d in paragraphs] == [
        ("a:1", "One\r\ntwo\x0c"),
        ("a:4", "  Three\u2028four"),
    ]
    assert len(load("a.txt", text, split="line")) == 4


def test_folders_and_archives_are_read_in_order(save, tmp_path):
    for name in ("b.txt", "a/z.txt", "README.md", ".git/x.txt", "photo.png", "places.html"):
        save(f"in/{name}", name)
    save("in/c.txt.gz", gzip.compress(b"c"))
    archives = [
        shutil.make_archive(tmp_path / "in", kind, tmp_path / "in") for kind in ("zip", "gztar")
    ]
    for path in (tmp_path / "in", *archives):
        assert [d.id for d in onoma.read(path)] == ["b", "c", "a/z"]


@pytest.mark.parametrize("ending", ["gz", "bz2", "xz", "zst"])
def test_compressed_files_and_their_damage(tmp_path, ending):
    path, documents = tmp_path / f"a.jsonl.{ending}", [Document(f"Köln {n}") for n in range(99)]
    onoma.write(documents, path)
    assert list(onoma.read(path)) == documents
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="cut short"):
        list(onoma.read(path))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"PK", "Save it as CSV"),
        ("a.parquet", b"PAR1", "not a whole Parquet"),
        ("a.zip", b"PK", "cannot be unpacked"),
        ("a.txt", "Oslo".encode("utf-16-le"), "utf-16-le"),
    ],
)
def test_unreadable_files_name_the_cause(load, name, content, message):
    with pytest.raises(InputError, match=message):
        load(name, content)


def test_missing_path_fails_before_any_reading(save, tmp_path):
    with pytest.raises(InputError, match="no such file"):
        onoma.read([save("a.txt", "a"), tmp_path / "b.txt"])


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('{"text": "Oslo"}\n', "Oslo"),
        ('[\n{"text": "Oslo"}]', "Oslo"),
        ("[1] Oslo\n", "[1] Oslo\n"),
        ("Oslo\tB-LOC\nfroze\tO\n", "Oslo froze"),
    ],
)
def test_standard_input_is_recognised(run, content, text):
    assert json.loads(run("convert", "-", input=content).stdout)["text"] == text


def test_a_pipe_is_answered_line_by_line_without_numpy():
    code = "import onoma, sys\nfor d in onoma.read('-'): print(d.text, 'numpy' in sys.modules)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code], **pipes, bufsize=0) as child:
        for word in (b"a", b"b"):
            child.stdin.write(b'{"text": "%s"}\n' % word)
            assert child.stdout.readline() == word + b" False\n"


def test_no_name_for_an_input_may_be_the_output(save, tmp_path):
    path, labels = save("in/a.txt", "a"), save("in/a.ann", "")
    (tmp_path / "link.jsonl").symlink_to(path)
    os.link(path, tmp_path / "hard.jsonl")
    for output in (path, labels, path.parent, tmp_path / "link.jsonl", tmp_path / "hard.jsonl"):
        for inputs in (path, path.parent):
            with pytest.raises(InputError, match="overwrite the input"):
                refuse_to_overwrite(inputs, output)
    refuse_to_overwrite(path.parent, save("in/places.html", ""))


def test_failed_write_leaves_the_old_file(save, tmp_path):
    old = save("out.jsonl", "old")
    with pytest.raises(InputError):
        onoma.write(onoma.read(save("in.jsonl", '{"text": "a"}\nbad')), old)
    assert old.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_benchmark_runs(shared, monkeypatch, capsys):
    from benchmarks import formats

    monkeypatch.setattr("sys.argv", ["formats", "--scale", "0.001", "--no-peer"])
    formats.main()
    assert "| .parquet |" in capsys.readouterr().out


def test_redirected_standard_output_is_added_to_and_not_replaced(save):
    log = save("log", "before\n")
    with log.open("ab") as stdout:
        command = ["-m", "onoma", "convert", save("a.txt", "Oslo"), "-o", "/dev/stdout"]
        subprocess.run([sys.executable, *command], stdout=stdout, check=True)
    assert log.read_text() == 'before\n{"id": "a", "text": "Oslo", "entities": []}\n'
