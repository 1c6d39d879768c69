import datetime
import json
import os
import shutil
import subprocess

import pytest

import onoma
from onoma.runtime.catalogue import SHIPPED

TAG = ("tag", "-m", "en")
ENDINGS = [
    *("jsonl", "jsonl.gz", "jsonl.bz2", "jsonl.xz", "jsonl.zst", "doccano.jsonl"),
    *("json", "csv", "csv.gz", "parquet", "conll", "html"),
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_format_resumes_to_the_same_bytes(run, interrupt, write_records, tmp_path, ending):
    source = write_records(tmp_path / "in.jsonl", 400, bad={5, 390})
    out, errors = tmp_path / f"out.{ending}", tmp_path / f"out.{ending}.errors.jsonl"
    run(*TAG, source, "-o", out, "--workers", 1)
    whole = out.read_bytes(), errors.read_bytes()
    out.unlink()
    errors.unlink()

    interrupt(*TAG, source, "-o", out)
    assert not out.exists()
    for pieces in tmp_path.glob(".*/**/*.pieces"):
        with pieces.open("ab") as torn:
            torn.write(b'{"half of a recor')
    result = run(*TAG, source, "-o", out, "--resume", "--workers", 1)

    assert result.exit_code == 3 and "Resuming after" in result.stderr
    assert (out.read_bytes(), errors.read_bytes()) == whole
    assert not list(tmp_path.glob(".*"))
    if ending != "html":
        assert len(list(onoma.read(out))) == 398


def test_parquet_columns_keep_their_types(run, interrupt, tmp_path):
    pyarrow, parquet = map(pytest.importorskip, ("pyarrow", "pyarrow.parquet"))
    rows = [{"text": "Oslo " + "." * 999, "day": datetime.date(2020, 1, 1), "raw": b"\xff"}] * 300
    parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "in.parquet")
    command = (*TAG, tmp_path / "in.parquet", "-o", tmp_path / "out.parquet")
    interrupt(*command)
    assert run(*command, "--resume").exit_code == 0
    assert parquet.read_table(command[-1], columns=list(rows[0])).to_pylist() == rows


def test_a_brat_folder_resumes_and_is_never_replaced(run, interrupt, records, tmp_path):
    command = (*TAG, records, "-o", f"{tmp_path}/brat/")
    interrupt(*command)
    assert run(*command, "--resume").exit_code == 0
    assert len(list((tmp_path / "brat").glob("*.ann"))) == 600
    assert "folder with files in it" in run(*command).stderr


def test_kill_9_loses_and_doubles_nothing(run, start, wait_for, write_records, tmp_path):
    source, out = write_records(tmp_path / "in.jsonl", 6000), tmp_path / "out.jsonl"
    process = start(*TAG, source, "-o", out, "--workers", 2)
    wait_for(lambda: list(tmp_path.glob(".*/work/*/checkpoint.json")))
    process.kill()
    process.wait()
    assert not out.exists()
    assert "Resuming after" in run(*TAG, source, "-o", out, "--resume", "--workers", 1).stderr
    assert out.read_bytes() == run(*TAG, source, "--workers", 1).stdout_bytes


@pytest.mark.parametrize("room", [350_000, 1])
def test_a_full_disk_stops_the_run_and_it_resumes(run, start, records, tmp_path, room):
    resource, out = pytest.importorskip("resource"), tmp_path / "out.jsonl"
    process = start(
        *(*TAG, records, "-o", out),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        stderr=subprocess.PIPE,
    )
    message = process.communicate()[1].decode()
    assert process.returncode == 1 and "--resume" in message and "Traceback" not in message
    assert not out.exists()
    assert run(*TAG, records, "-o", out, "--resume").exit_code == 0
    assert out.read_bytes() == run(*TAG, records).stdout_bytes


def test_a_changed_input_is_refused_even_with_its_old_size_and_time(run, interrupt, records):
    command = (*TAG, records, "-o", records.with_name("out.jsonl"))
    interrupt(*command)
    before, status = records.read_bytes(), records.stat()
    records.write_bytes(before[:-10] + b"!" + before[-9:])
    os.utime(records, ns=(status.st_atime_ns, status.st_mtime_ns))
    result = run(*command, "--resume")
    assert result.exit_code == 1 and f"the input {records} changed" in result.stderr
    records.write_bytes(before)
    assert "Resuming after" in run(*command, "--resume").stderr


def test_another_model_option_or_file_is_refused(run, interrupt, records, tmp_path, write_records):
    other = shutil.copytree(SHIPPED / "en", tmp_path / "other")
    for manifest in other.glob("*.json"):
        manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"fingerprint": "0"}))
    command = (*TAG, records, "-o", tmp_path / "out.jsonl")
    interrupt(*command)
    for change, reason in [
        (["-m", other], "the model changed"),
        (["--min-score", 0.5], "--min-score changed"),
        (["--id-column", "note"], "reading changed"),
        ([write_records(tmp_path / "more.jsonl", 1)], "more.jsonl is new"),
    ]:
        result = run(*command, "--resume", *change)
        assert result.exit_code == 1 and reason in result.stderr
    result = run(*command, "--min-score", 0.5)
    assert result.exit_code == 0 and "afresh" in result.stderr


def test_a_pipe_cannot_be_resumed(run, interrupt, records, tmp_path):
    command = (*TAG, "-", "-o", tmp_path / "out.jsonl", "--resume")
    interrupt(*command, input=records.read_bytes())
    assert "is a pipe" in run(*command, input=records.read_bytes()).stderr


def test_work_that_was_cut_short_is_done_again(run, interrupt, records, tmp_path):
    out = tmp_path / "out.jsonl"
    interrupt(*TAG, records, "-o", out)
    next(tmp_path.glob(".*/**/output.pieces")).write_bytes(b"{}\n")
    assert run(*TAG, records, "-o", out, "--resume").exit_code == 0
    assert out.read_bytes() == run(*TAG, records).stdout_bytes


def test_two_jobs_cannot_share_an_output(run, start, wait_for, records, tmp_path, lines_of):
    out = tmp_path / "out.jsonl"
    first = start(*TAG, "-", "-o", out, stdin=subprocess.PIPE)
    wait_for(lambda: list(tmp_path.glob(".*/work/job.json")))
    assert "Another job is writing" in run(*TAG, records, "-o", out).stderr
    first.communicate(b'{"text": "Oslo"}\n')
    assert first.returncode == 0 and len(lines_of(out)) == 1
